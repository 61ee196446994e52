//! Standard output.

use std::io::{self, Write};

use super::terminal;

#[derive(Debug, thiserror::Error)]
#[error("cannot write the results: {0}")]
pub(crate) struct WriteError(pub(crate) io::Error);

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
    .map_err(WriteError)
}
