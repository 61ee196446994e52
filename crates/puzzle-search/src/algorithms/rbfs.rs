//! Recursive best-first search.

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use crate::toolkit::{Node, stack_bytes, with_stack};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Recursive best-first search** (Korf 1993) follows the child with the least f for as long as no
/// alternative further up is better. When it turns back it forgets the subtree, but keeps the least
/// f that it left there, which tells it when to return.
///
/// It opens new nodes in A*'s order, so with an admissible heuristic the first goal is a cheapest
/// one. That order holds even where f falls along a path, as it does if h is weighted. It stores
/// only the current path and the siblings along it.
#[derive(Clone, Copy, Debug, Default)]
pub struct RecursiveBestFirst;

struct Search<'a, D: Domain, H: Heuristic<D>> {
    problem: &'a Problem<'a, D>,
    heuristic: &'a H,
    quality: Quality,
    /// The root, then the children of each node on the path. Each has its own f, and its *stored*
    /// value: the least f that is left below it, which is its own until it has been explored.
    nodes: Vec<(Node<D, H>, Cost, Cost)>,
    /// The move to each of them but the root.
    steps: Vec<D::Move>,
}

enum Found<M> {
    /// A solution, with its moves from the goal backwards.
    Goal(Path<M>),
    /// The least f left in the subtree.
    Nothing(Cost),
}

impl Algorithm for RecursiveBestFirst {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).depth_first()
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let ((root, f), quality) = (Node::root(problem, heuristic), heuristic.quality());
        let mut search =
            Search { problem, heuristic, quality, nodes: vec![(root, f, f)], steps: Vec::new() };
        match search.below(0, Cost::MAX, budget)? {
            Found::Goal(mut path) => {
                path.moves.reverse();
                Ok(path)
            }
            Found::Nothing(_) => Err(budget.exhausted()),
        }
    }
}

impl<D: Domain, H: Heuristic<D>> Search<'_, D, H> {
    /// Searches below the node at `index` until all that is left there has f above `alternative`.
    fn below(
        &mut self,
        index: usize,
        alternative: Cost,
        budget: &mut Budget<'_>,
    ) -> Result<Found<D::Move>, Stop> {
        let (ref node, _, f) = self.nodes[index];
        if !budget.is_within_depth(node.g, f - node.g, self.quality) {
            return Ok(Found::Nothing(Cost::MAX));
        }
        budget.prove_in_order(f);
        if self.problem.is_goal(&node.state) {
            return Ok(Found::Goal(Path { moves: Vec::new(), cost: node.g }));
        }
        let children = self.expand(index, budget)?;
        loop {
            let f = |child: usize| self.nodes[child].2;
            let best = children.clone().min_by_key(|&child| f(child));
            let least: Cost = best.map_or(Cost::MAX, f);
            let Some(best) = best.filter(|_| least <= alternative && least < Cost::MAX) else {
                self.nodes.truncate(children.start);
                self.steps.truncate(children.start - 1);
                return Ok(Found::Nothing(least));
            };
            let second =
                children.clone().filter(|&child| child != best).map(f).fold(alternative, Cost::min);
            match with_stack(best, || self.below(best, second, budget))? {
                Found::Nothing(least) => self.nodes[best].2 = least,
                Found::Goal(mut path) => {
                    path.moves.push(self.steps[best - 1]);
                    return Ok(Found::Goal(path));
                }
            }
        }
    }

    /// Adds a node's children, and says where they are.
    fn expand(
        &mut self,
        index: usize,
        budget: &mut Budget<'_>,
    ) -> Result<std::ops::Range<usize>, Stop> {
        budget.expand()?;
        let (domain, first) = (self.problem.domain, self.nodes.len());
        let (parent, own, stored) = self.nodes[index].clone();
        // Only a node that was explored before has a stored value above its own f. What that visit
        // learnt holds for each child.
        let inherited: Cost = if stored > own { stored } else { 0 };
        for edge @ (step, ..) in domain.moves(&parent.state, parent.trail) {
            let (child, f) = parent.child(domain, self.heuristic, edge);
            budget.generate_at(child.g);
            self.nodes.push((child, f, f.max(inherited)));
            self.steps.push(step);
        }
        let stored = self.nodes.len();
        let each: usize = Node::<D, H>::bytes(domain) + size_of::<(Cost, Cost, D::Move)>();
        budget.hold(stored, stored * each + stack_bytes(index))?;
        Ok(first..stored)
    }
}
