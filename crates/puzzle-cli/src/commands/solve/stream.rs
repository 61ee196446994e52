//! `solve --stream`: answers each line of standard input as it comes.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, ensure};
use puzzle_core::Cancel;
use puzzle_formats::Case;
use puzzle_lab::ProblemReader;
use puzzle_report::Record;
use puzzle_search::Instance;

use crate::exit::Exit;
use crate::input::STDIN;
use crate::output::{self, Buffer, Layout, terminal};

const MAX_LINE: u64 = 16 << 20;
/// How often a wait for a line looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);

pub(super) fn answer_lines(
    mut reader: ProblemReader<'_>,
    layout: &Layout,
    cancel: &Cancel,
    solve: impl Fn(Case<Instance>) -> anyhow::Result<(Record, Exit)>,
) -> anyhow::Result<Exit> {
    // A read cannot be interrupted, so it is done on another thread, each time that one is asked to.
    let ((ask, asked), (send, lines)) = (mpsc::channel::<()>(), mpsc::channel());
    std::thread::spawn(move || {
        asked.iter().try_for_each(|()| send.send(read_line()).map_err(drop))
    });
    let (mut exit, mut buffer) = (Exit::Success, Buffer::for_layout(layout));
    for number in (1..).take_while(|_| !cancel.is_cancelled() && !output::is_closed()) {
        ask.send(())?;
        let line: Vec<u8> = loop {
            match lines.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) if cancel.is_cancelled() => {
                    return Ok(Exit::Interrupted);
                }
                Err(RecvTimeoutError::Timeout) => {}
                line => break line?.context("cannot read standard input")?,
            }
        };
        ensure!(line.len() as u64 <= MAX_LINE, "a line is longer than the limit of 16 MiB");
        if line.is_empty() {
            break;
        } else if let Some(case) = reader.read_line((STDIN, number), &line, terminal::warning) {
            let ((record, earned), mut text) = (solve(case)?, Vec::new());
            layout.write(&record, &mut text);
            buffer.put(text).and_then(|()| buffer.flush())?;
            exit = exit.max(earned);
        }
    }
    Ok(exit)
}

/// The next line with its line break, or nothing at the end.
fn read_line() -> io::Result<Vec<u8>> {
    let mut line: Vec<u8> = Vec::new();
    io::stdin().lock().take(MAX_LINE + 1).read_until(b'\n', &mut line)?;
    Ok(line)
}
