//! Chooses how a record is written.

use puzzle_report::{CsvColumns, Terms, text};
use puzzle_report::{Record, Status};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    Text,
    /// The moves, or else the status
    Moves,
    /// The number of moves, or else the status
    Length,
    /// One JSON object a line
    Json,
    /// A header, then one row a board
    Csv,
}

impl Format {
    /// Whether it gives only the moves or the length.
    pub(crate) fn is_terse(self) -> bool {
        matches!(self, Format::Moves | Format::Length)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TextOrJson {
    Text,
    Json,
}

/// A format, with what the run as a whole decides about it.
pub(crate) enum Layout {
    /// All about the only board.
    Single,
    /// All about each of several boards.
    Titled,
    /// A line a board.
    Lines,
    Moves,
    Length,
    Json,
    Csv(CsvColumns),
}

impl Layout {
    /// The layout for so many boards. `is_detailed` is whether a line could not hold a board's result.
    pub(crate) fn new(format: Format, boards: usize, is_detailed: bool, sheet: CsvColumns) -> Self {
        match format {
            Format::Text if boards == 1 => Layout::Single,
            Format::Text if is_detailed => Layout::Titled,
            Format::Text => Layout::Lines,
            Format::Moves => Layout::Moves,
            Format::Length => Layout::Length,
            Format::Json => Layout::Json,
            Format::Csv => Layout::Csv(sheet),
        }
    }
    pub(crate) fn header(&self, terms: Terms) -> Vec<u8> {
        match self {
            Layout::Lines => text::header(terms).into(),
            Layout::Csv(sheet) => sheet.header(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn is_for_people(&self) -> bool {
        matches!(self, Layout::Single | Layout::Lines | Layout::Titled)
    }

    pub(crate) fn has_summary(&self) -> bool {
        matches!(self, Layout::Lines | Layout::Titled)
    }

    pub(crate) fn write(&self, record: &Record, out: &mut Vec<u8>) {
        let mut line = |text: Option<&str>| {
            out.extend(text.unwrap_or(record.status.name()).as_bytes());
            out.push(b'\n');
        };
        match self {
            // The message on standard error says it all.
            Layout::Single if record.status == Status::Invalid => {}
            Layout::Single => out.extend(text::full(record).as_bytes()),
            Layout::Titled => line(Some(&(text::title(&record.id) + &text::full(record)))),
            Layout::Lines => out.extend(text::line(record).as_bytes()),
            // With a proof and no list, it was the list of all solutions that was stopped.
            Layout::Moves | Layout::Length
                if record.status != Status::Solved && record.proven_optimal =>
            {
                line(None)
            }
            Layout::Moves if let Some(all) = &record.solutions => line(Some(&all.join("\n"))),
            Layout::Moves => line(record.moves.as_deref()),
            Layout::Length => line(record.length.map(|length| length.to_string()).as_deref()),
            Layout::Json => line(Some(&record.to_json())),
            Layout::Csv(sheet) => out.extend(sheet.row(record)),
        }
    }
}
