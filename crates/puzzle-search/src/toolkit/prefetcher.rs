//! Prefetching for the nodes that a search is about to expand.

use std::hash::Hash;

use puzzle_core::Domain;

use super::ClosedSet;
use super::closed_set::hash_of;

/// Starts loading what the lookups of a node's children will read, a few expansions before they are made.
/// In a large [`ClosedSet`], waiting for each in turn would be most of a search's time.
///
/// It changes no result. It makes the children an extra time, so it does nothing unless the set
/// [is large](ClosedSet::is_large) and the states are small.
#[derive(Default)]
pub struct Prefetcher {
    /// The hashes of the latest children. By the time that one is replaced, its part of the index has come.
    latest: [u64; 4],
    count: usize,
}

impl Prefetcher {
    /// Whether it does anything for that set.
    #[inline(always)]
    pub(super) fn serves<D: Domain, T>(domain: &D, set: &ClosedSet<D::State, T>) -> bool {
        size_of::<D::State>() <= 16 && set.is_large() && domain.heap_bytes() == 0
    }

    /// Prefetches for each child of a node, in `set` and in any `other` that it will be looked up in.
    #[inline(always)]
    pub fn children<D: Domain<State = S>, S: Eq + Hash, T>(
        &mut self,
        domain: &D,
        (at, trail): (&S, D::Trail),
        set: &ClosedSet<S, T>,
        other: Option<&ClosedSet<S, T>>,
    ) {
        if !Self::serves(domain, set) {
            return;
        }
        for (step, ..) in domain.moves(at, trail) {
            let hash: u64 = hash_of(&domain.apply(at, step));
            set.prefetch_hash(hash);
            other.inspect(|other| other.prefetch_hash(hash));
            self.count += 1;
            set.prefetch_match_of(std::mem::replace(&mut self.latest[self.count % 4], hash));
        }
    }
}
