//! Misplaced tiles.

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Board, Cost, Heuristic, Quality, Tile};

/// The number of tiles that are not at home, also called the Hamming distance: the exact cost if a
/// tile could jump anywhere in one move. The blank is not a tile.
#[derive(Clone, Debug)]
pub struct Misplaced {
    goal: Vec<Tile>,
}

impl Misplaced {
    /// The count for `goal`.
    pub fn new(goal: &Board) -> Self {
        Self { goal: goal.tiles().to_vec() }
    }

    #[inline(always)]
    fn cost(&self, tile: Tile, cell: usize) -> Cost {
        Cost::from(tile != 0 && tile != self.goal[cell])
    }
}

impl<P: Packed> Heuristic<Slides<P>> for Misplaced {
    type Memo = Cost;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, Cost) {
        let total: Cost = (0..self.goal.len()).map(|cell| self.cost(at.tile(cell), cell)).sum();
        (total, total)
    }

    #[inline(always)]
    fn finish(&self, total: &mut Cost, slide: Slide, _: &P) -> Cost {
        *total =
            *total + self.cost(slide.tile(), slide.to()) - self.cost(slide.tile(), slide.from());
        *total
    }
}
