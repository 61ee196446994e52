//! IDA* as an engine. It alone may prune duplicates, and it runs as compiled for its heuristic.

use puzzle_core::tiles::{Packed, Packed128, Pruning};
use puzzle_core::{Heuristic, Metric, Move};
use puzzle_heuristics::TileHeuristic;

use super::task::{Puzzle, Task, compiled, dispatch, steps};
use super::{Engine, Job};
use crate::algorithms::FastIdaStar;
use crate::parts::{Errand, Findings};
use crate::{Algorithm, Budget, Claims, Problem, Route, Stop};

pub(crate) struct Deepening {
    pub(crate) search: FastIdaStar,
    /// The size of the frontier to start from, if any.
    pub(crate) frontier: Option<usize>,
    pub(crate) pruning: Pruning,
}

impl Task for Deepening {
    type Output = Vec<Move>;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let (problem, to_goal) =
            (&Problem::new(route.domain, route.start, route.goal), route.to_goal);
        let path = match self.frontier {
            Some(nodes) => self.search.after_astar(nodes).search(problem, to_goal, budget),
            None => self.search.search(problem, to_goal, budget),
        };
        path.map(steps)
    }
}

/// The search of some subtrees for another process.
pub(crate) struct OnErrand<'a>(pub(crate) &'a Deepening, pub(crate) &'a Errand);

impl Task for OnErrand<'_> {
    type Output = Findings;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Findings, Stop> {
        let problem = Problem::new(route.domain, route.start, route.goal);
        self.0.search.run_errand(self.1, &problem, route.to_goal, budget)
    }
}

impl OnErrand<'_> {
    pub(crate) fn run(&self, job: &Job<'_>, budget: &mut Budget<'_>) -> Result<Findings, Stop> {
        match compiled_for(job) {
            Some(heuristic) => heuristic.run_errand(self, job, budget),
            None => dispatch(self, job, self.0.pruning, budget),
        }
    }
}

impl Engine for Deepening {
    fn claims(&self) -> Claims {
        self.search.claims()
    }

    fn as_deepening(&self) -> Option<&Deepening> {
        Some(self)
    }

    fn objection(&self, metric: Metric) -> Option<&'static str> {
        (self.pruning == Pruning::Duplicates && metric != Metric::Single)
            .then_some("its automaton takes every tile moved to cost 1; `prune=parent` does not")
    }

    fn run(&self, job: &Job<'_>, budget: &mut Budget<'_>) -> Result<Vec<Move>, Stop> {
        match compiled_for(job) {
            Some(heuristic) => heuristic.search(self, job, budget),
            None => dispatch(self, job, self.pruning, budget),
        }
    }
}

/// A heuristic, with IDA* compiled for it.
pub(crate) trait Compiled: Send + Sync {
    fn search(
        &self,
        task: &Deepening,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop>;

    fn run_errand(
        &self,
        task: &OnErrand<'_>,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Findings, Stop>;
}

impl<H: TileHeuristic> Compiled for H {
    fn search(
        &self,
        task: &Deepening,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        compiled(task, job, task.pruning, self, budget)
    }

    fn run_errand(
        &self,
        task: &OnErrand<'_>,
        job: &Job<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Findings, Stop> {
        compiled(task, job, task.0.pruning, self, budget)
    }
}

fn compiled_for<'a>(job: &Job<'a>) -> Option<&'a dyn Compiled> {
    let fits: bool = job.metric == Metric::Single && job.start.size().cells() <= Packed128::CELLS;
    job.guide.compiled.as_deref().filter(|_| fits && job.tracer.is_none())
}
