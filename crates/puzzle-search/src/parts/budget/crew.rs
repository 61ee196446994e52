//! A fixed number of threads, shared between boards and the searches within them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Counts the threads that may still be started. The caller's own is already at work.
#[derive(Debug)]
pub(crate) struct Crew {
    size: usize,
    spare: AtomicUsize,
}

/// The right to keep one thread busy, given back on drop.
pub(crate) struct Hand<'a>(&'a Crew);

impl Drop for Hand<'_> {
    fn drop(&mut self) {
        self.0.spare.fetch_add(1, Relaxed);
    }
}

impl Crew {
    pub(crate) const fn new(size: usize) -> Self {
        Self { size, spare: AtomicUsize::new(size.saturating_sub(1)) }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn enlist(&self) -> Option<Hand<'_>> {
        let taken = self.spare.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1));
        taken.is_ok().then(|| Hand(self))
    }

    /// Runs `work` on up to `most` threads. Each that finishes is free to help the rest.
    pub(crate) fn spread(&self, most: usize, work: impl Fn() + Sync) {
        // The caller only waits, so its own thread is spare until all are done.
        self.spare.fetch_add(1, Relaxed);
        let hands: Vec<Hand<'_>> = (0..most).map_while(|_| self.enlist()).collect();
        let unaided = hands.is_empty();
        thread::scope(|scope| {
            for hand in hands {
                let work = &work;
                scope.spawn(move || (work(), drop(hand)));
            }
        });
        if unaided {
            work();
        }
        while self.enlist().map(std::mem::forget).is_none() {
            thread::yield_now();
        }
    }
}
