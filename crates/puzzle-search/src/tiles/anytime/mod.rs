//! Short solutions for boards of any size: one at once, and then shorter ones while time remains.

mod beam;
mod constructive;
mod point;
mod shorten;
mod window;
mod work_board;

use puzzle_core::Board;

pub(super) use beam::beam;
pub(super) use constructive::construct;
pub(super) use shorten::Shortener;

/// The Manhattan distance, without the tables that a heuristic would build first.
pub(super) fn steps_apart(start: &Board, goal: &Board) -> usize {
    let (places, homes) = (start.places(), goal.places());
    (1..places.len()).map(|tile| start.size().distance(places[tile], homes[tile])).sum()
}
