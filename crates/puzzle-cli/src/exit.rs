//! Exit codes.

use std::process::ExitCode;

use puzzle_heuristics::TableError;
use puzzle_lab::LabError;
use puzzle_report::Status;
use puzzle_search::SolveError;

use crate::output::{WriteError, terminal};

/// How a run ends. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the manual describes the exit codes")]
pub enum Exit {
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
        let (exit, message): (Exit, String) = explain(error);
        terminal::error(&message);
        exit
    }

    fn of_table(error: &TableError) -> (Self, &'static str) {
        match error {
            TableError::Cancelled => (Exit::Interrupted, ""),
            TableError::Damaged { .. } => {
                (Exit::Storage, "; `puzzle tables build SIZE` builds it again")
            }
            TableError::NotBuilt { .. } => {
                (Exit::BadInput, "; run `puzzle tables build SIZE` with the same -H and --goal")
            }
            _ => (Exit::Storage, ""),
        }
    }
}

/// How an error ends a run, and its message, with how to mend it where that is known.
pub fn explain(error: &anyhow::Error) -> (Exit, String) {
    let solving: Option<&SolveError> = match error.downcast_ref() {
        Some(LabError::Solve(cause) | LabError::Variant { cause, .. }) => Some(cause),
        _ => error.downcast_ref(),
    };
    let (exit, advice): (Exit, &str) = match (solving, error.downcast_ref()) {
        (Some(SolveError::Table(table)), _) | (_, Some(table)) => Exit::of_table(table),
        (Some(SolveError::Refuted(_)), _) => (Exit::Contradiction, ""),
        _ => match (error.downcast_ref::<WriteError>(), error.downcast_ref()) {
            (Some(_), _) | (_, Some(LabError::Write { .. })) => (Exit::Storage, ""),
            (_, Some(LabError::Limit(_))) => (Exit::Limit, ""),
            (_, Some(LabError::Interrupted)) => (Exit::Interrupted, ""),
            _ => (Exit::BadInput, ""),
        },
    };
    (exit, format!("{error:#}{advice}"))
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}
