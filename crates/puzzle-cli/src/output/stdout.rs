//! Standard output.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use puzzle_report::text::harmless;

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

/// Prints data, such as CSV or JSON, exactly as it is, unless it goes to a terminal. That gets none of the
/// characters that it would obey, apart from line breaks.
pub(crate) fn print_data(data: impl AsRef<[u8]>) -> Result<(), WriteError> {
    static IS_SEEN: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    if !*IS_SEEN {
        return write(&mut io::stdout(), data.as_ref());
    }
    write(&mut io::stdout(), harmless_lines(&String::from_utf8_lossy(data.as_ref())).as_bytes())
}

/// Prints text for people, without its styles unless it goes to a terminal that wants them. Nothing
/// else that a terminal would obey gets through.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let text: &[u8] = text.as_ref();
    if !text.contains(&0x1b) {
        print_data(text)
    } else if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        // Stripping first makes one write of it, where the stream would make one for each style.
        print_data(anstream::adapter::strip_bytes(text).into_vec())
    } else {
        let text = harmless_but_styled(&String::from_utf8_lossy(text));
        write(&mut anstream::AutoStream::always(io::stdout()), text.as_bytes())
    }
}

fn harmless_lines(text: &str) -> String {
    text.split('\n').map(harmless).collect::<Vec<String>>().join("\n")
}

/// Text with nothing that a terminal would obey, but for the escapes that set a style, such as `ESC[1;32m`.
fn harmless_but_styled(text: &str) -> String {
    let is_a_style = |part: &str| {
        part.strip_prefix('[').is_some_and(|it| {
            it.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';').starts_with('m')
        })
    };
    let mut parts = text.split('\x1b');
    let first: String = harmless_lines(parts.next().unwrap_or_default());
    parts.fold(first, |shown, part| {
        shown + if is_a_style(part) { "\x1b" } else { "\u{fffd}" } + &harmless_lines(part)
    })
}

fn write(out: &mut dyn Write, bytes: &[u8]) -> Result<(), WriteError> {
    match terminal::without_progress(|| out.write_all(bytes).and_then(|()| out.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => IS_CLOSED.store(true, Relaxed),
        written => written.map_err(WriteError)?,
    }
    Ok(())
}
