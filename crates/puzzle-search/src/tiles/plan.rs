//! A variant, built for one goal and checked against what is asked of it.

use std::sync::{Arc, Mutex, PoisonError};

use puzzle_core::{Board, GoalPattern, Metric, Quality};
use puzzle_heuristics::internal::PartialDatabase;
use puzzle_heuristics::{AnyHeuristic, TableError, Tables};

use super::engine::Engine;
use super::idastar::End;
use super::job::check_size;
use super::{Guide, Options, Registry, Setup, built_in, defaults};
use crate::{Budget, Limits, SolveError, Spec, Stop};

pub(super) struct Plan {
    pub(super) goal: GoalPattern,
    pub(super) engine: Box<dyn Engine>,
    pub(super) guide: Guide,
    /// A bound that holds whatever the variant proves.
    pub(super) floor: AnyHeuristic,
    pub(super) algorithm: String,
    pub(super) heuristic: String,
    pub(super) setup: Arc<Setup>,
    /// The `partial-pdb` in the heuristic, if there is one.
    partial: Option<Arc<PartialDatabase>>,
    /// What `auto` searches with until that is built, and its name.
    stand_in: Option<(Guide, &'static str)>,
    /// The last start that a backward heuristic was made for. Each work unit of a proof asks for it.
    last_backward: Mutex<Option<(Board, Guide)>>,
}

impl Plan {
    pub(super) fn new(
        registry: &Registry,
        options: &Options,
        goal: &GoalPattern,
    ) -> Result<Self, SolveError> {
        let Options { metric, tables, .. } = options;
        let algorithm: Spec = match &options.algorithm {
            spec if spec.is_auto() => defaults::algorithm(goal, options).parse()?,
            spec => spec.clone(),
        };
        let engine = engine_for(registry, &algorithm, options)?;
        if !options.always_answers() && !engine.serves_any_size() {
            check_size(goal.size(), *metric)?;
        }
        let is_whole: bool = goal.whole().is_some();
        let from_goal: bool = engine.as_idastar().is_some_and(|it| it.from == End::Goal);
        if !is_whole && (from_goal || engine.is_bidirectional()) {
            return Err(SolveError::Unsuited(format!(
                "`{algorithm}` searches from the goal, so it needs one without open cells; `astar` does not"
            )));
        }
        let heuristic: Spec =
            match (&options.heuristic, engine.usual_heuristic().filter(|_| is_whole)) {
                (_, own) if engine.claims().is_blind => own.unwrap_or("zero").parse()?,
                (spec, _) if !spec.is_auto() => spec.clone(),
                _ if options.algorithm.is_auto() => {
                    defaults::strongest_heuristic(goal, options).parse()?
                }
                (_, usual) => usual
                    .filter(|_| *metric == Metric::Single)
                    .unwrap_or(defaults::usual_heuristic(goal, *metric))
                    .parse()?,
            };
        let guide = registry.guide_for(&heuristic, goal, *metric, tables)?;

        let (quality, specs): (Quality, _) = (guide.heuristic.quality(), [&algorithm, &heuristic]);
        engine
            .claims()
            .check_quality(quality, options.must_prove(), specs)
            .map_err(SolveError::Unsuited)?;
        let has_subtrees: bool = engine.as_idastar().is_some() && !options.always_answers();
        let named = |name: &str| registry.guide_for(&name.parse()?, goal, *metric, tables);
        let has_partial: bool = !is_whole && heuristic.to_string().contains("partial-pdb");
        let partial = if has_partial { named("partial-pdb")?.partial } else { None };
        let usual: &str = defaults::usual_heuristic(goal, *metric);
        let stand_in =
            (has_partial && options.always_answers()).then(|| named(usual)).transpose()?;
        Ok(Self {
            partial,
            stand_in: stand_in.map(|guide| (guide, usual)),
            goal: goal.clone(),
            engine,
            guide,
            floor: built_in::manhattan(goal, *metric).heuristic,
            algorithm: algorithm.to_string(),
            heuristic: heuristic.to_string(),
            setup: Arc::new(Setup { algorithm, heuristic, quality, has_subtrees }),
            last_backward: Mutex::default(),
        })
    }

    /// The guide to search with, and its name. Any `partial-pdb` is built first, within the budget's time.
    /// `auto` gives that only half of the time, and then does without it.
    pub(super) fn built_guide(&self, budget: &mut Budget<'_>) -> Result<(&Guide, &str), Stop> {
        let build = |budget: &mut Budget<'_>| {
            self.partial.as_ref().map_or(Ok(()), |it| it.build(|| budget.poll().map(drop)))
        };
        let own: (&Guide, &str) = (&self.guide, &self.heuristic);
        let Some((guide, name)) = &self.stand_in else { return build(budget).map(|()| own) };
        let time = budget.time_left().unwrap_or_default().map(|all| all / 2);
        Ok(budget
            .within(Limits { time, ..Limits::default() }, build)
            .map_or((guide, name), |()| own))
    }

    /// The same heuristic, aimed at `start`.
    pub(super) fn backward(
        &self,
        registry: &Registry,
        start: &Board,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Guide, SolveError> {
        let Plan { algorithm, heuristic, .. } = self;
        let last = || self.last_backward.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, guide)) = last().as_ref().filter(|(board, _)| board == start) {
            return Ok(guide.clone());
        }
        let guide = registry.guide(&self.setup.heuristic, start, metric, tables);
        guide.inspect(|it| *last() = Some((start.clone(), it.clone()))).map_err(|error| match error
        {
            SolveError::Table(TableError::NotBuilt { .. }) => SolveError::Unsuited(format!(
                "`{algorithm}` also searches towards the start, and `{heuristic}` is not stored \
                 for the start as a goal; `pdb` alone builds what it needs"
            )),
            other => other,
        })
    }
}

/// The engine that `spec` names, if it is sound for the metric and can prove what it must.
pub(super) fn engine_for(
    registry: &Registry,
    spec: &Spec,
    options: &Options,
) -> Result<Box<dyn Engine>, SolveError> {
    let engine = registry.engine(spec)?;
    let (claims, metric) = (engine.claims(), options.metric);
    let unequal_costs = (claims.needs_unit_costs && metric == Metric::Heavy)
        .then_some("it takes every move to cost 1; `dijkstra` and `astar` do not");
    if let Some(why) = unequal_costs.or(engine.objection(metric)) {
        let metric = metric.name();
        return Err(SolveError::Unsuited(format!(
            "`{spec}` is not sound for the {metric} metric: {why}"
        )));
    }
    claims.check_proof(options.must_prove(), spec).map_err(SolveError::Unsuited)?;
    Ok(engine)
}
