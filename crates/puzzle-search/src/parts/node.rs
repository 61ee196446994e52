//! The end of a path.

use puzzle_core::{Cost, Domain, Heuristic};

use super::Problem;

/// The end of a path, with all that it takes to go on from there.
#[repr(C)] // so that the memo, which may be large, is as well aligned as the node
pub(crate) struct Node<D: Domain, H: Heuristic<D>> {
    pub(crate) memo: H::Memo,
    pub(crate) state: D::State,
    pub(crate) g: Cost,
    pub(crate) trail: D::Trail,
}

impl<D: Domain, H: Heuristic<D>> Node<D, H> {
    /// The start, and its f.
    pub(crate) fn root(problem: &Problem<'_, D>, heuristic: &H) -> (Self, Cost) {
        let (state, trail) = (problem.start.clone(), problem.domain.trail(&problem.start));
        let (h, memo) = heuristic.evaluate(&state);
        (Self { state, g: 0, trail, memo }, h)
    }

    /// The node after one of the domain's moves, and its f.
    #[inline(always)]
    pub(crate) fn child(
        &self,
        domain: &D,
        heuristic: &H,
        (step, cost, trail): (D::Move, Cost, D::Trail),
    ) -> (Self, Cost) {
        let (state, g) = (domain.apply(&self.state, step), self.g + cost);
        let (h, memo) = heuristic.update(&self.memo, step, &state);
        (Self { state, g, trail, memo }, g.saturating_add(h))
    }

    pub(crate) fn bytes(domain: &D) -> usize {
        size_of::<Self>() + domain.heap_bytes()
    }
}

impl<D: Domain, H: Heuristic<D>> Clone for Node<D, H> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}
