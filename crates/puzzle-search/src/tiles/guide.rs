//! A heuristic that is ready for any algorithm in the registry.

use std::sync::Arc;

use puzzle_core::tiles::{Packed, Packed64, Packed128};
use puzzle_core::{Metric, Move};
use puzzle_heuristics::internal::{Library, PartialDatabase};
use puzzle_heuristics::pdb::Lookahead;
use puzzle_heuristics::{AnyHeuristic, TileHeuristic};

use super::compiled::{CompiledIdaStar, OnSlides, WithKernel};
use super::idastar::{RemoteTask, TileIdaStar};
use super::job::Job;
use super::on_runs::{OnRuns, RunHeuristic};
use super::packing::{SMALL_CODE, dispatch};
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
    /// The metric that it is compiled for.
    metric: Metric,
    /// What takes its place for a search in batches, if the heuristic has tables of moves.
    kernel: Option<Arc<dyn CompiledIdaStar>>,
    /// Whether it is `fitted`, for which the beam has tables of its own.
    pub(super) is_fitted: bool,
    /// Itself if it is `partial-pdb`, whose tables a search builds within its limits.
    pub(super) partial: Option<Arc<PartialDatabase>>,
}

impl Guide {
    /// The guide for a heuristic.
    pub fn new(heuristic: impl TileHeuristic) -> Self {
        Self::shared(Arc::new(heuristic))
    }

    fn shared(heuristic: Arc<impl TileHeuristic>) -> Self {
        if SMALL_CODE { AnyHeuristic::shared(heuristic).into() } else { Self::compiled(heuristic) }
    }

    /// The guide for a heuristic that even the site's build compiles IDA* for.
    pub(crate) fn compiled(heuristic: Arc<impl TileHeuristic>) -> Self {
        let compiled = Arc::new(OnSlides(heuristic.clone()));
        Self { compiled: Some(compiled), ..AnyHeuristic::shared(heuristic).into() }
    }

    /// The guide for the tables of another metric.
    pub(crate) fn on_runs(heuristic: impl TileHeuristic + RunHeuristic, metric: Metric) -> Self {
        let heuristic = Arc::new(heuristic);
        let compiled = Arc::new(OnRuns(heuristic.clone()));
        Self { compiled: Some(compiled), metric, ..AnyHeuristic::shared(heuristic).into() }
    }

    /// The guide for tables of moves, with which IDA* in batches runs in the kernel.
    pub(crate) fn with_kernel<const VIEWS: usize>(heuristic: Lookahead<VIEWS>) -> Self {
        let heuristic = Arc::new(heuristic);
        let generic = Self::shared(heuristic.clone());
        Self { kernel: Some(Arc::new(WithKernel(Box::new(move |_| heuristic.clone())))), ..generic }
    }

    /// The same for a library, of which the kernel uses a selection.
    pub(crate) fn with_library(library: Library) -> Self {
        let library = Arc::new(library);
        Self {
            kernel: Some(Arc::new(WithKernel::selecting(library.clone()))),
            ..Self::shared(library)
        }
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
        match self.compiled_for(task, job) {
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
        match self.compiled_for(task.idastar, job) {
            Some(compiled) => compiled.search_remotely(task, job, budget),
            None => dispatch(task, job, task.idastar.pruning, budget),
        }
    }

    fn compiled_for(&self, task: &TileIdaStar, job: &Job<'_>) -> Option<&dyn CompiledIdaStar> {
        let most: usize = if SMALL_CODE { Packed64::CELLS } else { Packed128::CELLS };
        let fits: bool = job.metric == self.metric && job.start.size().cells() <= most;
        let kernel = self.kernel.as_deref().filter(|_| task.search.is_batched());
        kernel
            .or(self.compiled.as_deref())
            .filter(|_| fits && job.order.is_default() && job.tracer.is_none())
    }
}

impl From<AnyHeuristic> for Guide {
    fn from(heuristic: AnyHeuristic) -> Self {
        Self {
            heuristic,
            compiled: None,
            metric: Metric::Single,
            kernel: None,
            is_fitted: false,
            partial: None,
        }
    }
}
