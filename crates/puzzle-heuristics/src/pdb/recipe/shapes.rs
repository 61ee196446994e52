//! The tables of the 5x5 library, and the partitions that tables make up once they are turned and reflected.

use puzzle_core::Size;

use super::partition;
use crate::pdb::MAX_GROUPS_PER_VIEW;
use crate::pdb::index::grid::{CellSet, Grid, members};
use crate::pdb::index::pattern::{Kind, Pattern};
use crate::pdb::index::{moves, symmetry};

/// Each table's group, and a cell in the region of the blank's home. The first eight are those of
/// the three drawn [partitions](partition). `cargo xtask library` finds the four that add most to
/// them, and then four more.
const DRAWN: [&str; MAX_TABLES] = [
    "aaaa./aa---",
    "aaa.-/aaa--",
    ".aaa-/aaa--",
    ".aa--/aaa--/a----",
    "aaa.-/-aa--/-a---",
    "aaa.-/-aa--/--a--",
    "aa.--/aaa--/--a--",
    ".aa--/aaa--/--a--",
    "aaaaa/.a---",
    "aaaa./-aa--",
    ".aa--/-aa--/-aa--",
    ".----/a--a-/aaaa-",
    "aaaaa/a.---",
    ".aaaa/aa---",
    ".aa--/-aaa-/-a---",
    "-----/-aaaa/aa.--",
];

pub(crate) const MAX_TABLES: usize = 16;

pub(crate) fn are_drawn_for(size: Size) -> bool {
    (size.rows(), size.columns()) == (5, 5)
}

pub(crate) fn drawn(size: Size) -> Vec<Pattern> {
    let read = |drawing: &&str| -> Pattern {
        let cells_with = |letter: char| -> CellSet {
            let letters = drawing.chars().filter(|&it| it != '/');
            letters.enumerate().map(|(cell, it)| CellSet::from(it == letter) << cell).sum()
        };
        let blank = cells_with('.').trailing_zeros() as usize;
        moves::canonical_pattern(Pattern::new(size, blank, cells_with('a'), Kind::Moves)).0
    };
    DRAWN.iter().map(read).collect()
}

/// Every partition around the blank's home into a few groups that `tables` serve.
pub(crate) fn partitions(size: Size, blank: usize, tables: &[Pattern]) -> Vec<Vec<CellSet>> {
    let (grid, mut groups): (Grid, Vec<CellSet>) = (Grid::new(size), Vec::new());
    for turn in symmetry::turns(size, size) {
        let turned = |set: CellSet| -> CellSet { members(set).map(|cell| 1 << turn[cell]).sum() };
        let fits = |it: &&Pattern| turned(grid.region(it.homes, it.blank)) >> blank & 1 == 1;
        groups.extend(tables.iter().filter(fits).map(|table| turned(table.homes)));
    }
    groups.sort_unstable();
    groups.dedup();
    let mut partitions = partition::covers(((1 << size.cells()) - 1) & !(1 << blank), &groups);
    partitions.retain(|groups| groups.len() <= MAX_GROUPS_PER_VIEW);
    partitions
}
