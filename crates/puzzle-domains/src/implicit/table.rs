//! The part of an implicit graph that is in use.
//!
//! Each state is stored once, so a search compares and hashes numbers, and the rules are asked for a state's
//! moves once. A state that no search holds any more is dropped now and then, which keeps IDA*'s memory small.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use puzzle_core::Cost;

use super::Rules;

/// Unused states are dropped once the table has twice as many as the last time, and so many more.
const SLACK: usize = 1 << 15;

/// A state of an implicit graph, as a search holds it. Equal states are the same vertex.
pub struct Vertex<S>(Arc<Stored<S>>);

struct Stored<S> {
    state: S,
    /// Its place in the table, which another state may take once this one is dropped.
    rank: u32,
    /// A number that no other state ever gets.
    serial: u64,
    label: OnceLock<String>,
}

impl<S> Vertex<S> {
    /// The state itself.
    pub fn state(&self) -> &S {
        &self.0.state
    }

    pub(super) fn rank(&self) -> usize {
        self.0.rank as usize
    }

    pub(super) fn serial(&self) -> u64 {
        self.0.serial
    }

    pub(super) fn label(&self) -> &OnceLock<String> {
        &self.0.label
    }
}

impl<S> Clone for Vertex<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S> Eq for Vertex<S> {}

impl<S> PartialEq for Vertex<S> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<S> Hash for Vertex<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.serial().hash(hasher);
    }
}

pub(super) struct Edge {
    /// The rank of the state that it leads to.
    to: u32,
    pub(super) cost: Cost,
}

struct Slot<S> {
    vertex: Vertex<S>,
    /// Its edges forwards and backwards, as far as they have been listed.
    edges: [Option<Box<[Edge]>>; 2],
    /// The search that listed them.
    search: u64,
}

pub(super) struct Table<S> {
    /// By rank.
    slots: Vec<Option<Slot<S>>>,
    free_ranks: Vec<u32>,
    /// Each state's hash and rank.
    index: HashTable<(u32, u32)>,
    next_serial: u64,
    /// The number of the present search.
    search: u64,
    /// How many states were left when unused ones were last dropped: at any time, and between two searches.
    kept: usize,
    kept_between: usize,
}

impl<S> Default for Table<S> {
    fn default() -> Self {
        let (slots, free_ranks, index) = Default::default();
        Self { slots, free_ranks, index, next_serial: 0, search: 0, kept: 0, kept_between: 0 }
    }
}

/// Mixes a hash well enough for the index. In Python, the hash of a small number is that number.
fn mixed(hash: u64) -> u64 {
    let product: u128 = u128::from(hash) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<S> Table<S> {
    /// About what a state with a few edges takes, apart from what it owns itself.
    pub(super) const STATE_BYTES: usize = size_of::<Stored<S>>() + size_of::<Slot<S>>() + 128;

    fn slot(&self, rank: usize) -> &Slot<S> {
        self.slots[rank].as_ref().expect("a state that is in use")
    }

    /// The vertex that an edge leads to.
    pub(super) fn end(&self, edge: &Edge) -> &Vertex<S> {
        &self.slot(edge.to as usize).vertex
    }

    /// The edges of a vertex, if the present search has listed them.
    pub(super) fn edges(&self, at: &Vertex<S>, is_backward: bool) -> Option<&[Edge]> {
        let slot: &Slot<S> = self.slot(at.rank());
        slot.edges[usize::from(is_backward)].as_deref().filter(|_| slot.search == self.search)
    }

    /// The vertex of a state.
    pub(super) fn vertex(&mut self, rules: &impl Rules<State = S>, state: S) -> Vertex<S> {
        let rank: u32 = self.rank_of(rules, state);
        self.slot(rank as usize).vertex.clone()
    }

    /// Finds a state, or adds it.
    fn rank_of(&mut self, rules: &impl Rules<State = S>, state: S) -> u32 {
        let hash: u32 = mixed(rules.hash(&state)) as u32;
        let is_it = |&(its_hash, rank): &(u32, u32)| {
            its_hash == hash && rules.are_equal(self.slot(rank as usize).vertex.state(), &state)
        };
        if let Some(&(_, rank)) = self.index.find(mixed(hash.into()), is_it) {
            return rank;
        }
        let rank: u32 = self.free_ranks.pop().unwrap_or_else(|| {
            self.slots.push(None);
            u32::try_from(self.slots.len() - 1).expect("a search stores fewer states")
        });
        let stored = Stored { state, rank, serial: self.next_serial, label: OnceLock::new() };
        let slot =
            Slot { vertex: Vertex(Arc::new(stored)), edges: [None, None], search: self.search };
        (self.slots[rank as usize], self.next_serial) = (Some(slot), self.next_serial + 1);
        self.index.insert_unique(mixed(hash.into()), (hash, rank), |&(hash, _)| mixed(hash.into()));
        rank
    }

    /// Adds the neighbours of a vertex, and its edges to them.
    pub(super) fn set_edges(
        &mut self,
        rules: &impl Rules<State = S>,
        at: &Vertex<S>,
        is_backward: bool,
        neighbours: Vec<(S, Cost)>,
    ) {
        if self.index.len() > 2 * self.kept + SLACK {
            self.drop_unused();
        }
        let edge = |(state, cost): (S, Cost)| Edge { to: self.rank_of(rules, state), cost };
        let edges: Box<[Edge]> = neighbours.into_iter().map(edge).collect();
        let slot: &mut Slot<S> = self.slots[at.rank()].as_mut().expect("a state that is in use");
        if slot.search != self.search {
            (slot.edges, slot.search) = ([None, None], self.search);
        }
        slot.edges[usize::from(is_backward)] = Some(edges);
    }

    /// Begins another search, which lists all edges anew.
    pub(super) fn forget_edges(&mut self) {
        self.search += 1;
        // Going through the table for each of many small searches would take longer than they do.
        if self.index.len() > 2 * self.kept_between {
            self.drop_unused();
            self.kept_between = self.kept;
            self.index.shrink_to_fit(|&(hash, _)| mixed(hash.into()));
        }
    }

    /// Keeps the states that are held outside the table, with their edges and the states that those lead to.
    fn drop_unused(&mut self) {
        let mut is_needed: Vec<bool> = vec![false; self.slots.len()];
        for slot in self.slots.iter_mut().flatten() {
            let is_held: bool = Arc::strong_count(&slot.vertex.0) > 1;
            is_needed[slot.vertex.rank()] |= is_held;
            if !is_held || slot.search != self.search {
                slot.edges = [None, None];
            }
            slot.edges.iter().flatten().flatten().for_each(|it| is_needed[it.to as usize] = true);
        }
        self.index.retain(|&mut (_, rank)| is_needed[rank as usize]);
        self.slots.truncate(is_needed.iter().rposition(|&it| it).map_or(0, |last| last + 1));
        self.free_ranks.clear();
        for rank in (0..self.slots.len()).rev().filter(|&rank| !is_needed[rank]) {
            self.slots[rank] = None;
            self.free_ranks.push(rank as u32);
        }
        self.kept = self.index.len();
    }
}
