//! The part of an implicit graph that is in use.
//!
//! Each state is stored once, so a search compares and hashes numbers, and the rules are asked for a state's
//! moves once. A state that no search holds any more is dropped now and then, which keeps IDA*'s memory small.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashTable;
use puzzle_core::Cost;
use puzzle_core::machine::prefetch;

use super::Rules;

/// Unused states are dropped once the table has twice as many as the last time, and so many more.
const SLACK: usize = 1 << 16;

/// A state of an implicit graph, as a search holds it. Equal states are the same vertex.
pub struct Vertex<S> {
    stored: Arc<Stored<S>>,
    /// Its place in the table, which another state may take once this one is dropped.
    rank: u32,
}

struct Stored<S> {
    state: S,
    /// A number that no other state ever gets.
    serial: u64,
}

/// Names a vertex without keeping it: its rank, and enough of its serial number to tell it from a later one there.
pub(super) type Tag = [u32; 2];

/// The tag of no vertex.
pub(super) const NO_TAG: Tag = [u32::MAX; 2];

impl<S> Vertex<S> {
    /// The state itself.
    pub fn state(&self) -> &S {
        &self.stored.state
    }

    pub(super) fn rank(&self) -> usize {
        self.rank as usize
    }

    pub(super) fn tag(&self) -> Tag {
        [self.rank, self.stored.serial as u32]
    }
}

impl<S> Clone for Vertex<S> {
    fn clone(&self) -> Self {
        Self { stored: self.stored.clone(), rank: self.rank }
    }
}

impl<S> Eq for Vertex<S> {}

impl<S> PartialEq for Vertex<S> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stored, &other.stored)
    }
}

impl<S> Hash for Vertex<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.stored.serial.hash(hasher);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The rank of the state that it leads to.
    pub(super) to: u32,
    pub(super) cost: Cost,
}

/// The edges of one direction, as far as the present search has listed them.
#[derive(Default)]
struct EdgeLists {
    edges: Vec<Edge>,
    /// For each rank, where its edges are.
    places: Vec<Range<u32>>,
    /// The ranks that have a place.
    listed: Vec<u32>,
}

impl EdgeLists {
    const UNLISTED: Range<u32> = u32::MAX..u32::MAX;

    fn get(&self, rank: usize) -> Option<&[Edge]> {
        let place: &Range<u32> = self.places.get(rank)?;
        self.edges.get(place.start as usize..place.end as usize)
    }

    /// Gives a rank the edges from `first` on.
    fn place(&mut self, rank: u32, first: usize) {
        let [first, end] =
            [first, self.edges.len()].map(|it| u32::try_from(it).expect("fewer edges"));
        self.places.resize(self.places.len().max(rank as usize + 1), Self::UNLISTED);
        if std::mem::replace(&mut self.places[rank as usize], first..end) == Self::UNLISTED {
            self.listed.push(rank);
        }
    }

    /// Keeps the edges of the ranks that are wanted.
    fn retain(&mut self, is_wanted: impl Fn(usize) -> bool) {
        let edges: Vec<Edge> = std::mem::take(&mut self.edges);
        for rank in std::mem::take(&mut self.listed) {
            let place: Range<u32> =
                std::mem::replace(&mut self.places[rank as usize], Self::UNLISTED);
            if is_wanted(rank as usize) {
                let first: usize = self.edges.len();
                self.edges.extend_from_slice(&edges[place.start as usize..place.end as usize]);
                self.place(rank, first);
            }
        }
    }
}

pub(super) struct Table<S> {
    /// By rank.
    states: Vec<Option<Arc<Stored<S>>>>,
    free_ranks: Vec<u32>,
    /// Each state's hash and rank.
    index: HashTable<(u32, u32)>,
    /// Forwards and backwards.
    lists: [EdgeLists; 2],
    next_serial: u64,
    /// How many states were left when unused ones were last dropped: at any time, and between two searches.
    kept: usize,
    kept_between: usize,
}

impl<S> Default for Table<S> {
    fn default() -> Self {
        let (states, free_ranks, index, lists) = Default::default();
        Self { states, free_ranks, index, lists, next_serial: 0, kept: 0, kept_between: 0 }
    }
}

