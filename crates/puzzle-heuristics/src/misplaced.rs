//! Misplaced tiles.

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Cost, GoalPattern, Heuristic, Quality, Tile};

/// The number of tiles that are not at home, also called the Hamming distance: the exact cost if a
/// tile could jump anywhere in one move. The blank is not a tile.
#[derive(Clone, Debug)]
pub struct Misplaced {
    /// The home of each tile that counts.
    homes: Vec<Option<usize>>,
}

impl Misplaced {
    /// The count for `goal`. Tiles that the goal leaves free count for nothing.
    pub fn new(goal: impl Into<GoalPattern>) -> Self {
        let goal: GoalPattern = goal.into();
        let mut homes: Vec<Option<usize>> = vec![None; goal.size().cells()];
        goal.placed().for_each(|(cell, tile)| homes[usize::from(tile)] = Some(cell));
        homes[0] = None;
        Self { homes }
    }

    #[inline(always)]
    fn cost(&self, tile: Tile, cell: usize) -> Cost {
        Cost::from(self.homes[usize::from(tile)].is_some_and(|home| home != cell))
    }
}

impl<P: Packed> Heuristic<Slides<P>> for Misplaced {
    type Memo = Cost;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, Cost) {
        let total: Cost = (0..self.homes.len()).map(|cell| self.cost(at.tile(cell), cell)).sum();
        (total, total)
    }

    #[inline(always)]
    fn finish(&self, total: &mut Cost, slide: Slide, _: &P) -> Cost {
        *total =
            *total + self.cost(slide.tile(), slide.to()) - self.cost(slide.tile(), slide.from());
        *total
    }
}
