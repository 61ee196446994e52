//! An open list whose priority function changes during the search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use ahash::{AHashMap, RandomState};
use puzzle_core::Cost;

use super::{Entry, Priority, TieRule, Ties};

/// Nodes in the order of a [`Priority`] that may be replaced. Those with the same g and h are kept
/// together, so a change costs only as much as there are such groups.
///
/// A tie rule that goes by age or by chance holds within each group.
pub struct RekeyedList<P> {
    priority: P,
    ties: Ties,
    groups: Vec<VecDeque<Entry>>,
    numbers: AHashMap<(Cost, Cost), usize>,
    /// The key and the number of each group that holds nodes.
    heap: BinaryHeap<Reverse<((Cost, Cost), usize)>>,
    /// The nodes that there is room for in all groups.
    capacity: usize,
    pushed: u64,
}

impl<P: Priority> RekeyedList<P> {
    /// An empty list.
    pub fn new(priority: P, ties: Ties) -> Self {
        let numbers = AHashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4));
        let (groups, heap) = Default::default();
        Self { priority, ties, groups, numbers, heap, capacity: 0, pushed: 0 }
    }

    /// The memory that the list takes, in bytes.
    pub fn bytes(&self) -> usize {
        const BOOKKEEPING: usize = 120;
        self.capacity * size_of::<Entry>() + self.groups.len() * BOOKKEEPING
    }

    fn key(&self, Entry { g, h, .. }: Entry) -> (Cost, Cost) {
        (self.priority.of(g, h), self.ties.rank(g, h))
    }

    /// Adds a node.
    #[inline]
    pub fn push(&mut self, node: Entry) {
        let number: usize = *self.numbers.entry((node.g, node.h)).or_insert_with(|| {
            self.groups.push(VecDeque::new());
            self.groups.len() - 1
        });
        if self.groups[number].is_empty() {
            self.heap.push(Reverse((self.key(node), number)));
        }
        let group: &mut VecDeque<Entry> = &mut self.groups[number];
        let before: usize = group.capacity();
        self.pushed += 1;
        self.ties.order().insert(group, node, self.pushed);
        self.capacity += group.capacity() - before;
    }

    /// The least priority.
    #[inline]
    pub fn least(&self) -> Option<Cost> {
        self.heap.peek().map(|&Reverse(((priority, _), _))| priority)
    }

    /// The first node.
    #[inline]
    pub fn peek(&self) -> Option<Entry> {
        let &Reverse((_, number)) = self.heap.peek()?;
        self.groups[number].back().copied()
    }

    /// Removes the first node.
    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        let &Reverse((_, number)) = self.heap.peek()?;
        let group: &mut VecDeque<Entry> = &mut self.groups[number];
        if group.len() == 1 {
            self.heap.pop();
        }
        group.pop_back()
    }

    /// Puts the nodes in the order of another priority.
    pub fn rekey(&mut self, priority: P) {
        self.priority = priority;
        let numbers = std::mem::take(&mut self.heap).into_iter().map(|Reverse((_, number))| number);
        self.heap = numbers.map(|it| Reverse((self.key(self.groups[it][0]), it))).collect();
    }
}
