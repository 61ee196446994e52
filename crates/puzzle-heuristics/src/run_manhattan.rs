//! Manhattan distance where a run of tiles is one move.

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Cost, GoalPattern, Heuristic, Quality, Size, Tile};

/// Manhattan distance for [`Metric::Multi`](puzzle_core::Metric::Multi). A move takes at most a
/// column's worth of tiles one row on, or a row's worth one column on. So the rows and the columns
/// still to go are each divided by that many, and rounded up.
#[derive(Clone, Debug)]
pub struct RunManhattan {
    size: Size,
    /// The row and column of each cell, and of the home of each tile that counts.
    cells: Vec<[u32; 2]>,
    homes: Vec<Option<[u32; 2]>>,
}

impl RunManhattan {
    /// The estimate for `goal`.
    pub fn new(goal: impl Into<GoalPattern>) -> Self {
        let goal: GoalPattern = goal.into();
        let size = goal.size();
        let locate = |cell: usize| <[usize; 2]>::from(size.locate(cell)).map(|line| line as u32);
        let mut homes: Vec<Option<[u32; 2]>> = vec![None; size.cells()];
        goal.placed().for_each(|(cell, tile)| homes[usize::from(tile)] = Some(locate(cell)));
        homes[0] = None;
        Self { size, cells: (0..size.cells()).map(locate).collect(), homes }
    }

    #[inline(always)]
    fn to_go(&self, tile: Tile, cell: usize) -> [u32; 2] {
        let (at, home) = (self.cells[cell], self.homes[usize::from(tile)]);
        [0, 1].map(|axis| at[axis].abs_diff(home.unwrap_or(at)[axis]))
    }

    #[inline(always)]
    fn moves(&self, [rows, columns]: [u32; 2]) -> Cost {
        let longest_run = |side: usize| (side as u32 - 1).max(1);
        let vertical = rows.div_ceil(longest_run(self.size.rows()));
        Cost::from(vertical + columns.div_ceil(longest_run(self.size.columns())))
    }
}

impl<P: Packed> Heuristic<Slides<P>> for RunManhattan {
    type Memo = [u32; 2];

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, [u32; 2]) {
        let each = (0..self.size.cells()).map(|cell| self.to_go(at.tile(cell), cell));
        let totals = each.fold([0, 0], |sum, [rows, columns]| [sum[0] + rows, sum[1] + columns]);
        (self.moves(totals), totals)
    }

    #[inline(always)]
    fn finish(&self, totals: &mut [u32; 2], slide: Slide, _: &P) -> Cost {
        let [before, after] = [slide.from(), slide.to()].map(|cell| self.to_go(slide.tile(), cell));
        *totals = [0, 1].map(|axis| totals[axis] - before[axis] + after[axis]);
        self.moves(*totals)
    }
}
