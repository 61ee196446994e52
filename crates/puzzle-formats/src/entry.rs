//! One board as a file gives it, in whichever form.

use std::collections::BTreeMap;

use puzzle_core::{Board, Cost, Size};

use super::GoalText;

/// A board, or the fault in what stood in its place.
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) board: Result<Board, String>,
    /// Boxed, since most boards come with nothing else.
    pub(super) notes: Option<Box<Notes>>,
}

/// What a file says about a board.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) id: Option<String>,
    pub(super) goal: Option<Result<GoalText, String>>,
    pub(super) optimal: Option<Known>,
    pub(super) result: Fields,
}

/// The answer that a file expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Known {
    /// A shortest solution has this many single moves.
    Length(Cost),
    /// There is no solution.
    Unsolvable,
}

/// The fields of a record that are not empty, as text.
pub type Fields = BTreeMap<&'static str, String>;

/// The field that `name` stands for, if it is one that is read.
pub(super) fn field(name: &str) -> Option<&'static str> {
    const OF_A_BOARD: [&str; 4] = ["id", "board", "goal", "optimal"];
    const OF_A_RESULT: [&str; 9] = [
        "status",
        "moves",
        "notation",
        "metric",
        "length",
        "cost",
        "lower_bound",
        "proven_optimal",
        "solutions",
    ];
    OF_A_BOARD.into_iter().chain(OF_A_RESULT).find(|known| known.eq_ignore_ascii_case(name.trim()))
}

impl Entry {
    pub(super) fn new(line: usize, board: Result<Board, impl ToString>) -> Self {
        Self { line, board: board.map_err(|fault| fault.to_string()), notes: None }
    }

    pub(super) fn fault(line: usize, fault: impl ToString) -> Self {
        Self::new(line, Err(fault))
    }

    pub(super) fn notes(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// The entry for a row of CSV or an object of JSON.
    pub(super) fn of_fields(line: usize, mut fields: Fields, size: Option<Size>) -> Self {
        fields.retain(|_, text| !text.trim().is_empty());
        let mut entry = match fields.remove("board") {
            Some(text) => Self::new(line, Board::parse(&text, size)),
            None => Self::fault(line, "the `board` field is missing or empty"),
        };
        let size: Option<Size> = entry.board.as_ref().ok().map(Board::size);
        let goal = |text: String| GoalText::parse(Some(&text), size).map_err(|it| it.to_string());
        let optimal = fields.remove("optimal").map(|text| known(text.trim())).transpose();
        let optimal: Option<Known> = optimal.unwrap_or_else(|fault| {
            entry.board = Err(fault);
            None
        });
        let (id, goal) = (fields.remove("id"), fields.remove("goal").map(goal));
        *entry.notes() = Notes { id, goal, optimal, result: fields };
        entry
    }
}

fn known(text: &str) -> Result<Known, String> {
    // A column of numbers with gaps is often saved as decimals.
    match text.parse::<f64>() {
        Ok(length) if length >= 0.0 && length.fract() == 0.0 => Ok(Known::Length(length as Cost)),
        _ if text.eq_ignore_ascii_case("unsolvable") => Ok(Known::Unsolvable),
        _ => Err(format!("`optimal` is a length, `unsolvable` or empty, not `{text:.20}`")),
    }
}

/// What a text holds.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) entries: Vec<Entry>,
    /// Doubts about what was meant, each with its line.
    pub(super) warnings: Vec<(usize, String)>,
}

/// A text, which tells the lines of offsets that are asked for in rising order.
pub(super) struct Lines<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
    pub(super) line: usize,
}

impl Lines<'_> {
    pub(super) fn at(&mut self, offset: usize) -> usize {
        let passed: &[u8] = &self.text.as_bytes()[self.offset..offset];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.offset = offset;
        self.line
    }
}
