//! Approximate duplicate detection, for a search that tolerates an occasional duplicate.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use puzzle_core::machine::prefetch;

/// Hashes of the states that were met lately. Each overwrites whichever had its slot, and threads
/// do not wait for each other, so now and then a state is taken twice.
pub struct RecentStates(Vec<AtomicU32>);

impl RecentStates {
    /// The memory of a table with room for about `states` states.
    pub fn bytes(states: usize) -> usize {
        states.next_power_of_two().max(1 << 12) * size_of::<u32>()
    }

    /// An empty table with room for about `states` states.
    pub fn new(states: usize) -> Self {
        // The system clears a page only when it is first used, so a small search pays little for a large table.
        Self(bytemuck::zeroed_vec(Self::bytes(states) / size_of::<u32>()))
    }

    /// Hashes a state, and prefetches its slot.
    #[inline(always)]
    pub fn prepare(&self, state: &impl Hash) -> u64 {
        let mut hasher = Fixed(0);
        state.hash(&mut hasher);
        prefetch(&self.0, hasher.0 as usize & (self.0.len() - 1));
        hasher.0
    }

    /// Remembers a [prepared](RecentStates::prepare) hash, and says whether it is new.
    #[inline(always)]
    pub fn insert(&self, hash: u64) -> bool {
        let (slot, tag) = (&self.0[hash as usize & (self.0.len() - 1)], (hash >> 32) as u32 | 1);
        let is_new: bool = slot.load(Relaxed) != tag;
        slot.store(tag, Relaxed);
        is_new
    }
}

/// What is forgotten depends on the hashes. So they must not vary with the processor or with a
/// library's version, as those of `ahash` may.
struct Fixed(u64);

impl Hasher for Fixed {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product: u128 =
            u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }
}
