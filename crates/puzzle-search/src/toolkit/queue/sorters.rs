//! The queues other than [`Stacks`](super::stacks::Stacks), which give each item a slot of its own.

use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use super::ladder::Ladder;
use super::order::Order;
use super::pairing_heap::PairingHeap;
use crate::toolkit::key::KeyedSlot;

/// A structure that keeps items in order.
pub(super) enum Sorter {
    Ladder(Ladder),
    Lists(Lists),
    Binary(BinaryHeap<KeyedSlot>),
    Pairing(PairingHeap),
}

/// A [`Sorter`], with the slots that are free and a copy of the first item's key and slot.
pub(super) struct SortedSlots {
    sorter: Sorter,
    pub(super) first: Option<(u128, usize)>,
    pub(super) slots: usize,
    free: Vec<usize>,
    len: usize,
}

impl SortedSlots {
    pub(super) fn new(sorter: Sorter) -> Box<Self> {
        Box::new(Self { sorter, first: None, slots: 0, free: Vec::new(), len: 0 })
    }

    /// Roughly the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        match &self.sorter {
            // A bucket or a list may have room for twice what it holds.
            Sorter::Ladder(_) => 2 * self.len * size_of::<KeyedSlot>(),
            Sorter::Lists(it) => (2 * self.len + 16 * it.lists.len()) * size_of::<usize>(),
            Sorter::Binary(_) => self.len * size_of::<KeyedSlot>(),
            Sorter::Pairing(_) => self.len * PairingHeap::NODE_BYTES,
        }
    }

    /// The slot for a new item.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u128, precedence: u64) -> usize {
        let slot: usize = self.free.pop().unwrap_or(self.slots);
        self.slots = self.slots.max(slot + 1);
        self.put(KeyedSlot { key, precedence, slot });
        slot
    }

    /// Adds an item that has its slot.
    #[inline(always)]
    pub(super) fn put(&mut self, item: KeyedSlot) {
        self.len += 1;
        match &mut self.sorter {
            Sorter::Ladder(ladder) => ladder.push(item),
            Sorter::Lists(lists) => lists.push(item),
            Sorter::Binary(heap) => heap.push(item),
            Sorter::Pairing(heap) => heap.push(item),
        }
        if self.first.is_none_or(|(least, _)| item.key <= least) {
            self.note_first();
        }
    }

    /// Removes the first item, and returns its slot.
    pub(super) fn pop(&mut self) -> Option<usize> {
        let (_, slot) = self.first?;
        match &mut self.sorter {
            Sorter::Ladder(ladder) => ladder.pop(),
            Sorter::Lists(lists) => lists.pop(),
            Sorter::Binary(heap) => drop(heap.pop()),
            Sorter::Pairing(heap) => heap.pop(),
        }
        self.note_first();
        self.free.push(slot);
        self.len -= 1;
        Some(slot)
    }

    #[inline(always)]
    fn note_first(&mut self) {
        let key_and_slot = |item: &KeyedSlot| (item.key, item.slot);
        self.first = match &self.sorter {
            Sorter::Ladder(ladder) => ladder.first().map(key_and_slot),
            Sorter::Lists(lists) => lists.first(),
            Sorter::Binary(heap) => heap.peek().map(key_and_slot),
            Sorter::Pairing(heap) => heap.first().map(key_and_slot),
        };
    }
}

/// A list of slots for each key, for the orders that a stack cannot give.
pub(super) struct Lists {
    /// No list is empty, and each one's last slot comes first.
    lists: BTreeMap<u128, VecDeque<usize>>,
    order: Order,
}

impl Lists {
    pub(super) fn new(order: Order) -> Self {
        Self { lists: BTreeMap::new(), order }
    }

    fn push(&mut self, KeyedSlot { key, precedence, slot }: KeyedSlot) {
        self.order.insert(self.lists.entry(key).or_default(), slot, precedence);
    }

    fn pop(&mut self) {
        if let Some(mut first) = self.lists.first_entry() {
            first.get_mut().pop_back();
            if first.get().is_empty() {
                first.remove();
            }
        }
    }

    fn first(&self) -> Option<(u128, usize)> {
        let (&key, list) = self.lists.first_key_value()?;
        Some((key, *list.back()?))
    }
}
