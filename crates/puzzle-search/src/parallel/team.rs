//! Threads that all work at once, for a search whose parts wait for each other.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::permits::{Permit, spawn};
use crate::toolkit::{Budget, Hooks, Stop};

/// The caller's thread, and those that were spare when the team was [formed](super::Workers::team).
pub struct Team<'a>(pub(super) Vec<Permit<'a>>);

/// Sets a flag when it is dropped, so also if its thread panics.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Team<'_> {
    /// The number of threads.
    pub fn size(&self) -> usize {
        1 + self.0.len()
    }

    /// Calls `work` on each thread with its number, and returns their results in that order. Each
    /// has a budget of its own with an equal share of the memory, whose counts are added to `budget`.
    ///
    /// If one is stopped, the others are cancelled. One that waits must [poll](Budget::poll) for that.
    pub fn run<T: Send>(
        self,
        work: &(dyn Fn(usize, &mut Budget<'_>) -> Result<T, Stop> + Sync),
        budget: &mut Budget<'_>,
    ) -> Result<Vec<T>, Stop> {
        if self.size() == 1 {
            return Ok(vec![work(0, budget)?]);
        }
        let (has_failed, outer): (AtomicBool, Hooks<'_>) = (false.into(), budget.hooks());
        let is_cancelled = &|| has_failed.load(Relaxed) || (outer.is_cancelled)();
        let ends: Vec<Result<T, Stop>> =
            budget.under_hooks(Hooks { is_cancelled, ..outer }, |budget| {
                let forks: Vec<Budget<'_>> = budget.split(self.size());
                let member = |(number, mut fork)| {
                    let failure = SetOnDrop(&has_failed);
                    let end: Result<T, Stop> = work(number, &mut fork);
                    if end.is_ok() {
                        std::mem::forget(failure);
                    }
                    (end, fork)
                };
                let (ends, forks): (_, Vec<Budget<'_>>) = thread::scope(|scope| {
                    let start = |fork| spawn(scope, move || member(fork));
                    let threads: Vec<_> = forks.into_iter().enumerate().map(start).collect();
                    let ends = threads.into_iter().map(|thread| thread.join());
                    ends.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                        .unzip()
                });
                budget.join_split(&forks);
                ends
            });
        // A thread that another one cancelled says less than the one that had the reason.
        let reason =
            ends.iter().find_map(|end| end.as_ref().err().filter(|it| **it != Stop::Cancelled));
        reason.copied().map_or_else(|| ends.into_iter().collect(), Err)
    }
}
