//! An algorithm, compiled for one type of heuristic.

use std::any::{Any, TypeId};
use std::sync::Arc;

use puzzle_core::tiles::{Packed, Packed64, Packed128, TileRuns};
use puzzle_core::{Heuristic, Metric, Move};
use puzzle_heuristics::TileHeuristic;

use super::SMALL_CODE;
use crate::domains::{Family, FamilyProblem, Word};
use crate::tiles::TileProblem;
use crate::tiles::packing::{on_runs, on_slides};
use crate::traits::{EitherWay, OneWay};
use crate::{Algorithm, Budget, Stop};

/// A search's moves, or `None` if it is not for that algorithm, that heuristic or that problem.
type Attempt<M> = Option<Result<Vec<M>, Stop>>;
type TileSearch =
    dyn Fn(&dyn Any, &TileProblem<'_>, &mut Budget<'_>) -> Attempt<Move> + Send + Sync;

/// The most cells of a board that a specialization is compiled for.
const CELLS: usize = if SMALL_CODE { Packed64::CELLS } else { Packed128::CELLS };

/// An algorithm, compiled for one type of heuristic. It makes the same search, faster.
#[derive(Clone)]
pub(crate) struct Specialization {
    algorithm: TypeId,
    search: Search,
}

#[derive(Clone)]
enum Search {
    Tiles(Arc<TileSearch>),
    Family(fn(&dyn Any, &FamilyProblem<'_>, &mut Budget<'_>) -> Attempt<Word>),
}

impl Specialization {
    /// For boards, with a `search` of its own. If `H` is `AnyHeuristic`, that is asked for every heuristic.
    pub(crate) fn custom<A: 'static, H: 'static>(
        search: impl Fn(&OneWay<A>, &H, &TileProblem<'_>, &mut Budget<'_>) -> Attempt<Move>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let search =
            move |algorithm: &dyn Any, problem: &TileProblem<'_>, budget: &mut Budget<'_>| {
                search(algorithm.downcast_ref()?, problem.to_goal.downcast_ref()?, problem, budget)
            };
        Self { algorithm: TypeId::of::<OneWay<A>>(), search: Search::Tiles(Arc::new(search)) }
    }

    /// For boards in the single metric.
    pub(crate) fn on_slides<A: Algorithm + 'static, H: TileHeuristic>() -> Self {
        Self::custom(|algorithm: &OneWay<A>, heuristic: &H, problem, budget| {
            problem.suits(Metric::Single, CELLS).then(|| {
                match SMALL_CODE || problem.start.size().cells() <= Packed64::CELLS {
                    true => on_slides::<Packed64, H>(algorithm, problem, [heuristic; 2], budget),
                    false => on_slides::<Packed128, H>(algorithm, problem, [heuristic; 2], budget),
                }
            })
        })
    }

    /// For boards in another metric.
    pub(crate) fn on_runs<A: Algorithm + 'static, H>(metric: Metric) -> Self
    where
        H: Heuristic<TileRuns<Packed64>> + Heuristic<TileRuns<Packed128>> + 'static,
    {
        Self::custom(move |algorithm: &OneWay<A>, heuristic: &H, problem, budget| {
            problem.suits(metric, CELLS).then(|| {
                match SMALL_CODE || problem.start.size().cells() <= Packed64::CELLS {
                    true => on_runs::<Packed64, H>(algorithm, problem, [heuristic; 2], budget),
                    false => on_runs::<Packed128, H>(algorithm, problem, [heuristic; 2], budget),
                }
            })
        })
    }

    /// For the problems of a family.
    pub(crate) fn in_family<
        A: EitherWay + 'static,
        F: Family,
        H: Heuristic<F::Domain> + 'static,
    >() -> Self {
        let search = Search::Family(|algorithm, problem, budget| {
            problem.search_typed::<F, H>(algorithm.downcast_ref::<A>()?, budget)
        });
        Self { algorithm: TypeId::of::<A>(), search }
    }

    pub(super) fn is_for(&self, algorithm: &dyn Any) -> bool {
        self.algorithm == algorithm.type_id()
    }

    pub(super) fn search_tiles(
        &self,
        algorithm: &dyn Any,
        problem: &TileProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Attempt<Move> {
        let Search::Tiles(search) = &self.search else { return None };
        search(algorithm, problem, budget)
    }

    pub(super) fn search_family(
        &self,
        algorithm: &dyn Any,
        problem: &FamilyProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Attempt<Word> {
        let Search::Family(search) = &self.search else { return None };
        search(algorithm, problem, budget)
    }
}
