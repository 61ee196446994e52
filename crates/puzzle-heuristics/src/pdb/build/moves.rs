//! Derives a [table of moves](crate::pdb::index::moves) from a zero-aware table of distances.

use std::ops::ControlFlow;

use puzzle_core::machine::Pages;
use rayon::prelude::*;

use crate::TableError;
use crate::pdb::index::grid::{CellSet, members, position};
use crate::pdb::index::layout::{Layout, MOVES_ENTRY as ENTRY, stride};
use crate::pdb::index::moves::bit;
use crate::pdb::index::permutation::{self, Permutation};
use crate::pdb::index::table::zeroed;

/// Makes the table from the zero-aware one, given with a row of bits for each cohort.
pub(super) fn derive(
    layout: &Layout,
    rows: &[u64],
    poll: &(dyn Fn() -> ControlFlow<()> + Sync),
) -> Result<Pages, TableError> {
    let (Layout { pattern, grid, .. }, tiles) = (layout, layout.pattern.tiles());
    let orders: Vec<Permutation> =
        (0..layout.orders).map(|rank| Permutation::with_rank(tiles, rank as u16)).collect();
    let reshuffles: Vec<Vec<u16>> = permutation::reshuffles(tiles, pattern.size.columns());
    let mut table: Pages = zeroed(layout.bytes())?;
    let strides: Vec<usize> = (0..tiles).map(|label| stride(pattern, label)).collect();
    let row = |occupied: CellSet, blank: usize| {
        &rows[layout.cohort(occupied, blank) * layout.row_words()..]
    };
    let read = |row: &[u64], order: usize| (row[order / 64] >> (order % 64)) as u32 & 1;

    // Each cell of the last tile has a part of the table to itself, and a range of the orders.
    let (part, count) = (strides[tiles - 1], layout.orders / tiles);
    let fill = |(last, part): (usize, &mut [u8])| {
        poll()?;
        for occupied in layout.sets().filter(|set| set >> last & 1 == 1) {
            let first: usize = (tiles - 1 - position(occupied, last)) * count;
            let is_odd: u32 = (grid.is_odd(occupied) != grid.is_odd(pattern.homes)).into();
            let mut entries: Vec<u32> = vec![0; count];
            for shift in grid.shifts(occupied, !occupied) {
                let (here, there) = shift.positions;
                let (before, after) = (row(occupied, shift.to), row(shift.occupied, shift.blank));
                let (reshuffle, way) =
                    (&reshuffles[here * tiles + there], bit(pattern, 0, shift.blank, shift.to));
                for (order, entry) in (first..).zip(&mut entries) {
                    // One more than the distance has this second bit, and one less the other.
                    let further: u32 = read(before, order) ^ is_odd;
                    let moved = reshuffle.get(order).map_or(order, |&order| order.into());
                    *entry |= ((further ^ read(after, moved) ^ 1) * way)
                        << (4 * orders[order].labels()[here]);
                }
            }
            for (order, entry) in orders[first..].iter().zip(entries) {
                let digits = order.labels().iter().zip(members(occupied));
                let offset: usize =
                    digits.map(|(&label, cell)| strides[usize::from(label)] * cell).sum();
                part[offset - last * strides[tiles - 1]..][..ENTRY]
                    .copy_from_slice(&entry.to_le_bytes()[..ENTRY]);
            }
        }
        ControlFlow::Continue(())
    };
    match table.par_chunks_exact_mut(part).enumerate().try_for_each(fill) {
        ControlFlow::Continue(()) => Ok(table),
        ControlFlow::Break(()) => Err(TableError::Cancelled),
    }
}
