//! The priority queue of nodes that wait to be expanded.

mod ladder;
mod order;
mod pairing_heap;
mod slots;
mod sorters;
mod stacks;

use puzzle_core::Cost;
use puzzle_core::machine::{grow_in_huge_pages, prefetch};

use super::key::split;
pub use order::Order;
pub use slots::Queue;
use slots::Slots;

/// Items of one key lie side by side in blocks of about this many bytes.
const BLOCK_BYTES: usize = 1024;

/// Items by a key, which is a priority and then a tie-break. The least key comes first, and among
/// equal keys the newest item, unless it has another [`Order`].
pub struct PriorityQueue<T> {
    items: Vec<Option<T>>,
    slots: Slots,
    len: usize,
    /// The memory that it took when it last grew.
    bytes: usize,
}

impl<T> PriorityQueue<T> {
    /// An empty queue of the given kind, in which the newest item wins ties.
    pub fn new(queue: Queue) -> Self {
        Self::with_order(queue, Order::Newest)
    }

    /// An empty queue of the given kind, with `order` among equal keys.
    pub fn with_order(queue: Queue, order: Order) -> Self {
        let block: usize = 1 << (BLOCK_BYTES / size_of::<Option<T>>()).clamp(1, 32).ilog2();
        Self { items: Vec::new(), slots: Slots::new(queue, order, block), len: 0, bytes: 0 }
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
    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, key: (Cost, Cost), item: T) {
        let slot: usize = self.slots.push(key);
        let place: &mut Option<T> = match self.items.get_mut(slot) {
            Some(place) => place,
            None => &mut self.add_slots()[slot],
        };
        // The slot is empty. Dropping its value would read it, and so wait for memory.
        std::mem::forget(place.replace(item));
        self.len += 1;
    }

    #[cold]
    fn add_slots(&mut self) -> &mut [Option<T>] {
        grow_in_huge_pages(&mut self.items, self.slots.count());
        self.items.resize_with(self.slots.count(), || None);
        self.bytes = size_of_val(&self.items[..]) + self.slots.bytes();
        &mut self.items
    }

    /// The first item.
    #[inline(always)]
    pub fn peek(&self) -> Option<&T> {
        self.upcoming(0)
    }

    /// The item that has so many others before it, if that can be told at once. It is for prefetching.
    #[inline(always)]
    pub fn upcoming(&self, before: usize) -> Option<&T> {
        self.items[self.slots.upcoming(before)?].as_ref()
    }

    /// Removes the first item.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let slot: usize = self.slots.pop(|block| prefetch_block(&self.items[block..]))?;
        self.len -= 1;
        self.items[slot].take()
    }

    /// Removes every item, and keeps their memory for others.
    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    /// The least priority.
    #[inline(always)]
    pub fn least(&self) -> Option<Cost> {
        self.first_key().map(|(priority, _)| priority)
    }

    /// The key of the first item.
    #[inline(always)]
    pub fn first_key(&self) -> Option<(Cost, Cost)> {
        self.slots.first_key().map(split)
    }
}

/// Prefetches the block at the start of `items`, a cache line at a time.
#[inline(never)]
fn prefetch_block<T>(items: &[T]) {
    (0..BLOCK_BYTES).step_by(64).for_each(|byte| prefetch(items, byte / size_of::<T>()));
}
