//! What queues order their items by.

use std::cmp::Ordering;

use puzzle_core::Cost;

/// A priority, then a tie-break.
pub(super) type Key = (Cost, Cost);

/// A key as one number, which compares without a branch.
#[inline(always)]
pub(super) fn joined((priority, tie): Key) -> u128 {
    u128::from(priority) << 64 | u128::from(tie)
}

/// The key that was [joined].
#[inline(always)]
pub(super) fn split(key: u128) -> Key {
    ((key >> 64) as Cost, key as Cost)
}

/// An item's slot, with its place in the order of a heap. The one to pop first compares greatest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct KeyedSlot {
    pub(super) key: u128,
    /// Among equal keys, the greatest comes first.
    pub(super) precedence: u64,
    pub(super) slot: usize,
}

impl Ord for KeyedSlot {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key).then(self.precedence.cmp(&other.precedence))
    }
}

impl PartialOrd for KeyedSlot {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The comparisons that a sort and a heap make have unpredictable outcomes, so they have no branch.
    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        !other.le(self)
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        (self.key > other.key) | (self.key == other.key) & (self.precedence <= other.precedence)
    }
}
