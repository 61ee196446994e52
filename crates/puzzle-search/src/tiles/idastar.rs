//! IDA* on boards. It alone may prune duplicate paths, and its subtrees can go to other processes.

use puzzle_core::tiles::Pruning;
use puzzle_core::{Cost, Heuristic, Move};

use super::packing::{GenericSearch, Puzzle, steps};
use crate::algorithms::{AStarIdaStar, FastIdaStar};
use crate::parallel::proof::{WorkResult, WorkUnit};
use crate::parallel::{SubtreeSearch, Workers};
use crate::{Budget, Problem, Route, Stop};

/// The settings of `idastar` or `astar-idastar`.
pub(crate) struct TileIdaStar {
    pub(super) search: FastIdaStar,
    /// The size of the A* frontier to start from, if any.
    pub(super) frontier: Option<usize>,
    /// By how much a bound below that frontier may overshoot.
    pub(super) step: Cost,
    pub(super) pruning: Pruning,
    pub(super) from: End,
}

/// The end that a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Start,
    Goal,
    /// The one that takes fewer nodes, or the start if the heuristic may overestimate or cannot be aimed
    /// at that.
    Cheaper,
}

impl TileIdaStar {
    /// The search that begins with A*, if it is one.
    pub(super) fn hybrid(&self) -> Option<AStarIdaStar> {
        self.frontier.map(|nodes| self.search.after_astar(nodes).with_step(self.step))
    }
    /// Searches, with `new_search` for the subtrees within each bound.
    pub(super) fn search_by<D: Puzzle, H: Heuristic<D>, S: SubtreeSearch<D, H>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        new_search: impl Fn(Cost) -> S + Sync,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let path = match self.hybrid() {
            Some(hybrid) => hybrid.search_by(problem, heuristic, new_search, workers, budget),
            None => self.search.search_by(problem, heuristic, new_search, workers, budget),
        };
        path.map(steps)
    }
}

impl GenericSearch for TileIdaStar {
    type Output = Vec<Move>;

    const USED_BY_AUTO: bool = true;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        route: Route<'_, D, H>,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let new_search = |bound: Cost| self.search.subtree_search(problem, route.to_goal, bound);
        self.search_by(problem, route.to_goal, new_search, workers, budget)
    }
}

/// The search of some subtrees for another process.
pub(crate) struct RemoteTask<'a> {
    pub(super) idastar: &'a TileIdaStar,
    pub(super) unit: &'a WorkUnit,
}

impl GenericSearch for RemoteTask<'_> {
    type Output = WorkResult;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        route: Route<'_, D, H>,
        _: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<WorkResult, Stop> {
        let search = self.idastar.search.subtree_search(problem, route.to_goal, self.unit.bound);
        self.unit.run(problem, route.to_goal, search, budget)
    }
}
