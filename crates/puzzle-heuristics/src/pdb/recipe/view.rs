//! Views: each is one partition of the tiles, on the board as it is or mirrored.

use std::collections::BTreeMap;

use puzzle_core::{Board, Tile};

use crate::pdb::MAX_SUMS;

use super::partition::covers;
use crate::pdb::index::grid::{CellSet, position};
use crate::pdb::index::pattern::Pattern;
use crate::pdb::index::symmetry::Symmetry;

/// A bit for each tile.
pub(crate) type TileSet = u32;

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub(crate) turn: Symmetry,
    pub(crate) is_mirrored: bool,
    /// The table of each group.
    pub(crate) patterns: Vec<Pattern>,
}

/// A view, and a group in it, by index.
pub(crate) type Term = (usize, usize);

impl View {
    /// The group of the tile whose home is `cell`, and the tile's label in it.
    pub(crate) fn place(&self, cell: usize) -> Option<(usize, u8)> {
        let home: usize = self.turn[cell];
        let group = self.patterns.iter().position(|pattern| pattern.homes >> home & 1 == 1)?;
        Some((group, position(self.patterns[group].homes, home) as u8))
    }

    /// The tiles of a group.
    pub(crate) fn tiles(&self, goal: &Board, group: usize) -> TileSet {
        let homes: CellSet = self.patterns[group].homes;
        let is_in = |(cell, _): &(usize, &Tile)| homes >> self.turn[*cell] & 1 == 1;
        goal.tiles().iter().enumerate().filter(is_in).map(|(_, tile)| 1 << tile).sum()
    }
}

/// The ways to add up the views' tables: each view's own, and then any mixture that counts every
/// tile once. A mixture is a further estimate for no further lookup.
pub(crate) fn sums(goal: &Board, views: &[View]) -> Vec<Vec<Term>> {
    let own = |index: usize| (0..views[index].patterns.len()).map(|group| (index, group)).collect();
    let mut sums: Vec<Vec<Term>> = (0..views.len()).map(own).collect();
    let tiles = |&(view, group): &Term| views[view].tiles(goal, group);
    // Of the terms for the same tiles, the first stays.
    let terms: BTreeMap<TileSet, Term> =
        sums.concat().iter().rev().map(|it| (tiles(it), *it)).collect();
    let sets: Vec<TileSet> = terms.keys().copied().collect();
    for cover in covers((1 << goal.size().cells()) - 2, &sets) {
        let is_same =
            |sum: &Vec<Term>| cover.iter().all(|&set| sum.iter().any(|it| tiles(it) == set));
        if !sums.iter().any(is_same) {
            sums.push(cover.iter().map(|set| terms[set]).collect());
        }
    }
    sums.truncate(MAX_SUMS);
    sums
}
