//! The tuned beam on the `fitted` estimate as tables, in the least room that a board fits.

use puzzle_core::{Board, Move};
use puzzle_heuristics::internal::{Fitted, Tabulated};

use crate::algorithms::FastBeam;
use crate::solver::engine::Job;
use crate::solver::trace::{Lens, Through, Watched};
use crate::{Budget, Problem, Stop};

/// The most cells that it takes on.
pub(super) const MAX_CELLS: usize = 256;

/// One search.
pub(super) struct Pass<'a> {
    pub(super) start: &'a Board,
    pub(super) search: FastBeam,
    /// Gives the width for each depth, or ends the search.
    pub(super) pace: &'a mut dyn FnMut(usize) -> Option<usize>,
    pub(super) lens: Option<Lens<'a>>,
    pub(super) is_backward: bool,
}

/// The tables for one goal, ready for any number of searches.
pub(super) type GoalBeam = Box<dyn Fn(Pass<'_>, &mut Budget<'_>) -> Result<Vec<Move>, Stop>>;

pub(super) fn goal_beam(goal: &Board) -> GoalBeam {
    match goal.size().cells() {
        ..=32 => sized::<32>(goal),
        ..=64 => sized::<64>(goal),
        ..=128 => sized::<128>(goal),
        _ => sized::<MAX_CELLS>(goal),
    }
}

fn sized<const N: usize>(goal: &Board) -> GoalBeam {
    let space: Tabulated<N> = Tabulated::new(&Fitted::new(goal));
    let goal = space.pack(goal);
    Box::new(move |Pass { start, search, pace, lens, is_backward }, budget| {
        let start = space.pack(start);
        let path = match &lens {
            None => search.paced(&Problem::new(&space, start, goal), &space, pace, budget),
            Some(lens) => {
                let watched = Watched {
                    domain: &space,
                    tile_in: |at, cell| at.tiles[cell].into(),
                    lens,
                    is_backward,
                };
                search.paced(&Problem::new(&watched, start, goal), &Through(&space), pace, budget)
            }
        }?;
        Ok(path.moves.iter().map(|&step| space.step(step)).collect())
    })
}

/// One search of a whole board, if that is small enough.
pub(crate) fn beam(
    job: &Job<'_>,
    search: FastBeam,
    budget: &mut Budget<'_>,
) -> Option<Result<Vec<Move>, Stop>> {
    let (start, lens) = (job.start, job.tracer.map(|tracer| Lens::plain(tracer, job.start)));
    let pass = Pass { start, search, pace: &mut |_| Some(usize::MAX), lens, is_backward: false };
    (start.size().cells() <= MAX_CELLS).then(|| goal_beam(job.goal)(pass, budget))
}
