//! The cost from a cell to the target if there were no walls.

use puzzle_core::{Cost, Heuristic, Quality};

use super::steps::{Cell, DIAGONAL, STRAIGHT, Steps};

/// The octile or the Manhattan distance to a cell. They differ only in the cost of a diagonal step.
pub struct Distance {
    target: Cell,
    diagonal: Cost,
    has_diagonals: bool,
}

impl Distance {
    /// The octile distance to `target`: the cost with diagonal steps and no walls. It is consistent.
    pub fn octile(steps: &Steps, target: Cell) -> Self {
        Self { target, diagonal: DIAGONAL, has_diagonals: steps.has_diagonals }
    }

    /// The Manhattan distance to `target`: the columns plus the rows. It overestimates if the map has
    /// diagonal steps, and is otherwise consistent.
    pub fn manhattan(steps: &Steps, target: Cell) -> Self {
        Self { diagonal: 2 * STRAIGHT, ..Self::octile(steps, target) }
    }

    /// The lesser and the greater of the columns and the rows that are left.
    #[inline(always)]
    fn sides(&self, at: &Cell) -> (Cost, Cost) {
        let (columns, rows) = (at.x.abs_diff(self.target.x), at.y.abs_diff(self.target.y));
        (columns.min(rows).into(), columns.max(rows).into())
    }
}

impl Heuristic<Steps> for Distance {
    type Memo = ();

    fn quality(&self) -> Quality {
        let overestimates: bool = self.has_diagonals && self.diagonal > DIAGONAL;
        if overestimates { Quality::Inadmissible } else { Quality::Consistent }
    }

    #[inline(always)]
    fn evaluate(&self, at: &Cell) -> (Cost, ()) {
        let (short, long) = self.sides(at);
        (short * self.diagonal + (long - short) * STRAIGHT, ())
    }

    fn moves_to_go(&self, at: &Cell) -> Option<Cost> {
        let (short, long) = self.sides(at);
        Some(if self.has_diagonals { long } else { short + long })
    }
}
