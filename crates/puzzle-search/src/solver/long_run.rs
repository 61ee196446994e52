//! The solver's part in proofs that are saved, or shared among processes.

use puzzle_core::{Board, Cancel};

use super::engine::{Job, OnErrand};
use super::plan::Plan;
use super::{Answer, Company, SolveError, Solver, same_size};
use crate::parts::{Errand, Findings, Support};
use crate::{Budget, Limits, Progress};

/// What a solver runs for one goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The algorithm's spec, with `auto` settled.
    pub algorithm: String,
    /// The heuristic's.
    pub heuristic: String,
    /// Whether the search can make use of [`Support`].
    pub has_subtrees: bool,
}

impl Solver {
    /// What it runs for `goal`. That builds or opens the tables.
    #[doc(hidden)]
    pub fn setup(&self, goal: &Board) -> Result<Setup, SolveError> {
        let plan = self.plan(goal)?;
        let (algorithm, heuristic) = (plan.algorithm.clone(), plan.heuristic.clone());
        Ok(Setup { algorithm, heuristic, has_subtrees: self.has_subtrees(&plan) })
    }

    pub(super) fn has_subtrees(&self, plan: &Plan) -> bool {
        plan.engine.as_deepening().is_some() && !self.options.always_answers()
    }

    /// [`Solver::solve_to`] with support. The answer's counts are those of this call alone.
    #[doc(hidden)]
    pub fn solve_with(
        &self,
        board: &Board,
        goal: &Board,
        support: Support<'_>,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<Answer, SolveError> {
        self.answer(board, goal, Company { observer: Some(&observer), listener: None, support })
    }

    /// Runs an errand on this thread, for a solver with the same [`Setup`] and metric that is at work
    /// on `board`. Nothing comes of it if it is cancelled.
    #[doc(hidden)]
    pub fn run_errand(
        &self,
        board: &Board,
        goal: &Board,
        errand: &Errand,
        cancel: &Cancel,
    ) -> Result<Option<Findings>, SolveError> {
        same_size(board, goal)?;
        let plan = self.plan(goal)?;
        let Some(search) = plan.engine.as_deepening() else {
            return Err(SolveError::Unsuited(format!("`{}` has no such subtrees", plan.algorithm)));
        };
        let (guide, metric) = (&plan.guide, self.options.metric);
        let job =
            Job { start: board, goal, metric, guide, to_start: &guide.heuristic, tracer: None };
        let mut budget = Budget::new(Limits::default()).cancelled_by(cancel);
        Ok(OnErrand(search, errand).run(&job, &mut budget).ok())
    }
}
