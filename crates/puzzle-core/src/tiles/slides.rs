//! The puzzle with one tile a move, at cost 1.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::automaton::{self, Automaton, Memory, Transitions};
use super::{Packed, PackedWide, Pruning};
use crate::{Cost, Domain, Move, Reversible, Size, Tile};

/// One tile sliding into the blank, with all that a heuristic needs to follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    tile: Tile,
    from: u16,
    to: u16,
    step: Move,
}

impl Slide {
    /// The slide that takes the blank, at cell `blank` of `at`, one `step` on.
    #[inline(always)]
    pub(super) fn new(size: Size, at: &impl Packed, blank: u16, step: Move) -> Self {
        let from = blank.wrapping_add(size.stride(step) as u16);
        Slide { tile: at.tile(usize::from(from)), from, to: blank, step }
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

/// What a path leaves behind: the blank's cell, and what pruning remembers of the last moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Trail {
    pub(super) blank: u16,
    pub(super) memory: Memory,
}

/// The puzzle with one tile a move, at cost 1.
#[derive(Clone)]
pub struct Slides<P> {
    size: Size,
    /// For each cell, a bit for each move that keeps the blank on the board.
    legal: SmallVec<[u8; 32]>,
    /// The same for a board that packs into a word, where it is quicker to reach.
    small: [u8; 32],
    automaton: &'static Transitions,
    packing: PhantomData<P>,
}

impl<P: Packed> Slides<P> {
    /// The puzzle of that size.
    pub fn new(size: Size, pruning: Pruning) -> Self {
        let mut legal: SmallVec<[u8; 32]> = smallvec::smallvec![0b1111; size.cells().max(32)];
        let (cells, columns) = (&mut legal[..size.cells()], size.columns());
        let close = |bits: &mut u8, step: Move| *bits &= !(1 << step as u8);
        for column in 0..columns {
            close(&mut cells[column], Move::Up);
            close(&mut cells[size.cells() - 1 - column], Move::Down);
        }
        for row in 0..size.rows() {
            close(&mut cells[row * columns], Move::Left);
            close(&mut cells[(row + 1) * columns - 1], Move::Right);
        }
        Self {
            size,
            small: *legal.first_chunk().expect("at least 32"),
            legal,
            automaton: &pruning.automaton().0,
            packing: PhantomData,
        }
    }

    /// The size of the boards.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A bit for each move that is legal and not pruned.
    #[inline(always)]
    fn open_ways(&self, trail: Trail) -> u8 {
        let blank = usize::from(trail.blank);
        let legal: u8 = if P::CELLS <= 32 { self.small[blank % 32] } else { self.legal[blank] };
        legal & automaton::allowed(trail.memory)
    }

    #[inline(always)]
    fn exit(&self, at: &P, trail: Trail, way: usize) -> (Slide, Cost, Trail) {
        let slide = Slide::new(self.size, at, trail.blank, Move::ALL[way]);
        let memory: Memory = self.automaton[usize::from(trail.memory)][way];
        (slide, 1, Trail { blank: slide.from, memory })
    }
}

impl<P: Packed> Domain for Slides<P> {
    type State = P;
    type Move = Slide;
    type Trail = Trail;

    fn trail(&self, root: &P) -> Trail {
        Trail { blank: root.blank() as u16, memory: Automaton::START }
    }

    #[inline(always)]
    fn moves(&self, at: &P, trail: Trail) -> impl Iterator<Item = (Slide, Cost, Trail)> {
        let mut left: u32 = self.open_ways(trail).into();
        std::iter::from_fn(move || {
            let way = (left != 0).then(|| left.trailing_zeros() as usize % 4)?;
            left &= left - 1;
            Some(self.exit(at, trail, way))
        })
    }

    /// With a branch of its own for each way, the processor can tell from its history where the
    /// blank is, and so predicts which moves are legal. That is a quarter of IDA*'s time.
    #[inline(always)]
    fn visit_moves<E>(
        &self,
        at: &P,
        trail: Trail,
        mut visit: impl FnMut((Slide, Cost, Trail)) -> Result<(), E>,
    ) -> Result<(), E> {
        let open: u8 = self.open_ways(trail);
        macro_rules! ways {
            ($($way:literal)*) => {$(
                if open & 1 << $way != 0 {
                    visit(self.exit(at, trail, $way))?;
                }
            )*};
        }
        ways!(0 1 2 3);
        Ok(())
    }

    #[inline(always)]
    fn apply(&self, at: &P, slide: Slide) -> P {
        let mut child = at.clone();
        child.slide(slide);
        child
    }

    fn heap_bytes(&self) -> usize {
        PackedWide::heap_bytes(self.size)
    }
}

impl<P: Packed> Reversible for Slides<P> {
    fn reversed(&self) -> Self {
        self.clone()
    }
}
