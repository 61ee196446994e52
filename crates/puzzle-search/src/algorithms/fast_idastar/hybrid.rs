//! A* down to a frontier, and IDA* below it.

use std::cmp::Reverse;

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::{FastIdaStar, enough_subtrees};
use crate::parallel::{Subtree, SubtreeSearch, SubtreeSet, Workers};
use crate::toolkit::{ClosedSet, Link, Node, NodeId, PathTree, PriorityQueue, Queue};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// A subtree that took no more expansions than this is not worth splitting.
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
    step: Cost,
}

impl FastIdaStar {
    /// This search, below a frontier of that many nodes.
    pub fn after_astar(self, frontier: usize) -> AStarIdaStar {
        AStarIdaStar { frontier, below: self, step: 0 }
    }
}

impl Algorithm for AStarIdaStar {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).depth_first()
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.search_with(problem, heuristic, &Workers::alone(), budget)
    }

    fn search_with<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let new_search = |bound: Cost| self.below.subtree_search(problem, heuristic, bound);
        self.search_by(problem, heuristic, new_search, workers, budget)
    }
}

/// One iteration, which takes the subtrees that got deepest first.
fn iterate<D: Domain, H: Heuristic<D>, S: SubtreeSearch<D, H>>(
    set: &mut SubtreeSet<'_, D, H>,
    bound: Cost,
    new_search: impl Fn() -> S + Sync,
    workers: &Workers<'_>,
    budget: &mut Budget<'_>,
) -> Result<Option<Path<D::Move>>, Stop> {
    // No subtree may grow to hold up the threads that are done with all the others.
    let total: u64 = set.subtrees().iter().map(|subtree| subtree.stats().size).sum();
    let largest: u64 = (total / enough_subtrees(workers) as u64).max(SMALL_TREE);
    while set.split(|subtree| subtree.size > largest, bound, budget)? {}

    let rank = |index: usize| (Reverse(set.subtrees()[index].stats().deepest), index);
    let mut ranks: Vec<(Reverse<Cost>, usize)> = set.within(bound).into_iter().map(rank).collect();
    ranks.sort_unstable();
    let order: Vec<usize> = ranks.into_iter().map(|(_, index)| index).collect();
    set.search(&order, bound, new_search, workers, budget)
}

enum AStarEnd<'a, D: Domain, H: Heuristic<D>> {
    Solved(Path<D::Move>),
    Frontier(SubtreeSet<'a, D, H>),
}

impl AStarIdaStar {
    /// The same search, with each bound `step` above the least f. Where moves have many distinct costs,
    /// that saves iterations which would add only a few nodes. The first solution may then not be the
    /// cheapest, so the search goes on below its cost, in the subtrees that are left.
    pub fn with_step(self, step: Cost) -> Self {
        Self { step, ..self }
    }
    /// Searches with a depth-first search of one's own, as [`FastIdaStar::search_by`] does.
    pub fn search_by<D: Domain, H: Heuristic<D>, S: SubtreeSearch<D, H>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        new_search: impl Fn(Cost) -> S + Sync,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let mut set = match SubtreeSet::resumed(problem, heuristic, workers, budget) {
            Some(saved) => saved,
            None => match self.astar_phase(problem, heuristic, budget)? {
                AStarEnd::Solved(path) => return Ok(path),
                AStarEnd::Frontier(set) => set,
            },
        };
        let (mut best, quality): (Option<Path<D::Move>>, Quality) = (None, heuristic.quality());
        while let Some(bound) = self.next_bound(set.least_f(), best.as_ref(), quality, budget) {
            match iterate(&mut set, bound, || new_search(bound), workers, budget) {
                Ok(Some(path)) if self.step == 0 => return Ok(path),
                Ok(cheaper) => best = cheaper.or(best),
                Err(stop) => return budget.finish(best, Err(stop)),
            }
        }
        budget.finish(best, Ok(()))
    }

    /// The bound of the next iteration, unless the search is over.
    fn next_bound<M>(
        &self,
        least_f: Option<Cost>,
        best: Option<&Path<M>>,
        quality: Quality,
        budget: &mut Budget<'_>,
    ) -> Option<Cost> {
        if self.step == 0 {
            return least_f.filter(|&bound| budget.deepens_with(bound, quality));
        }
        let ceiling: Cost = best.map_or(Cost::MAX, |path| path.cost);
        let least: Cost = least_f?.min(ceiling);
        budget.prove(least);
        let high: Cost = least.saturating_add(self.step).min(ceiling.checked_sub(1)?);
        [high, least]
            .into_iter()
            .find(|&bound| least < ceiling && budget.is_within_depth(0, bound, quality))
    }

    /// The A* phase.
    ///
    /// Of two equally cheap paths to a state, move pruning may let only one go on to the goal. So
    /// paths count as duplicates only if one is dearer, or if they also have the same trail.
    fn astar_phase<'a, D: Domain, H: Heuristic<D>>(
        &self,
        problem: &'a Problem<'a, D>,
        heuristic: &'a H,
        budget: &mut Budget<'_>,
    ) -> Result<AStarEnd<'a, D, H>, Stop> {
        let (domain, quality): (&D, Quality) = (problem.domain, heuristic.quality());
        let mut states: ClosedSet<D::State> = ClosedSet::new();
        let mut trails: ClosedSet<(D::State, D::Trail)> = ClosedSet::new();
        let (mut frontier, mut paths) = (PriorityQueue::new(Queue::Bucket), PathTree::default());
        let (root, h) = Node::root(problem, heuristic);
        states.reach(root.state.clone(), 0, NodeId::NONE);
        frontier.push((h, h), (root, PathTree::<D::Move>::ROOT));

        let mut subtrees: Vec<Subtree<D, H>> = Vec::new();
        while let (Some(f), Some((node, path))) = (frontier.least(), frontier.pop()) {
            if states.find(&node.state).is_some_and(|id| states.cost(id) < node.g) {
                continue;
            } else if !subtrees.is_empty()
                || frontier.len() + 1 >= self.frontier
                || !budget.is_within_depth(node.g, f - node.g, quality)
            {
                subtrees.push(Subtree::new(node, path, f));
                continue;
            }
            budget.prove_in_order(f);
            if problem.is_goal(&node.state) {
                return Ok(AStarEnd::Solved(Path { moves: paths.moves(path), cost: node.g }));
            }
            budget.expand_with_frontier(frontier.len())?;
            for edge @ (step, cost, trail) in domain.moves(&node.state, node.trail) {
                budget.generate_at(node.g + cost);
                let (state, g) = (domain.apply(&node.state, step), node.g + cost);
                if states.find(&state).is_some_and(|id| states.cost(id) < g)
                    || trails.reach((state.clone(), trail), g, NodeId::NONE).improved().is_none()
                {
                    continue;
                }
                states.reach(state, g, NodeId::NONE);
                let (child, f) = node.child(domain, heuristic, edge);
                frontier.push((f, f - g), (child, paths.push(Link { step, after: path })));
            }
            let node_bytes =
                2 * (ClosedSet::<(D::State, D::Trail)>::NODE_BYTES + domain.heap_bytes());
            // Each node of the frontier will become a subtree.
            let waiting: usize = frontier.bytes() + frontier.len() * Subtree::<D, H>::bytes(domain);
            budget.hold(trails.len(), trails.len() * node_bytes + waiting + paths.bytes())?;
        }
        Ok(AStarEnd::Frontier(SubtreeSet::new(problem, heuristic, subtrees, paths)))
    }
}
