//! A best-first search's open list: the order of its nodes, and how it keeps ahead of memory.

use std::collections::VecDeque;

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::{Budget, Explored, Frontier, NodeId, Queue, Stop};

/// Past this many closed states, looking one up misses the cache. Equal nodes are then taken in
/// batches so that the waits overlap. Where no child can come before them, that only breaks ties anew.
const LARGE: usize = 1 << 17;
const BATCH: usize = 32;

/// Which of the nodes with the least priority goes first. The newest wins any tie that is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The one with the least h, which looks nearest to the goal.
    #[default]
    LowH,
    /// The one with the greatest h.
    HighH,
    /// Simply the newest.
    Newest,
}

/// By the least weighted sum of g and h.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub(crate) g_weight: Cost,
    pub(crate) h_weight: Cost,
    pub(crate) ties: Ties,
    pub(crate) queue: Queue,
}

impl Order {
    pub(crate) fn weighing(g_weight: Cost, h_weight: Cost) -> Self {
        Self { g_weight, h_weight, ties: Ties::default(), queue: Queue::default() }
    }

    /// The cost by which two paths to one state compare. To an order that ignores g, all are alike.
    #[inline(always)]
    pub(crate) fn cost(self, g: Cost) -> Cost {
        if self.g_weight == 0 { 0 } else { g }
    }

    #[inline(always)]
    fn key(self, g: Cost, h: Cost) -> (Cost, Cost) {
        let tie: Cost = match self.ties {
            Ties::LowH => h,
            Ties::HighH => Cost::MAX - h,
            Ties::Newest => 0,
        };
        (self.g_weight.saturating_mul(g).saturating_add(self.h_weight.saturating_mul(h)), tie)
    }

    /// The least f that a node can have, given its priority.
    fn least_f(self, priority: Cost) -> Cost {
        match (self.g_weight, self.g_weight.max(self.h_weight)) {
            (0, _) => 0,
            (_, 1) => priority,
            (_, weight) => priority.div_ceil(weight),
        }
    }
}

/// A path that waits. It is no [`Node`](super::Node), since the parent fits in that one's padding.
pub(crate) struct Open<D: Domain, H: Heuristic<D>> {
    pub(crate) state: D::State,
    pub(crate) g: Cost,
    pub(crate) parent: NodeId,
    pub(crate) trail: D::Trail,
    pub(crate) memo: H::Memo,
}

pub(crate) struct OpenList<D: Domain, H: Heuristic<D>> {
    order: Order,
    /// Whether no child has a lower priority than its parent.
    never_falls: bool,
    heap_bytes: usize,
    frontier: Frontier<Open<D, H>>,
    /// Equal nodes that have left the frontier and come next.
    batch: VecDeque<Open<D, H>>,
    popped_f: Cost,
}

impl<D: Domain, H: Heuristic<D>> OpenList<D, H> {
    pub(crate) fn new(order: Order, domain: &D, quality: Quality) -> Self {
        Self {
            order,
            never_falls: quality == Quality::Consistent && order.g_weight >= order.h_weight,
            heap_bytes: domain.heap_bytes(),
            frontier: Frontier::new(order.queue),
            batch: VecDeque::new(),
            popped_f: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.batch.len() + self.frontier.len()
    }

    /// Adds a node. `closed` is only prefetched from.
    #[inline(always)]
    pub(crate) fn push(&mut self, node: Open<D, H>, h: Cost, closed: &Explored<D::State>) {
        if !self.never_falls && closed.len() > LARGE {
            closed.prefetch(&node.state); // it may well come next
        }
        self.frontier.push(self.order.key(node.g, h), node);
    }

    /// The f of the node that was popped last, which no open node was below. In another order than
    /// A*'s, it is only a lower bound on those.
    pub(crate) fn popped_f(&self) -> Cost {
        self.popped_f
    }

    /// The first node. It also holds both lists to the budget's memory.
    #[inline(always)]
    pub(crate) fn pop(
        &mut self,
        closed: &Explored<D::State>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Open<D, H>>, Stop> {
        if let Some(node) = self.batch.pop_front() {
            return Ok(Some(node));
        }
        if closed.len() > 0 {
            let stored: usize = closed.len() + self.frontier.len();
            let bytes: usize = closed.len() * Explored::<D::State>::NODE_BYTES;
            budget.hold(stored, bytes + self.frontier.bytes() + stored * self.heap_bytes)?;
        }
        let (Some(key), Some(first)) = (self.frontier.first_key(), self.frontier.pop()) else {
            return Ok(None);
        };
        self.popped_f = self.order.least_f(key.0);
        if self.never_falls && closed.len() > LARGE {
            closed.prefetch(&first.state);
            while 1 + self.batch.len() < BATCH
                && self.frontier.first_key() == Some(key)
                && let Some(node) = self.frontier.pop()
            {
                closed.prefetch(&node.state);
                self.batch.push_back(node);
            }
        }
        Ok(Some(first))
    }
}
