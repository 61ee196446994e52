//! A pattern database for the multi metric.
//!
//! One move there may shift tiles of several groups, so their costs would not add up. Instead, one
//! table holds the true distance of every board once the tiles of each group are taken to be alike.
//! The large table's groups are the rows, so that its mirrored lookup has the columns.

use std::sync::Arc;

use puzzle_core::machine::prefetch;
use puzzle_core::tiles::{Packed, Slides, TileRun, TileRuns};
use puzzle_core::{Cost, Heuristic, Metric, Move, Quality};

use crate::HeuristicError;
use crate::pdb::index::classes::{Classes, MAX_CELLS, Numbering};
use crate::pdb::index::table::Table;
use crate::pdb::recipe::view::View;
use crate::pdb::{TableSet, Tables};

/// A pattern database for [`Metric::Multi`]. Its estimate is the larger of one table's entries for
/// the board as it is and for the board mirrored.
pub struct MultiDatabase {
    table: Arc<Table>,
    numbering: Numbering,
    views: [ClassView; 2],
    /// For each move, a view in which it goes sideways, if there is any, and what a step adds to the index.
    sideways: [Option<(usize, i32)>; 4],
}

#[derive(Clone, Copy, Default)]
struct ClassView {
    /// What each cell adds to the board's classes, by its tile.
    shares: [[Classes; MAX_CELLS]; MAX_CELLS],
    /// Each cell once the board is turned.
    cells: [u8; MAX_CELLS],
}

/// The index of a board's entry in each view.
type Indices = [u32; 2];

impl MultiDatabase {
    /// Opens a table for [`Metric::Multi`], and first builds it if it is small and missing.
    pub fn open(set: &TableSet, store: &Tables) -> Result<Self, HeuristicError> {
        set.check_metric(Metric::Multi)?;
        let (pattern, size, homes) = (set.views[0].patterns[0], set.goal.size(), set.goal.places());
        let (mut views, mut sideways) = ([ClassView::default(); 2], [None; 4]);
        // With no mirror image, the one view is looked up twice.
        for (index, View { turn, .. }) in set.views.iter().cycle().take(2).enumerate() {
            for (cell, &turned) in turn.iter().enumerate() {
                views[index].cells[cell] = turned as u8;
                for (tile, &home) in homes.iter().enumerate() {
                    let class: Classes = pattern.classes() >> (2 * turn[home]) & 3;
                    views[index].shares[cell][tile] = class << (2 * turned);
                }
                for step in Move::ALL {
                    let stride =
                        size.neighbour(cell, step).map(|it| turn[it] as i32 - turned as i32);
                    if let Some(stride @ (-1 | 1)) = stride {
                        sideways[step as usize] = Some((index, stride));
                    }
                }
            }
        }
        Ok(Self { table: store.open(pattern)?, numbering: pattern.numbering(), views, sideways })
    }

    #[inline(always)]
    fn index<P: Packed>(&self, view: usize, at: &P, blank: usize) -> u32 {
        let ClassView { shares, cells } = &self.views[view % 2];
        // A fixed count unrolls, and the spare cells of a word add nothing.
        let count =
            if P::CELLS == MAX_CELLS { MAX_CELLS } else { self.table.layout.pattern.size.cells() };
        let mut classes: Classes = 0;
        for (cell, shares) in shares.iter().enumerate().take(count) {
            classes |= shares[usize::from(at.tile(cell)) % MAX_CELLS];
        }
        self.numbering.number(classes, cells[blank % MAX_CELLS].into()) as u32
    }

    #[inline(always)]
    fn entry(&self, index: u32) -> Cost {
        self.table.entries[index as usize].into()
    }

    /// A view in which a run goes sideways, and the index after it there.
    #[inline(always)]
    fn beside(&self, indices: &Indices, run: TileRun) -> Option<(usize, u32)> {
        let (step, length): (Move, u16) = run.step_and_length();
        let (view, stride) = self.sideways[step as usize]?;
        Some((view, indices[view % 2].wrapping_add_signed(stride * i32::from(length))))
    }
}

impl<P: Packed> Heuristic<TileRuns<P>> for MultiDatabase {
    type Memo = Indices;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, Indices) {
        let indices: Indices = [0, 1].map(|view| self.index(view, at, at.blank()));
        (self.entry(indices[0]).max(self.entry(indices[1])), indices)
    }

    /// One of the child's two entries is beside its parent's, and is often enough to cut it off.
    #[inline(always)]
    fn foresee(&self, parent: &Indices, run: TileRun) -> Option<Cost> {
        Some(self.entry(self.beside(parent, run)?.1))
    }

    #[inline(always)]
    fn prepare(&self, indices: &mut Indices, run: TileRun, child: &P) {
        let blank: usize = run.last_slide().from();
        let (near, index) =
            self.beside(indices, run).unwrap_or_else(|| (0, self.index(0, child, blank)));
        let other: u32 = self.index(near ^ 1, child, blank);
        prefetch(&self.table.entries, other as usize);
        (indices[near % 2], indices[(near ^ 1) % 2]) = (index, other);
    }

    #[inline(always)]
    fn finish(&self, indices: &mut Indices, _: TileRun, _: &P) -> Cost {
        self.entry(indices[0]).max(self.entry(indices[1]))
    }
}

/// The version for [`AnyHeuristic`](crate::AnyHeuristic), which evaluates each state from scratch.
impl<P: Packed> Heuristic<Slides<P>> for MultiDatabase {
    type Memo = ();

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn needs_solvable(&self) -> bool {
        self.table.layout.pattern.has_gaps()
    }

    fn evaluate(&self, at: &P) -> (Cost, ()) {
        (Heuristic::<TileRuns<P>>::evaluate(self, at).0, ())
    }
}
