//! An open list whose priority function changes during the search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use foldhash::fast::FixedState;
use puzzle_core::Cost;

use super::{Entry, Order, Priority, TieRule, Ties};

/// Nodes in the order of a [`Priority`] that may be replaced. Those with the same g and h are kept
/// together, so a change costs only as much as there are such groups.
///
/// A tie rule that goes by age or by chance holds within each group.
pub struct RekeyedList<P> {
    priority: P,
    ties: Ties,
    groups: Vec<VecDeque<Entry>>,
    numbers: HashMap<(Cost, Cost), usize, FixedState>,
    /// The key and the number of each group that holds nodes.
    heap: BinaryHeap<Reverse<((Cost, Cost), usize)>>,
    /// The nodes that there is room for in all groups.
    capacity: usize,
    pushed: u64,
}

impl<P: Priority> RekeyedList<P> {
    /// An empty list.
    pub fn new(priority: P, ties: Ties) -> Self {
        let (groups, numbers, heap) = Default::default();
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
        let number: usize = self.numbers.get(&(node.g, node.h)).copied().unwrap_or_else(|| {
            self.numbers.insert((node.g, node.h), self.groups.len());
            self.groups.push(VecDeque::new());
            self.groups.len() - 1
        });
        if self.groups[number].is_empty() {
            self.heap.push(Reverse((self.key(node), number)));
        }
        let group: &mut VecDeque<Entry> = &mut self.groups[number];
        let before: usize = group.capacity();
        self.pushed += 1;
        let order: Order = self.ties.order();
        order.insert(group, node, order.precedence(self.pushed));
        self.capacity += group.capacity() - before;
    }

    /// The least priority.
    #[inline]
    pub fn least(&self) -> Option<Cost> {
        self.heap.peek().map(|&Reverse(((priority, _), _))| priority)
    }

    /// The node that has so many others before it, if it is in the same group as the first.
    #[inline]
    pub fn upcoming(&self, before: usize) -> Option<Entry> {
        let &Reverse((_, number)) = self.heap.peek()?;
        self.groups[number].iter().nth_back(before).copied()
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
