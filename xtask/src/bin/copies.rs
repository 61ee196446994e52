//! The `puzzle` command with copies of `astar`, `idastar` and `manhattan`, registered as any other crate
//! would register its own. Comparing them with the originals shows what being outside costs:
//!
//! ```sh
//! cargo run --release -p xtask --bin copies -- compare --random 20 --size 3x4 \
//!     --variant idastar/manhattan --variant my-idastar/my-manhattan
//! ```
//!
//! All of the built-in algorithms are compiled here, so none of them can use an item that is not public.

#![allow(dead_code, unused_imports, unreachable_pub, reason = "only three of the copies are used")]

#[path = "../../../crates/puzzle-search/src/algorithms/mod.rs"]
mod algorithms;
#[path = "../../../crates/puzzle-heuristics/src/manhattan.rs"]
mod manhattan;

use std::process::ExitCode;

use puzzle_search::*;

use algorithms::{AStar, IdaStar};
use manhattan::Manhattan;

fn main() -> ExitCode {
    let mut registry = Registry::default();
    registry.add_algorithm(About::new("my-astar", "a copy of astar"), |_| AStar::default());
    registry.add_algorithm(About::new("my-idastar", "a copy of idastar"), |_| IdaStar::default());
    let about = About::new("my-manhattan", "a copy of manhattan");
    registry.add_heuristic(about, |_, to| Ok(Guide::new(Manhattan::new(to.board))));
    registry.specialize::<IdaStar, Manhattan>();
    puzzle_cli::run(registry)
}
