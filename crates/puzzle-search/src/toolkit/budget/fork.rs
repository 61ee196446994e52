//! Counts the work of several threads against the same limits.

use std::sync::atomic::Ordering::Relaxed;

use super::{Budget, Counters, Hooks, Schedule};
use crate::toolkit::Stop;

impl<'a> Budget<'a> {
    pub(crate) fn hooks(&self) -> Hooks<'a> {
        self.hooks
    }

    /// Runs `work` on this budget, with other hooks for the while.
    pub(crate) fn under_hooks<'b, T>(
        &mut self,
        hooks: Hooks<'b>,
        work: impl FnOnce(&mut Budget<'b>) -> T,
    ) -> T
    where
        'a: 'b,
    {
        let mut inner: Budget<'b> = self.clone();
        inner.hooks = hooks;
        let result: T = work(&mut inner);
        (self.counters, self.schedule) = (inner.counters, inner.schedule);
        (self.bound, self.met_depth_limit) = (inner.bound, inner.met_depth_limit);
        result
    }

    /// The budget for another thread. It counts from 0, against the same limits.
    pub(crate) fn fork(&self) -> Self {
        let schedule = Schedule { next: 0, ..self.schedule };
        Self { counters: Counters::default(), schedule, ..self.clone() }
    }

    /// Adds the counts of all the forks, once they have ended. So many local `threads` were at work.
    pub(crate) fn join(&mut self, forks: &[Self], threads: usize) {
        self.counters.threads = self.counters.threads.max(threads);
        for Budget { counters, met_depth_limit, .. } in forks {
            self.counters.expanded += counters.expanded;
            self.counters.generated += counters.generated;
            self.counters.peak_nodes = self.counters.peak_nodes.max(counters.peak_nodes);
            self.met_depth_limit |= met_depth_limit;
        }
        if !forks.is_empty() {
            self.check_next();
        }
    }

    /// Counts nodes that another process has searched, and says if that was too many.
    pub(crate) fn add(&mut self, expanded: u64, generated: u64) -> Result<(), Stop> {
        self.counters.expanded += expanded;
        self.counters.generated += generated;
        let all: u64 = self.allowed.fetch_add(expanded, Relaxed) + expanded;
        if self.limits.nodes.is_some_and(|most| all > most) { Err(Stop::Nodes) } else { Ok(()) }
    }
}
