//! The queues other than the default stacks of [`Buckets`](super::Buckets).
//!
//! A search has the default inlined, and calls these. The binary heap holds its items in place, since it is
//! the hot path of explicit estimation search. The other two order indices, in code that is compiled once.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use super::order::Order;
use super::pairing_heap::PairingHeap;
use crate::toolkit::key::{Key, Rank};
use crate::toolkit::sorted_map::SortedMap;

/// The data structure behind a [`PriorityQueue`](super::PriorityQueue). All give the same order, so only the time differs.
/// In a [random](Order::Random) order, their draws differ too.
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

pub(super) enum Alternative<T> {
    /// A list for each key, for the orders that a stack cannot give. No list is empty, and each one's last
    /// item comes first.
    Lists(SortedMap<VecDeque<T>>),
    Binary(BinaryHeap<HeapItem<T>>),
    /// The heap, and the item for each of its indices that is in use.
    Pairing(PairingHeap, Vec<Option<T>>),
}

impl<T> Alternative<T> {
    pub(super) fn new(queue: Queue) -> Self {
        match queue {
            Queue::Bucket => Self::Lists(SortedMap::default()),
            Queue::Binary => Self::Binary(BinaryHeap::new()),
            Queue::Pairing => Self::Pairing(PairingHeap::new(), Vec::new()),
        }
    }

    /// The memory that the queue takes while it holds `len` items.
    pub(super) fn bytes(&self, len: usize) -> usize {
        match self {
            // A list may have room for twice what it holds, and has room for four at the least.
            Self::Lists(lists) => (2 * len + 6 * lists.len()) * size_of::<T>(),
            Self::Binary(heap) => size_of_val(heap.as_slice()),
            Self::Pairing(heap, items) => heap.bytes() + size_of_val(items.as_slice()),
        }
    }

    /// Adds an item. `serial` counts the pushes so far.
    #[inline(never)]
    pub(super) fn push(&mut self, key: Key, item: T, order: Order, serial: u64) {
        let rank = Rank { key, precedence: order.precedence(serial) };
        match self {
            Self::Lists(lists) => order.insert(lists.entry(key), item, serial),
            Self::Binary(heap) => heap.push(HeapItem { rank, item }),
            Self::Pairing(heap, items) => match items.get_mut(heap.push(rank)) {
                Some(free) => *free = Some(item),
                None => items.push(Some(item)),
            },
        }
    }

    #[inline(never)]
    pub(super) fn pop(&mut self) -> Option<T> {
        match self {
            Self::Lists(lists) => {
                let first: &mut VecDeque<T> = lists.first_mut()?;
                let item: Option<T> = first.pop_back();
                if first.is_empty() {
                    lists.pop_first();
                }
                item
            }
            Self::Binary(heap) => Some(heap.pop()?.item),
            Self::Pairing(heap, items) => items[heap.pop()?].take(),
        }
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<&T> {
        match self {
            Self::Lists(lists) => lists.first()?.back(),
            Self::Binary(heap) => Some(&heap.peek()?.item),
            Self::Pairing(heap, items) => items[heap.peek()?.1].as_ref(),
        }
    }

    #[inline]
    pub(super) fn first_key(&self) -> Option<Key> {
        match self {
            Self::Lists(lists) => lists.first_key(),
            Self::Binary(heap) => Some(heap.peek()?.rank.key),
            Self::Pairing(heap, _) => Some(heap.peek()?.0.key),
        }
    }
}

/// An item of the binary heap, which compares by its rank alone.
pub(super) struct HeapItem<T> {
    rank: Rank,
    item: T,
}

impl<T> Ord for HeapItem<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl<T> PartialOrd for HeapItem<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for HeapItem<T> {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl<T> Eq for HeapItem<T> {}
