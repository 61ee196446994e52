//! What lets a proof outlast a process or a machine. Both work on IDA*'s subtrees.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use puzzle_core::Cost;
use serde::{Deserialize, Serialize};

use super::{Budget, Stop};

/// A path from the start. Each step is a place among the moves that the domain then lists.
pub(crate) type Turns = Vec<u16>;

/// A subtree below IDA*'s frontier. Checkpoints hold it under these names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Subtree {
    pub(crate) path: Turns,
    #[serde(flatten)]
    pub(crate) survey: Survey,
}

/// What searching a subtree within one bound showed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Survey {
    /// No solution in it costs less.
    pub(crate) f: Cost,
    /// The greatest g that was reached.
    pub(crate) deepest: Cost,
    /// The expansions that it took.
    pub(crate) size: u64,
}

/// How far a proof has come: subtrees that hold a shortest solution between them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub(crate) subtrees: Vec<Subtree>,
    /// The nodes that it has expanded to get here, in all of its runs.
    pub expanded: u64,
    /// The nodes that it has generated.
    pub generated: u64,
}

/// Subtrees for another process to search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Errand {
    pub(crate) bound: Cost,
    pub(crate) paths: Vec<Turns>,
}

/// What came of an [`Errand`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// For each subtree in turn, up to one that holds a solution, with the nodes that it generated.
    pub(crate) surveys: Vec<(Survey, u64)>,
    pub(crate) solution: Option<Turns>,
}

/// Other processes that help with one board, through [`Solver::run_errand`](crate::Solver::run_errand).
pub trait Cluster: Sync {
    /// Their threads in all.
    fn threads(&self) -> usize;

    /// Has the process of one of those threads run an errand, and waits while that `is_wanted`.
    fn send(&self, thread: usize, errand: Errand, is_wanted: &dyn Fn() -> bool)
    -> Option<Findings>;
}

/// What a long proof is given.
#[derive(Clone, Copy, Default)]
pub struct Support<'a> {
    /// Where to go on from. The proof keeps it up to date, so a copy can be saved at any moment.
    /// It must be empty, or else be of the same board, goal, metric and algorithm.
    pub ledger: Option<&'a Mutex<Ledger>>,
    /// Who helps.
    pub cluster: Option<&'a dyn Cluster>,
}

impl Support<'_> {
    /// Runs `change` on the ledger, if there is one.
    pub(crate) fn enter<T>(&self, change: impl FnOnce(&mut Ledger) -> T) -> Option<T> {
        Some(change(&mut self.ledger?.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl<'a> Budget<'a> {
    pub(crate) fn supported(self, support: Support<'a>) -> Self {
        let is_resumed: bool = support.enter(|ledger| !ledger.subtrees.is_empty()).unwrap_or(false);
        Self { support, is_resumed, ..self }
    }

    /// Whether the search has grown enough to repay starting threads, or writing its state down.
    pub(super) fn is_long(&self) -> bool {
        self.counters.expanded > 50_000 || self.is_resumed
    }

    /// The search's support, once that pays.
    pub(crate) fn support(&self) -> Support<'a> {
        if self.is_long() { self.support } else { Support::default() }
    }

    /// The threads that could share the search, here and elsewhere.
    pub(crate) fn hands(&self) -> usize {
        self.crew.size() + self.support.cluster.map_or(0, Cluster::threads)
    }

    /// Whether the search is long, and there is help or a ledger for its parts.
    pub(crate) fn pays_to_share(&self) -> bool {
        self.is_long() && (self.hands() > 1 || self.support.ledger.is_some())
    }

    /// Counts nodes that another process has searched, and says if that was too many.
    pub(crate) fn add(&mut self, expanded: u64, generated: u64) -> Result<(), Stop> {
        self.counters.expanded += expanded;
        self.counters.generated += generated;
        let all: u64 = self.leased.fetch_add(expanded, Relaxed) + expanded;
        if self.limits.nodes.is_some_and(|most| all > most) { Err(Stop::Nodes) } else { Ok(()) }
    }
}
