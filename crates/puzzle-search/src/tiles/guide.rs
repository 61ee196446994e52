//! A heuristic that is ready for any algorithm in the registry.

use std::sync::Arc;

use puzzle_core::tiles::{Packed, Packed128};
use puzzle_core::{Metric, Move};
use puzzle_heuristics::{AnyHeuristic, TileHeuristic};

use super::idastar::{RemoteTask, TileIdaStar};
use super::job::Job;
use super::packing::{compiled, dispatch};
use crate::parallel::proof::WorkResult;
use crate::{Budget, Stop};

/// A heuristic that is ready for any algorithm in the registry.
///
/// Most searches spend their time in a hash table, and call the heuristic through a pointer. IDA*
/// spends a few nanoseconds a node, so a guide brings a copy of IDA* compiled for its heuristic.
#[derive(Clone)]
pub struct Guide {
    pub(super) heuristic: AnyHeuristic,
    compiled: Option<Arc<dyn CompiledIdaStar>>,
    /// Whether it is `fitted`, for which the beam has tables of its own.
    pub(super) is_fitted: bool,
}

impl Guide {
    /// The guide for a heuristic.
    pub fn new(heuristic: impl TileHeuristic) -> Self {
        let heuristic = Arc::new(heuristic);
        Self { compiled: Some(heuristic.clone()), ..AnyHeuristic::shared(heuristic).into() }
    }

    /// The heuristic.
    pub fn heuristic(&self) -> &AnyHeuristic {
        &self.heuristic
    }

    pub(super) fn run_idastar(
        &self,
        task: &TileIdaStar,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        match self.compiled_for(job) {
            Some(compiled) => compiled.search(task, job, budget),
            None => dispatch(task, job, task.pruning, budget),
        }
    }

    pub(super) fn run_remote_task(
        &self,
        task: &RemoteTask<'_>,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<WorkResult, Stop> {
        match self.compiled_for(job) {
            Some(compiled) => compiled.search_remotely(task, job, budget),
            None => dispatch(task, job, task.idastar.pruning, budget),
        }
    }

    fn compiled_for(&self, job: &Job<'_>) -> Option<&dyn CompiledIdaStar> {
        let fits = job.metric == Metric::Single && job.start.size().cells() <= Packed128::CELLS;
        self.compiled.as_deref().filter(|_| fits && job.tracer.is_none())
    }
}

impl From<AnyHeuristic> for Guide {
    fn from(heuristic: AnyHeuristic) -> Self {
        Self { heuristic, compiled: None, is_fitted: false }
    }
}

/// A heuristic, with IDA* compiled for it.
trait CompiledIdaStar: Send + Sync {
    fn search(
        &self,
        task: &TileIdaStar,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop>;

    fn search_remotely(
        &self,
        task: &RemoteTask<'_>,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<WorkResult, Stop>;
}

impl<H: TileHeuristic> CompiledIdaStar for H {
    fn search(
        &self,
        task: &TileIdaStar,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        compiled(task, job, task.pruning, self, budget)
    }

    fn search_remotely(
        &self,
        task: &RemoteTask<'_>,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<WorkResult, Stop> {
        compiled(task, job, task.idastar.pruning, self, budget)
    }
}
