//! Runs one search after another on the same budget.

use std::time::Duration;

use puzzle_core::Cost;

use super::{Budget, Hooks, Progress};
use crate::toolkit::{Limits, Stop};

impl<'a> Budget<'a> {
    /// Runs `stage` within `limits` as well, of which the time and the nodes count from now.
    pub fn within<T>(&mut self, limits: Limits, stage: impl FnOnce(&mut Self) -> T) -> T {
        fn least<T: Ord>(both: [Option<T>; 2]) -> Option<T> {
            both.into_iter().flatten().min()
        }
        let own: Limits = self.limits;
        let inner = Limits {
            time: least([own.time, limits.time.map(|time| self.elapsed() + time)]),
            nodes: least([
                own.nodes,
                limits.nodes.map(|it| it.saturating_add(self.counters.expanded)),
            ]),
            depth: least([own.depth, limits.depth]),
            memory: least([own.memory, limits.memory]),
        };
        self.under(inner, stage)
    }

    /// The limit of a stage that may take a `share` of the time that is left.
    pub(crate) fn share_of_time(&self, share: f64) -> Limits {
        let time = self.limits.time.map(|all| all.saturating_sub(self.elapsed()).mul_f64(share));
        Limits { time, ..Limits::default() }
    }

    /// The limits of a stage that may take a `share` of the time that is left, and of the nodes.
    pub(crate) fn share(&self, share: f64) -> Limits {
        let left: Option<u64> =
            self.limits.nodes.map(|all| all.saturating_sub(self.counters.expanded));
        Limits { nodes: left.map(|left| (left as f64 * share) as u64), ..self.share_of_time(share) }
    }

    /// The cost above which solutions are refused, if there is one.
    pub(crate) fn depth_limit(&self) -> Option<Cost> {
        self.limits.depth
    }

    /// Runs `stage`, whose progress passes through `amend` on its way to the observers.
    pub(crate) fn reporting<T>(
        &mut self,
        amend: &(dyn Fn(Progress) -> Progress + Sync),
        stage: impl FnOnce(&mut Budget<'_>) -> T,
    ) -> T {
        let own: Hooks<'a> = self.hooks;
        let observe = |progress: Progress, status| (own.observe)(amend(progress), status);
        self.under_hooks(Hooks { observe: &observe, ..own }, stage)
    }

    /// Runs a search of some other problem, in which depths and proofs mean nothing for this one.
    pub fn for_subproblem<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let (bound, outer_bound) = (self.bound, self.outer_bound);
        self.outer_bound.get_or_insert(bound);
        let result: T = self.under(Limits { depth: None, ..self.limits }, search);
        (self.bound, self.outer_bound, self.tally.is_partial) = (bound, outer_bound, true);
        result
    }

    /// Runs a search whose expansions count, but are no steps of a trace.
    pub(crate) fn unobserved<T>(&mut self, search: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        let hooks = Hooks { observe: Hooks::NONE.observe, ..self.hooks };
        self.under_hooks(hooks, search)
    }

    /// A separate budget with no time or node limit, for work that must finish. If the work `is_long`, a
    /// cancellation or the memory limit can still stop it.
    pub(crate) fn exempt(&self, is_long: bool) -> Self {
        let limits = Limits { memory: self.limits.memory.filter(|_| is_long), ..Limits::default() };
        let is_cancelled = if is_long { self.hooks } else { Hooks::NONE }.is_cancelled;
        Self::new(limits).with_hooks(Hooks { is_cancelled, ..Hooks::NONE })
    }

    fn under<T>(&mut self, limits: Limits, stage: impl FnOnce(&mut Self) -> T) -> T {
        let own = (std::mem::replace(&mut self.limits, limits), self.met_depth_limit);
        // A node of the stage may take a thousand times as long as one before it.
        self.check_soon();
        let result: T = stage(self);
        (self.limits, self.met_depth_limit) = own;
        self.check_soon();
        result
    }

    /// The time that is left, if it is limited. Fails if the search must stop.
    pub fn time_left(&self) -> Result<Option<Duration>, Stop> {
        let now: Duration = self.poll()?;
        if self.limits.nodes.is_some_and(|most| self.counters.expanded >= most) {
            return Err(Stop::Nodes);
        }
        Ok(self.limits.time.map(|most| most - now))
    }
}
