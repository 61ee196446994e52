//! Numbers a search's expansions, and shows each to a listener.

use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_core::Cost;

use crate::State;
use crate::toolkit::{Precedence, SearchStatus};

/// A node, as a trace shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit {
    /// Its position.
    pub state: State,
    /// The cost of the path from its side's root.
    pub g: Cost,
    /// The heuristic's estimate of the way on to the other end.
    pub h: Cost,
    /// Where it stands among the nodes that wait.
    pub precedence: Precedence,
}

impl Visit {
    /// The tracer adds the precedence.
    pub(crate) fn new(state: State, g: Cost, h: Cost) -> Self {
        Self { state, g, h, precedence: Precedence::Unknown }
    }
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
pub(super) type Listener<'a> = &'a (dyn Fn(&Expansion) -> bool + Sync);

pub(crate) struct Tracer<'a> {
    listener: Listener<'a>,
    precedence: &'a (dyn Fn(Cost, Cost) -> Precedence + Sync),
    state: Mutex<Position>,
}

/// How far a trace has come.
struct Position {
    step: u64,
    /// Of an expansion that has begun, and whose node is not known yet.
    pending: Option<SearchStatus>,
    is_listened_to: bool,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(
        listener: Listener<'a>,
        precedence: &'a (dyn Fn(Cost, Cost) -> Precedence + Sync),
    ) -> Self {
        Self {
            listener,
            precedence,
            state: Mutex::new(Position { step: 0, pending: None, is_listened_to: true }),
        }
    }

    fn state(&self) -> MutexGuard<'_, Position> {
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
    /// `nodes` gives the node, and then its children. The search's bound is multiplied by `scale`.
    pub(crate) fn report(
        &self,
        parent: Option<u64>,
        is_backward: bool,
        scale: Cost,
        nodes: impl FnOnce() -> Vec<Visit>,
    ) -> u64 {
        let mut state = self.state();
        if let Some(status) = state.pending.take() {
            let mut children: Vec<Visit> = nodes();
            children.iter_mut().for_each(|it| it.precedence = (self.precedence)(it.g, it.h));
            let (node, step) = (children.remove(0), state.step);
            let (frontier, bound) = match status {
                SearchStatus::Unknown => (None, None),
                SearchStatus::Frontier(waiting) => (Some(waiting), None),
                SearchStatus::Bound(bound) => (None, Some(bound.saturating_mul(scale))),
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
