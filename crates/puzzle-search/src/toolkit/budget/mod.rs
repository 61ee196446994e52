//! Counts a search's work, and stops it at its limits.

mod details;
mod fork;
mod stage;
mod tally;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use puzzle_core::{Cost, Quality};
use web_time::Instant;

use super::{Limits, Stop};
use tally::{Tally, UNKNOWN_DEPTH};

/// About how often a search looks at the clock and for a cancellation.
const CHECK_EVERY: Duration = Duration::from_micros(250);
/// Stored nodes are numbered in 32 bits.
const MAX_STORED: usize = (u32::MAX / 2) as usize;

/// The work that a search has done. Every algorithm counts alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Nodes whose children were produced.
    pub expanded: u64,
    /// Children produced. A pruned move, such as the one back to the parent, produces none.
    pub generated: u64,
    /// The most nodes stored at once.
    pub peak_nodes: u64,
    /// The most threads at work at once.
    pub threads: usize,
    /// Whether the algorithm ran as [compiled for its heuristic](crate::Registry::specialize). That changes
    /// only its time.
    pub was_specialized: bool,
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The cost below which the search has ruled out a solution.
    pub bound: Cost,
    /// The cost of the best solution so far, if there is one. The search ends once it has proven that bound.
    pub best: Option<Cost>,
    /// Nodes expanded, by all of the search's threads.
    pub expanded: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// About how long it will take to prove that `best` is the least cost. Without such a solution, about how
    /// long the search within this bound will go on.
    pub left: Option<Duration>,
}

/// What a search reports to a trace as it expands a node.
#[derive(Clone, Copy)]
pub(crate) enum SearchStatus {
    Unknown,
    Frontier(usize),
    Bound(Cost),
}

/// The calls that a budget makes whenever it checks its limits.
#[derive(Clone, Copy)]
pub(crate) struct Hooks<'a> {
    pub(crate) is_cancelled: &'a (dyn Fn() -> bool + Sync),
    /// Lets the problem stop the search for a reason of its own. It is told the expansions so far.
    pub(crate) check: &'a (dyn Fn(u64) -> Result<(), Stop> + Sync),
    /// Receives the progress. It returns whether to call it again at the very next expansion.
    pub(crate) observe: &'a (dyn Fn(Progress, SearchStatus) -> bool + Sync),
}

impl Hooks<'_> {
    pub(crate) const NONE: Self =
        Hooks { is_cancelled: &|| false, check: &|_| Ok(()), observe: &|_, _| false };
}

/// When one thread next checks the limits.
#[derive(Clone, Copy)]
struct Schedule {
    /// The thread's count of expansions at the next check.
    next: u64,
    /// The expansions from one check to the next.
    interval: u64,
    /// The time of the last check.
    last: Duration,
}

/// Counts a search's work, and tells it when to stop. An algorithm reports each expansion, each
/// child, the nodes that it stores and the lower bounds that it proves.
///
/// Limits are checked every N expansions, with N tuned to about 250 µs, so all of them together
/// cost one comparison a node. The node limit is still exact.
#[derive(Clone)]
pub struct Budget<'a> {
    counters: Counters,
    tally: Tally,
    bound: Cost,
    /// While a subproblem is searched, the bound of the whole problem.
    outer_bound: Option<Cost>,
    met_depth_limit: bool,
    limits: Limits,
    started: Instant,
    schedule: Schedule,
    /// The expansions that all of the search's threads have made, or may make before their next check.
    allowed: Arc<AtomicU64>,
    hooks: Hooks<'a>,
}

impl<'a> Budget<'a> {
    /// The budget for one search, whose time starts now.
    pub fn new(limits: Limits) -> Self {
        let next: u64 = limits.nodes.unwrap_or(u64::MAX).min(32);
        Self {
            counters: Counters { threads: 1, ..Counters::default() },
            tally: Tally::default(),
            bound: 0,
            outer_bound: None,
            met_depth_limit: false,
            limits,
            started: Instant::now(),
            schedule: Schedule { next, interval: 32, last: Duration::ZERO },
            allowed: Arc::new(next.into()),
            hooks: Hooks::NONE,
        }
    }

    /// Makes the budget stop its search soon after `is_cancelled` returns `true`.
    pub fn with_cancellation(self, is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        let hooks = Hooks { is_cancelled, ..self.hooks };
        self.with_hooks(hooks)
    }

    pub(crate) fn with_hooks(self, hooks: Hooks<'a>) -> Self {
        Self { hooks, ..self }
    }

