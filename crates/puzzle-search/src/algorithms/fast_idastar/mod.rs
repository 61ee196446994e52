//! IDA*, tuned. [`IdaStar`](super::IdaStar) is the one to read first.

mod batched;
mod forest;
mod hybrid;
mod prober;
mod turns;

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use crate::parts::Node;
use crate::parts::history::ROOT;
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};
use forest::{Forest, Tree, enough};
pub use hybrid::AStarIdaStar;
use prober::Prober;

/// A tree that is still narrow this far down is not cut further.
const MAX_LEVELS: usize = 64;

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
}

impl Algorithm for FastIdaStar {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (root, estimate) = Node::root(problem, heuristic);
        let mut saved: Option<Forest<D, H>> = Forest::resumed(problem, heuristic, budget);
        let mut bound: Cost = saved.as_ref().and_then(Forest::least_f).unwrap_or(estimate);
        while budget.deepens_to(bound) {
            let mut prober = Prober::new(problem, heuristic, bound, self.batch);
            let found: Option<Path<D::Move>> = if budget.pays_to_share() {
                let trees = vec![Tree::new(root.clone(), ROOT, bound)];
                let whole = Forest { trees, history: Vec::new() };
                in_parts(saved.take().unwrap_or(whole), &mut prober, budget)?
            } else {
                prober.below(&root, budget)?
            };
            match found {
                Some(path) => return Ok(path),
                None => bound = prober.iteration.next_bound,
            }
        }
        Err(budget.exhausted())
    }
}

/// Cuts an iteration into parts by expanding its top breadth first, and searches them.
fn in_parts<D: Domain, H: Heuristic<D>>(
    mut forest: Forest<D, H>,
    prober: &mut Prober<'_, D, H>,
    budget: &mut Budget<'_>,
) -> Result<Option<Path<D::Move>>, Stop> {
    let bound: Cost = prober.iteration.bound;
    for _ in 0..MAX_LEVELS {
        let is_too_coarse: bool = forest.due(bound).len() < enough(budget);
        if !is_too_coarse || !forest.split(|tree| tree.f() <= bound, prober, budget)? {
            break;
        }
    }
    let found: Option<Path<D::Move>> = forest.search(&forest.due(bound), prober, budget)?;
    prober.iteration.next_bound = forest.least_f().unwrap_or(Cost::MAX);
    Ok(found)
}
