//! IDA* on boards. It alone may prune duplicate paths, and its subtrees can go to other processes.

use puzzle_core::tiles::Pruning;
use puzzle_core::{Heuristic, Move};

use super::packing::{Puzzle, Task, steps};
use crate::algorithms::FastIdaStar;
use crate::parallel::Workers;
use crate::parallel::proof::{WorkResult, WorkUnit};
use crate::{Algorithm, Budget, Problem, Route, Stop};

/// The settings of `idastar` or `astar-idastar`.
pub(crate) struct TileIdaStar {
    pub(super) search: FastIdaStar,
    /// The size of the A* frontier to start from, if any.
    pub(super) frontier: Option<usize>,
    pub(super) pruning: Pruning,
}

impl Task for TileIdaStar {
    type Output = Vec<Move>;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let (problem, to_goal) =
            (&Problem::new(route.domain, route.start, route.goal), route.to_goal);
        let path = match self.frontier {
            Some(nodes) => {
                self.search.after_astar(nodes).search_with(problem, to_goal, workers, budget)
            }
            None => self.search.search_with(problem, to_goal, workers, budget),
        };
        path.map(steps)
    }
}

/// The search of some subtrees for another process.
pub(crate) struct RemoteTask<'a> {
    pub(super) idastar: &'a TileIdaStar,
    pub(super) unit: &'a WorkUnit,
}

impl Task for RemoteTask<'_> {
    type Output = WorkResult;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        _: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<WorkResult, Stop> {
        let problem = Problem::new(route.domain, route.start, route.goal);
        let search = self.idastar.search.subtree_search(&problem, route.to_goal, self.unit.bound);
        self.unit.run(&problem, route.to_goal, search, budget)
    }
}
