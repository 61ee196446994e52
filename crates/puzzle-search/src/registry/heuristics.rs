//! The registry's heuristics for sliding tiles.

use std::sync::Arc;

use puzzle_core::{Board, Cost, GoalPattern, Metric, Quality};
use puzzle_heuristics::{AnyHeuristic, Exact, FromFn, Tables};

use super::contents::{Registry, Target};
use crate::SolveError;
use crate::spec::{About, Parameters, Spec};
use crate::variant::Guide;

impl Target<'_> {
    /// Another heuristic of the registry for the same target, to build on. It estimates in the
    /// target's metric, so one that is made of it [says so](About::in_any_metric).
    pub fn heuristic(&self, spec: &Spec) -> Result<AnyHeuristic, SolveError> {
        Ok(self.guide(spec)?.heuristic().clone())
    }

    /// That heuristic with its copy of IDA*, to give back as it is.
    pub fn guide(&self, spec: &Spec) -> Result<Guide, SolveError> {
        self.registry.guide(spec, self.pattern, self.metric, self.tables)
    }
}

impl Registry {
    /// Adds a heuristic for tiles, which `make` builds for each target.
    pub fn add_heuristic(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>, &Target<'_>) -> Result<Guide, SolveError> + Send + Sync + 'static,
    ) {
        self.heuristics.add(about, Arc::new(make));
    }

    /// Adds a heuristic for tiles that is one function from a board and its goal to a number of single moves.
    pub fn add_estimate(
        &mut self,
        about: About,
        quality: Quality,
        estimate: impl Fn(&Board, &Board) -> Cost + Clone + Send + Sync + 'static,
    ) {
        self.add_heuristic(about, move |_, to| {
            Ok(AnyHeuristic::new(FromFn::new(to.board, quality, estimate.clone())).into())
        });
    }

    /// The heuristics for tiles, apart from `auto`.
    pub fn heuristics(&self) -> impl Iterator<Item = &About> {
        self.heuristics.descriptions()
    }

    /// Builds the heuristic for tiles that `spec` names. `auto` is the one that a named algorithm would get.
    pub fn guide(
        &self,
        spec: &Spec,
        goal: impl Into<GoalPattern>,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Guide, SolveError> {
        let pattern: &GoalPattern = &goal.into();
        let spec: &Spec =
            if spec.is_auto() { &usual_heuristic(pattern, metric).parse()? } else { spec };
        let ((about, make), board) = (self.heuristics.find(spec)?, pattern.example());
        if pattern.whole().is_none() && !about.knows_open_cells {
            return Err(SolveError::Unsuited(format!(
                "`{}` needs a whole goal; `manhattan`, `linear-conflict` and `partial-pdb` take open cells",
                about.name
            )));
        }
        let guide: Guide =
            make(&about.read(spec)?, &Target { board, pattern, metric, tables, registry: self })?;
        let counts_tiles: bool = metric == Metric::Multi && !about.knows_metrics;
        Ok(if counts_tiles {
            guide.heuristic().clone().per_run(board.size()).into()
        } else {
            guide
        })
    }
}

/// A consistent heuristic for a named algorithm. It does not depend on what is on disk.
pub(crate) fn usual_heuristic(goal: &GoalPattern, metric: Metric) -> &'static str {
    match goal.size().cells() {
        _ if goal.size().is_line() => "manhattan",
        // The others count single moves, which says little in these metrics.
        _ if metric != Metric::Single => "manhattan",
        ..=Exact::MAX_CELLS => "linear-conflict",
        ..=16 if goal.whole().is_some() => "pdb",
        _ => "linear-conflict",
    }
}
