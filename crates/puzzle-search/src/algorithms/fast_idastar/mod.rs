//! IDA*, tuned. [`IdaStar`](super::IdaStar) is the one to read first.

mod batched;
mod hybrid;
mod subtree_search;

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use crate::parallel::{Subtree, SubtreeEnd, SubtreeSearch, SubtreeSet, Workers};
use crate::toolkit::{Node, PathTree};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};
pub use hybrid::AStarIdaStar;
use subtree_search::BoundedSearch;

/// A tree that is still narrow this far down is not cut further.
const MAX_LEVELS: usize = 64;

/// How many subtrees to cut a search into. They differ in size by orders of magnitude, so threads
/// need many.
fn enough_subtrees(workers: &Workers<'_>) -> usize {
    (128 * workers.threads()).max(4096)
}

/// **IDA\*** with extras, which change only the last iteration's counts. Without them it is
/// [`IdaStar`](super::IdaStar), node for node.
///
/// - It can expand nodes in batches, so that their table lookups overlap.
/// - A [`Solver`](crate::Solver) can share its long iterations among threads and processes, and
///   save them, as subtrees.
#[derive(Clone, Copy, Debug, Default)]
pub struct FastIdaStar {
    batch: Option<NonZeroUsize>,
}

impl FastIdaStar {
    /// The same search, expanding that many nodes at a time.
    pub fn with_batch(self, nodes: usize) -> Self {
        Self { batch: NonZeroUsize::new(nodes).filter(|nodes| nodes.get() > 1) }
    }

    /// Whether it expands more than one node at a time.
    pub fn is_batched(self) -> bool {
        self.batch.is_some()
    }

    /// Its depth-first search within one `bound`, for the subtrees of a [`SubtreeSet`].
    pub fn subtree_search<'a, D: Domain, H: Heuristic<D>>(
        self,
        problem: &'a Problem<'a, D>,
        heuristic: &'a H,
        bound: Cost,
    ) -> impl SubtreeSearch<D, H> {
        BoundedSearch { problem, heuristic, bound, batch: self.batch, workspace: None }
    }
}

impl Algorithm for FastIdaStar {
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
        let new_search = |bound: Cost| self.subtree_search(problem, heuristic, bound);
        self.search_by(problem, heuristic, new_search, workers, budget)
    }
}

impl FastIdaStar {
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
        let (root, estimate) = Node::root(problem, heuristic);
        let mut saved = SubtreeSet::resumed(problem, heuristic, workers, budget);
        let mut bound: Cost = saved.as_ref().and_then(SubtreeSet::least_f).unwrap_or(estimate);
        while budget.deepens_with(bound, heuristic.quality()) {
            let new_search = || new_search(bound);
            bound = if workers.pays_to_split(budget) {
                let mut set: SubtreeSet<'_, D, H> = saved.take().unwrap_or_else(|| {
                    let whole = Subtree::new(root.clone(), PathTree::<D::Move>::ROOT, bound);
                    SubtreeSet::new(problem, heuristic, vec![whole], PathTree::default())
                });
                split_top(&mut set, bound, enough_subtrees(workers), budget)?;
                match set.search(&set.within(bound), bound, new_search, workers, budget)? {
                    Some(path) => return Ok(path),
                    None => set.least_f().unwrap_or(Cost::MAX),
                }
            } else {
                match new_search().search(&root, budget)? {
                    SubtreeEnd::Solved(path) => return Ok(path),
                    SubtreeEnd::Exhausted { next_bound, .. } => next_bound,
                }
            };
        }
        Err(budget.exhausted())
    }
}

/// Expands the top of an iteration breadth first, until that many subtrees are `wanted` within it.
fn split_top<D: Domain, H: Heuristic<D>>(
    set: &mut SubtreeSet<'_, D, H>,
    bound: Cost,
    wanted: usize,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    for _ in 0..MAX_LEVELS {
        if set.within(bound).len() >= wanted || !set.split(|it| it.f <= bound, bound, budget)? {
            break;
        }
    }
    Ok(())
}
