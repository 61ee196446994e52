//! What reading gives: a case for each board.

use std::collections::BTreeMap;

use puzzle_core::{Board, Cost, GoalPattern};

/// One problem of the input, or the error that was found in its place. `T` is a board with its
/// goal, or a problem of another domain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case<T = (Board, GoalPattern)> {
    /// Its name in the input, or else its position there, counted from 1.
    pub id: String,
    /// The board and its goal, or where and why there is none.
    pub task: Result<T, String>,
    /// The shortest length that the file gives, if that is for this goal.
    pub known: Option<Known>,
    /// The result that the file gives for it, if [that is kept](crate::Settings::keeps_results).
    pub result: Fields,
}

impl Case {
    /// A case for a board and its goal, with no known length and no stored result.
    pub fn new(id: String, board: Board, goal: impl Into<GoalPattern>) -> Self {
        Self::of(id, Ok((board, goal.into())))
    }
}

impl<T> Case<T> {
    /// A case for a task of any domain, or for the error in reading it. It has no known length and
    /// no stored result.
    pub fn of(id: String, task: Result<T, String>) -> Self {
        Self { id, task, known: None, result: Fields::new() }
    }

    /// The case with its task in another form.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Case<U> {
        let Self { id, task, known, result } = self;
        Case { id, task: task.map(convert), known, result }
    }
}

/// The input's boards, in order. They are made one at a time, and a clone goes through them again.
pub type Cases<T = (Board, GoalPattern)> = Box<dyn CaseIterator<T>>;

/// Any iterator over cases that knows its length and can be cloned.
pub trait CaseIterator<T>: ExactSizeIterator<Item = Case<T>> + Send {
    /// A clone in a box.
    fn boxed_clone(&self) -> Cases<T>;
}

impl<T, I: ExactSizeIterator<Item = Case<T>> + Clone + Send + 'static> CaseIterator<T> for I {
    fn boxed_clone(&self) -> Cases<T> {
        Box::new(self.clone())
    }
}

impl<T> Clone for Cases<T> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}

/// The fields of a result that are not empty, as text.
pub type Fields = BTreeMap<&'static str, String>;

/// The answer that a file expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Known {
    /// A shortest solution has this many single moves.
    Length(Cost),
    /// In another domain: a cheapest solution costs between these two, since files round.
    Between(Cost, Cost),
    /// There is no solution.
    Unsolvable,
}

impl Known {
    /// The least and the most that a cheapest solution costs, if there is one.
    pub fn range(self) -> Option<(Cost, Cost)> {
        match self {
            Known::Length(length) => Some((length, length)),
            Known::Between(least, most) => Some((least, most)),
            Known::Unsolvable => None,
        }
    }
}
