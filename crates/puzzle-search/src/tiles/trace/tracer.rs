//! Numbers a search's expansions, and shows each to a listener.

use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_core::{Board, Cost};
use puzzle_heuristics::AnyHeuristic;

use crate::toolkit::SearchStatus;

/// A node, as a trace shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit {
    /// Its position.
    pub board: Board,
    /// The cost of the path from its side's root.
    pub g: Cost,
    /// The heuristic's estimate of the way on to the other end.
    pub h: Cost,
}

/// One expansion of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Expansion {
    /// Its number, counted from 1.
    pub step: u64,
    /// The step that generated the node. A root has none.
    pub parent: Option<u64>,
    /// The node.
    pub node: Visit,
    /// The children that move pruning leaves it.
    pub children: Vec<Visit>,
    /// The other nodes that wait on its side, in a search that keeps a frontier.
    pub frontier: Option<usize>,
    /// The f above which the search turns back, in one that deepens.
    pub bound: Option<Cost>,
    /// Whether it is on the side that starts at the goal.
    pub is_backward: bool,
}

/// Is shown each expansion, until it says no more.
pub(crate) type Listener<'a> = &'a (dyn Fn(&Expansion) -> bool + Sync);

pub(crate) struct Tracer<'a> {
    listener: Listener<'a>,
    /// Towards the goal, and towards the start.
    heuristics: [&'a AnyHeuristic; 2],
    state: Mutex<State>,
}

struct State {
    step: u64,
    /// Of an expansion that has begun, and whose node is not known yet.
    pending: Option<SearchStatus>,
    is_listened_to: bool,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(listener: Listener<'a>, heuristics: [&'a AnyHeuristic; 2]) -> Self {
        Self {
            listener,
            heuristics,
            state: Mutex::new(State { step: 0, pending: None, is_listened_to: true }),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_listened_to(&self) -> bool {
        self.state().is_listened_to
    }

    /// Notes that an expansion begins, and says whether that is still of interest.
    pub(crate) fn begin(&self, status: SearchStatus) -> bool {
        let mut state = self.state();
        (state.step, state.pending) = (state.step + 1, state.is_listened_to.then_some(status));
        state.is_listened_to
    }

    /// Reports the expansion that has begun, if that is yet to be done, and returns its step.
    /// `family` gives the board and g of the node, and then of its children.
    pub(super) fn report(
        &self,
        parent: Option<u64>,
        is_backward: bool,
        family: impl FnOnce() -> Vec<(Board, Cost)>,
    ) -> u64 {
        let mut state = self.state();
        if let Some(status) = state.pending.take() {
            let heuristic: &AnyHeuristic = self.heuristics[usize::from(is_backward)];
            let visit =
                |(board, g): (Board, Cost)| Visit { h: heuristic.estimate(&board), board, g };
            let mut children: Vec<Visit> = family().into_iter().map(visit).collect();
            let (node, step) = (children.remove(0), state.step);
            let (frontier, bound) = match status {
                SearchStatus::Unknown => (None, None),
                SearchStatus::Frontier(waiting) => (Some(waiting), None),
                SearchStatus::Bound(bound) => (None, Some(bound)),
            };
            state.is_listened_to = (self.listener)(&Expansion {
                step,
                parent,
                node,
                children,
                frontier,
                bound,
                is_backward,
            });
        }
        state.step
    }
}
