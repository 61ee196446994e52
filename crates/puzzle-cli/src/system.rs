//! What a run learns from the system: the free memory, and signals.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use puzzle_core::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::Exit;

/// Three quarters of what the machine or container has free, where the system says.
pub(crate) fn spare_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A container's own "free" leaves out its page cache, which it would give up.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free: u64 = system.available_memory().min(container.unwrap_or(u64::MAX));
    (free > 0).then_some(free / 4 * 3)
}

/// A switch that Ctrl-C throws. A second Ctrl-C ends the process at once.
pub(crate) fn on_interrupt() -> anyhow::Result<Cancel> {
    let cancel = Cancel::default();
    let (switch, mut first): (Cancel, Option<Instant>) = (cancel.clone(), None);
    on_signal(SIGINT, move || {
        // `timeout` sends its one signal twice.
        if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_millis(200) {
            std::process::exit(Exit::Interrupted.code().into());
        }
        switch.cancel();
    })?;
    Ok(cancel)
}

/// Lets SIGTERM, which is how a job is told that its time is up, throw the switch as well.
pub(crate) fn on_termination(cancel: Cancel) -> anyhow::Result<()> {
    on_signal(SIGTERM, move || cancel.cancel())
}

/// A flag is the one way to hear of a signal that every system has.
fn on_signal(signal: c_int, mut act: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    let has_arrived = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal, has_arrived.clone())?;
    thread::spawn(move || {
        loop {
            thread::sleep(Duration::from_millis(20));
            if has_arrived.swap(false, Relaxed) {
                act();
            }
        }
    });
    Ok(())
}
