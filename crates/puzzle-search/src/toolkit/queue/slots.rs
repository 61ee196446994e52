//! The order of a queue's items, which it knows only by their slots in an array. So it is compiled once,
//! whatever their type.

use std::collections::BinaryHeap;

use super::ladder::Ladder;
use super::order::Order;
use super::pairing_heap::PairingHeap;
use super::sorters::{Lists, SortedSlots, Sorter};
use super::stacks::Stacks;
use crate::toolkit::key::{Key, KeyedSlot, joined, split};

/// The data structure behind a [`PriorityQueue`](super::PriorityQueue). All give the same order, so only the time differs.
/// In a [random](Order::Random) order, their draws differ too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Queue {
    /// A bucket for each key, so that push and pop take constant time. If few items turn out to share
    /// a key, as on a map, each bucket is for a range of keys instead.
    #[default]
    Bucket,
    /// A binary heap.
    Binary,
    /// A pairing heap.
    Pairing,
}

pub(super) struct Slots {
    /// They are empty if the queue is `sorted`.
    stacks: Stacks,
    sorted: Option<Box<SortedSlots>>,
    order: Order,
    pushes: u64,
}

impl Slots {
    /// `block` is the number of items that are best kept side by side, which must be a power of two.
    pub(super) fn new(queue: Queue, order: Order, block: usize) -> Self {
        let sorted: Option<Box<SortedSlots>> = match queue {
            Queue::Bucket if order == Order::Newest => None,
            Queue::Bucket => Some(SortedSlots::new(Sorter::Lists(Lists::new(order)))),
            Queue::Binary => Some(SortedSlots::new(Sorter::Binary(BinaryHeap::new()))),
            Queue::Pairing => Some(SortedSlots::new(Sorter::Pairing(PairingHeap::new()))),
        };
        Self { stacks: Stacks::new(block), sorted, order, pushes: 0 }
    }

    /// The length that the array must have.
    pub(super) fn count(&self) -> usize {
        self.sorted.as_ref().map_or(self.stacks.slots(), |sorted| sorted.slots)
    }

    pub(super) fn bytes(&self) -> usize {
        self.sorted.as_ref().map_or(self.stacks.bytes(), |sorted| sorted.bytes())
    }

    /// The slot for a new item.
    #[inline(always)]
    pub(super) fn push(&mut self, key: Key) -> usize {
        self.pushes += 1;
        self.stacks.try_push(joined(key)).unwrap_or_else(|| self.push_slowly(joined(key)))
    }

    fn push_slowly(&mut self, key: u128) -> usize {
        if self.sorted.is_none() && self.has_few_items_a_key(key) {
            let stacks: Stacks = std::mem::replace(&mut self.stacks, Stacks::new(1));
            self.sorted = Some(as_ladder(stacks, self.pushes));
        }
        match &mut self.sorted {
            Some(sorted) => sorted.push(key, self.order.precedence(self.pushes)),
            None => self.stacks.push(key),
        }
    }

    /// Whether a ladder would now be faster or smaller than the stacks. It gives the same order.
    fn has_few_items_a_key(&self, newest: u128) -> bool {
        // A large tie-break is a cost with decimals, as on a map, unless it is `Cost::MAX` less a small one.
        let has_decimals: bool = (1 << 20..1 << 63).contains(&split(newest).1);
        has_decimals || self.stacks.slots() as u64 > 4 * self.pushes + (1 << 16)
    }

    #[inline(always)]
    pub(super) fn first_key(&self) -> Option<u128> {
        self.stacks.first_key().or_else(|| Some(self.sorted.as_ref()?.first?.0))
    }

    /// The slot of the item that has so many others before it. That of the first is always known.
    #[inline(always)]
    pub(super) fn upcoming(&self, before: usize) -> Option<usize> {
        let sorted = || Some(self.sorted.as_ref().filter(|_| before == 0)?.first?.1);
        self.stacks.upcoming(before).or_else(sorted)
    }

    /// Removes the first item, and returns its slot. It may show `prefetch` the first slot of a block
    /// whose items are soon to come.
    #[inline(always)]
    pub(super) fn pop(&mut self, prefetch: impl Fn(usize)) -> Option<usize> {
        self.stacks.pop(prefetch).or_else(|| self.sorted.as_mut()?.pop())
    }
}

/// A ladder that has each item of `stacks` in the same slot. Their precedences are below `next`.
#[cold]
fn as_ladder(mut stacks: Stacks, next: u64) -> Box<SortedSlots> {
    let mut ladder: Box<SortedSlots> = SortedSlots::new(Sorter::Ladder(Ladder::default()));
    ladder.slots = stacks.slots();
    for precedence in (0..next).rev() {
        let (Some(key), Some(slot)) = (stacks.first_key(), stacks.pop(drop)) else { break };
        ladder.put(KeyedSlot { key, precedence, slot });
    }
    ladder
}
