//! Iterative-deepening A*. `iteration.rs` has its depth-first search, and the other files its options.

mod batched;
mod hybrid;
mod iteration;
mod subtrees;

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use crate::parallel::{SubtreeEnd, SubtreeSearch, Workers, with_tree};
use crate::toolkit::Node;
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};
use batched::Workspace;
use hybrid::Hybrid;
use iteration::Iteration;

/// **IDA\*** (Korf 1985) searches depth first, and turns back wherever f exceeds a bound. If that
/// finds no goal, it starts again with the least f that it turned back at.
///
/// With an admissible heuristic no solution is cheaper than the bound, so the first one found is a
/// shortest. It stores only the current path, and pays for that by meeting states more than once.
///
/// A [`Solver`](crate::Solver) can cut its long iterations into subtrees, to share them among threads and
/// processes and to save them. That changes the counts of the last iteration alone.
///
/// ```
/// use puzzle_core::Board;
/// use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides};
/// use puzzle_heuristics::LinearConflict;
/// use puzzle_search::algorithms::IdaStar;
/// use puzzle_search::{Algorithm, Limits, Problem};
///
/// let (start, goal): (Board, Board) = ("8672543x1".parse()?, "12345678x".parse()?);
/// let puzzle = Slides::new(goal.size(), Pruning::Parent);
/// let problem = Problem::new(&puzzle, Packed64::pack(&start), Packed64::pack(&goal));
/// let outcome = IdaStar::default().solve(&problem, &LinearConflict::new(&goal), Limits::default());
/// assert_eq!(outcome.path?.cost, 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaStar {
    batch: Option<NonZeroUsize>,
    hybrid: Option<Hybrid>,
}

impl Algorithm for IdaStar {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).depth_first().in_subtrees()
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
        let new_search =
            |bound| DepthFirst { problem, heuristic, bound, batch: self.batch, workspace: None };
        self.search_by(problem, heuristic, new_search, workers, budget)
    }
}

impl IdaStar {
    /// Expands `nodes` nodes at a time, so that their table lookups overlap. That changes the counts of
    /// the last iteration alone.
    pub fn with_batch(self, nodes: usize) -> Self {
        Self { batch: NonZeroUsize::new(nodes).filter(|nodes| nodes.get() > 1), ..self }
    }

    /// Whether the search expands more than one node at a time.
    pub fn is_batched(self) -> bool {
        self.batch.is_some()
    }

    /// Makes it **A\*+IDA\*** (Bu and Korf 2019), which runs A* until its `frontier` has that many nodes,
    /// and then IDA* below each of them.
    ///
    /// Each bound is `step` above the least f. Where moves have many distinct costs, a step saves iterations
    /// that would add only a few nodes. The first solution may then not be the cheapest, so the search
    /// goes on below its cost, in the subtrees that are left.
    pub fn after_astar(self, frontier: usize, step: Cost) -> Self {
        Self { hybrid: Some(Hybrid { frontier, step }), ..self }
    }

    /// Searches with a depth-first search of one's own, such as one that is written for the domain.
    /// Each thread calls `new_search` once an iteration, with the bound.
    pub fn search_by<D: Domain, H: Heuristic<D>, S: SubtreeSearch<D, H>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        new_search: impl Fn(Cost) -> S + Sync,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let mut bound: Cost = 0;
        if self.hybrid.is_none() {
            let root: Node<D, H>;
            (root, bound) = Node::root(problem, heuristic);
            while !workers.pays_to_split(budget) {
                if !budget.deepens_to(bound, heuristic.quality()) {
                    return Err(budget.exhausted());
                }
                match new_search(bound).search(&root, budget)? {
                    SubtreeEnd::Solved(path) => return Ok(path),
                    SubtreeEnd::Exhausted { next_bound, .. } => bound = next_bound,
                }
            }
        }
        with_tree(problem, heuristic, new_search, |tree| match self.hybrid {
            Some(hybrid) => hybrid.search(tree, workers, budget),
            None => subtrees::search(tree, bound, workers, budget),
        })
    }
}

/// The depth-first search within one bound, a node at a time or in batches.
struct DepthFirst<'a, D: Domain, H: Heuristic<D>> {
    problem: &'a Problem<'a, D>,
    heuristic: &'a H,
    bound: Cost,
    batch: Option<NonZeroUsize>,
    workspace: Option<Workspace<D, H>>,
}

impl<D: Domain, H: Heuristic<D>> SubtreeSearch<D, H> for DepthFirst<'_, D, H> {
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
