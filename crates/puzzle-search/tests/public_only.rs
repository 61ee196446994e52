//! The built-in algorithms use nothing that another crate cannot: here they compile as part of one.

pub use puzzle_search::*;

#[allow(dead_code, unused_imports, reason = "the solver uses parts of it that this test does not")]
#[path = "../src/algorithms/mod.rs"]
pub mod algorithms;

#[test]
fn a_copy_of_astar_in_another_crate_does_the_same_work() {
    use puzzle_core::Board;
    use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides};

    let [start, goal]: [Board; 2] = ["23415x768", "12345678x"].map(|it| it.parse().unwrap());
    let puzzle = Slides::new(goal.size(), Pruning::Parent);
    let problem = Problem::new(&puzzle, Packed64::pack(&start), Packed64::pack(&goal));
    let (heuristic, limits) = (puzzle_heuristics::Manhattan::new(&goal), Limits::default());
    let copy = algorithms::AStar::default().solve(&problem, &heuristic, limits);
    let own = puzzle_search::algorithms::AStar::default().solve(&problem, &heuristic, limits);
    assert_eq!(copy.path.unwrap().cost, 19);
    assert_eq!(copy.counters, own.counters);
}
