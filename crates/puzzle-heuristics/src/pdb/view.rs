//! Views: each is one partition of the tiles, on the board as it is or mirrored.

use puzzle_core::{Board, Tile};

use super::grid::{CellSet, members, position};
use super::pattern::Pattern;
use super::symmetry::Symmetry;

/// A bit for each tile.
type TileSet = u32;

#[derive(Clone, Debug)]
pub(super) struct View {
    pub(super) turn: Symmetry,
    pub(super) is_mirrored: bool,
    /// The table of each group.
    pub(super) patterns: Vec<Pattern>,
}

/// A view, and a group in it, by index.
pub(super) type Term = (usize, usize);

impl View {
    /// The group of the tile whose home is `cell`, and the tile's label in it.
    pub(super) fn place(&self, cell: usize) -> Option<(usize, u8)> {
        let home: usize = self.turn[cell];
        let group = self.patterns.iter().position(|pattern| pattern.homes >> home & 1 == 1)?;
        Some((group, position(self.patterns[group].homes, home) as u8))
    }

    fn tiles(&self, goal: &Board, homes: CellSet) -> TileSet {
        let is_in =
            |(cell, _): &(usize, &Tile)| members(homes).any(|home| home == self.turn[*cell]);
        goal.tiles().iter().enumerate().filter(is_in).map(|(_, tile)| 1 << tile).sum()
    }
}

/// The ways to add up the views' tables: each view's own, and then any mixture that counts every
/// tile once. A mixture is a further estimate for no further lookup.
pub(super) fn sums(goal: &Board, views: &[View]) -> Vec<Vec<Term>> {
    let own = |index: usize| (0..views[index].patterns.len()).map(|group| (index, group)).collect();
    let mut sums: Vec<Vec<Term>> = (0..views.len()).map(own).collect();
    let tiles = |&(view, group): &Term| views[view].tiles(goal, views[view].patterns[group].homes);
    let mut terms: Vec<(TileSet, Term)> = sums.concat().iter().map(|it| (tiles(it), *it)).collect();
    terms.sort_unstable();
    terms.dedup_by_key(|(tiles, _)| *tiles);

    let mut partial: Vec<(TileSet, Vec<Term>)> = vec![((1 << goal.size().cells()) - 2, Vec::new())];
    while let Some((rest, sum)) = partial.pop() {
        let is_same = |other: &Vec<Term>| {
            sum.iter().all(|it| other.iter().map(tiles).any(|set| set == tiles(it)))
        };
        if rest == 0 && !sums.iter().any(is_same) {
            sums.push(sum.clone());
        }
        let fits = |set: TileSet| set & !rest == 0 && set.trailing_zeros() == rest.trailing_zeros();
        for &(set, term) in terms.iter().filter(|(set, _)| fits(*set)) {
            partial.push((rest & !set, [&sum[..], &[term]].concat()));
        }
    }
    sums
}
