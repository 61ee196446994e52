//! What queues order their items by.

use std::cmp::Ordering;

use puzzle_core::Cost;

/// A priority, then a tie-break.
pub(super) type Key = (Cost, Cost);

/// An item's place in the order of a heap. The one to pop first compares greatest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rank {
    pub(super) key: Key,
    pub(super) precedence: u64,
}

impl Ord for Rank {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key).then(self.precedence.cmp(&other.precedence))
    }
}

impl PartialOrd for Rank {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
