//! Why a heuristic or its tables cannot be built.

use std::io;
use std::path::{Path, PathBuf};

use puzzle_core::Size;

/// Why a heuristic cannot be built for a goal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HeuristicError {
    /// The heuristic does not fit the goal. The text says why, and what would.
    #[error("{0}")]
    Unsuited(String),
    /// A table could not be read or built.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl HeuristicError {
    /// Fails if `size` has more than `most` cells. The error names the heuristic `name`.
    pub(crate) fn check_cell_count(most: usize, name: &str, size: Size) -> Result<(), Self> {
        if size.cells() <= most {
            return Ok(());
        }
        Err(Self::Unsuited(format!(
            "`{name}` serves up to {most} cells, and a {size} board has {}; \
             `linear-conflict` serves any size",
            size.cells()
        )))
    }
}

pub(crate) fn refuse_if(wrong: bool, why: impl FnOnce() -> String) -> Result<(), HeuristicError> {
    if wrong { Err(HeuristicError::Unsuited(why())) } else { Ok(()) }
}

/// What can go wrong with a stored table.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum TableError {
    #[error("the table {} is damaged: {fault}", path.display())]
    Damaged { path: PathBuf, fault: &'static str },
    #[error("the table {} was written to while a search was using it, so there is no result", .0.display())]
    Changed(PathBuf),
    #[error("a {size} table of {tiles} tiles is too large to build in passing, and is not stored")]
    NotBuilt { size: Size, tiles: usize },
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("there is not enough memory for a table: {0}")]
    Memory(io::Error),
    #[error("interrupted while building a table")]
    Cancelled,
}

impl TableError {
    /// For `map_err`: says what was being done to which path.
    pub(crate) fn while_trying(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| TableError::Io { action, path: path.to_owned(), cause }
    }
}
