//! The [tables of moves](super::moves) of one set, whose entries are worked out when a search
//! first asks for them.
//!
//! Stored whole, they would be 30 times as large as the zero-aware tables that they come from. A search
//! meets few placements, and meets them again and again, so a cache serves 99 of 100 lookups.
//! Groups that are rotations or reflections of each other share one table.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;
use puzzle_core::machine::{prefer_huge_pages, prefetch, with_wide_vectors};

use super::moves::{self, ENTRY_BITS, MAX_TILES, STORED_ENTRY};
use super::neighbours::{Neighbours, Placement};
use super::pattern::{Kind, Pattern};
use super::table::Table;

/// Names one placement in one of the tables: the table's first key, plus the placement's number.
pub(crate) type Key = u32;

/// The cache is direct-mapped: a key's low bits choose its slot. The slot has the entry, and above it the
/// key's top byte as a tag. That is one word, so threads share the cache without a lock.
const SLOTS: usize = 1 << 25;
/// The bits of a key, and of a slot, that are the tag.
pub(crate) const TAG: u32 = u32::MAX << ENTRY_BITS;
/// Keys start here, so that none has the tag of an empty slot.
const FIRST_KEY: Key = 1 << ENTRY_BITS;

/// The most entries that are worked out side by side.
const AT_ONCE: usize = 16;

pub(crate) struct MoveTables {
    /// What each table's entries come from: a zero-aware table, or a file that holds them all.
    pub(crate) sources: Vec<Arc<Table>>,
    /// The keys that each table takes up.
    span: u32,
    /// By the number of tiles in a group.
    neighbours: [Option<Neighbours>; MAX_TILES + 1],
    pub(crate) cache: Box<Cache>,
}

#[derive(Zeroable)]
pub(crate) struct Cache([AtomicU32; SLOTS]);

impl Cache {
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Key) {
        prefetch(&self.0, key as usize % SLOTS);
    }

    /// What the key's slot holds now. It is the key's entry only if their [`TAG`]s are equal.
    #[inline(always)]
    pub(crate) fn slot(&self, key: Key) -> u32 {
        self.0[key as usize % SLOTS].load(Relaxed)
    }
}

impl MoveTables {
    /// The keys that tables with these patterns take up.
    fn keys(patterns: &[Pattern]) -> u64 {
        patterns.iter().map(moves::placements).fold(0, usize::max) as u64 * patterns.len() as u64
    }

    /// Whether there are keys enough for tables with these patterns.
    pub(crate) fn can_hold(patterns: &[Pattern]) -> bool {
        Self::keys(patterns) <= u64::from(Key::MAX - FIRST_KEY)
    }

    /// The bytes of the cache that tables with these patterns can fill.
    pub(crate) fn cache_bytes(patterns: &[Pattern]) -> u64 {
        Self::keys(patterns).min(SLOTS as u64) * size_of::<u32>() as u64
    }

    pub(crate) fn new(sources: Vec<Arc<Table>>) -> Self {
        let layouts = || sources.iter().map(|table| &table.layout);
        let span: usize = layouts().map(|it| moves::placements(&it.pattern)).fold(0, usize::max);
        let neighbours = std::array::from_fn(|tiles| {
            layouts().find(|it| it.pattern.tiles() == tiles).map(Neighbours::new)
        });
        let mut cache: Box<Cache> = bytemuck::zeroed_box();
        prefer_huge_pages(&mut cache.0);
        Self { sources, span: span as u32, neighbours, cache }
    }

    /// The key of placement 0 in the table with that pattern.
    pub(crate) fn first_key(&self, pattern: &Pattern) -> Key {
        let is_it =
            |table: &Arc<Table>| Pattern { kind: pattern.kind, ..table.layout.pattern } == *pattern;
        let index: usize = self.sources.iter().position(is_it).expect("one of the set's patterns");
        FIRST_KEY + index as u32 * self.span
    }

    /// Whether any of the tables [lacks placements](Pattern::has_gaps).
    pub(crate) fn have_gaps(&self) -> bool {
        self.sources.iter().any(|table| table.layout.pattern.has_gaps())
    }

    /// A placement's entry. The bits of the [`TAG`] mean nothing.
    #[inline(always)]
    pub(crate) fn entry(&self, key: Key) -> u32 {
        let slot: u32 = self.cache.slot(key);
        if (slot ^ key) & TAG == 0 { slot } else { self.derive_one(key) }
    }

    #[cold]
    #[inline(never)]
    fn derive_one(&self, key: Key) -> u32 {
        self.derive::<1>(&[key])[0]
    }

    /// Puts the entries of `keys` in the cache, several times as fast as asking for them one by one.
    #[inline(never)]
    pub(crate) fn load(&self, keys: &[Key]) {
        keys.chunks(AT_ONCE).for_each(|keys| _ = self.derive::<AT_ONCE>(keys));
    }

    /// Works out the entries of up to `N` keys, and puts them in the cache.
    #[inline(always)]
    fn derive<const N: usize>(&self, keys: &[Key]) -> [u32; N] {
        with_wide_vectors(
            #[inline(always)]
            || {
                let (mut placements, mut entries) = ([Placement::default(); N], [0; N]);
                for (&key, placement) in keys.iter().zip(&mut placements) {
                    let (table, neighbours, number) = self.source(key);
                    neighbours.decode(&table.layout, number, placement);
                }
                for (&key, placement) in keys.iter().zip(&mut placements) {
                    let (table, neighbours, _) = self.source(key);
                    neighbours.locate(table, placement);
                }
                for ((&key, placement), entry) in keys.iter().zip(&placements).zip(&mut entries) {
                    let (table, neighbours, number) = self.source(key);
                    *entry = match table.layout.pattern.kind {
                        Kind::Moves => stored_entry(table, number),
                        _ => neighbours.compare(table, placement),
                    };
                    self.cache.0[key as usize % SLOTS].store(key & TAG | *entry, Relaxed);
                }
                entries
            },
        )
    }

    /// What a key's entry comes from, and the number of its placement.
    #[inline(always)]
    fn source(&self, key: Key) -> (&Table, &Neighbours, u32) {
        let table: &Table = &self.sources[((key - FIRST_KEY) / self.span) as usize];
        let neighbours: Option<&Neighbours> =
            self.neighbours[table.layout.pattern.tiles()].as_ref();
        (table, neighbours.expect("made for each source"), (key - FIRST_KEY) % self.span)
    }
}

fn stored_entry(table: &Table, number: u32) -> u32 {
    let bytes: &[u8] = &table.entries[STORED_ENTRY * number as usize..][..STORED_ENTRY];
    u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0])
}
