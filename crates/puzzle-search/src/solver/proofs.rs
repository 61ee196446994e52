//! What a [`Solver`] does with a proof by IDA* besides running it: forecast it, resume it, or take a share of it.

use std::sync::OnceLock;

use puzzle_core::{Cancel, Quality};

use super::on_tiles::TileJob;
use super::plan::Backend;
use super::{Effort, Instance, Setup, Solver};
use crate::parallel::{Assignment, ProofState, WorkResult, WorkUnit, Workers};
use crate::{Budget, Limits, SolveError};

impl Solver {
    /// Predicts the nodes and the time of each iteration of a board's proof, in a second or two. The solver
    /// must have a form of IDA* with an admissible heuristic, as `auto` has where a proof is demanded.
    pub fn effort(&self, instance: &Instance) -> Result<Effort, SolveError> {
        let refuse = |why: String| Err(SolveError::Unsuited(why));
        let most: usize = Effort::MAX_CELLS;
        if !matches!(instance, Instance::Tiles(board, _) if board.size().cells() <= most) {
            return refuse(format!("a forecast is for boards of up to {most} cells"));
        }
        if instance.is_solvable() == Some(false) {
            return refuse("an unsolvable board needs no search".to_owned());
        }
        let Setup { heuristic, quality, .. } = &*self.setup(instance)?;
        if *quality < Quality::Admissible {
            return refuse(format!("`{heuristic}` may overestimate, so it gives no proof"));
        }
        let (workers, cancel) = (Workers::new(self.threads()), &self.options().cancel);
        self.in_subtrees(instance, workers, cancel, |job, budget| job.effort(budget))?
            .or_else(|stop| refuse(format!("the forecast was stopped: {stop}")))
    }

    /// Whether it can search from the end of the problem at which a saved proof was begun.
    pub fn resumes(&self, instance: &Instance, proof: &ProofState) -> Result<bool, SolveError> {
        let plan = self.plan(instance)?;
        match (&plan.backend, instance) {
            _ if !plan.setup.has_subtrees => Ok(false),
            (Backend::Tiles(plan), Instance::Tiles(board, _)) => {
                plan.searches_from(proof.from_goal, board, self.registry(), &self.settings)
            }
            _ => Ok(!proof.from_goal),
        }
    }

    /// Runs a work unit on this thread, for another process whose solver has the same [`Setup`] and metric,
    /// and is at work on the same board. Nothing comes of it if it is cancelled.
    pub fn run_work_unit(
        &self,
        instance: &Instance,
        unit: &WorkUnit,
        cancel: &Cancel,
    ) -> Result<Option<WorkResult>, SolveError> {
        let result: OnceLock<WorkResult> = OnceLock::new();
        let workers = Workers::assigned(Assignment::Search(unit, &result));
        self.in_subtrees(instance, workers, cancel, |job, budget| drop(job.search_only(budget)))?;
        Ok(result.into_inner())
    }

    /// Does some `work` on the job of a board, with no limits. Fails unless its search is cut into subtrees.
    fn in_subtrees<T>(
        &self,
        instance: &Instance,
        workers: Workers<'_>,
        cancel: &Cancel,
        work: impl FnOnce(TileJob<'_>, &mut Budget<'_>) -> T,
    ) -> Result<T, SolveError> {
        let plan = self.plan(instance)?;
        let (Backend::Tiles(tiles), Instance::Tiles(board, _), true) =
            (&plan.backend, instance, plan.setup.has_subtrees)
        else {
            let algorithm = &plan.setup.algorithm;
            return Err(SolveError::Unsuited(format!("`{algorithm}` makes no proof by IDA* here")));
        };
        let job = TileJob::new(tiles, (self.registry(), &self.settings), board, workers)?;
        let is_cancelled = || cancel.is_cancelled();
        let done: T =
            work(job, &mut Budget::new(Limits::default()).with_cancellation(&is_cancelled));
        self.options().tables.check_unchanged()?;
        Ok(done)
    }
}
