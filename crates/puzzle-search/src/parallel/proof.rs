//! The state of a long proof, in the forms that a checkpoint stores and that processes exchange.

use std::sync::{Mutex, PoisonError};

use puzzle_core::Cost;
use serde::{Deserialize, Serialize};

use super::move_indices::MoveIndices;

/// What searching a subtree within one bound showed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SubtreeStats {
    /// No solution in it costs less.
    pub f: Cost,
    /// The greatest g that was reached.
    pub deepest: Cost,
    /// The expansions that it took.
    pub size: u64,
}

/// A checkpoint stores each subtree as its path from the start, under these field names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedSubtree {
    pub(super) path: MoveIndices,
    #[serde(flatten)]
    pub(super) stats: SubtreeStats,
}

/// How far a proof has come: subtrees that hold a shortest solution between them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProofState {
    pub(super) subtrees: Vec<SavedSubtree>,
    /// Whether their paths begin at the goal. Version 1 of the format has no such field.
    #[serde(default)]
    pub(crate) from_goal: bool,
    /// The nodes that it has expanded to get here, in all of its runs.
    pub expanded: u64,
    /// The nodes that it has generated.
    pub generated: u64,
}

impl ProofState {
    /// Whether there is nothing to go on from.
    pub fn is_empty(&self) -> bool {
        self.subtrees.is_empty()
    }
}

/// Subtrees for another process to search within a bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorkUnit {
    pub(super) bound: Cost,
    /// Whether the paths begin at the goal, and lead towards the start.
    pub(super) from_goal: bool,
    pub(super) paths: Vec<MoveIndices>,
}

/// What came of a [`WorkUnit`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WorkResult {
    /// For each subtree in turn, up to one that holds a solution, with the nodes that it generated.
    pub(super) stats: Vec<(SubtreeStats, u64)>,
    /// The path to any solution, and its cost.
    pub(super) solution: Option<(MoveIndices, Cost)>,
}

/// Other processes that help with one board, each through [`Solver::run_work_unit`](crate::Solver::run_work_unit).
pub trait Cluster: Sync {
    /// Their threads in all.
    fn threads(&self) -> usize;

    /// Has one of those threads run a work unit, and waits for as long as the result `is_wanted`.
    fn send(
        &self,
        thread: usize,
        unit: WorkUnit,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<WorkResult>;
}

/// An optional checkpoint and optional MPI workers for one proof.
#[derive(Clone, Copy, Default)]
pub struct ProofSupport<'a> {
    /// Where to go on from. The proof keeps it up to date, so a copy can be saved at any moment.
    /// It must be empty, or else be of the same board, goal, metric and algorithm.
    pub state: Option<&'a Mutex<ProofState>>,
    /// The other processes.
    pub cluster: Option<&'a dyn Cluster>,
}

impl ProofSupport<'_> {
    /// Runs `change` on the proof's state, if that is kept.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut ProofState) -> T) -> Option<T> {
        Some(change(&mut self.state?.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
