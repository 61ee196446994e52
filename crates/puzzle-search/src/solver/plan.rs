//! A variant, built for one goal and checked against what is asked of it.

use std::sync::Arc;

use puzzle_core::tiles::Pruning;
use puzzle_core::{Cost, Metric, Quality};

use super::in_family::FamilyPlan;
use super::on_tiles::{self, TilePlan};
use super::{Instance, Options};
use crate::variant::AnyAlgorithm;
use crate::{Guarantee, Registry, SolveError, Spec};

/// What a solver runs for one goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The algorithm, with `auto` settled.
    pub algorithm: Spec,
    /// The heuristic, with `auto` settled.
    pub heuristic: Spec,
    /// What the heuristic promises.
    pub quality: Quality,
    /// What the solutions will be.
    pub guarantee: Guarantee,
    /// Whether a search can be saved and shared while it runs, through [`ProofSupport`](crate::parallel::ProofSupport).
    pub has_subtrees: bool,
}

pub(super) struct Plan {
    /// A problem with the goal that it is for.
    pub(super) example: Instance,
    pub(super) setup: Arc<Setup>,
    pub(super) backend: Backend,
}

pub(super) enum Backend {
    Tiles(Box<TilePlan>),
    Family(FamilyPlan),
}

impl Plan {
    pub(super) fn new(
        registry: &Registry,
        options: &Options,
        instance: &Instance,
    ) -> Result<Self, SolveError> {
        let spec: Spec = match instance {
            _ if !options.algorithm.is_auto() => options.algorithm.clone(),
            Instance::Tiles(_, goal) => on_tiles::usual_algorithm(goal, options).parse()?,
            Instance::Other(other) => other.family.usual()?[0].clone(),
        };
        let algorithm: AnyAlgorithm = checked_algorithm(registry, &spec, options)?;
        let claims = algorithm.claims;
        let (heuristic, quality, backend): (Spec, Quality, Backend) = match instance {
            Instance::Tiles(_, goal) => {
                let plan = TilePlan::new(registry, options, (algorithm, &spec), goal)?;
                (plan.heuristic.clone(), plan.quality(), Backend::Tiles(Box::new(plan)))
            }
            Instance::Other(other) => {
                let plan = FamilyPlan::new((registry, options), (algorithm, &spec), other)?;
                (plan.heuristic.clone(), plan.quality(), Backend::Family(plan))
            }
        };
        claims
            .check_quality(quality, options.must_prove(), [&spec, &heuristic])
            .map_err(SolveError::Unsuited)?;
        // Subtrees that are cut off by their g hold for one depth limit alone, so none is saved or sent.
        let cuts_by_g: bool = options.limits.depth.is_some() && quality < Quality::Admissible;
        let has_subtrees: bool = claims.has_subtrees && !options.has_fallback() && !cuts_by_g;
        let guarantee: Guarantee = claims.guarantee_with(quality, options.has_fallback());
        let setup = Setup { algorithm: spec, heuristic, quality, guarantee, has_subtrees };
        Ok(Self { example: instance.clone(), setup: Arc::new(setup), backend })
    }

    pub(super) fn algorithm(&self) -> &AnyAlgorithm {
        match &self.backend {
            Backend::Tiles(plan) => &plan.algorithm,
            Backend::Family(plan) => &plan.algorithm,
        }
    }

    /// The heuristic's estimate for the start of a problem with the plan's goal.
    pub(super) fn estimate(&self, instance: &Instance) -> Cost {
        match (&self.backend, instance) {
            (Backend::Tiles(plan), Instance::Tiles(board, _)) => {
                plan.guide.heuristic().estimate(board)
            }
            (Backend::Family(plan), Instance::Other(other)) => plan.estimate(other),
            _ => unreachable!("a plan is for the problems of one goal"),
        }
    }
}

/// The algorithm that `spec` names, if it is sound for the domain and the metric, and can prove what it must.
pub(super) fn checked_algorithm(
    registry: &Registry,
    spec: &Spec,
    options: &Options,
) -> Result<AnyAlgorithm, SolveError> {
    let mut algorithm: AnyAlgorithm = registry.algorithm(spec)?;
    match registry.domain() {
        None => check_metric(&algorithm, spec, options.metric)?,
        Some(_) if !algorithm.serves_any_domain() => {
            Err(SolveError::Unsuited(format!("`{spec}` is for sliding tiles alone")))?
        }
        Some(family) if algorithm.claims.needs_unit_costs && !family.has_unit_costs() => {
            algorithm.claims = algorithm.claims.for_any_solution();
        }
        Some(_) => {}
    }
    if options.textbook {
        if options.metric != Metric::Single
            || algorithm.pruning != Pruning::Parent
            || algorithm.claims.is_for_tiles
        {
            return Err(SolveError::Unsuited(format!(
                "--textbook is for the single metric and a search with no pruning of its own, unlike `{spec}` here"
            )));
        }
        algorithm.pruning = Pruning::Nothing;
    }
    algorithm.claims.check_proof(options.must_prove(), spec).map_err(SolveError::Unsuited)?;
    Ok(algorithm)
}

/// Fails if an algorithm is unsound for a metric.
fn check_metric(algorithm: &AnyAlgorithm, spec: &Spec, metric: Metric) -> Result<(), SolveError> {
    let why: &str = if algorithm.claims.needs_unit_costs && metric == Metric::Heavy {
        "it takes every move to cost 1; `dijkstra` and `astar` do not"
    } else if algorithm.pruning == Pruning::Automaton && metric != Metric::Single {
        "its automaton takes every tile moved to cost 1; `prune=parent` does not"
    } else {
        return Ok(());
    };
    Err(SolveError::Unsuited(format!(
        "`{spec}` is not sound for the {} metric: {why}",
        metric.name()
    )))
}
