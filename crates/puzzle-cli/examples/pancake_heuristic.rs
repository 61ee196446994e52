//! The `puzzle` command with one more heuristic for pancakes.
//!
//! `cargo run --release --example pancake_heuristic -- solve --domain pancake -H lookahead "3 1 4 2"`

use std::process::ExitCode;

use puzzle_core::{Cost, Quality};
use puzzle_domains::pancake::{Pancakes, Stack};
use puzzle_search::{About, Registry};

/// A flip closes at most one gap. If there are gaps and no flip closes any, one more flip is needed.
fn lookahead(stack: &Stack, goal: &Stack) -> Cost {
    let place = |pancake: &u8| goal.iter().take_while(|&other| other != pancake).count();
    let places: Vec<usize> = stack.iter().map(place).chain([goal.len()]).collect(); // and the plate
    let is_gap = |upper: usize, lower: usize| places[upper].abs_diff(places[lower]) > 1;
    let gaps: Vec<usize> = (1..places.len()).filter(|&lower| is_gap(lower - 1, lower)).collect();
    // Flipping the pancakes above a gap puts the top one there.
    let is_stuck: bool = !gaps.is_empty() && gaps.iter().all(|&lower| is_gap(0, lower));
    gaps.len() as Cost + Cost::from(is_stuck)
}

fn main() -> ExitCode {
    let mut registry = Registry::default();
    let about = About::new("lookahead", "the gaps, plus 1 if no flip closes any");
    registry.add_estimate_to::<Pancakes>(about, Quality::Consistent, lookahead);
    puzzle_cli::run(registry)
}
