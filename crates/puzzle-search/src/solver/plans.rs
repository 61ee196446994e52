//! The plans that a solver keeps ready.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Instance;
use super::plan::Plan;
use crate::SolveError;

/// Most batches have one goal, so the first is read without a lock.
#[derive(Default)]
pub(super) struct Plans {
    first: OnceLock<Arc<Plan>>,
    /// The newest last.
    recent: Mutex<Vec<Arc<Plan>>>,
}

impl Plans {
    const KEPT: usize = 8;

    /// The plan for a problem's goal. Threads that lack one take turns, so it is made only once.
    pub(super) fn get(
        &self,
        instance: &Instance,
        make: impl FnOnce() -> Result<Plan, SolveError>,
    ) -> Result<Cow<'_, Arc<Plan>>, SolveError> {
        if let Some(plan) = self.first.get().filter(|plan| plan.example.has_goal_of(instance)) {
            return Ok(Cow::Borrowed(plan));
        }
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = recent.iter().rfind(|plan| plan.example.has_goal_of(instance)) {
            return Ok(Cow::Owned(plan.clone()));
        }
        let plan = Arc::new(make()?);
        self.first.get_or_init(|| plan.clone());
        if recent.len() == Self::KEPT {
            recent.remove(0);
        }
        recent.push(plan.clone());
        Ok(Cow::Owned(plan))
    }
}
