//! Why a run cannot go on.

use std::io;
use std::path::PathBuf;

use puzzle_core::BoardError;
use puzzle_heuristics::HeuristicError;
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

impl From<SpecError> for LabError {
    fn from(error: SpecError) -> Self {
        Self::Solve(error.into())
    }
}

impl From<BoardError> for LabError {
    fn from(error: BoardError) -> Self {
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
