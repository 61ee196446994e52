//! A pairing heap (Fredman, Sedgewick, Sleator and Tarjan 1986), with its nodes in an arena.

use crate::toolkit::key::KeyedSlot;

const NONE: u32 = u32::MAX;

struct Node {
    item: KeyedSlot,
    child: u32,
    sibling: u32,
}

/// Each item has the node whose number is its slot. Slots are given out in order, and reused.
pub(super) struct PairingHeap {
    nodes: Vec<Node>,
    root: u32,
}

impl PairingHeap {
    pub(super) const NODE_BYTES: usize = size_of::<Node>();

    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), root: NONE }
    }

    pub(super) fn first(&self) -> Option<&KeyedSlot> {
        Some(&self.nodes.get(self.root as usize)?.item)
    }

    pub(super) fn push(&mut self, item: KeyedSlot) {
        let node = Node { item, child: NONE, sibling: NONE };
        match self.nodes.get_mut(item.slot) {
            Some(spare) => *spare = node,
            None => self.nodes.push(node),
        }
        self.root = self.meld(self.root, item.slot as u32);
    }

    /// Removes the first item. There must be one.
    pub(super) fn pop(&mut self) {
        // Meld the children in pairs from the left, then the pairs into one from the right.
        let (mut rest, mut pairs): (u32, u32) = (self.nodes[self.root as usize].child, NONE);
        while rest != NONE {
            let (first, second) = (self.unlink(&mut rest), self.unlink(&mut rest));
            let pair = self.meld(first, second);
            self.nodes[pair as usize].sibling = std::mem::replace(&mut pairs, pair);
        }
        self.root = NONE;
        while pairs != NONE {
            let pair = self.unlink(&mut pairs);
            self.root = self.meld(self.root, pair);
        }
    }

    /// Takes the first node off a list of siblings.
    fn unlink(&mut self, list: &mut u32) -> u32 {
        let first: u32 = *list;
        if let Some(node) = self.nodes.get_mut(first as usize) {
            *list = std::mem::replace(&mut node.sibling, NONE);
        }
        first
    }

    /// Makes the lesser of two roots the first child of the greater.
    fn meld(&mut self, one: u32, other: u32) -> u32 {
        if one == NONE || other == NONE {
            return one.min(other);
        }
        let one_wins = self.nodes[one as usize].item > self.nodes[other as usize].item;
        let (parent, child) = if one_wins { (one, other) } else { (other, one) };
        let first_child = std::mem::replace(&mut self.nodes[parent as usize].child, child);
        self.nodes[child as usize].sibling = first_child;
        parent
    }
}
