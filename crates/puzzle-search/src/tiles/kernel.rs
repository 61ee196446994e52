//! The kernel for tiles, as the search of IDA*'s subtrees.

use std::ops::Deref;

use puzzle_core::tiles::{Packed, Packed128, Slide, Slides};
use puzzle_core::{Cost, Domain, Metric, Move};
use puzzle_heuristics::pdb::{Kernel, KernelEnd, KernelWork, Lookahead};

use super::TileProblem;
use super::packing::steps;
use crate::algorithms::IdaStar;
use crate::parallel::{SubtreeEnd, SubtreeSearch};
use crate::toolkit::Node;
use crate::{Budget, Path, Stop};

/// The kernel keeps boards in a form of its own, so one packed form serves all sizes.
type KernelPuzzle = Slides<Packed128>;

/// Runs IDA* in the kernel with those `tables`, unless it takes a node at a time or the problem does not suit.
pub(crate) fn search<const VIEWS: usize, T: Deref<Target = Lookahead<VIEWS>>>(
    idastar: &IdaStar,
    tables: impl FnOnce() -> T,
    problem: &TileProblem<'_>,
    budget: &mut Budget<'_>,
) -> Option<Result<Vec<Move>, Stop>> {
    (idastar.is_batched() && problem.suits(Metric::Single, Packed128::CELLS)).then(|| {
        let (puzzle, tables) =
            (&KernelPuzzle::new(problem.start.size(), problem.pruning), &*tables());
        let new_search = |bound| KernelSearch {
            kernel: Kernel::new(puzzle, tables),
            puzzle,
            heuristic: tables,
            bound,
        };
        let path = problem.in_domain(puzzle, |it| {
            idastar.search_by(it, tables, new_search, &problem.workers, budget)
        });
        path.map(steps)
    })
}

/// Searches one subtree after another within the same bound, on one thread.
struct KernelSearch<'a, const VIEWS: usize> {
    kernel: Kernel<'a, VIEWS>,
    puzzle: &'a KernelPuzzle,
    heuristic: &'a Lookahead<VIEWS>,
    bound: Cost,
}

impl<const VIEWS: usize> KernelSearch<'_, VIEWS> {
    /// Takes `node` one step further, and returns the slide.
    fn follow(&self, node: &mut Node<KernelPuzzle, Lookahead<VIEWS>>, step: Move) -> Slide {
        let edge = self.puzzle.moves(&node.state, node.trail).find(|edge| edge.0.step() == step);
        let edge = edge.expect("the kernel makes only open moves");
        *node = node.child(self.puzzle, self.heuristic, edge).0;
        edge.0
    }
}

impl<const VIEWS: usize> SubtreeSearch<KernelPuzzle, Lookahead<VIEWS>> for KernelSearch<'_, VIEWS> {
    fn search(
        &mut self,
        root: &Node<KernelPuzzle, Lookahead<VIEWS>>,
        budget: &mut Budget<'_>,
    ) -> Result<SubtreeEnd<Slide>, Stop> {
        let (bound, f): (Cost, Cost) = (self.bound, root.g + root.memo.estimate());
        if f > bound {
            return Ok(SubtreeEnd::Exhausted { next_bound: f, deepest: root.g });
        }
        let mut count = |KernelWork { expanded, generated, stored, bytes }| {
            budget.hold(stored, bytes)?;
            budget.expand_batch(expanded, generated)
        };
        // If there is a goal, each round leads some moves nearer to it.
        let (mut node, mut moves) = (root.clone(), Vec::new());
        loop {
            let left: u32 = (bound - node.g).try_into().unwrap_or(u32::MAX);
            match self.kernel.search((&node.state, node.trail, &node.memo), left, &mut count)? {
                KernelEnd::Goal(steps) if steps.is_empty() => {
                    return Ok(SubtreeEnd::Solved(Path { moves, cost: node.g }));
                }
                KernelEnd::Goal(steps) => {
                    moves.extend(steps.into_iter().map(|step| self.follow(&mut node, step)));
                }
                KernelEnd::Exhausted { depth, is_cut } => {
                    assert!(moves.is_empty(), "the kernel lost a goal that it had found");
                    // Every f is odd or every f is even, and a move adds 2 at most.
                    let above: Cost = bound + 2 - (bound - f) % 2;
                    let next_bound: Cost = if is_cut { above } else { Cost::MAX };
                    return Ok(SubtreeEnd::Exhausted { next_bound, deepest: root.g + depth });
                }
            }
        }
    }
}
