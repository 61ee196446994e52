//! The focal list: the open nodes that are good enough, in a second order.

use puzzle_core::Cost;

use super::{Entry, Order, PriorityQueue, Queue};

#[derive(Clone, Copy)]
struct Item {
    node: Entry,
    value: Cost,
    key: (Cost, Cost),
}

/// Nodes that each have a value, such as f, and a key. It gives the one with the least key among
/// those whose value is within a limit. The limit may rise and fall.
pub struct FocalList {
    /// The nodes above the limit, by value.
    outside: PriorityQueue<Item>,
    /// The nodes within the limit, by key. If the limit falls, one above it moves out when it comes first.
    inside: PriorityQueue<Item>,
    limit: Cost,
}

impl FocalList {
    /// An empty list, with `order` among equal keys.
    pub fn new(order: Order) -> Self {
        let queue = || PriorityQueue::with_order(Queue::Bucket, order);
        Self { outside: queue(), inside: queue(), limit: 0 }
    }

    /// The memory that the list takes, in bytes.
    pub fn bytes(&self) -> usize {
        self.outside.bytes() + self.inside.bytes()
    }

    /// Adds a node.
    #[inline]
    pub fn push(&mut self, node: Entry, value: Cost, key: (Cost, Cost)) {
        self.place(Item { node, value, key });
    }

    #[inline]
    fn place(&mut self, item: Item) {
        match item.value <= self.limit {
            true => self.inside.push(item.key, item),
            false => self.outside.push((item.value, 0), item),
        }
    }

    /// The node within the limit that has so many others before it, if that can be told at once.
    #[inline]
    pub fn upcoming(&self, before: usize) -> Option<Entry> {
        Some(self.inside.upcoming(before)?.node)
    }

    /// The first node within `limit` that `is_live`, and its value. Stale nodes before it are dropped.
    pub fn first(&mut self, limit: Cost, is_live: impl Fn(Entry) -> bool) -> Option<(Entry, Cost)> {
        self.limit = limit;
        while self.outside.least().is_some_and(|value| value <= limit) {
            let item: Item = self.outside.pop()?;
            self.place(item);
        }
        loop {
            let item: Item = *self.inside.peek()?;
            let is_live: bool = is_live(item.node);
            if is_live && item.value <= limit {
                return Some((item.node, item.value));
            }
            self.inside.pop();
            if is_live {
                self.place(item);
            }
        }
    }
}
