//! The tuned beam on the `fitted` estimate as tables, in the least room that a board fits.

use puzzle_core::{Board, Domain, Metric, Move, Tile};
use puzzle_heuristics::{Fitted, Tabulated};

use super::surcharge::Surcharge;
use crate::algorithms::FastBeam;
use crate::parallel::Workers;
use crate::tiles::TileProblem;
use crate::tiles::board_view::{BoardView, StateView};
use crate::trace::TracedHeuristic;
use crate::{Budget, Problem, Stop};

/// The most cells that it takes on.
pub(super) const MAX_CELLS: usize = 256;

/// One search.
pub(super) struct Pass<'a> {
    pub(super) start: &'a Board,
    pub(super) search: FastBeam,
    /// Gives the width for each depth, or ends the search.
    pub(super) pace: &'a mut dyn FnMut(usize) -> Option<usize>,
    pub(super) view: Option<BoardView<'a>>,
    pub(super) is_backward: bool,
    pub(super) workers: &'a Workers<'a>,
}

/// The tables for one goal, ready for any number of searches.
pub(super) type GoalBeam = Box<dyn Fn(Pass<'_>, &mut Budget<'_>) -> Result<Vec<Move>, Stop>>;

/// `weights` has the number that each of the goal's tiles has on the real board.
pub(super) fn goal_beam(goal: &Board, surcharge: Surcharge, weights: &[Tile]) -> GoalBeam {
    let sized = match goal.size().cells() {
        ..=32 => sized::<32>,
        ..=64 => sized::<64>,
        ..=128 => sized::<128>,
        _ => sized::<MAX_CELLS>,
    };
    sized(goal, surcharge, weights)
}

fn sized<const N: usize>(goal: &Board, surcharge: Surcharge, weights: &[Tile]) -> GoalBeam {
    let away = |tile: Tile| surcharge.away(weights[usize::from(tile)]);
    let space = Tabulated::<N>::new(&Fitted::new(goal)).with_surcharges(surcharge.turn, away);
    let goal = space.pack(goal);
    Box::new(move |Pass { start, search, pace, view, is_backward, workers }, budget| {
        let start = space.pack(start);
        let path = match &view {
            None => search.paced::<u32, _, _>(
                &Problem::new(&space, start, goal),
                &space,
                pace,
                workers,
                budget,
            ),
            Some(view) => {
                let view = StateView::<<Tabulated<N> as Domain>::State>(view, |at, cell| {
                    at.tiles[cell].into()
                });
                let traced_domain = view.trace(&space, is_backward);
                search.paced::<u32, _, _>(
                    &Problem::new(&traced_domain, start, goal),
                    &TracedHeuristic(&space),
                    pace,
                    workers,
                    budget,
                )
            }
        }?;
        Ok(path.moves.iter().map(|&step| space.step(step)).collect())
    })
}

/// One search of a whole board, if that is small enough.
pub(crate) fn beam(
    problem: &TileProblem<'_>,
    search: FastBeam,
    budget: &mut Budget<'_>,
) -> Option<Result<Vec<Move>, Stop>> {
    let (start, view) =
        (problem.start, problem.tracer.map(|tracer| BoardView::plain(tracer, problem.start)));
    let pass = Pass {
        start,
        search,
        pace: &mut |_| Some(usize::MAX),
        view,
        is_backward: false,
        workers: &problem.workers,
    };
    let (tiles, fits) = (start.tiles(), start.size().cells() <= MAX_CELLS);
    fits.then(|| {
        goal_beam(problem.goal, Surcharge::new(Metric::Single, tiles), tiles)(pass, budget)
    })
}
