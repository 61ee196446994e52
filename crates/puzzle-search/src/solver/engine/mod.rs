//! Algorithms and heuristics with their types erased, so that a spec can pair any two.

mod deepening;
mod fast_beam;
mod guide;
mod task;

use puzzle_core::tiles::Pruning;
use puzzle_core::{Board, Heuristic, Metric, Move};
use puzzle_heuristics::AnyHeuristic;

use super::trace::Tracer;
use crate::{Algorithm, Bidirectional, Budget, Claims, Problem, Route, Stop};
pub(super) use deepening::{Deepening, OnErrand};
pub use guide::Guide;
use task::{Puzzle, Task, dispatch, steps};

/// One board to search.
pub(crate) struct Job<'a> {
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) metric: Metric,
    pub(super) guide: &'a Guide,
    /// A heuristic aimed at the start if the engine [asks](Engine::is_bidirectional) for one, and
    /// otherwise the guide's.
    pub(super) to_start: &'a AnyHeuristic,
    pub(super) tracer: Option<&'a Tracer<'a>>,
}

/// An algorithm for boards, with its type erased.
pub(super) trait Engine: Send + Sync {
    fn claims(&self) -> Claims;

    fn is_bidirectional(&self) -> bool {
        false
    }

    /// Itself, if it searches in subtrees.
    fn as_deepening(&self) -> Option<&Deepening> {
        None
    }

    /// Whether it never lists all the moves of a large board.
    fn serves_any_size(&self) -> bool {
        false
    }

    /// The heuristic that suits it on every board in the single metric, if any.
    /// A blind engine has no other.
    fn usual_heuristic(&self) -> Option<&'static str> {
        None
    }

    /// What the engine has against a metric, beyond what its claims say.
    fn objection(&self, _metric: Metric) -> Option<&'static str> {
        None
    }

    fn run(&self, job: &Job<'_>, budget: &mut Budget<'_>) -> Result<Vec<Move>, Stop>;
}

pub(super) struct OneWay<A>(pub(super) A);

impl<A: Algorithm> Task for OneWay<A> {
    type Output = Vec<Move>;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let problem = Problem::new(route.domain, route.start, route.goal);
        self.0.search(&problem, route.to_goal, budget).map(steps)
    }
}

impl<A: Algorithm + Send + Sync> Engine for OneWay<A> {
    fn claims(&self) -> Claims {
        self.0.claims()
    }

    fn run(&self, job: &Job<'_>, budget: &mut Budget<'_>) -> Result<Vec<Move>, Stop> {
        dispatch(self, job, Pruning::Parent, budget)
    }
}

pub(super) struct BothWays<A>(pub(super) A);

impl<A: Bidirectional> Task for BothWays<A> {
    type Output = Vec<Move>;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        self.0.search(&route, budget).map(steps)
    }
}

impl<A: Bidirectional + Send + Sync> Engine for BothWays<A> {
    fn claims(&self) -> Claims {
        self.0.claims()
    }

    fn is_bidirectional(&self) -> bool {
        true
    }

    fn run(&self, job: &Job<'_>, budget: &mut Budget<'_>) -> Result<Vec<Move>, Stop> {
        dispatch(self, job, Pruning::Parent, budget)
    }
}
