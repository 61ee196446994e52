//! Other processes that share a proof. A front end supplies the way to reach them, such as MPI.

use puzzle_formats::Cases;
use puzzle_search::parallel::{Cluster, WorkResult, WorkUnit};
use puzzle_search::{Instance, Setup, SolveError, Solver};

use crate::LabError;
use crate::cases::first_of_each_goal;

/// The other processes of a job, as the first one sees them.
pub trait Ranks: Sync {
    /// Makes them ready for a problem's goal, and fails unless each has the same [`identity`] as `solver`.
    fn prepare(&self, solver: &Solver, instance: &Instance) -> Result<(), LabError>;

    /// Their threads in all.
    fn threads(&self) -> usize;

    /// Has one of those threads run a work unit for a problem, and waits for as long as
    /// the result `is_wanted`.
    fn send(
        &self,
        instance: &Instance,
        thread: usize,
        unit: WorkUnit,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<WorkResult>;
}

impl dyn Ranks + '_ {
    /// Makes them ready for every goal. It says whether each search can be cut into subtrees, and so be shared.
    pub fn prepare_all(&self, solver: &Solver, cases: Cases<Instance>) -> Result<bool, LabError> {
        let mut has_subtrees: bool = true;
        for instance in first_of_each_goal(cases) {
            // A goal that the variant does not suit is reported with its boards.
            let Ok(setup) = solver.setup(&instance) else { continue };
            has_subtrees &= setup.has_subtrees;
            self.prepare(solver, &instance)?;
        }
        Ok(has_subtrees)
    }
}

/// The ranks at work on a problem.
pub(crate) struct RanksAtWork<'a>(pub(crate) &'a dyn Ranks, pub(crate) &'a Instance);

impl Cluster for RanksAtWork<'_> {
    fn threads(&self) -> usize {
        self.0.threads()
    }

    fn send(
        &self,
        thread: usize,
        unit: WorkUnit,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<WorkResult> {
        self.0.send(self.1, thread, unit, is_wanted)
    }
}

/// All that must be alike for two processes to share a search for a problem's goal. `flags` has those of
/// their flags that a [`Setup`] does not show.
pub fn identity(solver: &Solver, instance: &Instance, flags: &str) -> Result<String, SolveError> {
    let Setup { algorithm, heuristic, .. } = &*solver.setup(instance)?;
    Ok(format!("{algorithm} with {heuristic} {flags}, in version {}", env!("CARGO_PKG_VERSION")))
}
