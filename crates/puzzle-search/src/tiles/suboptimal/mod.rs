//! Short solutions for boards of any size: one at once, and then shorter ones while time remains.
//!
//! `constructive` makes the first. The `shortener` then solves `window`s of it again with a `beam`. On
//! a large board it also makes new solutions, by `descent`.

mod algorithm;
mod beam;
mod constructive;
mod descent;
mod point;
mod shortener;
mod stretches;
mod surcharge;
mod window;
mod work_board;

use puzzle_core::{Board, Move};

pub(crate) use algorithm::Anytime;
pub(crate) use beam::beam;
pub(crate) use constructive::construct;
pub(crate) use shortener::Shortener;
pub use stretches::Stretch;
pub(crate) use stretches::wasteful_stretches;

/// The Manhattan distance, without the tables that a heuristic would build first.
pub(crate) fn steps_apart(start: &Board, goal: &Board) -> usize {
    let (places, homes) = (start.places(), goal.places());
    (1..places.len()).map(|tile| start.size().distance(places[tile], homes[tile])).sum()
}

/// The moves that undo some others.
pub(crate) fn undoing(moves: &[Move]) -> impl DoubleEndedIterator<Item = Move> {
    moves.iter().rev().map(|step| step.opposite())
}

/// Takes out each move that is followed by its undo, and that undo. No metric's cost rises by it.
fn cancel_undos(moves: &mut Vec<Move>) {
    let mut kept: usize = 0;
    for index in 0..moves.len() {
        let is_undo: bool = kept > 0 && moves[kept - 1] == moves[index].opposite();
        moves[kept] = moves[index];
        kept = if is_undo { kept - 1 } else { kept + 1 };
    }
    moves.truncate(kept);
}
