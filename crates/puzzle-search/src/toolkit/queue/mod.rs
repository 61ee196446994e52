//! The priority queue of nodes that wait to be expanded.

mod alternatives;
mod buckets;
mod order;
mod pairing_heap;

use puzzle_core::Cost;

use alternatives::Alternative;
pub use alternatives::Queue;
use buckets::Buckets;
pub use order::Order;

/// Items by a key, which is a priority and then a tie-break. The least key comes first, and among
/// equal keys the newest item, unless it has another [`Order`].
pub struct PriorityQueue<T> {
    store: Store<T>,
    order: Order,
    len: usize,
    pushed: u64,
}

#[allow(clippy::large_enum_variant, reason = "a search has one, and the large one is the hot one")]
enum Store<T> {
    Bucket(Buckets<T>),
    Other(Alternative<T>),
}

impl<T> PriorityQueue<T> {
    /// An empty queue of the given kind, in which the newest item wins ties.
    pub fn new(queue: Queue) -> Self {
        Self::with_order(queue, Order::Newest)
    }

    /// An empty queue of the given kind, with `order` among equal keys.
    pub fn with_order(queue: Queue, order: Order) -> Self {
        let store = match queue {
            Queue::Bucket if order == Order::Newest => Store::Bucket(Buckets::new()),
            _ => Store::Other(Alternative::new(queue)),
        };
        Self { store, order, len: 0, pushed: 0 }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the queue is empty.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The memory that the queue takes, in bytes.
    pub fn bytes(&self) -> usize {
        match &self.store {
            Store::Bucket(buckets) => buckets.bytes(),
            Store::Other(other) => other.bytes(self.len),
        }
    }

    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, key: (Cost, Cost), item: T) {
        self.len += 1;
        self.pushed += 1;
        match &mut self.store {
            Store::Bucket(buckets) => buckets.push(key, item),
            Store::Other(other) => other.push(key, item, self.order, self.pushed),
        }
    }

    /// The first item.
    #[inline]
    pub fn peek(&self) -> Option<&T> {
        match &self.store {
            Store::Bucket(buckets) => buckets.peek(),
            Store::Other(other) => other.peek(),
        }
    }

    /// Removes the first item.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let first = match &mut self.store {
            Store::Bucket(buckets) => buckets.pop(),
            Store::Other(other) => other.pop(),
        }?;
        self.len -= 1;
        Some(first)
    }

    /// The least priority.
    pub fn least(&self) -> Option<Cost> {
        self.first_key().map(|(priority, _)| priority)
    }

    /// The key of the first item.
    #[inline(always)]
    pub fn first_key(&self) -> Option<(Cost, Cost)> {
        match &self.store {
            Store::Bucket(buckets) => buckets.front().map(|(key, _)| key),
            Store::Other(other) => other.first_key(),
        }
    }
}
