//! One call from Python. The work runs on a thread of its own, without the interpreter's lock. The
//! calling thread waits, and meanwhile handles Ctrl-C and shows the progress.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use puzzle_core::Cancel;
use puzzle_lab::{ErrorKind, lock};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::wording::safely_reworded;

/// How often the calling thread wakes.
const TICK: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for the work to stop. Work that takes longer is left to end by itself.
const PATIENCE: Duration = Duration::from_millis(500);
/// As much as a main thread has, since the user's function runs on it.
const STACK_BYTES: usize = 16 << 20;

/// Gives the warnings that have come up since it was last asked.
type Warnings = Box<dyn Fn() -> Vec<String> + Send + Sync>;

/// What the work and the calling thread share.
#[derive(Default)]
pub(crate) struct Call {
    pub(crate) cancel: Cancel,
    /// A `_progress.Listener`, which is told of the progress and the warnings.
    listener: OnceLock<Py<PyAny>>,
    /// The first exception of a function of the user's, until it is raised.
    exception: Mutex<Option<PyErr>>,
    progress: Mutex<Option<String>>,
    warnings: Mutex<Vec<String>>,
    /// Those of a built-in domain, which may have some at any time.
    pub(crate) domain_warnings: OnceLock<Warnings>,
}

impl Call {
    /// Does `work` on a thread of its own.
    pub(crate) fn run<T: Send + 'static>(
        listener: &Bound<'_, PyAny>,
        work: impl FnOnce(&Arc<Call>) -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (py, call, (sender, receiver)) =
            (listener.py(), Arc::<Call>::default(), mpsc::channel());
        call.listener.get_or_init(|| listener.clone().unbind());
        let shared: Arc<Call> = call.clone();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let _ = sender.send(with_thread_state(|| work(&shared)));
        })?;
        let receiver = Mutex::new(receiver);
        let wait = |time: Duration| py.detach(|| lock(&receiver).recv_timeout(time));
        loop {
            match wait(TICK) {
                Ok(result) => return call.end(py, result),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the solver panicked, which is a bug"));
                }
                Err(RecvTimeoutError::Timeout) => call.tick(py).inspect_err(|_| {
                    call.cancel.cancel();
                    drop(wait(PATIENCE));
                })?,
            }
        }
    }

    /// Does `work` on this thread, with the interpreter's lock. It must [tick](Call::tick) now and then.
    pub(crate) fn run_here<T>(
        self: &Arc<Self>,
        listener: &Bound<'_, PyAny>,
        work: impl FnOnce(&Arc<Call>) -> anyhow::Result<T>,
    ) -> PyResult<T> {
        self.listener.get_or_init(|| listener.clone().unbind());
        self.end(listener.py(), work(self))
    }

    fn end<T>(&self, py: Python<'_>, result: anyhow::Result<T>) -> PyResult<T> {
        self.tick(py)?;
        let result = result.and_then(|done| match self.cancel.is_cancelled() {
            true => Err(anyhow::anyhow!("the search was stopped, since Python is ending")),
            false => Ok(done),
        });
        result.map_err(|error| exception(&error))
    }

    /// Stops the work, and has the call raise `error`.
    pub(crate) fn fail(&self, error: PyErr) {
        lock(&self.exception).get_or_insert(error);
        self.cancel.cancel();
    }

    /// Gives up the exception that it [failed](Call::fail) with, if it has.
    pub(crate) fn raise(&self) -> PyResult<()> {
        lock(&self.exception).take().map_or(Ok(()), Err)
    }

    pub(crate) fn show(&self, progress: String) {
        *lock(&self.progress) = Some(progress);
    }

    pub(crate) fn warn(&self, warning: &str) {
        lock(&self.warnings).push(warning.to_owned());
    }

    pub(crate) fn has_warnings(&self) -> bool {
        !lock(&self.warnings).is_empty()
    }

    /// Raises any exception, handles Ctrl-C, and passes on the progress and the warnings.
    pub(crate) fn tick(&self, py: Python<'_>) -> PyResult<()> {
        self.raise()?;
        py.check_signals()?;
        let progress: Option<String> = lock(&self.progress).take();
        let mut warnings: Vec<String> = std::mem::take(&mut lock(&self.warnings));
        warnings.extend(self.domain_warnings.get().into_iter().flat_map(|take| take()));
        let warnings: Vec<String> = warnings.iter().map(|it| safely_reworded(it)).collect();
        let update = |it: &Py<PyAny>| it.call_method1(py, "update", (progress, warnings)).map(drop);
        self.listener.get().map_or(Ok(()), update)
    }
}

/// Does `work` without the interpreter's lock, but keeps the interpreter's state for this thread. Each
/// call of the user's function would otherwise make that anew, which takes ten times as long as the call.
pub(crate) fn with_thread_state<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    Python::attach(|py| py.detach(work))
}

/// The exception that corresponds to the command's exit code.
fn exception(error: &anyhow::Error) -> PyErr {
    let (kind, advice) = ErrorKind::of(error.as_ref());
    match (kind, safely_reworded(&format!("{error:#}{advice}"))) {
        (ErrorKind::Storage, message) => PyOSError::new_err(message),
        (ErrorKind::Contradiction, message) => PyRuntimeError::new_err(message),
        (_, message) => PyValueError::new_err(message),
    }
}
