//! A pairing heap (Fredman, Sedgewick, Sleator and Tarjan 1986), with its nodes in an arena.

use crate::toolkit::key::Rank;

const NONE: u32 = u32::MAX;

struct Node {
    rank: Rank,
    child: u32,
    sibling: u32,
}

/// Pops its greatest rank first, as the standard binary heap does. It gives each rank an index, under
/// which the caller keeps the item.
pub(super) struct PairingHeap {
    nodes: Vec<Node>,
    root: u32,
    /// The nodes to reuse, linked as siblings.
    free: u32,
}

impl PairingHeap {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), root: NONE, free: NONE }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice())
    }

    /// The greatest rank and its index.
    #[inline]
    pub(super) fn peek(&self) -> Option<(Rank, usize)> {
        Some((self.nodes.get(self.root as usize)?.rank, self.root as usize))
    }

    /// Adds a rank and returns its index, which is a freed one or else the next.
    pub(super) fn push(&mut self, rank: Rank) -> usize {
        let node = Node { rank, child: NONE, sibling: NONE };
        let id: u32 = match self.nodes.get_mut(self.free as usize) {
            Some(spare) => {
                std::mem::replace(&mut self.free, std::mem::replace(spare, node).sibling)
            }
            None => {
                self.nodes.push(node);
                self.nodes.len() as u32 - 1
            }
        };
        self.root = self.meld(self.root, id);
        id as usize
    }

    /// Removes the greatest rank, and returns its index.
    pub(super) fn pop(&mut self) -> Option<usize> {
        let top = self.nodes.get_mut(self.root as usize)?;
        let (index, mut rest) = (self.root as usize, top.child);
        top.sibling = std::mem::replace(&mut self.free, self.root);

        // Meld the children in pairs from the left, then the pairs into one from the right.
        let mut pairs: u32 = NONE;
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
        Some(index)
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
        let one_wins = self.nodes[one as usize].rank > self.nodes[other as usize].rank;
        let (parent, child) = if one_wins { (one, other) } else { (other, one) };
        let first_child = std::mem::replace(&mut self.nodes[parent as usize].child, child);
        self.nodes[child as usize].sibling = first_child;
        parent
    }
}
