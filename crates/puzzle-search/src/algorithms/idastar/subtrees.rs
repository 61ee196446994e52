//! IDA*'s iterations as subtrees, once they are long enough to share among threads or to save.

use puzzle_core::Cost;

use crate::parallel::{SearchTree, SubtreeSet, TreeNode, Workers};
use crate::{Budget, Path, Stop};

/// A tree that is still narrow this far down is not cut further.
const MAX_LEVELS: usize = 64;

/// How many subtrees to cut a search into. They differ in size by orders of magnitude, so threads
/// need many.
pub(super) fn enough_subtrees(workers: &Workers<'_>) -> usize {
    (128 * workers.threads()).max(4096)
}

/// Goes on with the iteration of that `bound`, or else from where a checkpoint has left off.
pub(super) fn search(
    tree: &mut dyn SearchTree,
    mut bound: Cost,
    workers: &Workers<'_>,
    budget: &mut Budget<'_>,
) -> Result<Path<u32>, Stop> {
    let mut set = SubtreeSet::resume(tree, workers, budget)?;
    bound = set.least_f().unwrap_or(bound);
    while budget.deepens_to(bound, set.tree.quality()) {
        if set.subtrees().is_empty() {
            let root: TreeNode = set.tree.restart();
            set.add(root, bound);
        }
        // The top of the iteration is expanded breadth first.
        for _ in 0..MAX_LEVELS {
            if set.within(bound).len() >= enough_subtrees(workers)
                || !set.split(|it| it.f <= bound, bound, budget)?
            {
                break;
            }
        }
        if let Some(path) = set.search(&set.within(bound), bound, workers, budget)? {
            return Ok(path);
        }
        bound = set.least_f().unwrap_or(Cost::MAX);
        set.clear();
    }
    Err(budget.exhausted())
}
