//! Searches one subtree after another within the same bound, on one thread.

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use super::batched::Workspace;
use crate::algorithms::idastar::Iteration;
use crate::parallel::{SubtreeEnd, SubtreeSearch};
use crate::toolkit::Node;
use crate::{Budget, Problem, Stop};

/// IDA*'s depth-first search, a node at a time or in batches.
pub(super) struct BoundedSearch<'a, D: Domain, H: Heuristic<D>> {
    pub(super) problem: &'a Problem<'a, D>,
    pub(super) heuristic: &'a H,
    pub(super) bound: Cost,
    pub(super) batch: Option<NonZeroUsize>,
    pub(super) workspace: Option<Workspace<D, H>>,
}

impl<D: Domain, H: Heuristic<D>> SubtreeSearch<D, H> for BoundedSearch<'_, D, H> {
    fn search(
        &mut self,
        root: &Node<D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<SubtreeEnd<D::Move>, Stop> {
        let mut iteration = Iteration::new(self.problem, self.heuristic, self.bound);
        let found = match self.batch {
            Some(batch) => iteration.in_batches(root, batch.get(), &mut self.workspace, budget)?,
            None => iteration.below(root, budget)?,
        };
        let Iteration { next_bound, deepest, .. } = iteration;
        Ok(found.map_or(SubtreeEnd::Exhausted { next_bound, deepest }, SubtreeEnd::Solved))
    }
}
