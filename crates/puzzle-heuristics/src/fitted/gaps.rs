//! What a move changes in the terms for the gaps between its tile and that tile's partners.

use std::array::from_fn;

use super::surroundings::boxed;
use super::terms::{self, AROUND, Offset, PARTNERS, Terms};

/// More than there are offsets between the cells of any board of up to 256 cells.
const OFFSETS: usize = 1024;

pub(super) struct Gaps<const N: usize> {
    /// The cells, numbered as on a board twice as wide. The difference of two then tells their offset.
    numbers: [u16; N],
    /// The change in the sum, indexed by the blank's direction, the difference of two cells'
    /// `numbers`, and the partner.
    changes: Box<[[[i16; PARTNERS]; OFFSETS]; 4]>,
}

impl<const N: usize> Gaps<N> {
    pub(super) fn new(terms: &Terms, weights: &[i16]) -> Self {
        let (rows, columns): Offset = terms.locate(terms.size.cells() - 1);
        let number = |(row, column): Offset| (row * (2 * columns + 1) + column) as u16;
        let weight = |partner: usize, offset: Offset| weights[terms::gap(partner, offset)];
        let mut changes: Box<[[[i16; PARTNERS]; OFFSETS]; 4]> = boxed([[0; _]; _]);
        let offsets = (-rows..=rows).flat_map(|row| (-columns..=columns).map(move |it| (row, it)));
        // The blank stands in for a missing partner. Its offset is (0, 0), which so must add nothing.
        for after in offsets.filter(|&offset| offset != (0, 0)) {
            for (changes, way) in changes.iter_mut().zip(AROUND) {
                let before: Offset = (after.0 - way.0, after.1 - way.1);
                changes[usize::from(number(after)) % OFFSETS] =
                    from_fn(|partner| weight(partner, after) - weight(partner, before));
            }
        }
        Self { numbers: from_fn(|cell| number(terms.locate(cell))), changes }
    }

    /// The change in one gap term when the blank leaves `from` in the direction `way`, for the
    /// `partner` that is in `cell`.
    #[inline(always)]
    pub(super) fn change(&self, from: u8, way: usize, partner: usize, cell: u8) -> i16 {
        let number = |cell: u8| self.numbers[usize::from(cell) % N];
        self.changes[way][usize::from(number(cell).wrapping_sub(number(from))) % OFFSETS][partner]
    }
}