/// Mixes a hash well enough for the index. In Python, the hash of a small number is that number.
fn mixed(hash: u64) -> u64 {
    let product: u128 = u128::from(hash) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<S> Table<S> {
    /// About what a state with a few edges takes, apart from what it owns itself.
    pub(super) const STATE_BYTES: usize = size_of::<Stored<S>>() + 128;

    fn stored(&self, rank: u32) -> &Arc<Stored<S>> {
        self.states[rank as usize].as_ref().expect("a state that is in use")
    }

    /// The vertex that an edge leads to.
    pub(super) fn end(&self, edge: &Edge) -> Vertex<S> {
        Vertex { stored: self.stored(edge.to).clone(), rank: edge.to }
    }

    /// Starts loading the vertex with that tag, or any that has taken its place.
    pub(super) fn prefetch(&self, [rank, _]: Tag) {
        self.states
            .get(rank as usize)
            .into_iter()
            .flatten()
            .for_each(|it| prefetch(std::slice::from_ref(&**it), 0));
    }

    /// The rank of the vertex with that tag, unless it has been dropped.
    pub(super) fn rank_with(&self, [rank, serial]: Tag) -> Option<u32> {
        let stored: &Stored<S> = self.states.get(rank as usize)?.as_ref()?;
        (stored.serial as u32 == serial).then_some(rank)
    }

    /// The edges of a vertex, if the present search has listed them.
    pub(super) fn edges(&self, at: &Vertex<S>, is_backward: bool) -> Option<&[Edge]> {
        self.lists[usize::from(is_backward)].get(at.rank())
    }

    /// The vertex of a state.
    pub(super) fn vertex(&mut self, rules: &impl Rules<State = S>, state: S) -> Vertex<S> {
        let hash: u64 = rules.hash(&state);
        let rank: u32 = self.rank_of(rules, state, hash);
        Vertex { stored: self.stored(rank).clone(), rank }
    }

    /// Finds a state, or adds it.
    fn rank_of(&mut self, rules: &impl Rules<State = S>, state: S, hash: u64) -> u32 {
        let hash: u32 = mixed(hash) as u32;
        let is_it = |&(its_hash, rank): &(u32, u32)| {
            its_hash == hash && rules.are_equal(&self.stored(rank).state, &state)
        };
        if let Some(&(_, rank)) = self.index.find(mixed(hash.into()), is_it) {
            return rank;
        }
        let rank: u32 = self.free_ranks.pop().unwrap_or_else(|| {
            self.states.push(None);
            u32::try_from(self.states.len() - 1).expect("a search stores fewer states")
        });
        self.states[rank as usize] = Some(Arc::new(Stored { state, serial: self.next_serial }));
        self.next_serial += 1;
        self.index.insert_unique(mixed(hash.into()), (hash, rank), |&(hash, _)| mixed(hash.into()));
        rank
    }

    /// Adds the neighbours of a vertex, and its edges to them. In most puzzles one of them is the state `before`
    /// it. Trying that first spares the slowest lookup, which is that of a state that the table has.
    pub(super) fn set_edges(
        &mut self,
        rules: &impl Rules<State = S>,
        (before, at): (Tag, &Vertex<S>),
        is_backward: bool,
        neighbours: impl Iterator<Item = (S, Cost)>,
    ) {
        if self.index.len() > 2 * self.kept + SLACK {
            self.drop_unused();
        }
        let (side, first) =
            (usize::from(is_backward), self.lists[usize::from(is_backward)].edges.len());
        let before =
            self.rank_with(before).map(|rank| (rank, rules.hash(&self.stored(rank).state)));
        for (state, cost) in neighbours {
            let hash: u64 = rules.hash(&state);
            let to: u32 = match before {
                Some((rank, its_hash))
                    if its_hash == hash && rules.are_equal(&self.stored(rank).state, &state) =>
                {
                    rank
                }
                _ => self.rank_of(rules, state, hash),
            };
            self.lists[side].edges.push(Edge { to, cost });
        }
        self.lists[side].place(at.rank, first);
    }

    /// Begins another search, which lists all edges anew.
    pub(super) fn forget_edges(&mut self) {
        self.lists.iter_mut().for_each(|it| it.retain(|_| false));
        // Going through the table for each of many small searches would take longer than they do.
        if self.index.len() > 2 * self.kept_between {
            self.drop_unused();
            self.kept_between = self.kept;
            self.index.shrink_to_fit(|&(hash, _)| mixed(hash.into()));
        }
    }

    /// Keeps the states that are held outside the table, with their edges and the states that those lead to.
    fn drop_unused(&mut self) {
        let is_held =
            |it: &Option<Arc<Stored<S>>>| it.as_ref().is_some_and(|it| Arc::strong_count(it) > 1);
        let mut is_needed: Vec<bool> = self.states.iter().map(is_held).collect();
        self.lists.iter_mut().for_each(|it| it.retain(|rank| is_needed[rank]));
        self.lists.iter().flat_map(|it| &it.edges).for_each(|it| is_needed[it.to as usize] = true);
        self.index.retain(|&mut (_, rank)| is_needed[rank as usize]);
        self.states.truncate(is_needed.iter().rposition(|&it| it).map_or(0, |last| last + 1));
        self.free_ranks.clear();
        for rank in (0..self.states.len()).rev().filter(|&rank| !is_needed[rank]) {
            self.states[rank] = None;
            self.free_ranks.push(rank as u32);
        }
        self.kept = self.index.len();
    }
}
