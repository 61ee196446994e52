//! Searches one subtree after another within the same bound, on one thread.

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use super::batched::Workspace;
use crate::algorithms::idastar::Iteration;
use crate::parts::{Node, Survey};
use crate::{Budget, Counters, Path, Problem, Stop};

pub(super) struct Prober<'a, D: Domain, H: Heuristic<D>> {
    pub(super) iteration: Iteration<'a, D, H>,
    batch: Option<NonZeroUsize>,
    workspace: Option<Workspace<D, H>>,
}

/// How the search of one subtree ended.
pub(super) enum Surveyed<M> {
    /// With the moves from its root.
    Solved(Path<M>),
    /// With the nodes that it generated.
    Barren(Survey, u64),
}

impl<'a, D: Domain, H: Heuristic<D>> Prober<'a, D, H> {
    pub(super) fn new(
        problem: &'a Problem<'a, D>,
        heuristic: &'a H,
        bound: Cost,
        batch: Option<NonZeroUsize>,
    ) -> Self {
        Self { iteration: Iteration::new(problem, heuristic, bound), batch, workspace: None }
    }

    /// One like it, for another thread.
    pub(super) fn twin(&self) -> Self {
        let Iteration { problem, heuristic, bound, .. } = self.iteration;
        Self::new(problem, heuristic, bound, self.batch)
    }

    pub(super) fn below(
        &mut self,
        root: &Node<D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Path<D::Move>>, Stop> {
        match self.batch {
            Some(batch) => {
                self.iteration.in_batches(root, batch.get(), &mut self.workspace, budget)
            }
            None => self.iteration.below(root, budget),
        }
    }

    /// The same, and tells what this subtree alone showed.
    pub(super) fn survey(
        &mut self,
        root: &Node<D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Surveyed<D::Move>, Stop> {
        self.iteration = self.twin().iteration;
        let before: Counters = budget.counters();
        let found: Option<Path<D::Move>> = self.below(root, budget)?;
        let Counters { expanded, generated, .. } = budget.counters();
        let Iteration { next_bound: f, deepest, .. } = self.iteration;
        let survey = Survey { f, deepest, size: expanded - before.expanded };
        Ok(found.map_or(Surveyed::Barren(survey, generated - before.generated), Surveyed::Solved))
    }
}
