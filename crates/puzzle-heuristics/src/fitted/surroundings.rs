//! What a move changes in the terms of the cells around it, and of its tile's partners, by their drifts.
//! That is the same on every board.

use std::array::from_fn;

use puzzle_core::Move;

use super::terms::{self, AROUND, BLANK, Drift, Offset, PARTNERS};

/// The cells that touch the two of a move.
pub(super) const RING: usize = 10;

/// What one kind of move adds to the sum.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    /// The change in the sum, indexed by a cell of the ring and the drift there.
    pub(super) ring: [[i16; 32]; RING],
    /// The change in the sum, indexed by a partner of the moving tile and that partner's drift.
    pub(super) partners: [[i16; 32]; PARTNERS],
}

/// The ring around a move, as seen from where the blank starts.
pub(super) fn ring(step: Move) -> [Offset; RING] {
    let (rows, columns): Offset = AROUND[step as usize];
    let sides = (-1..=2).flat_map(|ahead| [-1, 0, 1].map(|aside| (ahead, aside)));
    let mut cells = sides.filter(|cell| ![(0, 0), (1, 0)].contains(cell));
    from_fn(|_| {
        let (ahead, aside): Offset = cells.next().unwrap_or_default();
        (ahead * rows + aside * columns, ahead * columns + aside * rows)
    })
}

/// The kind of a move is its way, its tile's drift before it, and whether that changes.
pub(super) fn kind(step: Move, before: Drift, after: Drift) -> u8 {
    (step as u8) << 6 | before << 1 | u8::from(before != after)
}

pub(super) fn surroundings(weights: &[i16]) -> Box<[Surroundings; 256]> {
    let mut all: Box<[Surroundings; 256]> = boxed(Surroundings::default());
    for (step, before) in Move::ALL.into_iter().flat_map(|it| (0..BLANK).map(move |to| (it, to))) {
        let (way, home) = (AROUND[step as usize], terms::way_home(before));
        for after in [before, terms::drift((home.0 + way.0, home.1 + way.1))] {
            let changes = &mut all[usize::from(kind(step, before, after))];
            for (way, changes) in changes.partners.iter_mut().enumerate() {
                for there in 0..BLANK {
                    let weight = |here: Drift| weights[terms::partners(way, here, there)];
                    changes[usize::from(there)] = weight(after) - weight(before);
                }
            }
            for (changes, cell) in changes.ring.iter_mut().zip(ring(step)) {
                let [from_blank, from_tile] = [cell, (cell.0 - way.0, cell.1 - way.1)]
                    .map(|offset| AROUND.iter().position(|&it| it == offset));
                for there in 0..BLANK {
                    let over_blank = |way: Option<usize>, here: Drift| -> i16 {
                        let weight = |way: usize, here| weights[terms::pair(way, here, there)];
                        way.map_or(0, |way| weight(way, here) - weight(way, BLANK))
                    };
                    changes[usize::from(there)] =
                        over_blank(from_blank, after) - over_blank(from_tile, before);
                }
            }
        }
    }
    all
}

/// An array that never passes through the stack.
pub(super) fn boxed<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}
