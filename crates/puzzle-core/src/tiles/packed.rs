//! Boards in the forms that searches copy, compare and hash.

use std::hash::Hash;

use smallvec::SmallVec;

use super::Slide;
use crate::{Board, Size, Tile};

mod sealed {
    pub trait Sealed {}
}

/// A board without its size, in as few bits as its cell count allows. The trait is sealed.
pub trait Packed: sealed::Sealed + Clone + Eq + Hash + Send + Sync + 'static {
    /// The most cells that fit.
    const CELLS: usize;

    /// Packs a board.
    ///
    /// # Panics
    /// If it has more than [`Self::CELLS`] cells.
    fn pack(board: &Board) -> Self;

    /// The tile in a cell.
    fn tile(&self, cell: usize) -> Tile;

    /// The cell that holds the blank.
    fn blank(&self) -> usize;

    /// Makes a move.
    fn slide(&mut self, slide: Slide);

    /// Borrows the state as an [`AnyPacked`], for code that is not generic over the packed form.
    fn as_any(&self) -> AnyPacked<'_>;

    /// The board again, given the size it was packed from.
    fn unpack(&self, size: Size) -> Board {
        Board::from_permutation(size, (0..size.cells()).map(|cell| self.tile(cell)).collect())
    }
}

/// A reference to a state in any of the packed forms. It lets a trait object take all of them.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "one variant a form")]
pub enum AnyPacked<'a> {
    Bits64(&'a Packed64),
    Bits128(&'a Packed128),
    Wide(&'a PackedWide),
}

macro_rules! packed_in_a_word {
    ($name:ident($word:ty), $variant:ident, $cells:literal cells of $bits:literal bits) => {
        #[doc = concat!("Up to ", $cells, " cells of ", $bits, " bits each.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(Rust, packed(4))] // so that a search node beside it needs no padding
        pub struct $name($word);

        impl sealed::Sealed for $name {}

        impl Packed for $name {
            const CELLS: usize = $cells;

            fn pack(board: &Board) -> Self {
                assert!(board.size().cells() <= Self::CELLS, "the board does not fit");
                let tiles = board.tiles().iter().rev();
                Self(tiles.fold(0, |word, &tile| word << $bits | <$word>::from(tile)))
            }

            #[inline(always)]
            fn tile(&self, cell: usize) -> Tile {
                (self.0 >> ($bits * cell)) as Tile & ((1 << $bits) - 1)
            }

            #[inline]
            fn blank(&self) -> usize {
                // Taking 1 from every field borrows first in the lowest field that is 0.
                const ONES: $word =
                    (<$word>::MAX >> (<$word>::BITS - $bits * $cells)) / ((1 << $bits) - 1);
                let borrows = self.0.wrapping_sub(ONES) & !self.0 & ONES << ($bits - 1);
                borrows.trailing_zeros() as usize / $bits
            }

            #[inline(always)]
            fn slide(&mut self, slide: Slide) {
                let tile = <$word>::from(slide.tile());
                self.0 ^= tile << ($bits * slide.from()) ^ tile << ($bits * slide.to());
            }

            #[inline(always)]
            fn as_any(&self) -> AnyPacked<'_> {
                AnyPacked::$variant(self)
            }
        }
    };
}

packed_in_a_word!(Packed64(u64), Bits64, 16 cells of 4 bits);
packed_in_a_word!(Packed128(u128), Bits128, 25 cells of 5 bits);

/// Any board. Up to 64 cells need no allocation.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct PackedWide(SmallVec<[Tile; PackedWide::INLINE]>);

impl PackedWide {
    const INLINE: usize = 64;

    pub(super) fn heap_bytes(size: Size) -> usize {
        if size.cells() > Self::INLINE { size.cells() * size_of::<Tile>() } else { 0 }
    }
}

impl Clone for PackedWide {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl sealed::Sealed for PackedWide {}

impl Packed for PackedWide {
    const CELLS: usize = Size::MAX_CELLS;

    fn pack(board: &Board) -> Self {
        Self(SmallVec::from_slice(board.tiles()))
    }

    #[inline]
    fn tile(&self, cell: usize) -> Tile {
        self.0[cell]
    }

    fn blank(&self) -> usize {
        self.0.iter().take_while(|&&tile| tile != 0).count()
    }

    #[inline]
    fn slide(&mut self, slide: Slide) {
        self.0.swap(slide.from(), slide.to());
    }

    fn as_any(&self) -> AnyPacked<'_> {
        AnyPacked::Wide(self)
    }
}
