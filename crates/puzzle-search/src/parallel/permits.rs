//! A fixed number of threads, shared between the boards of a batch and the searches within them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope, ScopedJoinHandle};

/// A user's heuristic runs on these threads, and may need as much stack as a main thread has.
const STACK_BYTES: usize = 16 << 20;

/// Starts a thread for a search.
pub(super) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    builder.spawn_scoped(scope, work).expect("the system starts a thread")
}

/// Limits how many threads are busy at once. The caller's own thread counts as one.
#[derive(Debug)]
pub struct ThreadPermits {
    threads: usize,
    spare: AtomicUsize,
}

/// The right to keep one thread busy, given back on drop.
pub(super) struct Permit<'a>(&'a ThreadPermits);

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.spare.fetch_add(1, Relaxed);
    }
}

impl ThreadPermits {
    /// Permits for that many threads in all.
    pub const fn new(threads: usize) -> Self {
        Self { threads, spare: AtomicUsize::new(threads.saturating_sub(1)) }
    }

    /// The most threads that may be busy.
    pub fn count(&self) -> usize {
        self.threads
    }

    pub(super) fn try_acquire(&self) -> Option<Permit<'_>> {
        let taken = self.spare.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1));
        taken.is_ok().then(|| Permit(self))
    }

    /// Runs `work` on up to `most` threads. Each that finishes frees its permit, and so goes on to help
    /// with the searches of the others. With only one permit, no thread is started.
    pub fn spread(&self, most: usize, work: impl Fn() + Sync) {
        if self.threads == 1 {
            return work();
        }
        // The caller only waits, so its own permit is spare until all are done.
        self.spare.fetch_add(1, Relaxed);
        let permits: Vec<Permit<'_>> = (0..most).map_while(|_| self.try_acquire()).collect();
        let is_alone: bool = permits.is_empty();
        thread::scope(|scope| {
            for permit in permits {
                let work = &work;
                spawn(scope, move || (work(), drop(permit)));
            }
        });
        if is_alone {
            work();
        }
        while self.try_acquire().map(std::mem::forget).is_none() {
            thread::yield_now();
        }
    }
}
