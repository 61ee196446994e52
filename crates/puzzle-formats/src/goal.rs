//! A goal as it is given, before the size of its board is known.

use puzzle_core::{Board, BoardError, Goal, Size};

use crate::ReadError;

/// A goal as it is given, before the size of its board is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GoalText {
    /// A named goal, or a board whose shape is plain.
    Known(Goal),
    /// A flat list that is not square, which takes its shape from each board.
    Flat(String),
}

impl Default for GoalText {
    fn default() -> Self {
        GoalText::Known(Goal::default())
    }
}

impl From<Board> for GoalText {
    fn from(board: Board) -> Self {
        GoalText::Known(Goal::Exactly(board))
    }
}

impl GoalText {
    /// A board that stands on a line of its own as the goal of another.
    pub(crate) fn on_line(line: usize, board: Result<Board, String>) -> Result<Self, String> {
        board.map(Self::from).map_err(|fault| format!("in its goal on line {line}: {fault}"))
    }

    /// Reads a goal's name or a board. With no text, it is the default goal.
    pub fn parse(text: Option<&str>, size: Option<Size>) -> Result<Self, ReadError> {
        let Some(text) = text else { return Ok(Self::default()) };
        match Goal::parse(text, size) {
            Ok(goal) => Ok(GoalText::Known(goal)),
            Err(BoardError::NotSquare(_)) => Ok(GoalText::Flat(text.to_owned())),
            Err(error) => Err(ReadError(format!(
                "the goal is not blank-last, blank-first, spiral or a board: {error}"
            ))),
        }
    }

    /// The goal that `--goal` and `--size` give. If neither has a size, it is 3x3.
    pub fn for_flags(text: Option<&str>, size: Option<Size>) -> Result<Board, ReadError> {
        match Self::parse(text, size)? {
            GoalText::Known(Goal::Exactly(board)) => Ok(board),
            goal => goal.board(size.unwrap_or_else(|| Size::new(3, 3).expect("a valid size"))),
        }
    }

    /// The goal for a board of that size.
    pub fn board(&self, size: Size) -> Result<Board, ReadError> {
        match self {
            GoalText::Known(goal) => goal.board(size).map_err(|error| ReadError(error.to_string())),
            GoalText::Flat(text) => Board::parse(text, Some(size))
                .map_err(|error| ReadError(format!("in the goal: {error}"))),
        }
    }
}
