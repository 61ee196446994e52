//! The closed set: the states that a search has reached, each with the cheapest way there.

use std::hash::Hash;

use ahash::RandomState;
use puzzle_core::Cost;
use puzzle_core::machine::prefetch;
use puzzle_core::machine::{Pages, reserve_in_huge_pages, zeroed_pages};

/// A node's number in a [`ClosedSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The parent of the start.
    pub const NONE: NodeId = NodeId(u32::MAX);

    /// The id with that [index](NodeId::index), unless the index is too large for one.
    #[inline(always)]
    pub fn from_index(index: usize) -> Option<Self> {
        index.try_into().ok().map(NodeId).filter(|&id| id != Self::NONE)
    }

    /// The node's position in the order of insertion, for a search that keeps more about each state in a `Vec`.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How an arrival at a state compares with those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    /// The state is new.
    First(NodeId),
    /// The state is known, and the new path has replaced a costlier one.
    Cheaper(NodeId),
    /// The state is known by a path at least as cheap, so nothing has changed.
    NoCheaper,
}

impl Reached {
    /// The state's node, unless it had already been reached as cheaply.
    #[inline(always)]
    pub fn improved(self) -> Option<NodeId> {
        if let Reached::First(id) | Reached::Cheaper(id) = self { Some(id) } else { None }
    }
}

/// A cost that asks for no padding beside 32-bit fields.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct PackedCost(pub(super) Cost);

struct Stored<S, T> {
    state: S,
    cost: PackedCost,
    parent: NodeId,
    data: T,
}

/// States, each with the cost and the parent of the cheapest known path to it. It holds up to 2^31,
/// which [`Budget::hold`](super::Budget::hold) enforces. Beside each, it can keep other data `T`.
///
/// Nodes lie side by side in an arena, and are found through a linear-probing index.
/// An index slot is 0 when empty. Otherwise its low bits hold a node's number plus one, and the
/// bits left over hold part of the hash, so a probe seldom reads a node other than the one sought.
pub struct ClosedSet<S, T = ()> {
    nodes: Vec<Stored<S, T>>,
    index: Index,
    hasher: RandomState,
}

impl<S: Eq + Hash> ClosedSet<S> {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// A set that holds the start of a search, and that node's number.
    pub fn rooted(root: S) -> (Self, NodeId) {
        Self::rooted_with(root, ())
    }

    /// Records a path to `state`, unless one as cheap is known.
    #[inline(always)]
    pub fn reach(&mut self, state: S, cost: Cost, parent: NodeId) -> Reached {
        self.reach_with(state, cost, parent, ())
    }
}

impl<S: Eq + Hash, T> ClosedSet<S, T> {
    /// The memory that a node takes. The index doubles when five eighths full, so past a few MiB it
    /// has at most 13 bytes a node.
    pub const NODE_BYTES: usize = size_of::<Stored<S, T>>() + 13;

