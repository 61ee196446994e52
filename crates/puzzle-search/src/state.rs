//! A position in any domain, as users see it.

use std::fmt;

use puzzle_core::{Board, GoalPattern};

/// A position in any domain, as users see it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// A board of sliding tiles.
    Board(Board),
    /// A goal for sliding tiles, which may have open cells.
    Pattern(GoalPattern),
    /// A state of another domain, as its [family](crate::domains::Family::show) writes it.
    Text(String),
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            State::Board(board) => board.fmt(f),
            State::Pattern(goal) => goal.fmt(f),
            State::Text(text) => text.fmt(f),
        }
    }
}
