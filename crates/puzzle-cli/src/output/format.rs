//! Chooses how a record is written.

use puzzle_report::{CsvColumns, Record, Status, Terms, text};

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
pub(crate) struct Layout {
    pub(crate) format: Format,
    /// Whether the input has just one board.
    pub(crate) is_single: bool,
    /// What the records hold beside the usual fields.
    pub(crate) columns: CsvColumns,
}

impl Layout {
    /// Whether text gives each board only a line.
    fn is_brief(&self) -> bool {
        !self.is_single && self.columns == CsvColumns::default()
    }

    pub(crate) fn header(&self, terms: Terms) -> Vec<u8> {
        match self.format {
            Format::Text if self.is_brief() => text::header(terms).into(),
            Format::Csv => self.columns.header(&[]),
            _ => Vec::new(),
        }
    }

    pub(crate) fn write(&self, record: &Record, out: &mut Vec<u8>) {
        let mut line = |text: Option<&str>| {
            out.extend(text.unwrap_or(record.status.name()).as_bytes());
            out.push(b'\n');
        };
        match self.format {
            // The message on standard error says it all.
            Format::Text if self.is_single && record.status == Status::Invalid => {}
            Format::Text if self.is_single => out.extend(text::full(record).as_bytes()),
            Format::Text if self.is_brief() => out.extend(text::line(record).as_bytes()),
            Format::Text => line(Some(&(text::title(&record.id) + &text::full(record)))),
            // With a proof and no list, it was the list of all solutions that was stopped.
            Format::Moves | Format::Length
                if record.status != Status::Solved && record.proven_optimal =>
            {
                line(None)
            }
            Format::Moves if let Some(all) = &record.solutions => line(Some(&all.join("\n"))),
            Format::Moves => line(record.moves.as_deref()),
            Format::Length => line(record.length.map(|length| length.to_string()).as_deref()),
            Format::Json => line(Some(&record.to_json())),
            Format::Csv => out.extend(self.columns.row(record, &[])),
        }
    }
}
