//! Other processes that share a proof. A front end supplies the way to reach them, such as MPI.

use puzzle_formats::Cases;
use puzzle_search::parallel::Cluster;
use puzzle_search::{Instance, Setup, SolveError, Solver};

use crate::LabError;
use crate::cases::first_of_each_goal;

/// The other processes of a job, as the first one sees them.
pub trait Ranks: Sync {
    /// Makes them ready for a problem's goal, and fails unless each has the same [`identity`] as `solver`.
    fn prepare(&self, solver: &Solver, instance: &Instance) -> Result<(), LabError>;

    /// Their threads, for the work units of one problem.
    fn at_work_on<'a>(&'a self, instance: &'a Instance) -> Box<dyn Cluster + 'a>;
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

/// All that must be alike for two processes to share a search for a problem's goal. `flags` has those of
/// their flags that a [`Setup`] does not show.
pub fn identity(solver: &Solver, instance: &Instance, flags: &str) -> Result<String, SolveError> {
    let Setup { algorithm, heuristic, .. } = &*solver.setup(instance)?;
    Ok(format!("{algorithm} with {heuristic} {flags}, in version {}", env!("CARGO_PKG_VERSION")))
}
