//! Signals.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use puzzle_core::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;

static WAS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WAS_TERMINATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A flag that Ctrl-C sets. A second Ctrl-C ends the process at once.
pub(crate) fn on_interrupt() -> anyhow::Result<Cancel> {
    let (cancel, is_pressed) = (Cancel::default(), Arc::new(AtomicBool::new(false)));
    if ignores_interrupts() {
        return Ok(cancel);
    }
    for flag in [WAS_INTERRUPTED.clone(), cancel.flag(), is_pressed.clone()] {
        flag::register(SIGINT, flag)?;
    }
    thread::spawn(move || {
        // `timeout` sends its one signal twice, so a press counts only after a pause.
        for pause in [Duration::from_millis(200), Duration::ZERO] {
            while !is_pressed.load(Relaxed) {
                thread::sleep(Duration::from_millis(20));
            }
            thread::sleep(pause);
            is_pressed.store(false, Relaxed);
        }
        pass_on_interrupt();
        std::process::exit(Exit::Interrupted.code().into());
    });
    Ok(cancel)
}

/// Lets SIGTERM, which is how a job is told that its time is up, set the flag as well.
pub(crate) fn on_termination(cancel: &Cancel) -> anyhow::Result<()> {
    flag::register(SIGTERM, WAS_TERMINATED.clone())?;
    Ok(flag::register(SIGTERM, cancel.flag()).map(drop)?)
}

/// Ends the process with an error, and not with a crash, if a mapped table is cut short under a search.
#[allow(unsafe_code)]
pub(crate) fn on_lost_table() {
    #[cfg(unix)]
    {
        const MESSAGE: &str =
            "error: a table was cut short, or could not be read, while a search was using it\n";
        let action = || {
            // SAFETY: the pointer and the length are those of a constant.
            unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
            signal_hook::low_level::exit(Exit::Storage.code().into());
        };
        // SAFETY: the action calls only `write` and `_exit`, which a signal handler may.
        let _ = unsafe { signal_hook::low_level::register(libc::SIGBUS, action) };
    }
}

/// Whether either signal has come.
pub(crate) fn was_signalled() -> bool {
    WAS_INTERRUPTED.load(Relaxed) || WAS_TERMINATED.load(Relaxed)
}

/// After Ctrl-C at a terminal, ends the process by that signal. Only then does a shell stop its loop.
pub(crate) fn pass_on_interrupt() {
    if cfg!(unix) && WAS_INTERRUPTED.load(Relaxed) && std::io::stderr().is_terminal() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// Whether the process was started with SIGINT ignored, as a script's background job is.
#[allow(unsafe_code)]
fn ignores_interrupts() -> bool {
    #[cfg(unix)]
    // SAFETY: zeroes are a valid `sigaction`. With no new action, the call only writes the old one there.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGINT, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
    #[cfg(not(unix))]
    false
}
