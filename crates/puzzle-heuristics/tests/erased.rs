//! An erased heuristic gives the estimates of its parts, however a search updates it.

use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides, TileRuns};
use puzzle_core::{Board, Cost, Domain, Heuristic, Metric, Shuffler};
use puzzle_heuristics::pdb::{Groups, PatternDatabase, Recipe, TableSet};
use puzzle_heuristics::{AnyHeuristic, LinearConflict, Remembering, Tables};

/// Adds nothing to a maximum, but its memo of one byte leaves the next part's memo unaligned.
struct OneByte;

impl<P: Packed> Heuristic<Slides<P>> for OneByte {
    type Memo = u8;

    fn evaluate(&self, _: &P) -> (Cost, u8) {
        (0, 0)
    }
}

#[test]
fn updates_in_one_step_and_in_two_agree_with_the_parts() {
    let goal: Board = "1 2 3/4 5 6/7 8 0".parse().unwrap();
    let set = TableSet::new(&goal, &Recipe::new(Groups::Sizes(vec![4, 4]))).unwrap();
    let database = AnyHeuristic::new(<PatternDatabase>::open(&set, &Tables::default()).unwrap());
    let conflict = AnyHeuristic::new(LinearConflict::new(&goal));
    let combinations = [
        vec![database.clone(), conflict.clone()],
        vec![AnyHeuristic::new(OneByte), database.clone(), conflict.clone()],
        // The memos of these are too large for a node.
        vec![database.clone(), conflict.clone(), database.clone()],
    ];
    let mut shuffler = Shuffler::new(1);
    for parts in combinations {
        let largest = Remembering::new(&AnyHeuristic::max(parts));
        for metric in [Metric::Single, Metric::Multi] {
            let puzzle = TileRuns::<Packed64>::new(goal.size(), metric, Pruning::Parent);
            let mut state = Packed64::pack(&goal);
            let mut memo = largest.evaluate(&state).1;
            for _ in 0..300 {
                let moves: Vec<_> = puzzle.moves(&state, puzzle.trail(&state)).collect();
                let run = moves[shuffler.below(moves.len())].0;
                state = puzzle.apply(&state, run);
                let board: Board = state.unpack(goal.size());
                let expected: Cost = database.estimate(&board).max(conflict.estimate(&board));
                assert_eq!(largest.update(&memo, run, &state).0, expected, "{board}");
                largest.prepare(&mut memo, run, &state);
                assert_eq!(largest.finish(&mut memo, run, &state), expected, "{board}");
            }
        }
    }
}
