//! The closed set: the states that a search has reached, each with the cheapest way there.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;

use foldhash::fast::FixedState;
use puzzle_core::Cost;
use puzzle_core::machine::{grow_in_huge_pages, prefetch};

use super::hash_index::{HashIndex, Vacancy};

/// Every set has the same, so a state is hashed only once to be looked up in several.
const HASHER: FixedState = FixedState::with_seed(1);

/// A set begins with room for this many bytes of nodes, which is enough for most short searches.
const FIRST_BYTES: usize = 64 << 10;

/// A node's number in a [`ClosedSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32); // One more than the index, so that an `Option` of a node is no larger.

impl NodeId {
    /// The parent of the start.
    pub const NONE: NodeId = NodeId(NonZeroU32::MAX);

    /// The id with that [index](NodeId::index), unless the index is too large for one.
    #[inline(always)]
    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::NONE.index()).then(|| Self::at(index))
    }

    #[inline(always)]
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The node's position in the order of insertion, for a search that keeps more about each state in a `Vec`.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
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
/// Nodes lie side by side in the order of their arrival, and are found through an index of their hashes.
pub struct ClosedSet<S, T = ()> {
    nodes: Vec<Stored<S, T>>,
    index: HashIndex,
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
    /// The memory that a node takes.
    pub const NODE_BYTES: usize = size_of::<Stored<S, T>>() + HashIndex::NUMBER_BYTES;

    /// A set that holds the start of a search with its data, and that node's number.
    pub fn rooted_with(root: S, data: T) -> (Self, NodeId) {
        let mut this = Self::default();
        this.reach_with(root, 0, NodeId::NONE, data);
        (this, NodeId::at(0))
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether the set is empty.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Whether the set has outgrown the processor's cache, so that lookups are worth prefetching.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.len() > 1 << 17
    }

    /// A node's state.
    pub fn state(&self, id: NodeId) -> &S {
        &self.nodes[id.index()].state
    }

    /// The cost of the cheapest known path to a node.
    pub fn cost(&self, id: NodeId) -> Cost {
        self.nodes[id.index()].cost.0
    }

    /// A node's parent on the cheapest known path to it.
    pub fn parent(&self, id: NodeId) -> NodeId {
        self.nodes[id.index()].parent
    }

    /// A node's data.
    pub fn data(&self, id: NodeId) -> &T {
        &self.nodes[id.index()].data
    }

    /// A mutable reference to a node's data.
    pub fn data_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id.index()].data
    }

    /// Gives a node another path, whatever that costs.
    pub fn set_path(&mut self, id: NodeId, cost: Cost, parent: NodeId) {
        let node: &mut Stored<S, T> = &mut self.nodes[id.index()];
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

    /// Prefetches the part of the index that a lookup of `state` will need.
    #[inline(always)]
    pub fn prefetch(&self, state: &S) {
        self.prefetch_hash(hash_of(state));
    }

    #[inline(always)]
    pub(super) fn prefetch_hash(&self, hash: u64) {
        self.index.prefetch(hash);
    }

    /// Prefetches the node that a lookup will compare `state` with. It reads the index, so call it
    /// a while after [`ClosedSet::prefetch`].
    #[inline(always)]
    pub fn prefetch_match(&self, state: &S) {
        self.prefetch_match_of(hash_of(state));
    }

    #[inline(always)]
    pub(super) fn prefetch_match_of(&self, hash: u64) {
        prefetch(&self.nodes, self.index.guess(hash));
    }

    /// Prefetches a node.
    #[inline(always)]
    pub fn prefetch_node(&self, id: NodeId) {
        prefetch(&self.nodes, id.index());
    }

    /// The node of a state, if it has been reached.
    #[inline(always)]
    pub fn find(&self, state: &S) -> Option<NodeId> {
        self.probe(state, hash_of(state)).ok()
    }

    /// [Records](ClosedSet::reach) a path to `state`. Only a new state takes the `data`.
    #[inline(always)]
    pub fn reach_with(&mut self, state: S, cost: Cost, parent: NodeId, data: T) -> Reached {
        match self.probe(&state, hash_of(&state)) {
            Err(vacancy) => Reached::First(self.add(vacancy, state, cost, parent, data)),
            Ok(id) if self.cost(id) <= cost => Reached::NoCheaper,
            Ok(id) => {
                self.set_path(id, cost, parent);
                Reached::Cheaper(id)
            }
        }
    }

    /// The node of a state with that [hash](hash_of), or else where to [add](ClosedSet::add) it.
    #[inline(always)]
    pub(super) fn probe(&self, state: &S, hash: u64) -> Result<NodeId, Vacancy> {
        self.index.find(hash, |number| self.nodes[number].state == *state).map(NodeId::at)
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        vacancy: Vacancy,
        state: S,
        cost: Cost,
        parent: NodeId,
        data: T,
    ) -> NodeId {
        let number: usize = self.nodes.len();
        self.index.insert(vacancy, number);
        self.nodes.push(Stored { state, cost: PackedCost(cost), parent, data });
        if self.nodes.len() == self.nodes.capacity() || self.nodes.len() == self.index.capacity() {
            self.grow();
        }
        NodeId::at(number)
    }

    /// Makes room for at least one more node.
    #[cold]
    fn grow(&mut self) {
        const LOOK_AHEAD: usize = 32;
        let count: usize = self.nodes.len();
        grow_in_huge_pages(&mut self.nodes, (count + 1).max(FIRST_BYTES / Self::NODE_BYTES));
        if count < self.index.capacity() {
            return;
        }
        self.index.clear_and_grow();
        let mut hashes: [u64; LOOK_AHEAD] = [0; _];
        for number in 0..count + LOOK_AHEAD {
            let hash: &mut u64 = &mut hashes[number % LOOK_AHEAD];
            if let Some(earlier) = number.checked_sub(LOOK_AHEAD) {
                self.index.insert(self.index.vacancy(*hash), earlier);
            }
            if let Some(node) = self.nodes.get(number) {
                *hash = hash_of(&node.state);
                self.index.prefetch(*hash);
            }
        }
    }
}

#[inline(always)]
pub(super) fn hash_of(state: &impl Hash) -> u64 {
    HASHER.hash_one(state)
}

impl<S, T> Default for ClosedSet<S, T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), index: HashIndex::new() }
    }
}
