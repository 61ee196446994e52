//! Runs generic code on a board, in one packed form and in one of the puzzle's domains.

use puzzle_core::tiles::{Packed, Slide, Slides, TileRun, TileRuns};
use puzzle_core::{Heuristic, Move, Reversible};
use puzzle_heuristics::Remembering;

use super::TileProblem;
use super::board_view::{BoardView, StateView};
use crate::trace::{TracedDomain, TracedHeuristic};
use crate::traits::EitherWay;
use crate::{Budget, Path, Route, Stop};

/// A move that is so many steps of the blank.
pub(crate) trait Steps {
    fn steps(self) -> impl Iterator<Item = Move>;
}

impl Steps for TileRun {
    fn steps(self) -> impl Iterator<Item = Move> {
        TileRun::steps(self)
    }
}

impl Steps for Slide {
    fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::once(self.step())
    }
}

/// A path as single steps of the blank.
pub(crate) fn steps(path: Path<impl Steps>) -> Vec<Move> {
    let mut steps: Vec<Move> = Vec::with_capacity(path.moves.len());
    path.moves.into_iter().for_each(|step| steps.extend(step.steps()));
    steps
}

/// Searches in the single metric, with `heuristics` towards the goal and the start.
pub(crate) fn on_slides<P: Packed, H: Heuristic<Slides<P>>>(
    search: &impl EitherWay,
    problem: &TileProblem<'_>,
    heuristics: [&H; 2],
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let domain: Slides<P> = Slides::new(problem.start.size(), problem.pruning);
    run_in_domain(search, problem, &domain, heuristics, budget)
}

/// Searches in any metric, with `heuristics` towards the goal and the start.
pub(crate) fn on_runs<P: Packed, H: Heuristic<TileRuns<P>>>(
    search: &impl EitherWay,
    problem: &TileProblem<'_>,
    heuristics: [&H; 2],
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    run_in_domain(search, problem, &runs::<P>(problem), heuristics, budget)
}

/// Searches in any metric, in a domain that reports to the problem's tracer if it has one.
pub(crate) fn traced<P: Packed>(
    search: &impl EitherWay,
    problem: &TileProblem<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let domain: &TileRuns<P> = &runs(problem);
    let board_view: Option<BoardView<'_>> =
        problem.tracer.map(|it| BoardView::plain(it, problem.start));
    let view = board_view.as_ref().map(|it| StateView(it, P::tile));
    let (view, is_backward) = (view.as_ref().map(|it| it as _), problem.workers.is_from_goal());
    let traced_domain = TracedDomain { domain, reverse: domain, view, is_backward };
    let heuristics = [problem.to_goal, problem.to_start].map(Remembering::new);
    run_in_domain(
        search,
        problem,
        &traced_domain,
        heuristics.each_ref().map(TracedHeuristic).each_ref(),
        budget,
    )
}

fn runs<P: Packed>(problem: &TileProblem<'_>) -> TileRuns<P> {
    TileRuns::new(problem.start.size(), problem.metric, problem.pruning).with_order(problem.order)
}

fn run_in_domain<D: Reversible<State: Packed, Move: Steps>, H: Heuristic<D>>(
    search: &impl EitherWay,
    problem: &TileProblem<'_>,
    domain: &D,
    [to_goal, to_start]: [&H; 2],
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let [start, goal]: [D::State; 2] = [problem.start, problem.goal].map(Packed::pack);
    let route = Route { domain, start, goal, to_goal, to_start };
    problem
        .in_domain(domain, |packed| search.search(packed, &route, &problem.workers, budget))
        .map(steps)
}
