//! A heuristic that is ready for any algorithm in the registry.

use std::sync::Arc;

use puzzle_core::tiles::{Packed, Packed128};
use puzzle_core::{Metric, Move};
use puzzle_heuristics::pdb::Lookahead;
use puzzle_heuristics::{AnyHeuristic, TileHeuristic};

use super::idastar::{RemoteTask, TileIdaStar};
use super::job::Job;
use super::kernel::{KernelPuzzle, KernelSearch};
use super::packing::{compiled, dispatch};
use crate::parallel::proof::WorkResult;
use crate::{Budget, Problem, Stop};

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

    /// The guide for tables of moves, with which IDA* in batches runs in the kernel.
    pub(crate) fn with_kernel<const VIEWS: usize>(heuristic: Lookahead<VIEWS>) -> Self {
        let heuristic = Arc::new(heuristic);
        let compiled = Arc::new(WithKernel(heuristic.clone()));
        Self { compiled: Some(compiled), ..AnyHeuristic::shared(heuristic).into() }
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

/// Tables of moves. A search that expands one node at a time stays generic, as the reference.
struct WithKernel<const VIEWS: usize>(Arc<Lookahead<VIEWS>>);

impl<const VIEWS: usize> CompiledIdaStar for WithKernel<VIEWS> {
    fn search(
        &self,
        task: &TileIdaStar,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let heuristic: &Lookahead<VIEWS> = &self.0;
        if !task.search.is_batched() {
            return heuristic.search(task, job, budget);
        }
        let puzzle = KernelPuzzle::new(job.start.size(), task.pruning);
        let problem = Problem::new(&puzzle, Packed::pack(job.start), Packed::pack(job.goal));
        let new_search = |bound| KernelSearch::new(&puzzle, heuristic, bound);
        task.search_by(&problem, heuristic, new_search, &job.workers, budget)
    }

    fn search_remotely(
        &self,
        task: &RemoteTask<'_>,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<WorkResult, Stop> {
        let (heuristic, RemoteTask { idastar, unit }): (&Lookahead<VIEWS>, _) = (&self.0, task);
        if !idastar.search.is_batched() {
            return heuristic.search_remotely(task, job, budget);
        }
        let puzzle = KernelPuzzle::new(job.start.size(), idastar.pruning);
        let problem = Problem::new(&puzzle, Packed::pack(job.start), Packed::pack(job.goal));
        unit.run(&problem, heuristic, KernelSearch::new(&puzzle, heuristic, unit.bound), budget)
    }
}
