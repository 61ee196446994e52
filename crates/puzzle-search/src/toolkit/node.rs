//! A node of a search tree.

use std::ops::ControlFlow;

use puzzle_core::{Cost, Domain, Heuristic};

use super::Problem;

/// A node of a search tree: the end of a path, with all that it takes to go on from there.
#[repr(C)] // so that the memo, which may be large, is as well aligned as the node
pub struct Node<D: Domain, H: Heuristic<D>> {
    /// What the heuristic remembers of the state, to estimate its children quickly.
    pub memo: H::Memo,
    /// The state that the path reaches.
    pub state: D::State,
    /// The cost of the path.
    pub g: Cost,
    /// What the domain remembers of the path, to prune moves.
    pub trail: D::Trail,
}

impl<D: Domain, H: Heuristic<D>> Node<D, H> {
    /// The start, and its f.
    pub fn root(problem: &Problem<'_, D>, heuristic: &H) -> (Self, Cost) {
        let (state, trail) = (problem.start.clone(), problem.domain.trail(&problem.start));
        let (h, memo) = heuristic.evaluate(&state);
        (Self { state, g: 0, trail, memo }, h)
    }

    /// The node after one of the domain's moves, and its f.
    #[inline(always)]
    pub fn child(
        &self,
        domain: &D,
        heuristic: &H,
        (step, cost, trail): (D::Move, Cost, D::Trail),
    ) -> (Self, Cost) {
        let (state, g) = (domain.apply(&self.state, step), self.g + cost);
        let (h, memo) = heuristic.update(&self.memo, step, &state);
        (Self { state, g, trail, memo }, g.saturating_add(h))
    }

    /// Shows `visit` each of the domain's moves from here, until it breaks off.
    #[inline(always)]
    pub fn visit_moves<B>(
        &self,
        domain: &D,
        mut visit: impl FnMut((D::Move, Cost, D::Trail)) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let end: Result<(), B> = domain.visit_moves(
            &self.state,
            self.trail,
            #[inline(always)]
            |edge| visit(edge).break_value().map_or(Ok(()), Err),
        );
        end.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }

    /// The memory that a node takes.
    pub fn bytes(domain: &D) -> usize {
        size_of::<Self>() + domain.heap_bytes()
    }
}

impl<D: Domain, H: Heuristic<D>> Clone for Node<D, H> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}
