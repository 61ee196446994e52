//! Lists all shortest solutions, once their cost is known.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{Node, stack_bytes, with_stack};
use crate::{Budget, Problem, Stop};

/// Up to `most` of the paths to a goal that cost no more than `bound`, in the order of their moves.
///
/// This is IDA*'s last iteration, not ended at the first goal. It misses none if the heuristic is
/// admissible and the domain prunes only moves that no shortest path has.
pub(crate) fn every_path<D: Domain, H: Heuristic<D>>(
    problem: &Problem<'_, D>,
    heuristic: &H,
    bound: Cost,
    most: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<D::Move>>, Stop> {
    let mut walk = Walk { problem, heuristic, bound, most, path: Vec::new(), found: Vec::new() };
    walk.below(&Node::root(problem, heuristic).0, budget)?;
    Ok(walk.found)
}

struct Walk<'a, D: Domain, H> {
    problem: &'a Problem<'a, D>,
    heuristic: &'a H,
    bound: Cost,
    most: usize,
    path: Vec<D::Move>,
    found: Vec<Vec<D::Move>>,
}

impl<D: Domain, H: Heuristic<D>> Walk<'_, D, H> {
    fn below(&mut self, node: &Node<D, H>, budget: &mut Budget<'_>) -> Result<(), Stop> {
        if self.problem.is_goal(&node.state) {
            self.found.push(self.path.clone());
            return Ok(());
        }
        let (domain, depth) = (self.problem.domain, self.path.len() + 1);
        budget.hold(depth, depth * Node::<D, H>::bytes(domain) + stack_bytes(depth))?;
        budget.expand()?;
        for edge @ (step, ..) in domain.moves(&node.state, node.trail) {
            budget.generate();
            let (child, f) = node.child(domain, self.heuristic, edge);
            if f <= self.bound && self.found.len() < self.most {
                self.path.push(step);
                with_stack(depth, || self.below(&child, budget))?;
                self.path.pop();
            }
        }
        Ok(())
    }
}
