//! One board to search, with all that an algorithm needs for it.

use puzzle_core::tiles::{Packed, Pruning};
use puzzle_core::{Board, Domain, GoalPattern, Metric, Move, MoveOrder, Size, Tile};
use puzzle_heuristics::AnyHeuristic;

use super::board_view::BoardTracer;
use crate::parallel::Workers;
use crate::trace::SolutionListener;
use crate::{Budget, Claims, Problem, SolveError, Stop};

/// A search that is written for sliding tiles alone, and works on whole boards.
pub trait TileAlgorithm {
    /// What it promises and needs.
    fn claims(&self) -> Claims;

    /// Searches, and gives the blank's moves a tile at a time.
    fn search(&self, problem: &TileProblem<'_>, budget: &mut Budget<'_>)
    -> Result<Vec<Move>, Stop>;
}

/// One solvable board, with all that an algorithm needs to search it.
#[derive(Clone, Copy)]
pub struct TileProblem<'a> {
    /// The board.
    pub start: &'a Board,
    /// The goal. If that has open cells, a board that matches it and that the start can reach.
    pub goal: &'a Board,
    /// The goal, only if it has open cells.
    pub pattern: Option<&'a GoalPattern>,
    /// What moves cost.
    pub metric: Metric,
    /// The order in which to try the moves.
    pub order: MoveOrder,
    /// The moves not to try.
    pub pruning: Pruning,
    /// The heuristic.
    pub to_goal: &'a AnyHeuristic,
    /// A heuristic aimed at the start if the search may go that way, and otherwise `to_goal`.
    pub to_start: &'a AnyHeuristic,
    /// The threads that the search may use.
    pub workers: Workers<'a>,
    pub(crate) tracer: Option<&'a BoardTracer<'a>>,
    pub(crate) on_solution: Option<SolutionListener<'a>>,
}

impl TileProblem<'_> {
    /// Gives `work` the problem in a domain of packed boards.
    pub fn in_domain<D: Domain<State: Packed>, T>(
        &self,
        domain: &D,
        work: impl FnOnce(&Problem<'_, D>) -> T,
    ) -> T {
        let matches = self.goal_test::<D::State>();
        work(&match self.pattern {
            Some(_) => Problem::with_test(domain, Packed::pack(self.start), &matches),
            None => Problem::new(domain, Packed::pack(self.start), Packed::pack(self.goal)),
        })
    }

    /// Whether a board has the tiles that the goal pattern places.
    fn goal_test<P: Packed>(&self) -> impl Fn(&P) -> bool + Sync + use<P> {
        let placed: Vec<(usize, Tile)> =
            self.pattern.map_or(Vec::new(), |it| it.placed().collect());
        move |at| placed.iter().all(|&(cell, tile)| at.tile(cell) == tile)
    }

    /// Whether code that is compiled for one `metric` and for boards of up to so many `cells` can search
    /// it. Such code tries the moves in their usual order, and cannot be traced.
    pub fn suits(&self, metric: Metric, cells: usize) -> bool {
        self.metric == metric
            && self.start.size().cells() <= cells
            && self.order.is_default()
            && self.tracer.is_none()
    }

    /// The Manhattan distance of the tiles that the goal places.
    pub(crate) fn steps_to_go(&self) -> usize {
        let (places, homes, size) = (self.start.places(), self.goal.places(), self.goal.size());
        let counts = |&tile: &usize| self.pattern.is_none_or(|it| !it.is_free(tile as Tile));
        (1..size.cells()).filter(counts).map(|tile| size.distance(places[tile], homes[tile])).sum()
    }

    /// Whether a first solution takes more than a moment to write.
    pub(crate) fn is_far_from_solved(&self) -> bool {
        self.steps_to_go() > 2_000_000
    }

    /// The search from the goal to the start.
    pub(crate) fn reversed(&self) -> Self {
        let Self { start, goal, to_goal, to_start, workers, .. } = *self;
        let workers: Workers<'_> = workers.backward();
        Self { start: goal, goal: start, to_goal: to_start, to_start: to_goal, workers, ..*self }
    }
}

/// Refuses a board with so many moves that one expansion could outlast any limit.
pub(crate) fn check_size(size: Size, metric: Metric) -> Result<(), SolveError> {
    const MOST: usize = 512;
    if metric == Metric::Multi && size.rows() + size.columns() > MOST {
        return Err(SolveError::Unsuited(format!(
            "a search in the multi metric serves boards whose rows and columns add up to {MOST}, \
             not {size}; `auto` without a proof serves any"
        )));
    }
    Ok(())
}
