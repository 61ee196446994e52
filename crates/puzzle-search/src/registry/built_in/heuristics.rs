//! The built-in heuristics.

use std::sync::{Mutex, PoisonError};

use puzzle_core::{Board, Metric, Zero};
use puzzle_heuristics::{
    AnyHeuristic, Euclidean, Exact, Gaschnig, LinearConflict, Manhattan, Misplaced, WalkingDistance,
};
use puzzle_heuristics::{Fitted, RunManhattan};

use super::databases;
use crate::{About, Guide, Parameters, Registry, SolveError, Target};

pub(super) fn register(registry: &mut Registry) {
    registry.add_heuristic(About::zero().with_open_cells(), |_, _| Ok(Guide::new(Zero)));

    let about = About::new("misplaced", "the tiles that are not at home").alias("hamming");
    registry
        .add_heuristic(about.with_open_cells(), |_, to| Ok(Guide::new(Misplaced::new(to.pattern))));

    let about = About::new("gaschnig", "the moves if any tile could jump into the blank");
    registry.add_heuristic(about, |_, to| Ok(AnyHeuristic::new(Gaschnig::new(to.board)).into()));

    let about = About::new("euclidean", "the straight line from each tile to its home");
    registry.add_heuristic(about, |_, to| Ok(AnyHeuristic::new(Euclidean::new(to.board)).into()));

    let about = About::new("manhattan", "the rows and columns between each tile and its home");
    registry.add_heuristic(about.in_any_metric().with_open_cells(), |_, to| {
        Ok(match to.metric {
            Metric::Multi => AnyHeuristic::new(RunManhattan::new(to.pattern)).into(),
            metric => Guide::new(Manhattan::new(to.pattern).in_metric(metric)),
        })
    });

    let about =
        About::new("linear-conflict", "Manhattan, plus 2 for each tile that must step aside");
    registry.add_heuristic(about.with_open_cells(), |_, to| {
        Ok(Guide::new(LinearConflict::new(to.pattern).in_metric(to.metric)))
    });

    let about = About::new("walking-distance", "rows and columns, each solved exactly; up to 4x4");
    registry.add_heuristic(about, |_, to| Ok(Guide::new(WalkingDistance::new(to.board)?)));

    databases::register(registry);

    let about = About::new("exact", "the true distance, from a full table; up to 10 cells");
    // Solvers that share a registry share its last table, which takes far longer to build than to use.
    let last: Mutex<Option<(Board, Metric, Guide)>> = Mutex::default();
    registry.add_heuristic(about.in_any_metric(), move |_, to| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        let kept =
            last.take().filter(|(board, metric, _)| board == to.board && *metric == to.metric);
        let build = || Exact::new(to.board, to.metric).map(Guide::new);
        let guide: Guide = kept.map_or_else(build, |(.., guide)| Ok(guide))?;
        *last = Some((to.board.clone(), to.metric, guide.clone()));
        Ok(guide)
    });

    let about = About::new("fitted", "weights fitted to guide a beam; not admissible");
    registry.add_heuristic(about, |_, to| Ok(AnyHeuristic::new(Fitted::new(to.board)).into()));

    registry.add_heuristic(About::max().in_any_metric().with_open_cells(), max);
    registry.add_heuristic(About::scaled().in_any_metric().with_open_cells(), |parameters, to| {
        Ok(to.heuristic(&parameters.only_part()?)?.scaled(parameters.real("by")).into())
    });
}

/// The largest of one estimate is that estimate, with its copy of IDA*.
fn max(parameters: &Parameters<'_>, to: &Target<'_>) -> Result<Guide, SolveError> {
    match &parameters.parts()?[..] {
        [only] => to.guide(only),
        parts => Ok(AnyHeuristic::max(
            parts.iter().map(|it| to.heuristic(it)).collect::<Result<_, _>>()?,
        )
        .into()),
    }
}
