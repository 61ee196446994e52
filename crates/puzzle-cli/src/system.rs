//! What a run learns from the system: the free memory, and signals.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use puzzle_core::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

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

/// Lets SIGTERM, which is how a job is told that its time is up, throw the switch as well.
pub(crate) fn on_termination(cancel: &Cancel) -> anyhow::Result<()> {
    Ok(flag::register(SIGTERM, cancel.flag()).map(drop)?)
}
