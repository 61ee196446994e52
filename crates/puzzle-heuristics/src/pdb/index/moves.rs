//! Tables of moves: for each placement of a group, which of its tiles' moves lead away from home.
//!
//! A placement's number has a digit for each tile, which is its cell. So a move changes it by a
//! constant, and needs no ranking. An entry is three bytes, with a bit for each tile and way. The
//! blank's region needs no place in it, since the cell that a tile enters settles that.

use super::grid::{CellSet, Grid, members};
use super::layout::{Layout, MOVES_ENTRY as ENTRY, stride};
use super::pattern::Pattern;
use super::symmetry::{self, Symmetry};
use crate::pdb::index::table::Table;

pub(crate) const MAX_TILES: usize = 8 * ENTRY / 4;

/// The bit for a tile's move between adjacent cells. The ways are up, down, left and right.
pub(crate) fn bit(pattern: &Pattern, label: usize, from: usize, to: usize) -> u32 {
    let is_sideways: bool = from.abs_diff(to) != pattern.size.columns();
    1 << (4 * label + 2 * usize::from(is_sideways) + usize::from(from < to))
}

/// The canonical form of a pattern, and the symmetry that leads to it. The tables are large, so
/// groups share one if they differ only by a symmetry and by the blank's cell within its region.
pub(crate) fn canonical_pattern(pattern: Pattern) -> (Pattern, Symmetry) {
    let region: CellSet = Grid::new(pattern.size).region(pattern.homes, pattern.blank);
    let turned = |turn: Symmetry| {
        let [homes, region]: [CellSet; 2] =
            [pattern.homes, region].map(|set| members(set).map(|cell| 1 << turn[cell]).sum());
        (Pattern { homes, blank: region.trailing_zeros() as usize, ..pattern }, turn)
    };
    let all = symmetry::turns(pattern.size, pattern.size).into_iter().map(turned);
    all.min_by_key(|(pattern, _)| (pattern.homes, pattern.blank)).expect("at least the identity")
}

impl Table {
    /// The entry at an offset. Its top byte belongs to the next.
    #[inline(always)]
    pub(crate) fn moves(&self, offset: u32) -> u32 {
        let word: &[u8] = &self.entries[offset as usize..offset as usize + 4];
        u32::from_le_bytes([word[0], word[1], word[2], word[3]])
    }

    /// The offset of the placement that has each label in one of `cells`.
    pub(crate) fn offset(&self, cells: &[usize]) -> u32 {
        let digit = |(label, cell): (usize, &usize)| stride(&self.layout.pattern, label) * cell;
        cells.iter().enumerate().map(digit).sum::<usize>() as u32
    }

    /// The distance of the placement that has each label in one of `cells`, found by following
    /// moves that lower it until the goal is reached.
    pub(crate) fn walk(&self, mut cells: Vec<usize>, mut blank: usize) -> u8 {
        let Layout { grid, pattern, .. } = &self.layout;
        for steps in 0..u8::MAX {
            let occupied: CellSet = cells.iter().map(|cell| 1 << cell).sum();
            let uphill: u32 = self.moves(self.offset(&cells));
            let downhill = grid.shifts(occupied, grid.region(occupied, blank)).find_map(|shift| {
                let label: usize = cells.iter().position(|&cell| cell == shift.blank)?;
                (uphill & bit(pattern, label, shift.blank, shift.to) == 0).then_some((label, shift))
            });
            let Some((label, shift)) = downhill else { return steps };
            (cells[label], blank) = (shift.to, shift.blank);
        }
        u8::MAX
    }
}
