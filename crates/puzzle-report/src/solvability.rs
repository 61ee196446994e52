//! Why a board can or cannot reach a goal, in words.

use puzzle_core::{Board, Goal, Parity};

/// The parity argument, and for an unsolvable board the goals that it could reach.
pub(crate) fn argument(board: &Board, goal: &Board) -> String {
    let parity = Parity::of(board, goal);
    match other_goals(board).filter(|_| !parity.is_solvable()) {
        Some(hint) => format!("{parity} {hint}"),
        None => parity.to_string(),
    }
}

/// A sentence that names the goals that a board can reach, for when it cannot reach the one in use.
pub fn other_goals(board: &Board) -> Option<String> {
    let is_reached = |goal: &&Goal| {
        goal.board(board.size()).is_ok_and(|it| Parity::of(board, &it).is_solvable())
    };
    let names: Vec<String> = Goal::NAMED.iter().filter(is_reached).map(Goal::to_string).collect();
    (!names.is_empty()).then(|| format!("It is solvable with --goal {}.", names.join(" or ")))
}
