//! Pancakes, TopSpin, Hanoi, permutation puzzles, grid maps and graphs. Each is a [`Family`](puzzle_search::domains::Family) that uses only
//! public items, so one of your own can do all that these do. `docs/domains.md` describes their input.
//!
//! ```
//! use puzzle_search::{Options, Registry, Solver};
//!
//! let mut registry = Registry::default();
//! puzzle_domains::register(&mut registry);
//! let registry = registry.in_domain(&"pancake".parse()?)?;
//! let stack = registry.domain().unwrap().instance("3 1 2", None)?;
//! let answer = Solver::with_registry(registry, Options::default())?.solve_instance(&stack, |_| {})?;
//! assert_eq!(answer.cost, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A problem of your own can be a start and a few closures: see [`implicit::ImplicitProblem`].
//!
//! To add a heuristic to one of them, name its family in [`Registry::add_estimate_to`] or
//! [`Registry::add_heuristic_to`]. `examples/pancake_heuristic.rs` in `puzzle-cli` does so.
//!
//! | family | state space | state | move | built-in heuristic |
//! |---|---|---|---|---|
//! | [`Pancakes`] | [`pancake::Flips`] | [`pancake::Stack`] | [`pancake::Flip`] | [`pancake::Gap`] |
//! | [`Permutations`] | [`permutation::Moves`] | [`permutation::Pieces`] | its index | [`PatternDatabase`] |
//! | [`Hanoi`] | [`hanoi::Towers`] | [`hanoi::Disks`] | [`hanoi::Lift`] | [`hanoi::AdditiveDatabase`] |
//! | [`Grid`] | [`grid::Steps`] | [`grid::Cell`] | an index into [`grid::DIRECTIONS`] | [`grid::Distance`] |
//! | [`Graph`] | [`graph::Edges`] | [`graph::Node`] | its two nodes | [`graph::Table`] |

pub mod graph;
pub mod grid;
pub mod hanoi;
pub mod implicit;
pub mod pancake;
pub mod permutation;

use puzzle_search::{About, Parameter, Registry};

use graph::Graph;
use grid::Grid;
use hanoi::Hanoi;
use pancake::Pancakes;
use permutation::{PatternDatabase, Permutations};

/// Adds the domains `pancake`, `topspin`, `hanoi`, `permutation`, `grid` and `graph`, apart from any whose name is taken.
pub fn register(registry: &mut Registry) {
    let taken: Vec<&str> = registry.families().map(|(about, _)| about.name).collect();
    if !taken.contains(&"pancake") {
        let about = About::new("pancake", "sort a stack such as `3 1 2` by flipping its top")
            .alias("pancakes")
            .with(Parameter::switch("heavy", false, "a flip costs the size of its lowest pancake"));
        registry
            .add_family(about.with_revision(1), |it| Ok(Pancakes { is_heavy: it.is_set("heavy") }));
        registry.add_heuristic_to(PatternDatabase::about().with_revision(1), Pancakes::database);
    }
    if !taken.contains(&"topspin") {
        let about =
            About::new("topspin", "sort a ring such as `1 4 3 2 5 6` by reversing neighbours")
                .with(Parameter::whole("turn", 4, 2..=64, "the tokens that a move reverses"));
        registry
            .add_family(about.with_revision(1), |it| Ok(Permutations::topspin(it.whole("turn"))));
    }
    if !taken.contains(&"hanoi") {
        let about =
            About::new("hanoi", "move disks to the last peg; a state is their pegs, as `1 1 1`")
                .with(Parameter::whole("pegs", 4, 3..=hanoi::MAX_PEGS, "the number of pegs"));
        registry.add_family(about.with_revision(1), |it| Ok(Hanoi::new(it.whole("pegs"))));
    }
    if !taken.contains(&"permutation") {
        let about = About::new("permutation", "any puzzle whose moves permute its pieces")
            .with(Parameter::path("file", "its goal and its moves, as JSON"));
        registry.add_family(about.with_revision(1), |it| Permutations::open(it.path("file")));
    }
    if !taken.contains(&"grid") {
        registry.add_family(Grid::about().with_revision(1), Grid::open);
        registry.specialize_best_first_in::<Grid, grid::Distance>();
    }
    if !taken.contains(&"graph") {
        registry.add_family(Graph::about().with_revision(1), Graph::open);
    }
}
