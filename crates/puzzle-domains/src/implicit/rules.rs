//! What defines an implicit graph.

use puzzle_core::{Cost, Unit};
use smallvec::SmallVec;

/// States, each with the cost of the move between it and another.
pub type Neighbours<S> = SmallVec<[(S, Cost); 8]>;

/// What defines an implicit graph. The same state must always get the same answers, in the same order.
pub trait Rules: Send + Sync + 'static {
    /// A position, or a goal that [is a test](Rules::is_test).
    type State: Send + Sync + 'static;

    /// Adds the states that the moves from `at` lead to. If it `is_backward`, they are those with a move to `at`.
    fn neighbours(&self, at: &Self::State, is_backward: bool, list: &mut Neighbours<Self::State>);

    /// Whether it can give the neighbours backwards.
    fn has_predecessors(&self) -> bool;

    /// Whether a goal is a test, and no position.
    fn is_test(&self, goal: &Self::State) -> bool;

    /// Whether a position passes a test.
    fn passes(&self, state: &Self::State, test: &Self::State) -> bool;

    /// A hash that equal states share.
    fn hash(&self, state: &Self::State) -> u64;

    /// Whether two states are the same.
    fn are_equal(&self, one: &Self::State, other: &Self::State) -> bool;

    /// A text for people. Different states may have the same one.
    fn show(&self, state: &Self::State) -> String;

    /// See [`Family::unit`](puzzle_search::domains::Family::unit).
    fn unit(&self) -> Unit {
        Unit::WHOLE
    }

    /// See [`Family::usual_heuristic`](puzzle_search::domains::Family::usual_heuristic).
    fn usual_heuristic(&self) -> &'static str {
        "zero"
    }

    /// See [`Family::begin_search`](puzzle_search::domains::Family::begin_search).
    fn begin_search(&self) {}

    /// See [`Family::memory_in_use`](puzzle_search::domains::Family::memory_in_use).
    fn memory_in_use(&self) -> u64 {
        0
    }
}
