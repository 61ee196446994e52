//! A pairing heap (Fredman, Sedgewick, Sleator and Tarjan 1986), with its nodes in an arena.

const NONE: u32 = u32::MAX;

struct Node<T> {
    /// `None` while the node waits to be reused.
    item: Option<T>,
    child: u32,
    sibling: u32,
}

/// Pops its greatest item first, as the standard binary heap does.
pub(super) struct PairingHeap<T> {
    nodes: Vec<Node<T>>,
    root: u32,
    /// The nodes to reuse, linked as siblings.
    free: u32,
}

impl<T: Ord> PairingHeap<T> {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), root: NONE, free: NONE }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice())
    }

    pub(super) fn peek(&self) -> Option<&T> {
        self.nodes.get(self.root as usize)?.item.as_ref()
    }

    pub(super) fn push(&mut self, item: T) {
        let node = Node { item: Some(item), child: NONE, sibling: NONE };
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
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        let top = self.nodes.get_mut(self.root as usize)?;
        let (item, mut rest) = (top.item.take(), top.child);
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
        item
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
