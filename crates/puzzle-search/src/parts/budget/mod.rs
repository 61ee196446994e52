//! Counts a search's work, and holds it to its limits.

mod crew;
mod pile;
mod share;
mod stage;
mod support;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use puzzle_core::{Cancel, Cost, Quality};

use super::{Limits, Stop};
pub(crate) use crew::Crew;
use pile::Shared;
pub(crate) use share::Worker;
pub use support::{Cluster, Errand, Findings, Ledger, Support};
pub(crate) use support::{Subtree, Survey, Turns};

/// About how often a search looks at the clock and for a cancellation.
const POLL_EVERY: Duration = Duration::from_micros(250);
const REPORT_EVERY: Duration = Duration::from_millis(100);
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
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The cost below which it has ruled out a solution.
    pub bound: Cost,
    /// Nodes expanded, by all of its threads.
    pub expanded: u64,
    /// Time since it began.
    pub elapsed: Duration,
    /// About how long the search within this bound will go on, unless it finds a solution.
    pub left: Option<Duration>,
}

pub(crate) type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

/// What a search says of itself as it expands a node.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    Unknown,
    Frontier(usize),
    Bound(Cost),
}

type Witness<'a> = &'a (dyn Fn(Standing) -> bool + Sync);

/// A search's account. An algorithm reports each expansion, child and stored node here, and is
/// told when to stop.
///
/// Expansions are leased in lots that last about a quarter of a millisecond, so all limits and
/// observers together cost one comparison a node.
#[derive(Clone)]
pub struct Budget<'a> {
    counters: Counters,
    /// The count of expansions at which the lease runs out.
    lease_end: u64,
    lease_size: u64,
    /// The expansions leased to all of the search's threads.
    leased: Arc<AtomicU64>,
    bound: Cost,
    met_depth_limit: bool,
    limits: Limits,
    started: Instant,
    polled: Duration,
    reported: Duration,
    cancel: Option<&'a Cancel>,
    /// The work that this thread has a part in.
    shared: Option<Arc<Shared>>,
    crew: &'a Crew,
    support: Support<'a>,
    /// Whether the search goes on from a ledger.
    is_resumed: bool,
    observer: Option<Observer<'a>>,
    /// While there is one, each lease is for one expansion.
    witness: Option<Witness<'a>>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: Limits) -> Self {
        static ALONE: Crew = Crew::new(1);
        let lease_end: u64 = limits.nodes.unwrap_or(u64::MAX).min(32);
        Self {
            counters: Counters { threads: 1, ..Counters::default() },
            lease_end,
            lease_size: 32,
            leased: Arc::new(lease_end.into()),
            bound: 0,
            met_depth_limit: false,
            limits,
            started: Instant::now(),
            polled: Duration::ZERO,
            reported: Duration::ZERO,
            cancel: None,
            shared: None,
            crew: &ALONE,
            support: Support::default(),
            is_resumed: false,
            observer: None,
            witness: None,
        }
    }

    pub(crate) fn cancelled_by(self, cancel: &'a Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    pub(crate) fn with(self, crew: &'a Crew, observer: Option<Observer<'a>>) -> Self {
        Self { crew, observer, ..self }
    }

    /// For a domain where even the first few expansions take long.
    pub(crate) fn polling_at_once(self) -> Self {
        Self { lease_end: 0, lease_size: 1, leased: Arc::default(), ..self }
    }

    /// Tells `witness` of every expansion, until it says no more.
    pub(crate) fn witnessed(self, witness: Witness<'a>) -> Self {
        Self { witness: Some(witness), ..self.polling_at_once() }
    }

    /// Counts a node that is about to be expanded, unless the search must stop.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<(), Stop> {
        self.expand_at(|| Standing::Unknown)
    }

    /// The same, and says for a trace how many other nodes wait in the frontier.
    #[inline(always)]
    pub fn expand_with_frontier(&mut self, waiting: usize) -> Result<(), Stop> {
        self.expand_at(|| Standing::Frontier(waiting))
    }

    /// The same, and says for a trace above which f the search turns back.
    #[inline(always)]
    pub fn expand_with_bound(&mut self, bound: Cost) -> Result<(), Stop> {
        self.expand_at(|| Standing::Bound(bound))
    }

    #[inline(always)]
    fn expand_at(&mut self, standing: impl FnOnce() -> Standing) -> Result<(), Stop> {
        if self.counters.expanded == self.lease_end {
            self.renew(standing())?;
        }
        self.counters.expanded += 1;
        Ok(())
    }

    /// Counts a child.
    #[inline(always)]
    pub fn generate(&mut self) {
        self.counters.generated += 1;
    }

    /// Notes how many nodes are stored now, in how many bytes, unless that is too many.
    #[inline(always)]
    pub fn hold(&mut self, nodes: usize, bytes: usize) -> Result<(), Stop> {
        self.counters.peak_nodes = self.counters.peak_nodes.max(nodes as u64);
        let too_many =
            nodes > MAX_STORED || self.limits.memory.is_some_and(|most| bytes as u64 > most);
        if too_many { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Whether a solution of this cost is within the depth limit. A refusal is remembered.
    #[inline(always)]
    pub fn admits(&mut self, cost: Cost) -> bool {
        let too_deep = self.limits.depth.is_some_and(|most| cost > most);
        self.met_depth_limit |= too_deep;
        !too_deep
    }

    /// The same for a path under way, whose estimate counts only if it is admissible.
    #[inline(always)]
    pub(crate) fn is_within_depth(&mut self, g: Cost, h: Cost, quality: Quality) -> bool {
        self.admits(if quality >= Quality::Admissible { g.saturating_add(h) } else { g })
    }

    pub(crate) fn has_depth_limit(&self) -> bool {
        self.limits.depth.is_some()
    }

    /// Why a search that has run out of nodes ends: there is no path, unless the limit hid it.
    pub fn exhausted(&self) -> Stop {
        if self.met_depth_limit { Stop::Depth } else { Stop::Exhausted }
    }

    /// Notes that no solution costs less than `bound`, if the algorithm has what it
    /// [claims](super::Claims) to need. A solution counts as shortest only once its cost is proven.
    #[inline(always)]
    pub fn prove(&mut self, bound: Cost) {
        self.bound = self.bound.max(bound);
    }

    /// Proves the next bound of a search that deepens, and says whether to search within it.
    pub(crate) fn deepens_to(&mut self, bound: Cost) -> bool {
        let is_left: bool = bound < Cost::MAX;
        self.prove(if is_left { bound } else { 0 });
        is_left && self.admits(bound)
    }

    pub(crate) fn bound(&self) -> Cost {
        self.bound
    }

    pub(crate) fn counters(&self) -> Counters {
        self.counters
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Hands back the expansions that are leased and not used. No other thread may be at work.
    fn end_lease(&mut self) {
        self.lease_end = self.counters.expanded;
        self.leased.store(self.lease_end, Relaxed);
    }

    /// Looks at the clock and for a cancellation, which is for work that expands no nodes.
    pub(crate) fn poll(&self) -> Result<Duration, Stop> {
        let now = self.elapsed();
        if self.cancel.is_some_and(Cancel::is_cancelled)
            || self.shared.as_ref().is_some_and(|it| it.call_off.is_cancelled())
        {
            return Err(Stop::Cancelled);
        }
        if self.limits.time.is_some_and(|most| now >= most) {
            return Err(Stop::Time);
        }
        Ok(now)
    }

    #[cold]
    fn renew(&mut self, standing: Standing) -> Result<(), Stop> {
        let now: Duration = self.poll()?;
        let was_quick = now - std::mem::replace(&mut self.polled, now) < POLL_EVERY;
        let may_grow: bool = was_quick && self.witness.is_none();
        self.lease_size = if may_grow { self.lease_size * 2 } else { self.lease_size.div_ceil(2) };
        let before: u64 = self.leased.fetch_add(self.lease_size, Relaxed);
        let lease =
            self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(before).min(self.lease_size);
        self.lease_end += lease;
        if let Some(observer) = self.observer
            && now - self.reported >= REPORT_EVERY
        {
            self.reported = now;
            let left = self.shared.as_ref().and_then(|shared| shared.time_left());
            observer(Progress { bound: self.bound, expanded: before, elapsed: now, left });
        }
        if lease == 0 {
            return Err(Stop::Nodes);
        }
        self.witness = self.witness.filter(|witness| witness(standing));
        Ok(())
    }
}
