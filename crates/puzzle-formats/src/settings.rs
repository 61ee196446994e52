//! What a user says about the input, where the text alone cannot.

use puzzle_core::Size;

use crate::GoalText;

/// What a user says about the input. Start from the default, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The size of every board.
    pub size: Option<Size>,
    /// The goal of every board. It overrides those in the files.
    pub goal: Option<GoalText>,
    /// Where the parts of a record are.
    pub fields: FieldNames,
    /// The first row of numbers names the columns, and is no board.
    pub has_header: bool,
    /// Every second board is the goal of the one before it.
    pub has_pairs: bool,
    /// Keep the results that the files record, such as `moves`, in [`Case::result`](crate::Case::result).
    pub keeps_results: bool,
}

/// Which columns or JSON keys hold what. Each is a name, a column's number from 1, or a range such as
/// `2-10` for a board that has a column for each cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldNames {
    /// The column or key of the board.
    pub board: Option<String>,
    /// The column or key of the board's id.
    pub id: Option<String>,
    /// The column or key of the board's goal.
    pub goal: Option<String>,
    /// The column or key of the length of the board's shortest solution.
    pub length: Option<String>,
}

/// The indices of the columns that a name such as `3` or `2-10` stands for.
pub(crate) fn numbered(name: &str) -> Option<std::ops::Range<usize>> {
    let (first, last) = name.split_once('-').unwrap_or((name, name));
    Some(first.parse::<usize>().ok()?.checked_sub(1)?..last.parse().ok()?)
        .filter(|it| !it.is_empty())
}
