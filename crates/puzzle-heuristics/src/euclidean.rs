//! Euclidean distance.

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Board, Cost, Heuristic, Quality, Size, Tile};

/// The fixed-point value of a distance of 1. Sums of whole numbers have no rounding errors.
const UNIT: Cost = 1 << 20;

/// The sum over the tiles of the straight-line distance between each and its home, rounded up,
/// since a solution has a whole number of moves. It is never above [`Manhattan`](crate::Manhattan).
#[derive(Clone, Debug)]
pub struct Euclidean {
    size: Size,
    /// The home row and column of each tile.
    homes: Vec<(usize, usize)>,
    /// The distance from the first cell to each.
    lengths: Vec<Cost>,
}

impl Euclidean {
    /// The distance to `goal`.
    pub fn new(goal: &Board) -> Self {
        let size: Size = goal.size();
        let length = |(rows, columns): (usize, usize)| {
            ((rows * rows + columns * columns) as u128 * u128::from(UNIT * UNIT)).isqrt() as Cost
        };
        Self {
            size,
            homes: goal.places().iter().map(|&cell| size.locate(cell)).collect(),
            lengths: (0..size.cells()).map(|cell| length(size.locate(cell))).collect(),
        }
    }

    #[inline(always)]
    fn distance(&self, tile: Tile, cell: usize) -> Cost {
        let (at, home) = (self.size.locate(cell), self.homes[usize::from(tile)]);
        let apart: usize = at.0.abs_diff(home.0) * self.size.columns() + at.1.abs_diff(home.1);
        if tile == 0 { 0 } else { self.lengths[apart] }
    }
}

impl<P: Packed> Heuristic<Slides<P>> for Euclidean {
    type Memo = Cost;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, Cost) {
        let total: Cost =
            (0..self.size.cells()).map(|cell| self.distance(at.tile(cell), cell)).sum();
        (total.div_ceil(UNIT), total)
    }

    #[inline(always)]
    fn finish(&self, total: &mut Cost, slide: Slide, _: &P) -> Cost {
        *total += self.distance(slide.tile(), slide.to());
        *total -= self.distance(slide.tile(), slide.from());
        total.div_ceil(UNIT)
    }
}
