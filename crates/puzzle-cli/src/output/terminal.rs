//! Standard error: messages, and progress bars when it is a terminal.

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};

use clap::builder::styling::{AnsiColor, Style};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use puzzle_heuristics::pdb::TableEvent;
use puzzle_lab::tables::table_warning;
use puzzle_report::text::harmless;

use puzzle_lab::lock;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub(crate) fn error(message: &str) {
    say("error", AnsiColor::Red, message);
}

pub(crate) fn warning(message: &str) {
    say("warning", AnsiColor::Yellow, message);
}

pub(crate) fn note(message: &str) {
    say("note", AnsiColor::Cyan, message);
}

fn say(kind: &str, colour: AnsiColor, message: &str) {
    let style: Style = colour.on_default().bold();
    let line = format!("{style}{kind}:{style:#} {}\n", harmless(message));
    // If standard error is closed, there is nobody left to tell.
    let _ = without_progress(|| anstream::stderr().write_all(line.as_bytes()));
}

/// Takes the bars off the screen while `write` runs.
pub(super) fn without_progress<T>(write: impl FnOnce() -> T) -> T {
    BARS.suspend(write)
}

/// A progress bar that appears when first updated, and leaves no trace.
#[derive(Default)]
pub(crate) struct Meter(Mutex<Option<ProgressBar>>);

impl Meter {
    /// Shows a message, after a bar if the share that is done is known.
    pub(crate) fn show(&self, done: Option<f64>, message: impl FnOnce() -> String) {
        const STEPS: u64 = 1000;
        static IS_SEEN: LazyLock<bool> = LazyLock::new(|| std::io::stderr().is_terminal());
        if !*IS_SEEN {
            return;
        }
        let mut bar = lock(&self.0);
        let bar = bar.get_or_insert_with(|| {
            let template = if done.is_some() {
                "{bar:24} {percent:>3}%  {wide_msg}"
            } else {
                "{spinner} {wide_msg}"
            };
            let style = ProgressStyle::with_template(template).expect("a valid template");
            BARS.add(ProgressBar::new(STEPS).with_style(style))
        });
        bar.set_message(message());
        bar.set_position((done.unwrap_or(0.0) * STEPS as f64) as u64);
    }

    pub(crate) fn clear(&self) {
        if let Some(bar) = lock(&self.0).take() {
            bar.finish_and_clear();
            BARS.remove(&bar);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        // Most boards never show a bar, and need not take the lock.
        if !self.0.get_mut().is_ok_and(|bar| bar.is_none()) {
            self.clear();
        }
    }
}

/// Tells the user what is happening to the tables.
pub(crate) fn table_listener() -> impl Fn(TableEvent<'_>) + Send + Sync {
    let (meter, has_warned) = (Meter::default(), AtomicBool::new(false));
    move |event| match event {
        TableEvent::Building { table, done } => {
            meter.show(Some(done), || format!("building {table}"));
        }
        TableEvent::Ended => meter.clear(),
        TableEvent::Waiting => note("waiting for another process that is building tables"),
        TableEvent::NotStored(_) if has_warned.swap(true, Ordering::Relaxed) => {}
        _ => table_warning(&event).iter().for_each(|text| warning(text)),
    }
}
