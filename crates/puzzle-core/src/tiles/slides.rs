//! The puzzle with one tile a move, at cost 1.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::automaton::{self, Automaton, StateId, Transitions};
use super::{Packed, PackedWide, Pruning, Slide};
use crate::{Cost, Domain, Move, Reversible, Size};

/// The blank's cell, and the pruning automaton's state after the moves so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Trail {
    pub(super) blank: u16,
    pub(super) automaton_state: StateId,
}

impl Trail {
    /// The blank's cell.
    #[inline(always)]
    pub fn blank(self) -> usize {
        self.blank.into()
    }
}

/// The puzzle with one tile a move, at cost 1.
#[derive(Clone)]
pub struct Slides<P> {
    size: Size,
    /// For each cell, a bit for each move that keeps the blank on the board.
    legal: SmallVec<[u8; 32]>,
    /// A copy of `legal` for boards of up to 32 cells, which is read with no indirection.
    small: [u8; 32],
    /// What each move adds to the number of the blank's cell.
    strides: [u16; 4],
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
            strides: Move::ALL.map(|step| size.stride(step) as u16),
            automaton: &pruning.automaton().0,
            packing: PhantomData,
        }
    }

    /// The size of the boards.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The trail after one of the [open moves](Slides::open_moves). `way` is the move's index in
    /// [`Move::ALL`], and `blank` is the cell where it leaves the blank.
    #[inline(always)]
    pub fn trail_after(&self, trail: Trail, way: usize, blank: usize) -> Trail {
        let automaton_state: StateId = self.automaton[usize::from(trail.automaton_state)][way];
        Trail { blank: blank as u16, automaton_state }
    }

    /// The moves that are legal and not pruned, as a mask: bit `i` stands for `Move::ALL[i]`.
    #[inline(always)]
    pub fn open_moves(&self, trail: Trail) -> u8 {
        let blank = usize::from(trail.blank);
        let legal: u8 = if P::CELLS <= 32 { self.small[blank % 32] } else { self.legal[blank] };
        legal & automaton::allowed(trail.automaton_state)
    }

    #[inline(always)]
    pub(super) fn edge(&self, at: &P, trail: Trail, way: usize) -> (Slide, Cost, Trail) {
        let slide =
            Slide::new(trail.blank, Move::ALL[way], self.strides[way], |cell| at.tile(cell));
        let automaton_state: StateId = self.automaton[usize::from(trail.automaton_state)][way];
        (slide, 1, Trail { blank: slide.from() as u16, automaton_state })
    }
}

impl<P: Packed> Domain for Slides<P> {
    const MAY_HAVE_RANKS: bool = false;
    type State = P;
    type Move = Slide;
    type Trail = Trail;

    fn trail(&self, root: &P) -> Trail {
        Trail { blank: root.blank() as u16, automaton_state: Automaton::START }
    }

    #[inline(always)]
    fn moves(&self, at: &P, trail: Trail) -> impl Iterator<Item = (Slide, Cost, Trail)> {
        let mut left: u32 = self.open_moves(trail).into();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let way = (left != 0).then(|| left.trailing_zeros() as usize % 4)?;
                left &= left - 1;
                Some(self.edge(at, trail, way))
            },
        )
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
        let open: u8 = self.open_moves(trail);
        macro_rules! ways {
            ($($way:literal)*) => {$(
                if open & 1 << $way != 0 {
                    visit(self.edge(at, trail, $way))?;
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

    fn least_cost(&self) -> Cost {
        1
    }

    fn is_undirected(&self) -> bool {
        true
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        if P::CELLS < PackedWide::CELLS { 0 } else { PackedWide::heap_bytes(self.size) }
    }
}

impl<P: Packed> Reversible for Slides<P> {
    fn reversed(&self) -> Self {
        self.clone()
    }
}