    /// Counts a node that is about to be expanded. Fails if the search must stop.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Stop> {
        self.count_expansion(|| SearchStatus::Unknown)
    }

    /// [Counts an expansion](Budget::expand), and tells a trace how many other nodes are in the frontier.
    #[inline(always)]
    pub fn expand_with_frontier(&mut self, waiting: usize) -> Result<(), Stop> {
        self.count_expansion(|| SearchStatus::Frontier(waiting))
    }

    /// [Counts an expansion](Budget::expand), and tells a trace the current bound on f.
    #[inline(always)]
    pub fn expand_with_bound(&mut self, bound: Cost) -> Result<(), Stop> {
        self.count_expansion(|| SearchStatus::Bound(bound))
    }

    #[inline(always)]
    fn count_expansion(&mut self, status: impl FnOnce() -> SearchStatus) -> Result<(), Stop> {
        if self.counters.expanded == self.schedule.next {
            self.check_limits(status())?;
        }
        self.counters.expanded += 1;
        Ok(())
    }

    /// Counts a batch of `nodes` that are about to be expanded and their `children`, unless the
    /// search must stop. It is for loops so tight that a call for each node would show.
    #[inline]
    pub fn expand_batch(&mut self, nodes: u64, children: u64) -> Result<(), Stop> {
        let end: u64 = self.counters.expanded + nodes;
        while self.schedule.next < end {
            self.counters.expanded = self.schedule.next;
            self.check_limits(SearchStatus::Unknown)?;
        }
        self.counters.expanded = end;
        self.counters.generated += children;
        self.tally.deepest = UNKNOWN_DEPTH;
        Ok(())
    }

    /// Counts a child. A search that knows the child's g calls [`Budget::generate_at`] instead.
    #[inline(always)]
    pub fn generate(&mut self) {
        self.counters.generated += 1;
        self.tally.deepest = UNKNOWN_DEPTH;
    }

    /// Reports how many nodes are stored now, and in how many bytes. Fails if that exceeds the memory limit.
    #[inline(always)]
    pub fn hold(&mut self, nodes: usize, bytes: usize) -> Result<(), Stop> {
        self.counters.peak_nodes = self.counters.peak_nodes.max(nodes as u64);
        let too_many =
            nodes > MAX_STORED || self.limits.memory.is_some_and(|most| bytes as u64 > most);
        if too_many { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Whether a solution of this cost is within the depth limit. [`Budget::exhausted`] reports any refusal.
    #[inline(always)]
    pub fn admits(&mut self, cost: Cost) -> bool {
        let too_deep = self.limits.depth.is_some_and(|most| cost > most);
        self.met_depth_limit |= too_deep;
        !too_deep
    }

    /// Whether a node may still lead to a solution within the depth limit. Its `h` counts only if the
    /// heuristic is admissible. [`Budget::exhausted`] reports any refusal.
    #[inline(always)]
    pub fn is_within_depth(&mut self, g: Cost, h: Cost, quality: Quality) -> bool {
        self.admits(if quality >= Quality::Admissible { g.saturating_add(h) } else { g })
    }

    /// Whether solutions above some cost are refused.
    pub fn has_depth_limit(&self) -> bool {
        self.limits.depth.is_some()
    }

    /// The error for a search that has run out of nodes: [`Stop::Depth`] if the depth limit pruned any, and
    /// otherwise [`Stop::Exhausted`].
    pub fn exhausted(&self) -> Stop {
        if self.met_depth_limit { Stop::Depth } else { Stop::Exhausted }
    }

    /// Notes that no solution costs less than `bound`, if the algorithm has what it
    /// [claims](super::Claims) to need. A solution counts as shortest only once its cost is proven.
    #[inline(always)]
    pub fn prove(&mut self, bound: Cost) {
        self.bound = self.bound.max(bound);
    }

    /// [Proves](Budget::prove) the next bound of an iterative-deepening search, and says whether to
    /// search within it. `Cost::MAX` means that no node is left.
    ///
    /// If the heuristic's `quality` lets it overestimate, a bound above the depth limit can hold a solution
    /// within it. The search then goes on, and must [check](Budget::admits) each g.
    pub fn deepens_to(&mut self, bound: Cost, quality: Quality) -> bool {
        let is_left: bool = bound < Cost::MAX;
        self.prove_in_order(if is_left { bound } else { 0 });
        is_left && self.is_within_depth(0, bound, quality)
    }

    /// The greatest lower bound that has been proven.
    pub fn bound(&self) -> Cost {
        self.bound
    }

    /// The work so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Checks the time limit and for a cancellation, for long work that expands no nodes. It returns
    /// the time since the search began.
    pub fn poll(&self) -> Result<Duration, Stop> {
        let now = self.elapsed();
        if (self.hooks.is_cancelled)() {
            return Err(Stop::Cancelled);
        }
        if self.limits.time.is_some_and(|most| now >= most) {
            return Err(Stop::Time);
        }
        (self.hooks.check)(self.counters.expanded).map(|()| now)
    }

    /// Has the limits checked at the next expansion, and often after it, for when expansions may
    /// have become slow. No other thread may be at work.
    pub(crate) fn check_soon(&mut self) {
        self.schedule.interval = 1;
        self.check_next();
    }

    /// Gives back the expansions that were allowed and not made. No other thread may be at work.
    fn check_next(&mut self) {
        self.schedule.next = self.counters.expanded;
        self.allowed.store(self.counters.expanded, Relaxed);
    }

    #[cold]
    fn check_limits(&mut self, status: SearchStatus) -> Result<(), Stop> {
        let (now, most): (Duration, u64) = (self.poll()?, self.limits.nodes.unwrap_or(u64::MAX));
        let expanded: u64 = self.allowed.load(Relaxed);
        if expanded >= most {
            return Err(Stop::Nodes);
        }
        let bound: Cost = self.outer_bound.unwrap_or(self.bound);
        let progress = Progress { bound, best: None, expanded, elapsed: now, left: None };
        let Schedule { next, interval, last } = self.schedule;
        let interval: u64 = match (self.hooks.observe)(progress, status) {
            true => 1,
            false if now - last < CHECK_EVERY => interval * 2,
            // At least by half, and by as much as the check came late.
            false => interval.div_ceil((now - last).div_duration_f64(CHECK_EVERY).max(2.0) as u64),
        };
        let more: u64 =
            most.saturating_sub(self.allowed.fetch_add(interval, Relaxed)).min(interval);
        self.schedule = Schedule { next: next + more, interval, last: now };
        if more == 0 { Err(Stop::Nodes) } else { Ok(()) }
    }
}
