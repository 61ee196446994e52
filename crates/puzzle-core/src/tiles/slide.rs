//! One move, as searches and heuristics see it.

use crate::{Move, Tile};

/// One tile sliding into the blank, with all that a heuristic needs to follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    tile: Tile,
    from: u16,
    to: u16,
    step: Move,
}

impl Slide {
    /// The slide that takes the blank one `step` on from the cell `blank`. That step adds `stride` to the
    /// number of a cell, in wrapping arithmetic.
    #[inline(always)]
    pub(super) fn new(
        blank: u16,
        step: Move,
        stride: u16,
        tile_in: impl FnOnce(usize) -> Tile,
    ) -> Self {
        let from: u16 = blank.wrapping_add(stride);
        Slide { tile: tile_in(from.into()), from, to: blank, step }
    }

    /// The slide in the same direction that is so many cells further on, or further back if negative.
    #[inline(always)]
    pub(super) fn shifted(self, cells: i16, tile_in: impl FnOnce(usize) -> Tile) -> Self {
        let stride: u16 = self.from.wrapping_sub(self.to);
        Self::new(
            self.to.wrapping_add(stride.wrapping_mul(cells as u16)),
            self.step,
            stride,
            tile_in,
        )
    }

    /// The slide that undoes this one.
    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        Slide { from: self.to, to: self.from, step: self.step.opposite(), ..self }
    }

    /// The tile that moves.
    #[inline(always)]
    pub fn tile(self) -> Tile {
        self.tile
    }

    /// The cell that the tile leaves, where the blank ends up.
    #[inline(always)]
    pub fn from(self) -> usize {
        usize::from(self.from)
    }

    /// The cell that the tile enters, where the blank was.
    #[inline(always)]
    pub fn to(self) -> usize {
        usize::from(self.to)
    }

    /// The way the blank goes.
    #[inline(always)]
    pub fn step(self) -> Move {
        self.step
    }
}
