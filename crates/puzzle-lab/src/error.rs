//! Why a run cannot go on.

use std::error::Error;
use std::io;
use std::path::PathBuf;

use puzzle_formats::ReadError;
use puzzle_heuristics::{HeuristicError, TableError};
use puzzle_search::{SolveError, SpecError};

/// Why a run cannot go on. What goes wrong with one board alone is in that board's record.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// What was asked for cannot be done. The text says why.
    #[error("{0}")]
    Refused(String),
    /// Less was found than was asked for. The text says what stopped it.
    #[error("{0}")]
    Limit(String),
    /// The run was cancelled before it had any result.
    #[error("interrupted")]
    Interrupted,
    /// The solver failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The input cannot be read at all.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// One of several variants cannot be made ready.
    #[error("cannot run {name}: {cause}")]
    Variant {
        /// Its name.
        name: String,
        /// Why not.
        cause: SolveError,
    },
    /// A file cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
}

/// The class of an error, which decides the command's exit code and Python's exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The input or the options are at fault.
    BadInput,
    /// A limit was reached before all that was asked for was found.
    Limit,
    /// A write failed, or a large table is damaged.
    Storage,
    /// A variant gave a result that cannot be true.
    Contradiction,
    /// The run was cancelled.
    Interrupted,
}

impl ErrorKind {
    /// The class of an error or of one of its causes, and any advice to put after its message.
    pub fn of(error: &(dyn Error + 'static)) -> (Self, &'static str) {
        let classify = |error: &(dyn Error + 'static)| {
            let solving: Option<&SolveError> = match error.downcast_ref() {
                Some(LabError::Solve(cause) | LabError::Variant { cause, .. }) => Some(cause),
                Some(LabError::Write { .. }) => return Some((Self::Storage, "")),
                Some(LabError::Limit(_)) => return Some((Self::Limit, "")),
                Some(LabError::Interrupted) => return Some((Self::Interrupted, "")),
                _ => error.downcast_ref(),
            };
            match (solving, error.downcast_ref()) {
                (Some(SolveError::Table(table)), _) | (_, Some(table)) => {
                    Some(Self::of_table(table))
                }
                (Some(SolveError::Refuted(_)), _) => Some((Self::Contradiction, "")),
                _ => None,
            }
        };
        std::iter::successors(Some(error), |&it| it.source())
            .find_map(classify)
            .unwrap_or((Self::BadInput, ""))
    }

    fn of_table(error: &TableError) -> (Self, &'static str) {
        match error {
            TableError::Cancelled => (Self::Interrupted, ""),
            TableError::Damaged { .. } => {
                (Self::Storage, "; `puzzle tables build SIZE` builds it again")
            }
            TableError::NotBuilt { .. } => {
                (Self::BadInput, "; run `puzzle tables build SIZE` for the same heuristic and goal")
            }
            _ => (Self::Storage, ""),
        }
    }
}

impl From<SpecError> for LabError {
    fn from(error: SpecError) -> Self {
        Self::Solve(error.into())
    }
}

impl From<HeuristicError> for LabError {
    fn from(error: HeuristicError) -> Self {
        Self::Solve(error.into())
    }
}

impl From<String> for LabError {
    fn from(why: String) -> Self {
        Self::Refused(why)
    }
}

/// Unless the condition holds, returns an error that is made from the formatted text.
macro_rules! ensure {
    ($holds:expr, $($why:tt)+) => {
        if !$holds {
            return Err(format!($($why)+).into());
        }
    };
}
pub(crate) use ensure;
