//! The solver's part in proofs that are saved, or shared among processes.

use std::sync::Arc;

use puzzle_core::{Board, Cancel, GoalPattern, Quality};

use super::idastar::{End, RemoteTask};
use super::job::Job;
use super::solver::same_size;
use super::{Answer, Solver};
use crate::SolveError;
use crate::parallel::Workers;
use crate::parallel::proof::{ProofState, ProofSupport, WorkResult, WorkUnit};
use crate::toolkit::Hooks;
use crate::trace::Observers;
use crate::{Budget, Limits, Progress, Spec};

/// What a solver runs for one goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The algorithm's spec, with `auto` settled.
    pub algorithm: Spec,
    /// The heuristic's.
    pub heuristic: Spec,
    /// What that promises.
    pub quality: Quality,
    /// Whether the search can make use of [`ProofSupport`].
    pub has_subtrees: bool,
}

impl Solver {
    /// What it runs for `goal`. That builds or opens the tables.
    #[doc(hidden)]
    pub fn setup(&self, goal: &GoalPattern) -> Result<Arc<Setup>, SolveError> {
        Ok(self.plan(goal)?.setup.clone())
    }

    /// Whether it can search from the end of `board`'s problem at which a saved proof was begun.
    #[doc(hidden)]
    pub fn resumes(
        &self,
        board: &Board,
        goal: &GoalPattern,
        proof: &ProofState,
    ) -> Result<bool, SolveError> {
        let plan = self.plan(goal)?;
        let Some(idastar) = plan.engine.as_idastar().filter(|_| plan.setup.has_subtrees) else {
            return Ok(false);
        };
        Ok(if proof.from_goal {
            self.backward(&plan, board)?.is_some()
        } else {
            idastar.from != End::Goal
        })
    }

    /// [`Solver::solve_to`] with support. The answer's counts are those of this call alone.
    #[doc(hidden)]
    pub fn solve_with(
        &self,
        board: &Board,
        goal: &GoalPattern,
        support: ProofSupport<'_>,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<Answer, SolveError> {
        self.answer(
            board,
            goal,
            Observers { progress: Some(&observer), ..Observers::NONE },
            Some(support),
            None,
        )
    }

    /// Runs a work unit on this thread, for a solver with the same [`Setup`] and metric that is at work
    /// on `board`. Nothing comes of it if it is cancelled.
    #[doc(hidden)]
    pub fn run_work_unit(
        &self,
        board: &Board,
        goal: &GoalPattern,
        unit: &WorkUnit,
        cancel: &Cancel,
    ) -> Result<Option<WorkResult>, SolveError> {
        same_size(board, goal)?;
        let plan = self.plan(goal)?;
        let Some(idastar) = plan.engine.as_idastar() else {
            return Err(SolveError::Unsuited(format!("`{}` has no such subtrees", plan.algorithm)));
        };
        let (metric, workers) = (self.options.metric, Workers::alone());
        let (pattern, goal) = (goal.whole().is_none().then_some(goal), goal.example());
        let (start, goal, guide) = match unit.from_goal {
            true => {
                (goal, board, &plan.backward(&self.registry, board, metric, &self.options.tables)?)
            }
            false => (board, goal, &plan.guide),
        };
        let to_goal = &guide.heuristic;
        let order = self.options.move_order;
        let job = Job {
            start,
            goal,
            pattern,
            metric,
            order,
            to_goal,
            to_start: to_goal,
            workers,
            tracer: None,
            on_solution: None,
        };
        let hooks = Hooks { is_cancelled: &|| cancel.is_cancelled(), ..Hooks::NONE };
        let mut budget = Budget::new(Limits::default()).with_hooks(hooks);
        let result = guide.run_remote_task(&RemoteTask { idastar, unit }, &job, &mut budget);
        self.options.tables.check_unchanged()?;
        Ok(result.ok())
    }
}
