//! Signals.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use puzzle_core::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;

/// A flag that Ctrl-C sets. A second Ctrl-C ends the process at once.
pub(crate) fn on_interrupt() -> anyhow::Result<Cancel> {
    let (cancel, is_pressed) = (Cancel::default(), Arc::new(AtomicBool::new(false)));
    flag::register(SIGINT, cancel.flag())?;
    flag::register(SIGINT, is_pressed.clone())?;
    thread::spawn(move || {
        // `timeout` sends its one signal twice, so a press counts only after a pause.
        for pause in [Duration::from_millis(200), Duration::ZERO] {
            while !is_pressed.load(Relaxed) {
                thread::sleep(Duration::from_millis(20));
            }
            thread::sleep(pause);
            is_pressed.store(false, Relaxed);
        }
        std::process::exit(Exit::Interrupted.code().into());
    });
    Ok(cancel)
}

/// Lets SIGTERM, which is how a job is told that its time is up, set the flag as well.
pub(crate) fn on_termination(cancel: &Cancel) -> anyhow::Result<()> {
    Ok(flag::register(SIGTERM, cancel.flag()).map(drop)?)
}
