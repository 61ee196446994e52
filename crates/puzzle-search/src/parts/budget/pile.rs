//! Numbered tasks that threads take in order, until one of them finds something or is stopped.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use puzzle_core::Cancel;

use super::Stop;

/// Tasks go to another process in lots that take about this long, up to a size.
const LOT_TIME: Duration = Duration::from_millis(25);
const LARGEST_LOT: usize = 256;

/// A find, nothing, or a stop.
pub(crate) type End<F> = Result<Option<F>, Stop>;

pub(super) struct Pile<'t> {
    /// The expected size of each task.
    sizes: &'t [u64],
    next: AtomicUsize,
    pub(super) shared: Arc<Shared>,
}

/// What each thread's budget knows of the pile.
pub(super) struct Shared {
    pub(super) call_off: Cancel,
    started: Instant,
    /// The expected size of the finished tasks, and of all.
    done: AtomicU64,
    total: u64,
}

impl Shared {
    /// Goes by the pace so far, once there is some.
    pub(super) fn time_left(&self) -> Option<Duration> {
        let done: f64 = self.done.load(Relaxed) as f64 / self.total as f64;
        (done > 1e-3).then(|| self.started.elapsed().mul_f64((1.0 - done).max(0.0) / done))
    }
}

impl<'t> Pile<'t> {
    pub(super) fn new(sizes: &'t [u64]) -> Self {
        let (total, started) = (sizes.iter().sum(), Instant::now());
        let shared = Shared { call_off: Cancel::default(), started, done: 0.into(), total };
        Self { sizes, next: 0.into(), shared: Arc::new(shared) }
    }

    /// How many tasks are still to be taken.
    pub(super) fn left(&self) -> usize {
        let left: usize = self.sizes.len().saturating_sub(self.next.load(Relaxed));
        if self.shared.call_off.is_cancelled() { 0 } else { left }
    }

    /// One thread's part, a task at a time.
    pub(super) fn one_by_one<F>(&self, mut work: impl FnMut(usize) -> End<F>) -> End<F> {
        while let Some(lot) = self.take(1) {
            if let Some(found) = self.settle(lot.clone(), work(lot.start))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The part of one of so many `threads` that are slow to reach.
    pub(super) fn in_lots<F>(
        &self,
        threads: usize,
        mut work: impl FnMut(Range<usize>) -> End<F>,
    ) -> End<F> {
        let mut count: usize = 1;
        while let Some(lot) = self.take(count) {
            let started = Instant::now();
            if let Some(found) = self.settle(lot.clone(), work(lot))? {
                return Ok(Some(found));
            }
            count = if started.elapsed() < LOT_TIME { 2 * count } else { count / 2 };
            // Lots shrink towards the end, so that no thread is left working alone.
            count = count.min(self.left() / (16 * threads + 1)).clamp(1, LARGEST_LOT);
        }
        Ok(None)
    }

    fn take(&self, most: usize) -> Option<Range<usize>> {
        let first: usize = self.next.fetch_add(most, Relaxed);
        let lot: Range<usize> = first..self.sizes.len().min(first + most);
        (!lot.is_empty() && !self.shared.call_off.is_cancelled()).then_some(lot)
    }

    /// Counts a lot as done, or else calls off the rest.
    fn settle<F>(&self, lot: Range<usize>, end: End<F>) -> End<F> {
        if let Ok(None) = end {
            self.shared.done.fetch_add(self.sizes[lot].iter().sum(), Relaxed);
        } else {
            self.shared.call_off.cancel();
        }
        end
    }
}
