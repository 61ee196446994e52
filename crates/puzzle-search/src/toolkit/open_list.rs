//! The open list of a best-first search: the nodes that wait to be expanded.

use std::collections::VecDeque;

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::{Budget, ClosedSet, NodeId, Priority, PriorityQueue, Problem, Queue, Stop};
use super::{Prefetcher, TieRule, Ties, WeightedSum};

/// In a large closed set, looking a state up misses the cache. Tied nodes are then taken in batches
/// so that the waits overlap. If no child can come before them, that only reorders ties.
const BATCH: usize = 32;

/// A node in an [`OpenList`]: a [`Node`](super::Node) that also knows its parent.
pub struct OpenNode<D: Domain, H: Heuristic<D>> {
    /// The node's state.
    pub state: D::State,
    /// The cost of the path to the node.
    pub g: Cost,
    /// The node's parent in the closed set.
    pub parent: NodeId,
    /// What the domain remembers of the path, to prune moves.
    pub trail: D::Trail,
    /// What the heuristic remembers of the state, to estimate its children quickly.
    pub memo: H::Memo,
}

impl<D: Domain, H: Heuristic<D>> OpenNode<D, H> {
    /// The start of a problem, and its h.
    pub fn root(problem: &Problem<'_, D>, heuristic: &H) -> (Self, Cost) {
        let (state, trail) = (problem.start.clone(), problem.domain.trail(&problem.start));
        let (h, memo) = heuristic.evaluate(&state);
        (Self { state, g: 0, parent: NodeId::NONE, trail, memo }, h)
    }
}

/// Nodes in the order of a [`Priority`] and a [`TieRule`]. It may hold a state more than once.
///
/// Its methods take the search's closed set, to prefetch the slots that the next nodes will
/// need. A large search spends most of its time on those cache misses.
pub struct OpenList<'a, D: Domain, H: Heuristic<D>, P = WeightedSum, T = Ties> {
    domain: &'a D,
    priority: P,
    ties: T,
    /// Whether no child has a lower priority than its parent.
    is_monotone: bool,
    prefetcher: Prefetcher,
    queue: PriorityQueue<OpenNode<D, H>>,
    /// Tied nodes that have left the queue and come next.
    batch: VecDeque<OpenNode<D, H>>,
    /// The priority of the node popped last.
    last: Cost,
}

impl<'a, D: Domain, H: Heuristic<D>, P: Priority, T: TieRule> OpenList<'a, D, H, P, T> {
    /// An empty list, for a search of `domain` with `heuristic`.
    pub fn new(domain: &'a D, heuristic: &H, priority: P, ties: T, queue: Queue) -> Self {
        Self {
            is_monotone: heuristic.quality() == Quality::Consistent && priority.is_monotone(),
            queue: PriorityQueue::with_order(queue, ties.order()),
            priority,
            ties,
            domain,
            prefetcher: Prefetcher::default(),
            batch: VecDeque::new(),
            last: 0,
        }
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.batch.len() + self.queue.len()
    }

    /// Whether the list is empty.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a node whose estimate is `h`.
    #[inline(always)]
    pub fn push(&mut self, node: OpenNode<D, H>, h: Cost, closed: &ClosedSet<D::State>) {
        let priority: Cost = self.priority.of(node.g, h);
        if closed.is_large() && priority <= self.last {
            // It is likely to be taken soon.
            closed.prefetch(&node.state);
            if !self.is_monotone {
                self.prefetcher.children(self.domain, (&node.state, node.trail), closed, None);
            }
        }
        self.queue.push((priority, self.ties.rank(node.g, h)), node);
    }

    /// The priority of the node popped last.
    #[inline(always)]
    pub(super) fn last_priority(&self) -> Cost {
        self.last
    }

    /// A lower bound on the g + h of the node popped last, and of all that were open with it.
    /// In A*'s order, it is that node's f.
    pub fn least_f(&self) -> Cost {
        self.priority.least_f(self.last)
    }

    /// A lower bound on the g + h of the nodes that are open now, or `Cost::MAX` if there are none.
    pub fn least_open_f(&self) -> Cost {
        let queued: Cost = self.queue.least().map_or(Cost::MAX, |it| self.priority.least_f(it));
        if self.batch.is_empty() { queued } else { queued.min(self.least_f()) }
    }

    /// Removes the first node. It fails if the two lists have outgrown the budget's memory.
    #[inline(always)]
    pub fn pop(
        &mut self,
        closed: &ClosedSet<D::State>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<OpenNode<D, H>>, Stop> {
        if let Some(node) = self.batch.pop_front() {
            return Ok(Some(node));
        }
        if !closed.is_empty() {
            let stored: usize = closed.len() + self.queue.len();
            let bytes: usize = closed.len() * ClosedSet::<D::State>::NODE_BYTES;
            budget.hold(stored, bytes + self.queue.bytes() + stored * self.domain.heap_bytes())?;
        }
        let (Some(key), Some(first)) = (self.queue.first_key(), self.queue.pop()) else {
            return Ok(None);
        };
        self.last = key.0;
        if !closed.is_large() {
            return Ok(Some(first));
        }
        closed.prefetch(&first.state);
        if !self.is_monotone {
            if let Some(later) = self.queue.upcoming(1) {
                closed.prefetch(&later.state);
                self.prefetcher.children(self.domain, (&later.state, later.trail), closed, None);
            }
        } else {
            while 1 + self.batch.len() < BATCH
                && self.queue.first_key() == Some(key)
                && let Some(node) = self.queue.pop()
            {
                closed.prefetch(&node.state);
                self.batch.push_back(node);
            }
            self.batch.iter().for_each(|node| closed.prefetch_match(&node.state));
        }
        Ok(Some(first))
    }
}
