//! A permutation puzzle as a state space.

use std::collections::HashSet;
use std::sync::Arc;

use puzzle_core::{Cost, Domain, Reversible};
use smallvec::SmallVec;

const INLINE: usize = 48;

/// A state: the piece in each place. It dereferences to `[u8]`.
pub type Pieces = SmallVec<[u8; INLINE]>;

/// A move, as the place that each place takes its piece from.
pub type Permutation = Vec<u8>;

/// The pieces after a move. Given a permutation in place of pieces, it is that one followed by the move.
#[inline(always)]
pub(super) fn permuted<T: FromIterator<u8>>(pieces: &[u8], permutation: &[u8]) -> T {
    permutation.iter().map(|&from| pieces[usize::from(from)]).collect()
}

/// The permutation that undoes one.
pub(super) fn inverse(permutation: &[u8]) -> Permutation {
    let mut inverse: Permutation = vec![0; permutation.len()];
    (0..=u8::MAX).zip(permutation).for_each(|(to, &from)| inverse[usize::from(from)] = to);
    inverse
}

pub(super) fn identity(places: usize) -> Permutation {
    (0..=u8::MAX).take(places).collect()
}

/// The moves of one direction.
struct Direction {
    moves: Vec<Permutation>,
    /// For each last move, and then for none, the moves worth trying next. A move is left out if the two together
    /// do nothing, or what one move does.
    next: Vec<Vec<u8>>,
}

impl Direction {
    fn new(places: usize, moves: Vec<Permutation>) -> Arc<Self> {
        let cheaper: HashSet<Permutation> =
            moves.iter().cloned().chain([identity(places)]).collect();
        let after = |last: Option<&Permutation>| -> Vec<u8> {
            let is_new = |step: &Permutation| {
                last.is_none_or(|it| !cheaper.contains(&permuted::<Vec<u8>>(it, step)))
            };
            (0..=u8::MAX)
                .zip(&moves)
                .filter(|(_, step)| is_new(step))
                .map(|(index, _)| index)
                .collect()
        };
        let next: Vec<Vec<u8>> = moves.iter().map(Some).chain([None]).map(after).collect();
        Arc::new(Self { moves, next })
    }
}

/// The state space of a permutation puzzle. A move is its index, and costs 1.
#[derive(Clone)]
pub struct Moves {
    forward: Arc<Direction>,
    backward: Arc<Direction>,
    is_undirected: bool,
    heap_bytes: usize,
}

impl Moves {
    /// The most moves that a puzzle may have.
    pub const MOST: usize = 255;

    pub(super) fn new(places: usize, moves: Vec<Permutation>) -> Self {
        let inverses: Vec<Permutation> = moves.iter().map(|it| inverse(it)).collect();
        Self {
            is_undirected: inverses.iter().all(|it| moves.contains(it)),
            forward: Direction::new(places, moves),
            backward: Direction::new(places, inverses),
            heap_bytes: if places > INLINE { places + 16 } else { 0 },
        }
    }

    /// The moves, by their index.
    pub fn permutations(&self) -> &[Permutation] {
        &self.forward.moves
    }
}

impl Domain for Moves {
    const MAY_HAVE_RANKS: bool = false;
    type State = Pieces;
    type Move = u8;
    /// The last move.
    type Trail = u8;

    fn trail(&self, _: &Pieces) -> u8 {
        self.forward.moves.len() as u8
    }

    #[inline(always)]
    fn moves(&self, _: &Pieces, last: u8) -> impl Iterator<Item = (u8, Cost, u8)> {
        self.forward.next[usize::from(last)].iter().map(|&step| (step, 1, step))
    }

    #[inline(always)]
    fn apply(&self, at: &Pieces, step: u8) -> Pieces {
        let (before, mut after): (&[u8], Pieces) = (at, Pieces::from_slice(at));
        for (piece, &from) in after.iter_mut().zip(&self.forward.moves[usize::from(step)]) {
            *piece = before[usize::from(from)];
        }
        after
    }

    fn least_cost(&self) -> Cost {
        1
    }

    fn is_undirected(&self) -> bool {
        self.is_undirected
    }

    fn heap_bytes(&self) -> usize {
        self.heap_bytes
    }
}

impl Reversible for Moves {
    fn reversed(&self) -> Self {
        Self { forward: self.backward.clone(), backward: self.forward.clone(), ..*self }
    }
}
