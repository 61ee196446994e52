//! The solver's way in for the problems of other domains.

use std::sync::Arc;

use puzzle_core::Cost;

use super::{Setup, Solver};
use crate::domains::{Instance, InstanceAnswer, InstancePlan};
use crate::parallel::Workers;
use crate::trace::Observers;
use crate::{Expansion, Guarantee, Progress, SolveError};

impl Solver {
    /// Solves a problem of the [domain](super::Registry::in_domain) of the solver's registry. A long search
    /// reports to `observer` as it goes.
    pub fn solve_instance(
        &self,
        instance: &Instance,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<InstanceAnswer, SolveError> {
        let observers = Observers { progress: Some(&observer), ..Observers::NONE };
        self.domain_plan()?.solve(
            instance,
            Workers::new(&self.permits),
            observers,
            &self.options.cancel,
        )
    }

    /// The same on one thread, and shows `listener` each expansion for as long as that returns `true`.
    pub fn trace_instance(
        &self,
        instance: &Instance,
        listener: impl Fn(&Expansion<String>) -> bool + Sync,
    ) -> Result<InstanceAnswer, SolveError> {
        let observers = Observers { expansions: Some(&listener), ..Observers::NONE };
        self.domain_plan()?.solve(instance, Workers::alone(), observers, &self.options.cancel)
    }

    /// Builds the heuristic for such a problem, and says what its solution will be.
    pub fn prepare_instance(&self, instance: &Instance) -> Result<Guarantee, SolveError> {
        self.domain_plan()?.guarantee(instance)
    }

    /// What it runs for such a problem.
    #[doc(hidden)]
    pub fn setup_instance(&self, instance: &Instance) -> Result<Arc<Setup>, SolveError> {
        let (algorithm, heuristic, quality) = self.domain_plan()?.variant(instance)?;
        Ok(Arc::new(Setup { algorithm, heuristic, quality, has_subtrees: false }))
    }

    /// Its estimates for so many states, on seeded random walks from the problem's two ends.
    #[doc(hidden)]
    pub fn sample_estimates(
        &self,
        instance: &Instance,
        states: usize,
    ) -> Result<Vec<Cost>, SolveError> {
        self.domain_plan()?.sample_estimates(instance, states)
    }

    fn domain_plan(&self) -> Result<&InstancePlan, SolveError> {
        self.domain_plan
            .as_deref()
            .ok_or_else(|| SolveError::Unsuited("this solver is for sliding tiles".to_owned()))
    }
}
