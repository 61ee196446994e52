//! Records for people to read. The text carries ANSI styles, for the printer to keep or strip.

mod batch;
mod map;
mod progress;
mod review;
mod single;

pub use crate::numbers::{count, counted, duration};
use anstyle::{AnsiColor, Style};
pub use batch::{Summary, header, line};
pub(crate) use map::cell_of;
pub use progress::progress;
use puzzle_formats::is_unprintable;
pub use single::full;
pub(crate) use single::{grid, side_by_side, verdict, wrapped};

use crate::{Record, Status};

/// The style of headings and labels.
pub const LABEL: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

fn style(record: &Record) -> Style {
    match record.status {
        Status::Solved if record.proven_optimal => GOOD,
        Status::Solved | Status::Limit | Status::Interrupted => DOUBTFUL,
        Status::Unsolvable | Status::Invalid => BAD,
    }
}

/// The line above one of several boards.
pub fn title(id: &str) -> String {
    format!("── {} ──\n", harmless(id))
}

/// A user's text, with nothing in it that a terminal would obey.
pub fn harmless(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}
