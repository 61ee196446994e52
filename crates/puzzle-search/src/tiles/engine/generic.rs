//! Any [`Algorithm`] or [`Bidirectional`] search as an engine.

use puzzle_core::tiles::Pruning;
use puzzle_core::{Heuristic, Move};

use super::Engine;
use crate::parallel::Workers;
use crate::tiles::Guide;
use crate::tiles::job::Job;
use crate::tiles::packing::{Puzzle, Task, dispatch, steps};
use crate::{Algorithm, Bidirectional, Budget, Claims, Problem, Route, Stop};

pub(crate) struct OneWay<A>(pub(crate) A);

impl<A: Algorithm> Task for OneWay<A> {
    type Output = Vec<Move>;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let problem = Problem::new(route.domain, route.start, route.goal);
        self.0.search_with(&problem, route.to_goal, workers, budget).map(steps)
    }
}

impl<A: Algorithm + Send + Sync> Engine for OneWay<A> {
    fn claims(&self) -> Claims {
        self.0.claims()
    }

    fn run(&self, job: &Job<'_>, _: &Guide, budget: &mut Budget<'_>) -> Result<Vec<Move>, Stop> {
        dispatch(self, job, Pruning::Parent, budget)
    }
}

pub(crate) struct BothWays<A>(pub(crate) A);

impl<A: Bidirectional> Task for BothWays<A> {
    type Output = Vec<Move>;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        _: &Workers<'_>,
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

    fn run(&self, job: &Job<'_>, _: &Guide, budget: &mut Budget<'_>) -> Result<Vec<Move>, Stop> {
        dispatch(self, job, Pruning::Parent, budget)
    }
}
