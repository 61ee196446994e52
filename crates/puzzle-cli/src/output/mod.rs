//! Results to standard output, and everything else to standard error.

pub(crate) mod files;
mod format;
mod in_order;
pub(crate) mod terminal;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use puzzle_core::Board;
use puzzle_report::internal::Page;

pub(crate) use format::{Format, Layout, TextOrJson};
pub(crate) use in_order::InOrder;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error("cannot write the results: {0}")]
    Results(io::Error),
    #[error("cannot write {path}: {1}", path = .0.display())]
    File(PathBuf, io::Error),
}

/// Writes to standard output at once, without its styles unless that is a terminal that wants them.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let text: &[u8] = text.as_ref();
    let write = |out: &mut dyn Write| out.write_all(text).and_then(|()| out.flush());
    terminal::without_progress(|| {
        if !text.contains(&0x1b)
            || anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        {
            return write(&mut anstream::AutoStream::always(io::stdout().lock()));
        }
        // Stripping first makes one write of it, where the stream would make one for each style.
        io::stdout().lock().write_all(&anstream::adapter::strip_bytes(text).into_vec())?;
        io::stdout().flush()
    })
    .map_err(WriteError::Results)
}

/// An empty page for a board, or why there can be none.
pub(crate) fn page_for(board: &Board, goal: &Board) -> anyhow::Result<Page> {
    Page::new(board, goal).with_context(|| {
        format!(
            "--html shows up to {0} rows and {0} columns, and this board is {1}",
            Page::MAX_SIDE,
            board.size()
        )
    })
}
