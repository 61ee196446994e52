//! One move, as searches and heuristics see it.

use crate::{Move, Size, Tile};

/// One tile sliding into the blank, with all that a heuristic needs to follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    tile: Tile,
    from: u16,
    to: u16,
    step: Move,
}

impl Slide {
    /// The slide that takes the blank one `step` on from the cell `blank`.
    #[inline(always)]
    pub(super) fn new(
        size: Size,
        blank: u16,
        step: Move,
        tile_in: impl FnOnce(usize) -> Tile,
    ) -> Self {
        let from = blank.wrapping_add(size.stride(step) as u16);
        Slide { tile: tile_in(usize::from(from)), from, to: blank, step }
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
