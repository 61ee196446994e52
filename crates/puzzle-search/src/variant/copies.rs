//! The copies that are compiled of every algorithm. Each takes its heuristic behind a pointer.
//!
//! Up to 4x4 in the single metric they run on `Slides`, and otherwise on one domain that serves every
//! metric: `TileRuns`, whose move slides a run of tiles.

use std::any::Any;

use puzzle_core::tiles::{Packed, Packed64, Packed128, PackedWide};
use puzzle_core::{Cost, Metric, Move};
use puzzle_heuristics::{AnyHeuristic, Remembering};

use crate::domains::{FamilyProblem, Word};
use crate::tiles::packing::{on_runs, on_slides, traced};
use crate::tiles::{TileAlgorithm, TileProblem};
use crate::toolkit::Precedence;
use crate::traits::EitherWay;
use crate::{Budget, Stop};

/// Whether this is the site's build, which every visitor downloads. Its page runs `auto` on boards, and
/// traces all other searches. So it has only the copies that those need.
pub(crate) const SMALL_CODE: bool = cfg!(small_code);

/// An algorithm's copies.
pub(super) trait Copies: Any + Send + Sync {
    fn precedence(&self, _g: Cost, _h: Cost) -> Precedence {
        Precedence::Unknown
    }

    fn search_tiles(
        &self,
        problem: &TileProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop>;

    fn search_family(
        &self,
        problem: &FamilyProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Word>, Stop>;
}

impl<A: EitherWay + Send + Sync + 'static> Copies for A {
    fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        EitherWay::precedence(self, g, h)
    }

    fn search_tiles(
        &self,
        problem: &TileProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        match problem.start.size().cells() {
            _ if SMALL_CODE || problem.tracer.is_some() => {
                traced::<PackedWide>(self, problem, budget)
            }
            _ if problem.suits(Metric::Single, Packed64::CELLS)
                && !problem.to_goal.is_slow_afresh() =>
            {
                on_slides::<Packed64, _>(self, problem, [problem.to_goal, problem.to_start], budget)
            }
            ..=Packed64::CELLS => in_a_word::<Packed64>(self, problem, budget),
            ..=Packed128::CELLS => in_a_word::<Packed128>(self, problem, budget),
            // Beside a large board, the bookkeeping of a trace costs little.
            _ => traced::<PackedWide>(self, problem, budget),
        }
    }

    fn search_family(
        &self,
        problem: &FamilyProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Word>, Stop> {
        if SMALL_CODE { Err(Stop::Discarded) } else { problem.search(self, budget) }
    }
}

/// Nodes carry a large memo only if the heuristic is slow without one, since it makes them five times as large.
fn in_a_word<P: Packed>(
    search: &impl EitherWay,
    problem: &TileProblem<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let heuristics: [&AnyHeuristic; 2] = [problem.to_goal, problem.to_start];
    match problem.to_goal.is_slow_afresh() {
        true => {
            on_runs::<P, _>(search, problem, heuristics.map(Remembering::new).each_ref(), budget)
        }
        false => on_runs::<P, _>(search, problem, heuristics, budget),
    }
}

/// An algorithm that has no copy for other domains.
pub(super) struct ForTiles<A>(pub(super) A);

impl<A: TileAlgorithm + Send + Sync + 'static> Copies for ForTiles<A> {
    fn search_tiles(
        &self,
        problem: &TileProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        self.0.search(problem, budget)
    }

    fn search_family(&self, _: &FamilyProblem<'_>, _: &mut Budget<'_>) -> Result<Vec<Word>, Stop> {
        unreachable!("a solver refuses it for any other domain")
    }
}
