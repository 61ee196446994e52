//! What a solver is asked to do.

use std::num::NonZeroUsize;

use puzzle_core::{Cancel, Goal, Metric, MoveOrder};
use puzzle_heuristics::Tables;

use crate::{Limits, Spec};

/// What a [`Solver`](super::Solver) does. Start from the default, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The position that [`Solver::solve`](super::Solver::solve) takes a board to.
    pub goal: Goal,
    /// The search algorithm.
    pub algorithm: Spec,
    /// The heuristic.
    pub heuristic: Spec,
    /// What a board's solution costs.
    pub metric: Metric,
    /// The order in which a search tries a board's moves.
    pub move_order: MoveOrder,
    /// Generate every child of a node, as textbooks do, even by the move straight back.
    pub textbook: bool,
    /// The limits on each problem. With no time limit here, `auto` takes up to 10 seconds.
    pub limits: Limits,
    /// Accept only a proven answer, and lift `auto`'s own time limit.
    pub optimal: bool,
    /// Also list every shortest solution. It includes `optimal`.
    pub all_solutions: bool,
    /// By default `auto` uses every core, and a named algorithm one thread.
    pub threads: Option<NonZeroUsize>,
    /// Where pattern databases are kept.
    pub tables: Tables,
    /// Stops searches and table builds from another thread.
    pub cancel: Cancel,
}

impl Options {
    /// The most threads that a solver with these options keeps busy.
    pub fn thread_count(&self) -> usize {
        let every_core =
            || std::thread::available_parallelism().ok().filter(|_| self.algorithm.is_auto());
        self.threads.or_else(every_core).map_or(1, NonZeroUsize::get)
    }

    pub(super) fn must_prove(&self) -> bool {
        self.optimal || self.all_solutions
    }

    /// Whether quicker searches take over where a proof is out of reach.
    pub(super) fn has_fallback(&self) -> bool {
        self.algorithm.is_auto() && !self.must_prove()
    }
}
