//! A goal as it is given, before the size of its board is known.

use puzzle_core::{Board, BoardError, Goal, GoalPattern, Size};

use crate::ReadError;

/// A goal as it is given, before the size of its board is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GoalText {
    /// A named goal, or a whole board whose text determines its size.
    Known(Goal),
    /// A goal with open cells, whose text determines its size.
    Open(GoalPattern),
    /// A text that takes its shape from each board: a flat list that is not square, `row` or `fringe`.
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
    /// The names of the goals, for messages.
    pub(crate) const NAMES: &str = "blank-last, blank-first, spiral, row, fringe";

    /// A board that stands on a line of its own as the goal of another.
    pub(crate) fn on_line(line: usize, board: Result<Board, String>) -> Result<Self, String> {
        board.map(Self::from).map_err(|fault| format!("in its goal on line {line}: {fault}"))
    }

    /// Reads a goal's name, or a board that may have open cells. With no text, it is the default goal.
    pub fn parse(text: Option<&str>, size: Option<Size>) -> Result<Self, ReadError> {
        let Some(text) = text else { return Ok(Self::default()) };
        let whole = Goal::parse(text, size).map(GoalText::Known);
        match whole.or_else(|_| GoalPattern::parse(text, size).map(GoalText::Open)) {
            _ if GoalPattern::is_name(text) => Ok(GoalText::Flat(text.to_owned())),
            Err(BoardError::NotSquare(_)) => Ok(GoalText::Flat(text.to_owned())),
            goal => goal.map_err(|error| {
                ReadError(format!("the goal is not {} or a board: {error}", Self::NAMES))
            }),
        }
    }

    /// Resolves a goal where there is no board to take a size from, as with `--goal` and `--size`
    /// alone. If neither `text` nor `size` gives a size, it is 3x3.
    pub fn for_flags(text: Option<&str>, size: Option<Size>) -> Result<GoalPattern, ReadError> {
        match Self::parse(text, size)? {
            GoalText::Known(Goal::Exactly(board)) => Ok(board.into()),
            GoalText::Open(pattern) => Ok(pattern),
            goal => goal.sized(size.unwrap_or_else(|| Size::new(3, 3).expect("a valid size"))),
        }
    }

    /// Resolves a goal as [`GoalText::for_flags`] does, and fails if it has open cells.
    pub fn whole_for_flags(text: Option<&str>, size: Option<Size>) -> Result<Board, ReadError> {
        let goal: Option<Board> = Self::for_flags(text, size)?.whole().cloned();
        goal.ok_or_else(|| ReadError("here the goal must be whole, with no open cells".to_owned()))
    }

    /// The goal for a board of that size.
    pub fn sized(&self, size: Size) -> Result<GoalPattern, ReadError> {
        let plainly = |error: BoardError| ReadError(error.to_string());
        match self {
            GoalText::Known(goal) => goal.board(size).map(Into::into).map_err(plainly),
            GoalText::Open(pattern) if pattern.size() == size => Ok(pattern.clone()),
            GoalText::Open(it) => {
                Err(plainly(BoardError::GoalSize { goal: it.size(), board: size }))
            }
            GoalText::Flat(text) => GoalPattern::parse(text, Some(size))
                .map_err(|error| ReadError(format!("in the goal: {error}"))),
        }
    }
}
