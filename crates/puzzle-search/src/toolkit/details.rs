//! The counts that mean something only for some algorithms.

use puzzle_core::Cost;
use serde::{Deserialize, Serialize};

/// The counts that mean something only for some algorithms. The others leave them `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    /// Expansions of a state that had been expanded before, in a search that stores its states.
    pub reexpanded: Option<u64>,
    /// Expansions whose bound was below the cost of the shortest solution: for A*, those with
    /// f < C*. Only a search that goes in order of its bound and has ended in a proof knows it.
    pub necessary_expanded: Option<u64>,
    /// The expansions that were on the goal's side.
    pub expanded_backward: Option<u64>,
    /// The greatest g of any node that was generated.
    pub max_depth: Option<Cost>,
    /// The most nodes that waited at once.
    pub max_frontier: Option<u64>,
    /// Each better solution as it was found, in a search that goes on after its first.
    pub incumbents: Option<Vec<Improvement>>,
}

/// A solution that was cheaper than all before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Improvement {
    /// The solution's cost.
    pub cost: Cost,
    /// The expansions until the solution was found.
    pub expanded: u64,
    /// The time until the solution was found.
    pub seconds: f64,
}
