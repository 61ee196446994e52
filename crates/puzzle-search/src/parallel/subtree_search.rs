//! The search of one subtree, here or for another process.

use puzzle_core::{Cost, Domain, Heuristic};

use super::move_indices::{decode, encode};
use super::proof::{SubtreeStats, WorkResult, WorkUnit};
use crate::toolkit::{Budget, Counters, Node, Path, Problem, Stop};

/// Searches one subtree after another within the same bound on f, on one thread.
pub trait SubtreeSearch<D: Domain, H: Heuristic<D>> {
    /// Searches below `root`. The bound keeps it within the depth limit if the heuristic is admissible.
    /// With any other, it must leave out each node whose g the budget does not [admit](Budget::admits).
    fn search(
        &mut self,
        root: &Node<D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<SubtreeEnd<D::Move>, Stop>;
}

/// How the search of one subtree ended.
#[derive(Clone, Debug)]
pub enum SubtreeEnd<M> {
    /// At a goal: the moves from the subtree's root, and the cost from the start.
    Solved(Path<M>),
    /// With no goal within the bound.
    Exhausted {
        /// The least f above the bound, or `Cost::MAX` if there was none.
        next_bound: Cost,
        /// The greatest g that was reached.
        deepest: Cost,
    },
}

/// Searches one subtree. If it holds no solution, `record` gets its stats and the nodes generated.
pub(super) fn measure<D: Domain, H: Heuristic<D>>(
    search: &mut impl SubtreeSearch<D, H>,
    root: &Node<D, H>,
    record: impl FnOnce((SubtreeStats, u64)),
    budget: &mut Budget<'_>,
) -> Result<Option<Path<D::Move>>, Stop> {
    let before: Counters = budget.counters();
    match search.search(root, budget)? {
        SubtreeEnd::Solved(path) => Ok(Some(path)),
        SubtreeEnd::Exhausted { next_bound: f, deepest } => {
            let Counters { expanded, generated, .. } = budget.counters();
            let stats = SubtreeStats { f, deepest, size: expanded - before.expanded };
            record((stats, generated - before.generated));
            Ok(None)
        }
    }
}

impl WorkUnit {
    /// Searches the subtrees, for another process that is at work on the same problem.
    pub(crate) fn run<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        mut search: impl SubtreeSearch<D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<WorkResult, Stop> {
        let (start, mut result) = (Node::root(problem, heuristic).0, WorkResult::default());
        for path in &self.paths {
            let (moves, root) =
                decode(path, &start, problem.domain, heuristic).ok_or(Stop::Exhausted)?;
            if let Some(rest) = measure(&mut search, &root, |it| result.stats.push(it), budget)? {
                result.solution = Some(encode(&[moves, rest.moves].concat(), problem));
                break;
            }
        }
        Ok(result)
    }
}
