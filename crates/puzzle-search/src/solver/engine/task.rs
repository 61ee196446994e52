//! Runs generic code on a board: chooses the packed form, the domain and the heuristic's form.

use puzzle_core::tiles::{Packed, Packed64, Packed128, PackedWide, Pruning};
use puzzle_core::tiles::{Run, Runs, Slide, Slides};
use puzzle_core::{Heuristic, Move, Reversible};
use puzzle_heuristics::{AnyHeuristic, TileHeuristic};

use super::Job;
use crate::solver::trace::{Lens, Through, Tracer, Watched};
use crate::{Budget, Path, Route, Stop};

/// Work that is written for any domain and heuristic.
pub(super) trait Task {
    type Output;

    fn on<D: Puzzle, H: Heuristic<D>>(
        &self,
        route: Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Self::Output, Stop>;
}

/// Any of the puzzle's domains.
pub(super) trait Puzzle: Reversible<Move: Steps> {}

impl<D: Reversible<Move: Steps>> Puzzle for D {}

/// A move that is so many steps of the blank.
pub(super) trait Steps {
    fn steps(self) -> impl Iterator<Item = Move>;
}

impl Steps for Run {
    fn steps(self) -> impl Iterator<Item = Move> {
        Run::steps(self)
    }
}

impl Steps for Slide {
    fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::once(self.step())
    }
}

pub(super) fn steps(path: Path<impl Steps>) -> Vec<Move> {
    let mut steps: Vec<Move> = Vec::with_capacity(path.moves.len());
    path.moves.into_iter().for_each(|step| steps.extend(step.steps()));
    steps
}

/// Runs a task in any metric, with the heuristic behind a pointer.
pub(super) fn dispatch<T: Task>(
    task: &T,
    job: &Job<'_>,
    pruning: Pruning,
    budget: &mut Budget<'_>,
) -> Result<T::Output, Stop> {
    if let Some(tracer) = job.tracer {
        return traced::<PackedWide, T>(task, job, pruning, tracer, budget);
    }
    let plain: [&AnyHeuristic; 2] = [&job.guide.heuristic, job.to_start];
    let remembering = plain.map(AnyHeuristic::remembering);
    let memos = remembering.each_ref();
    match (job.start.size().cells(), plain[0].is_slow_afresh()) {
        (..=Packed64::CELLS, false) => on_runs::<Packed64, _, T>(task, job, pruning, plain, budget),
        (..=Packed64::CELLS, true) => on_runs::<Packed64, _, T>(task, job, pruning, memos, budget),
        (..=Packed128::CELLS, false) => {
            on_runs::<Packed128, _, T>(task, job, pruning, plain, budget)
        }
        (..=Packed128::CELLS, true) => {
            on_runs::<Packed128, _, T>(task, job, pruning, memos, budget)
        }
        // On a large board, every heuristic is slow afresh.
        _ => on_runs::<PackedWide, _, T>(task, job, pruning, memos, budget),
    }
}

/// Runs a task as compiled for one heuristic: in the single metric, on a board that fits a word.
pub(super) fn compiled<T: Task>(
    task: &T,
    job: &Job<'_>,
    pruning: Pruning,
    heuristic: &impl TileHeuristic,
    budget: &mut Budget<'_>,
) -> Result<T::Output, Stop> {
    let (size, both) = (job.start.size(), [heuristic; 2]);
    if size.cells() <= Packed64::CELLS {
        task.on(route(job, &Slides::<Packed64>::new(size, pruning), both), budget)
    } else {
        task.on(route(job, &Slides::<Packed128>::new(size, pruning), both), budget)
    }
}

pub(super) fn traced<P: Packed, T: Task>(
    task: &T,
    job: &Job<'_>,
    pruning: Pruning,
    tracer: &Tracer<'_>,
    budget: &mut Budget<'_>,
) -> Result<T::Output, Stop> {
    let domain: &Runs<P> = &Runs::new(job.start.size(), job.metric, pruning);
    let lens = &Lens::plain(tracer, job.start);
    let watched = Watched { domain, tile_in: P::tile, lens, is_backward: false };
    let heuristics = [&job.guide.heuristic, job.to_start].map(AnyHeuristic::remembering);
    task.on(route(job, &watched, heuristics.each_ref().map(Through).each_ref()), budget)
}

fn on_runs<P: Packed, H: Heuristic<Runs<P>>, T: Task>(
    task: &T,
    job: &Job<'_>,
    pruning: Pruning,
    heuristics: [&H; 2],
    budget: &mut Budget<'_>,
) -> Result<T::Output, Stop> {
    task.on(route(job, &Runs::new(job.start.size(), job.metric, pruning), heuristics), budget)
}

fn route<'a, D: Puzzle<State: Packed>, H>(
    job: &Job<'_>,
    domain: &'a D,
    [to_goal, to_start]: [&'a H; 2],
) -> Route<'a, D, H> {
    Route {
        domain,
        start: Packed::pack(job.start),
        goal: Packed::pack(job.goal),
        to_goal,
        to_start,
    }
}
