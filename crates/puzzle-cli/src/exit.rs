//! Exit codes.

use puzzle_lab::ErrorKind;
use puzzle_report::Status;

use crate::output::{WriteError, terminal};

/// How a run ends. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Success,
    /// A board is unsolvable, or a check found a fault.
    No,
    Limit,
    BadInput,
    /// A write failed, or a large table is damaged.
    Storage,
    Contradiction,
    Interrupted,
}

impl Exit {
    pub(crate) fn code(self) -> u8 {
        [0, 1, 3, 2, 4, 5, 130][self as usize]
    }

    pub(crate) fn of(status: Status) -> Self {
        match status {
            Status::Solved => Exit::Success,
            Status::Unsolvable => Exit::No,
            Status::Limit => Exit::Limit,
            Status::Interrupted => Exit::Interrupted,
            _ => Exit::BadInput,
        }
    }

    /// Tells the user of an error that ends the run.
    pub(crate) fn report(error: &anyhow::Error) -> Self {
        let (kind, advice): (ErrorKind, &str) = ErrorKind::of(error.as_ref());
        terminal::error(&format!("{error:#}{advice}"));
        match kind {
            _ if error.is::<WriteError>() => Exit::Storage,
            ErrorKind::BadInput => Exit::BadInput,
            ErrorKind::Limit => Exit::Limit,
            ErrorKind::Storage => Exit::Storage,
            ErrorKind::Contradiction => Exit::Contradiction,
            ErrorKind::Interrupted => Exit::Interrupted,
        }
    }
}
