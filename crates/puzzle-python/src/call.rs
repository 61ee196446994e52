//! One call from Python. The work runs on a thread of its own, without the interpreter's lock. The
//! calling thread waits, and meanwhile handles Ctrl-C and shows the progress.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use puzzle_core::Cancel;
use puzzle_lab::{ErrorKind, lock};
use puzzle_report::text::harmless;
use puzzle_search::domains::AnyFamily;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// How often the calling thread wakes.
const TICK: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for the work to stop. Work that takes longer is left to end by itself.
const PATIENCE: Duration = Duration::from_millis(500);
/// As much as a main thread has, since the user's function runs on it.
const STACK_BYTES: usize = 16 << 20;

/// What the work and the calling thread share.
#[derive(Default)]
pub(crate) struct Call {
    pub(crate) cancel: Cancel,
    /// The first exception of a function of the user's.
    exception: OnceLock<PyErr>,
    progress: Mutex<Option<String>>,
    warnings: Mutex<Vec<String>>,
    /// The domain of the call, unless that is tiles. It may have warnings of its own at any time.
    pub(crate) family: OnceLock<AnyFamily>,
}

impl Call {
    /// Does `work`, and tells `listener`, a `_progress.Listener`, of its progress and its warnings.
    pub(crate) fn run<T: Send + 'static>(
        listener: &Bound<'_, PyAny>,
        work: impl FnOnce(&Arc<Call>) -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (py, call, (sender, receiver)) =
            (listener.py(), Arc::<Call>::default(), mpsc::channel());
        let shared: Arc<Call> = call.clone();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let _ = sender.send(with_thread_state(|| work(&shared)));
        })?;
        let receiver = Mutex::new(receiver);
        let wait = |time: Duration| py.detach(|| lock(&receiver).recv_timeout(time));
        let result: anyhow::Result<T> = loop {
            match wait(TICK) {
                Ok(result) => break result,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the solver panicked, which is a bug"));
                }
                Err(RecvTimeoutError::Timeout) => call.tick(listener).inspect_err(|_| {
                    call.cancel.cancel();
                    drop(wait(PATIENCE));
                })?,
            }
        };
        call.tick(listener)?;
        let result = result.and_then(|done| match call.cancel.is_cancelled() {
            true => Err(anyhow::anyhow!("the search was stopped, since Python is ending")),
            false => Ok(done),
        });
        result.map_err(|error| exception(&error))
    }

    /// Stops the work, and has the call raise `error`.
    pub(crate) fn fail(&self, error: PyErr) {
        let _ = self.exception.set(error);
        self.cancel.cancel();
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

    fn tick(&self, listener: &Bound<'_, PyAny>) -> PyResult<()> {
        listener.py().check_signals()?;
        if let Some(error) = self.exception.get() {
            return Err(error.clone_ref(listener.py()));
        }
        let progress: Option<String> = lock(&self.progress).take();
        let mut warnings: Vec<String> = std::mem::take(&mut lock(&self.warnings));
        warnings.extend(self.family.get().into_iter().flat_map(AnyFamily::take_warnings));
        let warnings: Vec<String> = warnings.iter().map(|it| harmless(it)).collect();
        listener.call_method1("update", (progress, warnings)).map(drop)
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
    match (kind, harmless(&format!("{error:#}{advice}"))) {
        (ErrorKind::Storage, message) => PyOSError::new_err(message),
        (ErrorKind::Contradiction, message) => PyRuntimeError::new_err(message),
        (_, message) => PyValueError::new_err(message),
    }
}
