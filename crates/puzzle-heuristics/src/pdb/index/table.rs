//! One table in memory, and how its entries become distances.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use puzzle_core::machine::{Pages, ReadOnlyPages, prefetch, zeroed_pages};

use crate::TableError;
use crate::pdb::index::grid::CellSet;
use crate::pdb::index::layout::Layout;
use crate::pdb::index::permutation::Permutation;

pub(crate) fn zeroed(bytes: usize) -> Result<Pages, TableError> {
    zeroed_pages(bytes).map_err(TableError::Memory)
}

pub(crate) fn read_only(entries: Pages) -> Result<ReadOnlyPages, TableError> {
    entries.make_read_only().map_err(TableError::Memory)
}

/// A table's entries. Every read is checked, so no content can lead outside them.
pub(crate) struct Table {
    pub(crate) layout: Layout,
    pub(crate) entries: ReadOnlyPages,
    /// The file that the entries are mapped from, unless they are a copy.
    pub(crate) source: Option<Arc<Source>>,
}

/// The file behind a mapped table. Another program that writes to it changes the entries.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) file: File,
    pub(crate) bytes: u64,
    /// Its modification time when it was opened, and the one that a reader may set it back to.
    pub(crate) times: [Option<SystemTime>; 2],
}

impl Source {
    /// Fails if the file has been written to since it was opened.
    pub(crate) fn check_unchanged(&self) -> Result<(), TableError> {
        let now = self.file.metadata().map_err(TableError::while_trying("read", &self.path))?;
        let is_same: bool = now.len() == self.bytes && self.times.contains(&now.modified().ok());
        if is_same { Ok(()) } else { Err(TableError::Changed(self.path.clone())) }
    }
}

impl Table {
    pub(crate) fn new(layout: Layout, entries: ReadOnlyPages) -> Self {
        Self { layout, entries, source: None }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, address: usize) {
        prefetch(&self.entries, address / 8);
    }

    /// An entry's distance, given the distance of an entry one move away.
    #[inline(always)]
    pub(crate) fn distance_from_neighbour(&self, address: usize, neighbour: u8) -> u8 {
        let byte = self.entries[address / 8];
        if self.layout.pattern.kind.has_bytes() {
            return byte;
        }
        // The entry is bit 1 of the distance, in which one more and one less always differ.
        let further = neighbour.wrapping_add(1);
        let is_nearer = (further >> 1 ^ byte >> (address % 8)) & 1;
        further.wrapping_sub(2 * is_nearer)
    }

    /// The distance of a placement. With a bit an entry, that means walking downhill to the goal.
    pub(crate) fn distance(
        &self,
        mut occupied: CellSet,
        mut blank: usize,
        mut order: Permutation,
    ) -> u8 {
        let Layout { grid, pattern, .. } = &self.layout;
        let address = self.layout.address(occupied, blank, order.rank());
        if pattern.kind.has_bytes() {
            return self.entries[address / 8];
        }
        // Only the distance modulo 4 matters for telling downhill from uphill.
        let low_bit = u8::from(grid.is_odd(occupied) != grid.is_odd(pattern.homes));
        let start: u8 = 2 * (self.entries[address / 8] >> (address % 8) & 1) + low_bit;
        for steps in 0..u8::MAX {
            let here = start.wrapping_sub(steps);
            let downhill = grid.shifts(occupied, grid.region(occupied, blank)).find_map(|shift| {
                let order = order.shifted(shift.positions);
                let address = self.layout.address(shift.occupied, shift.blank, order.rank());
                let is_nearer = self.distance_from_neighbour(address, here) == here.wrapping_sub(1);
                is_nearer.then_some((shift.occupied, shift.blank, order))
            });
            let Some(next) = downhill else { return steps };
            (occupied, blank, order) = next;
        }
        u8::MAX
    }
}