    /// A set that holds the start of a search with its data, and that node's number.
    pub fn rooted_with(root: S, data: T) -> (Self, NodeId) {
        let mut this = Self::default();
        this.reach_with(root, 0, NodeId::NONE, data);
        (this, NodeId(0))
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether the set is empty.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// A node's state.
    pub fn state(&self, id: NodeId) -> &S {
        &self.nodes[id.0 as usize].state
    }

    /// The cost of the cheapest known path to a node.
    pub fn cost(&self, id: NodeId) -> Cost {
        self.nodes[id.0 as usize].cost.0
    }

    /// A node's parent on the cheapest known path to it.
    pub fn parent(&self, id: NodeId) -> NodeId {
        self.nodes[id.0 as usize].parent
    }

    /// A node's data.
    pub fn data(&self, id: NodeId) -> &T {
        &self.nodes[id.0 as usize].data
    }

    /// A mutable reference to a node's data.
    pub fn data_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id.0 as usize].data
    }

    /// Gives a node another path, whatever that costs.
    pub fn set_path(&mut self, id: NodeId, cost: Cost, parent: NodeId) {
        let node: &mut Stored<S, T> = &mut self.nodes[id.0 as usize];
        (node.cost, node.parent) = (PackedCost(cost), parent);
    }

    /// Appends the states from `id` back to the start.
    fn push_ancestry<'a>(&'a self, mut id: NodeId, states: &mut Vec<&'a S>) {
        while let Some(node) = self.nodes.get(id.index()) {
            states.push(&node.state);
            id = node.parent;
        }
    }

    /// The states from the start to `id`.
    pub fn lineage(&self, id: NodeId) -> Vec<&S> {
        let mut states: Vec<&S> = Vec::new();
        self.push_ancestry(id, &mut states);
        states.reverse();
        states
    }

    /// The states from this search's start to that of `other`, through one that both have reached.
    ///
    /// # Panics
    /// If either lacks `meeting`.
    pub fn joined<'a>(&'a self, other: &'a Self, meeting: &S) -> Vec<&'a S> {
        let find = |side: &Self| side.find(meeting).expect("a shared state");
        let mut states: Vec<&S> = self.lineage(find(self));
        other.push_ancestry(other.parent(find(other)), &mut states);
        states
    }

    /// Prefetches the index slot that a lookup of `state` will need.
    #[inline(always)]
    pub fn prefetch(&self, state: &S) {
        prefetch(
            self.index.slots(),
            self.hasher.hash_one(state) as usize & (self.index.slots().len() - 1),
        );
    }

    /// Prefetches the node that a lookup will compare `state` with. It reads the index slot, so call it
    /// a while after [`ClosedSet::prefetch`].
    #[inline(always)]
    pub fn prefetch_match(&self, state: &S) {
        let (slots, hash) = (self.index.slots(), self.hasher.hash_one(state));
        let mask: usize = slots.len() - 1;
        let untagged: u32 = slots[hash as usize & mask] ^ (hash >> 32) as u32 & !(mask as u32);
        prefetch(
            &self.nodes,
            if untagged as usize <= mask { untagged.wrapping_sub(1) as usize } else { 0 },
        );
    }

    /// Prefetches a node.
    #[inline(always)]
    pub fn prefetch_node(&self, id: NodeId) {
        prefetch(&self.nodes, id.index());
    }

    /// The node of a state, if it has been reached.
    #[inline(always)]
    pub fn find(&self, state: &S) -> Option<NodeId> {
        self.probe(state).ok()
    }

    /// [Records](ClosedSet::reach) a path to `state`. Only a new state takes the `data`.
    #[inline(always)]
    pub fn reach_with(&mut self, state: S, cost: Cost, parent: NodeId, data: T) -> Reached {
        match self.find_or_add(state, cost, parent, data) {
            Ok(id) => Reached::First(id),
            Err(id) if self.cost(id) <= cost => Reached::NoCheaper,
            Err(id) => {
                self.set_path(id, cost, parent);
                Reached::Cheaper(id)
            }
        }
    }

    /// Adds a new state. If it is not new, the error is its node, which is left as it is.
    #[inline(always)]
    pub(super) fn find_or_add(
        &mut self,
        state: S,
        cost: Cost,
        parent: NodeId,
        data: T,
    ) -> Result<NodeId, NodeId> {
        let (slot, tag) = match self.probe(&state) {
            Ok(id) => return Err(id),
            Err(place) => place,
        };
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Stored { state, cost: PackedCost(cost), parent, data });
        self.index.slots_mut()[slot] = tag | (id.0 + 1);
        if self.nodes.len() * 8 > self.index.slots().len() * 5 {
            self.grow();
        }
        Ok(id)
    }

    /// The state's node, or else the empty slot and the tag for it.
    #[inline(always)]
    fn probe(&self, state: &S) -> Result<NodeId, (usize, u32)> {
        let (slots, hash) = (self.index.slots(), self.hasher.hash_one(state));
        let mask = slots.len() - 1;
        let (mut slot, tag) = (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32));
        while slots[slot] != 0 {
            let id = NodeId((slots[slot] ^ tag).wrapping_sub(1));
            if (id.0 as usize) < mask && self.state(id) == state {
                return Ok(id);
            }
            slot = (slot + 1) & mask;
        }
        Err((slot, tag))
    }

    #[cold]
    fn grow(&mut self) {
        const LOOK_AHEAD: usize = 16;
        let count: usize = self.index.slots().len();
        let count: usize = count * if count < 1 << 18 { 4 } else { 2 };
        self.index = Index::zeroed(count);
        if let Index::Large(_) = self.index {
            reserve_in_huge_pages(&mut self.nodes, count / 8 * 5 + 1);
        }
        let slots: &mut [u32] = self.index.slots_mut();
        let mask = count - 1;
        for (number, node) in self.nodes.iter().enumerate() {
            if let Some(later) = self.nodes.get(number + LOOK_AHEAD) {
                prefetch(slots, self.hasher.hash_one(&later.state) as usize & mask);
            }
            let hash = self.hasher.hash_one(&node.state);
            let mut slot = hash as usize & mask;
            while slots[slot] != 0 {
                slot = (slot + 1) & mask;
            }
            slots[slot] = (hash >> 32) as u32 & !(mask as u32) | (number as u32 + 1);
        }
    }
}

impl<S, T> Default for ClosedSet<S, T> {
    fn default() -> Self {
        let hasher = RandomState::with_seeds(1, 2, 3, 4);
        Self { nodes: Vec::new(), index: Index::zeroed(1 << 10), hasher }
    }
}

/// The slots of the index.
enum Index {
    /// A short search would spend most of its time on mapping pages.
    Small(Vec<u32>),
    /// In huge pages where the system has them: nearly every probe misses the cache.
    Large(Pages),
}

impl Index {
    fn zeroed(slots: usize) -> Self {
        if slots < 1 << 19 {
            return Index::Small(vec![0; slots]);
        }
        Index::Large(zeroed_pages(slots * size_of::<u32>()).expect("memory for the index"))
    }

    #[inline(always)]
    fn slots(&self) -> &[u32] {
        match self {
            Index::Small(slots) => slots,
            Index::Large(pages) => bytemuck::cast_slice(pages),
        }
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut [u32] {
        match self {
            Index::Small(slots) => slots,
            Index::Large(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
