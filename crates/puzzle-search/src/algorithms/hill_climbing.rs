//! Hill climbing.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::Node;
use crate::{Algorithm, Budget, Path, Problem, Stop};

/// **Hill climbing**, by steepest ascent, always moves to the child with the least h, and never turns
/// back. It stops with [`Stop::Discarded`] at a *local minimum*, where no child has a lower h than
/// its parent. On sliding tiles that is what mostly happens.
#[derive(Clone, Copy, Debug, Default)]
pub struct HillClimbing {
    sideways: usize,
}

impl HillClimbing {
    /// Allows up to `sideways` moves in a row that leave h unchanged.
    pub fn with_sideways_moves(self, sideways: usize) -> Self {
        Self { sideways }
    }
}

impl Algorithm for HillClimbing {
    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (domain, (mut node, mut h)) = (problem.domain, Node::root(problem, heuristic));
        let (mut moves, mut sideways): (Vec<D::Move>, usize) = (Vec::new(), 0);
        while !problem.is_goal(&node.state) {
            budget.hold(2, 2 * Node::<D, H>::bytes(domain) + size_of_val(&moves[..]))?;
            budget.expand()?;
            let children = domain.moves(&node.state, node.trail).map(|edge @ (step, ..)| {
                let (child, f) = node.child(domain, heuristic, edge);
                budget.generate_at(child.g);
                (f - child.g, step, child)
            });
            let best: Option<(Cost, D::Move, Node<D, H>)> = children.min_by_key(|&(h, ..)| h);
            let is_allowed = |next: Cost| next < h || next == h && sideways < self.sideways;
            let (next, step, child) = best.filter(|it| is_allowed(it.0)).ok_or(Stop::Discarded)?;
            if !budget.admits(child.g) {
                return Err(Stop::Depth);
            }
            sideways = if next == h { sideways + 1 } else { 0 };
            (node, h) = (child, next);
            moves.push(step);
        }
        Ok(Path { moves, cost: node.g })
    }
}
