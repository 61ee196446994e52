//! An algorithm and a heuristic for the boards of one goal.

use std::sync::{Mutex, PoisonError};

use puzzle_core::{Board, GoalPattern, Metric, Quality};
use puzzle_heuristics::{AnyHeuristic, Manhattan, RunManhattan, TableError};

use super::defaults;
use crate::registry::usual_heuristic;
use crate::solver::Options;
use crate::tiles::problem::check_size;
use crate::variant::{AnyAlgorithm, End};
use crate::{Claims, Guide, Registry, SolveError, Spec};

pub(crate) struct TilePlan {
    pub(super) goal: GoalPattern,
    pub(in crate::solver) algorithm: AnyAlgorithm,
    pub(crate) heuristic: Spec,
    pub(crate) guide: Guide,
    /// A bound that holds whatever the variant proves.
    pub(super) floor: AnyHeuristic,
    pub(super) names: [String; 2],
    /// Plain IDA*, which has a try first if the algorithm is to look for the cheaper end.
    pub(super) small: Option<AnyAlgorithm>,
    /// The last start that a backward heuristic was made for. Each work unit of a proof asks for it.
    last_backward: Mutex<Option<(Board, Guide)>>,
}

impl TilePlan {
    pub(crate) fn new(
        registry: &Registry,
        options: &Options,
        (algorithm, spec): (AnyAlgorithm, &Spec),
        goal: &GoalPattern,
    ) -> Result<Self, SolveError> {
        let (Options { metric, tables, .. }, claims) = (options, algorithm.claims);
        if !options.has_fallback() && !claims.serves_any_size {
            check_size(goal.size(), *metric)?;
        }
        if goal.whole().is_none() && (algorithm.from == End::Goal || claims.is_bidirectional) {
            return Err(SolveError::Unsuited(format!(
                "`{spec}` searches from the goal, so it needs one without open cells; `astar` does not"
            )));
        }
        let heuristic: Spec = choose_heuristic(claims, options, goal).parse()?;
        let floor: AnyHeuristic = match metric {
            Metric::Multi => AnyHeuristic::new(RunManhattan::new(goal)),
            _ => AnyHeuristic::new(Manhattan::new(goal).in_metric(*metric)),
        };
        Ok(Self {
            goal: goal.clone(),
            guide: registry.guide(&heuristic, goal, *metric, tables)?,
            floor,
            names: [spec.to_string(), heuristic.to_string()],
            heuristic,
            small: (algorithm.from == End::Cheaper)
                .then(|| registry.algorithm(&"idastar".parse()?))
                .transpose()?,
            algorithm,
            last_backward: Mutex::default(),
        })
    }

    pub(crate) fn quality(&self) -> Quality {
        self.guide.heuristic().quality()
    }

    /// Whether it can search from the goal, or else from the start, to go on with a saved proof of `board`.
    pub(crate) fn searches_from(
        &self,
        from_goal: bool,
        board: &Board,
        registry: &Registry,
        options: &Options,
    ) -> Result<bool, SolveError> {
        Ok(if from_goal {
            self.backward(board, registry, options)?.is_some()
        } else {
            self.algorithm.from != End::Goal
        })
    }

    /// The heuristic aimed at `start`, if the search may go that way.
    pub(super) fn backward(
        &self,
        start: &Board,
        registry: &Registry,
        options: &Options,
    ) -> Result<Option<Guide>, SolveError> {
        if !self.algorithm.may_go_backward() || self.goal.whole().is_none() {
            return Ok(None);
        }
        let last = || self.last_backward.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, guide)) = last().as_ref().filter(|(board, _)| board == start) {
            return Ok(Some(guide.clone()));
        }
        let [algorithm, heuristic] = &self.names;
        match registry.guide(&self.heuristic, start, options.metric, &options.tables) {
            Ok(guide) => Ok(Some(last().insert((start.clone(), guide)).1.clone())),
            Err(SolveError::Table(TableError::NotBuilt { .. }) | SolveError::Unsuited(_))
                if self.algorithm.from == End::Cheaper =>
            {
                Ok(None)
            }
            Err(SolveError::Table(TableError::NotBuilt { .. })) => {
                Err(SolveError::Unsuited(format!(
                    "`{algorithm}` also searches towards the start, and `{heuristic}` is not stored \
                 for the start as a goal; `pdb` alone builds what it needs"
                )))
            }
            Err(error) => Err(error),
        }
    }
}

/// The spec of the heuristic for an algorithm with those claims.
fn choose_heuristic(claims: Claims, options: &Options, goal: &GoalPattern) -> String {
    let own: Option<&str> = claims.usual_heuristic.filter(|_| goal.whole().is_some());
    if claims.is_blind {
        own.unwrap_or("zero").to_owned()
    } else if !options.heuristic.is_auto() {
        options.heuristic.to_string()
    } else if options.algorithm.is_auto() {
        defaults::strongest_heuristic(goal, options)
    } else {
        own.filter(|_| options.metric == Metric::Single)
            .unwrap_or(usual_heuristic(goal, options.metric))
            .to_owned()
    }
}
