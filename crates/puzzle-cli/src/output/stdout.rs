//! Standard output.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::terminal;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
#[error("cannot write the results: {0}")]
pub(crate) struct WriteError(io::Error);

/// Whether the reader has gone, as `head` does. That is no error: printing then does nothing, and a
/// command that writes nothing else should stop, with the exit code that it has earned.
pub(crate) fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Prints data, such as CSV or JSON, exactly as it is.
pub(crate) fn print_data(data: impl AsRef<[u8]>) -> Result<(), WriteError> {
    write(&mut io::stdout(), data.as_ref())
}

/// Prints text for people, without its styles unless it goes to a terminal that wants them. Any of
/// the user's text in it must have been made harmless.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let text: &[u8] = text.as_ref();
    if !text.contains(&0x1b) {
        print_data(text)
    } else if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        // Stripping first makes one write of it, where the stream would make one for each style.
        print_data(anstream::adapter::strip_bytes(text).into_vec())
    } else {
        write(&mut anstream::AutoStream::always(io::stdout()), text)
    }
}

fn write(out: &mut dyn Write, bytes: &[u8]) -> Result<(), WriteError> {
    match terminal::without_progress(|| out.write_all(bytes).and_then(|()| out.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => IS_CLOSED.store(true, Relaxed),
        written => written.map_err(WriteError)?,
    }
    Ok(())
}
