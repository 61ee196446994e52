//! The priority queue of nodes that wait to be expanded.

mod buckets;
mod pairing_heap;

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use puzzle_core::Cost;

use buckets::{Buckets, Key};
use pairing_heap::PairingHeap;

/// The data structure behind a [`PriorityQueue`]. All give the same order, so only the time differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Queue {
    /// A stack for each priority. With few distinct priorities, push and pop take constant time.
    #[default]
    Bucket,
    /// A binary heap.
    Binary,
    /// A pairing heap.
    Pairing,
}

/// Items by a key, which is a priority and then a tie-break. The least key comes first, and among
/// equal keys the newest item.
pub struct PriorityQueue<T> {
    store: Store<T>,
    len: usize,
    pushed: u64,
}

#[allow(clippy::large_enum_variant, reason = "a search has one, and the large one is the hot one")]
enum Store<T> {
    Bucket(Buckets<T>),
    Binary(BinaryHeap<Ranked<T>>),
    Pairing(PairingHeap<Ranked<T>>),
}

impl<T> PriorityQueue<T> {
    /// An empty queue of that kind.
    pub fn new(queue: Queue) -> Self {
        let store = match queue {
            Queue::Bucket => Store::Bucket(Buckets::new()),
            Queue::Binary => Store::Binary(BinaryHeap::new()),
            Queue::Pairing => Store::Pairing(PairingHeap::new()),
        };
        Self { store, len: 0, pushed: 0 }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        match &self.store {
            Store::Bucket(buckets) => buckets.bytes(),
            Store::Binary(heap) => size_of_val(heap.as_slice()),
            Store::Pairing(heap) => heap.bytes(),
        }
    }

    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, key: (Cost, Cost), item: T) {
        self.len += 1;
        self.pushed += 1;
        let serial = self.pushed;
        match &mut self.store {
            Store::Bucket(buckets) => buckets.push(key, item),
            Store::Binary(heap) => heap.push(Ranked { key, serial, item }),
            Store::Pairing(heap) => heap.push(Ranked { key, serial, item }),
        }
    }

    /// Removes the first item.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let first = match &mut self.store {
            Store::Bucket(buckets) => buckets.pop(),
            Store::Binary(heap) => heap.pop().map(|top| top.item),
            Store::Pairing(heap) => heap.pop().map(|top| top.item),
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
            Store::Binary(heap) => heap.peek().map(|top| top.key),
            Store::Pairing(heap) => heap.peek().map(|top| top.key),
        }
    }
}

/// An item of a heap. The one to pop first compares greatest.
struct Ranked<T> {
    key: Key,
    serial: u64,
    item: T,
}

impl<T> Ord for Ranked<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key).then(self.serial.cmp(&other.serial))
    }
}

impl<T> PartialOrd for Ranked<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Ranked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl<T> Eq for Ranked<T> {}
