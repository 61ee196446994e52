//! The heuristic checker against heuristics with known faults, and updates on large boards.

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Board, Cost, Heuristic, Metric, Quality};
use puzzle_heuristics::FromFn;
use puzzle_heuristics::{AnyHeuristic, Manhattan, Tables};
use puzzle_search::{Check, Registry};

use crate::support::oracle;

fn check(heuristic: &AnyHeuristic, goal: &Board) -> Check {
    Check::run(heuristic, goal, Metric::Single, &Tables::default()).unwrap()
}

/// Linear conflict as it is often taught: two more moves for each pair in conflict.
fn conflict_per_pair(board: &Board, goal: &Board) -> Cost {
    let (size, places, homes) = (board.size(), board.places(), goal.places());
    let mut total = 0;
    for a in 1..size.cells() {
        total += size.distance(places[a], homes[a]);
        for b in 1..a {
            let cells = [places[a], places[b], homes[a], homes[b]].map(|cell| size.locate(cell));
            let in_line = cells.iter().all(|it| it.0 == cells[0].0)
                || cells.iter().all(|it| it.1 == cells[0].1);
            total += 2 * usize::from(in_line && (places[a] < places[b]) != (homes[a] < homes[b]));
        }
    }
    total as Cost
}

#[test]
fn conflict_counted_per_pair_is_caught_on_a_smallest_board() {
    let goal: Board = "123456780".parse().unwrap();
    let check = check(
        &AnyHeuristic::new(FromFn::new(&goal, Quality::Admissible, conflict_per_pair)),
        &goal,
    );
    let truth = oracle::distances(&goal, Metric::Single);
    let faults = truth.iter().filter(|(board, cost)| conflict_per_pair(board, &goal) > **cost);
    assert!(!check.passed());
    let found = check.overestimate.unwrap();
    assert_eq!(found.distance, faults.map(|(_, &cost)| cost).min());
    assert!(found.estimate > truth[&found.board.to_string().parse().unwrap()]);
}

#[test]
fn a_wrong_update_is_caught() {
    struct Stale(Manhattan);
    impl<P: Packed> Heuristic<Slides<P>> for Stale {
        type Memo = Cost;
        fn evaluate(&self, at: &P) -> (Cost, Cost) {
            self.0.evaluate(at)
        }
        fn finish(&self, memo: &mut Cost, _: Slide, _: &P) -> Cost {
            *memo
        }
    }
    let goal: Board = "1 2/3 0".parse().unwrap();
    let check = check(&AnyHeuristic::new(Stale(Manhattan::new(&goal))), &goal);
    assert!(check.wrong_update.is_some() && check.overestimate.is_none() && !check.passed());
}

#[test]
fn heuristics_hold_on_a_sample_of_each_packed_form() {
    let (registry, tables) = (Registry::default(), Tables::default());
    let mut goals = oracle::goals(1, &["2x7", "4x5", "5x5", "6x6"]);
    goals.push(puzzle_core::Goal::BlankLast.board("5x5".parse().unwrap()).unwrap());
    for goal in goals {
        let specs = ["misplaced", "linear-conflict", "pdb:groups=1.2.6.7-3.4.8-5.9.10"];
        for spec in &specs[..if goal.size().cells() <= 25 { 3 } else { 2 }] {
            let guide =
                registry.guide(&spec.parse().unwrap(), &goal, Metric::Single, &tables).unwrap();
            assert!(check(guide.heuristic(), &goal).passed(), "{spec} to {goal}");
        }
    }
}
