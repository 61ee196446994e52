//! Prints a batch's results as they come, with a progress bar and a summary.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use puzzle_core::Cancel;
use puzzle_formats::{Case, Cases};
use puzzle_lab::{Batch, lock, with_ticks};
use puzzle_report::Record;
use puzzle_report::text::{Summary, count, counted};
use puzzle_search::Instance;

use crate::exit::Exit;
use crate::output::terminal::{self, Meter};
use crate::output::{Buffer, Format, Layout, WriteError, is_closed, print};
use crate::system;

/// How long a finished result may wait to be printed.
const TICK: Duration = Duration::from_millis(20);
/// A batch that ends sooner needs no progress bar.
const QUIET: Duration = Duration::from_millis(500);

/// The output for some boards.
#[derive(Default)]
struct Part {
    text: Vec<u8>,
    summary: Summary,
    exit: Exit,
}

/// Runs a batch in which `solve` gives each board's record and exit code. If standard output is
/// closed, it goes on only if it `has_files` to write.
pub(super) fn print_all(
    batch: &Batch<'_>,
    cases: Cases<Instance>,
    layout: &Layout,
    cancel: &Cancel,
    has_files: bool,
    solve: impl Fn(Case<Instance>) -> anyhow::Result<(Record, Exit)> + Sync,
) -> anyhow::Result<Exit> {
    let (total, done, started) = (cases.len() as u64, AtomicU64::new(0), Instant::now());
    let (buffer, mut summary, mut exit) =
        (Mutex::new(Buffer::for_layout(layout)), Summary::default(), Exit::Success);
    let work = |case: Case<Instance>, part: &mut Part| -> anyhow::Result<()> {
        let (record, exit) = solve(case)?;
        layout.write(&record, &mut part.text);
        part.summary.add(&record);
        // A closed pipe interrupts searches too. Whether a signal did is looked at in the end.
        part.exit = part.exit.max(if exit == Exit::Interrupted { Exit::Success } else { exit });
        done.fetch_add(1, Relaxed);
        Ok(())
    };
    let deliver = |part: Part| -> anyhow::Result<()> {
        summary.merge(&part.summary);
        exit = exit.max(part.exit);
        Ok(lock(&buffer).put(part.text)?)
    };
    let (meter, mut failure) = (Meter::default(), None::<WriteError>);
    let tick = || {
        if total > 1 && started.elapsed() > QUIET {
            let done: u64 = done.load(Relaxed);
            let message = || format!("{} of {}", count(done), count(total));
            meter.show(Some(done as f64 / total as f64), message);
        }
        failure = failure.take().or(lock(&buffer).flush().err());
        if failure.is_some() || is_closed() && !has_files {
            cancel.cancel();
        }
    };
    let solved = with_ticks(TICK, tick, || batch.run(cases, work, deliver));
    meter.clear();
    let flushed = lock(&buffer).flush();
    solved?;
    failure.map_or(flushed, Err)?;

    if layout.format == Format::Text && !layout.is_single {
        print(summary.text(started.elapsed()))?;
    }
    if let left @ 1.. = total - summary.boards()
        && !is_closed()
    {
        terminal::note(&format!(
            "interrupted before {}",
            counted(left, &format!("more {}", summary.terms().noun()))
        ));
    }
    Ok(if system::was_signalled() { Exit::Interrupted } else { exit })
}
