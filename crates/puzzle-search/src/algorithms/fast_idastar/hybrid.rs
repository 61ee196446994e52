//! A* down to a frontier, and IDA* below it.

use std::cmp::Reverse;

use puzzle_core::{Cost, Domain, Heuristic};

use super::forest::{Forest, Tree, enough};
use super::{FastIdaStar, Prober};
use crate::parts::history::{self, Link, ROOT};
use crate::parts::{Explored, Frontier, Node, NodeId, Queue};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// A tree that took no more expansions than this is not worth splitting.
const SMALL_TREE: u64 = 2000;

/// **A\*+IDA\*** (Bu and Korf 2019) runs A* until its frontier has a given size, and then IDA* below
/// each node of that frontier. It finds a shortest path with any admissible heuristic.
///
/// A* removes the duplicates near the root, where each would cost a whole subtree. And an iteration
/// may take the subtrees in any order, so it starts with those that came nearest to the goal in
/// the last one, by getting deepest. That mostly ends the final iteration, by far the largest, soon
/// after it begins.
#[derive(Clone, Copy, Debug)]
pub struct AStarIdaStar {
    frontier: usize,
    below: FastIdaStar,
}

impl FastIdaStar {
    /// This search, below a frontier of that many nodes.
    pub fn after_astar(self, frontier: usize) -> AStarIdaStar {
        AStarIdaStar { frontier, below: self }
    }
}

impl Algorithm for AStarIdaStar {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let planted: Planted<D, H> = match Forest::resumed(problem, heuristic, budget) {
            Some(saved) => Planted::Forest(saved),
            None => self.plant(problem, heuristic, budget)?,
        };
        let mut forest: Forest<D, H> = match planted {
            Planted::Solved(path) => return Ok(path),
            Planted::Forest(forest) => forest,
        };
        while let Some(bound) = forest.least_f().filter(|&bound| budget.deepens_to(bound)) {
            let prober = Prober::new(problem, heuristic, bound, self.below.batch);
            // No tree may grow to hold up the threads that are done with all the others.
            let share: u64 =
                forest.trees.iter().map(Tree::size).sum::<u64>() / enough(budget) as u64;
            while forest.split(|tree| tree.size() > share.max(SMALL_TREE), &prober, budget)? {}
            let rank = |place: usize| (Reverse(forest.trees[place].deepest()), place);
            let mut due: Vec<(Reverse<Cost>, usize)> =
                forest.due(bound).into_iter().map(rank).collect();
            due.sort_unstable();
            let due: Vec<usize> = due.iter().map(|&(_, place)| place).collect();
            if let Some(path) = forest.search(&due, &prober, budget)? {
                return Ok(path);
            }
        }
        Err(budget.exhausted())
    }
}

enum Planted<D: Domain, H: Heuristic<D>> {
    Solved(Path<D::Move>),
    Forest(Forest<D, H>),
}

impl AStarIdaStar {
    /// The A* phase.
    ///
    /// Of two equally cheap paths to a state, move pruning may let only one go on to the goal. So
    /// paths count as duplicates only if one is dearer, or if they also have the same trail.
    fn plant<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Planted<D, H>, Stop> {
        let domain = problem.domain;
        let mut states: Explored<D::State> = Explored::new();
        let mut trails: Explored<(D::State, D::Trail)> = Explored::new();
        let (mut frontier, mut history) = (Frontier::new(Queue::Bucket), Vec::new());
        let (root, h) = Node::root(problem, heuristic);
        states.reach(root.state.clone(), 0, NodeId::NONE);
        frontier.push((h, h), (root, ROOT));

        let mut trees: Vec<Tree<D, H>> = Vec::new();
        while let (Some(f), Some((node, path))) = (frontier.least(), frontier.pop()) {
            if states.find(&node.state).is_some_and(|id| states.cost(id) < node.g) {
                continue;
            } else if !trees.is_empty() || frontier.len() + 1 >= self.frontier || !budget.admits(f)
            {
                trees.push(Tree::new(node, path, f));
                continue;
            }
            budget.prove(f);
            if problem.is_goal(&node.state) {
                return Ok(Planted::Solved(Path {
                    moves: history::moves(&history, path),
                    cost: node.g,
                }));
            }
            budget.expand_with_frontier(frontier.len())?;
            for exit @ (step, cost, trail) in domain.moves(&node.state, node.trail) {
                budget.generate();
                let (state, g) = (domain.apply(&node.state, step), node.g + cost);
                if states.find(&state).is_some_and(|id| states.cost(id) < g)
                    || trails.reach((state.clone(), trail), g, NodeId::NONE).improved().is_none()
                {
                    continue;
                }
                states.reach(state, g, NodeId::NONE);
                let (child, f) = node.child(domain, heuristic, exit);
                frontier.push((f, f - g), (child, history.len() as u32));
                history.push(Link { step, after: path });
            }
            let node_bytes =
                2 * (Explored::<(D::State, D::Trail)>::NODE_BYTES + domain.heap_bytes());
            budget.hold(
                trails.len(),
                trails.len() * node_bytes + 2 * frontier.len() * Node::<D, H>::bytes(domain),
            )?;
        }
        Ok(Planted::Forest(Forest { trees, history }))
    }
}
