//! Counts the work of several threads against the same limits.

use std::sync::atomic::Ordering::Relaxed;

use super::{Budget, Counters, Hooks, Schedule, Tally, UNKNOWN_DEPTH};
use crate::toolkit::Stop;

impl<'a> Budget<'a> {
    pub(crate) fn hooks(&self) -> Hooks<'a> {
        self.hooks
    }

    /// Runs `work` on this budget, with `hooks` in place of its own.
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
        (self.counters, self.tally, self.schedule) = (inner.counters, inner.tally, inner.schedule);
        (self.bound, self.met_depth_limit) = (inner.bound, inner.met_depth_limit);
        result
    }

    /// The budget for another thread. It counts from 0, against the same limits.
    pub(crate) fn fork(&self) -> Self {
        let schedule = Schedule { next: 0, ..self.schedule };
        Self { counters: Counters::default(), tally: Tally::default(), schedule, ..self.clone() }
    }

    /// A budget for each of `threads` that store nodes of their own, with equal shares of the memory.
    pub(crate) fn split(&mut self, threads: usize) -> Vec<Self> {
        self.check_next();
        let mut fork: Self = self.fork();
        fork.limits.memory = self.limits.memory.map(|all| all / threads as u64);
        vec![fork; threads]
    }

    /// Runs `work` on so many `threads`, each in a share of the memory that is left after `taken` bytes.
    pub(crate) fn with_share_of_memory<T>(
        &mut self,
        taken: usize,
        threads: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let all: Option<u64> = self.limits.memory;
        self.limits.memory = all.map(|all| all.saturating_sub(taken as u64) / threads as u64);
        let result: T = work(self);
        self.limits.memory = all;
        result
    }

    /// Adds the counts of the forks from [`Budget::split`], once they have ended.
    pub(crate) fn join_split(&mut self, forks: &[Self]) {
        self.join(forks, forks.len());
        let stored: u64 = forks.iter().map(|fork| fork.counters.peak_nodes).sum();
        self.counters.peak_nodes = self.counters.peak_nodes.max(stored);
    }

    /// Adds the counts of all the forks, once they have ended. `threads` is how many ran at once.
    pub(crate) fn join(&mut self, forks: &[Self], threads: usize) {
        self.counters.threads = self.counters.threads.max(threads);
        for Budget { counters, met_depth_limit, .. } in forks {
            self.counters.expanded += counters.expanded;
            self.counters.generated += counters.generated;
            self.counters.peak_nodes = self.counters.peak_nodes.max(counters.peak_nodes);
            self.met_depth_limit |= met_depth_limit;
        }
        self.tally.join(forks.iter().map(|fork| &fork.tally));
        if !forks.is_empty() {
            self.check_next();
        }
    }

    /// Counts nodes that another process has searched, and fails if they exceed the node limit.
    pub(crate) fn add(&mut self, expanded: u64, generated: u64) -> Result<(), Stop> {
        self.counters.expanded += expanded;
        self.counters.generated += generated;
        self.tally.deepest = UNKNOWN_DEPTH;
        let all: u64 = self.allowed.fetch_add(expanded, Relaxed) + expanded;
        if self.limits.nodes.is_some_and(|most| all > most) { Err(Stop::Nodes) } else { Ok(()) }
    }
}
