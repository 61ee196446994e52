//! What `shorten` adds to a result: the cost of the given moves, and where they were wasteful.

use puzzle_core::{Board, Cost, Metric, Move, Notation};
use puzzle_search::Stretch;
use serde::Serialize;

/// What was found of a solution that was given.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Its cost.
    pub given_cost: Cost,
    /// Its wasteful stretches, in order.
    pub stretches: Vec<WastefulStretch>,
}

/// Some of the given moves, and cheaper ones with the same effect.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WastefulStretch {
    /// The first of them, counted from 1.
    pub first: usize,
    /// The last.
    pub last: usize,
    /// The moves.
    pub moves: String,
    /// What to play in their place.
    pub better: String,
    /// By how much that lowers the cost.
    pub saving: Cost,
}

impl Review {
    /// The review of the `given` moves on a board.
    pub fn new(
        board: &Board,
        given: &[Move],
        stretches: &[Stretch],
        metric: Metric,
        notation: Notation,
    ) -> Self {
        let (mut at, mut made): (Board, usize) = (board.clone(), 0);
        let spell = |Stretch { moves, better, saving, .. }: &Stretch| {
            given[made..moves.start].iter().for_each(|&step| _ = at.slide(step));
            made = moves.start;
            WastefulStretch {
                first: moves.start + 1,
                last: moves.end,
                moves: notation.write(&at, &given[moves.clone()]),
                better: notation.write(&at, better),
                saving: *saving,
            }
        };
        Self {
            given_cost: metric.cost(board, given),
            stretches: stretches.iter().map(spell).collect(),
        }
    }
}
