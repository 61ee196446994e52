//! Linear conflict.

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Cost, GoalPattern, Heuristic, Metric, Quality, Size, Tile};
use smallvec::SmallVec;

use crate::Manhattan;

/// Manhattan distance, plus two moves for each tile that must leave its home row or column to let
/// others of that line pass (Hansson, Mayer and Yung 1992).
///
/// The tiles that can stay are a longest increasing subsequence of the line. Counting each *pair*
/// in conflict instead would overestimate: one tile stepping aside can settle several pairs.
#[derive(Clone, Debug)]
pub struct LinearConflict {
    size: Size,
    manhattan: Manhattan,
}

#[derive(Clone, Copy)]
enum Axis {
    Row(usize),
    Column(usize),
}

impl LinearConflict {
    /// The estimate for `goal` in single moves. Tiles that the goal leaves free count for nothing.
    pub fn new(goal: impl Into<GoalPattern>) -> Self {
        let goal: GoalPattern = goal.into();
        Self { size: goal.size(), manhattan: Manhattan::new(goal) }
    }

    /// Weights the Manhattan distance as [`Manhattan::in_metric`] does. A tile that must step aside
    /// still adds 2, which is the least that two moves can cost in [`Metric::Heavy`].
    pub fn in_metric(self, metric: Metric) -> Self {
        Self { manhattan: self.manhattan.in_metric(metric), ..self }
    }

    /// The moves that a line's conflicts add, where `tile_in` gives the content of each cell.
    #[inline(always)]
    fn detours(&self, line: Axis, tile_in: impl Fn(usize) -> Tile) -> Cost {
        let columns = self.size.columns();
        let (first, stride, length) = match line {
            Axis::Row(row) => (row * columns, 1, columns),
            Axis::Column(column) => (column, columns, self.size.rows()),
        };
        let tiles = (0..length).map(|index| tile_in(first + index * stride));
        let homes = tiles.filter_map(|tile| {
            let (row, column) = self.manhattan.home(tile);
            match line {
                Axis::Row(here) => (row == here).then_some(column),
                Axis::Column(here) => (column == here).then_some(row),
            }
        });
        2 * if length <= 64 {
            conflicts_in_short_line(homes)
        } else {
            conflicts_in_long_line(homes)
        }
    }
}

/// How many of the distinct `values` are left out of a longest increasing subsequence.
/// In patience sorting, those are the ones that land on a pile instead of starting one.
fn conflicts_in_long_line(values: impl Iterator<Item = usize>) -> Cost {
    let mut tops: SmallVec<[usize; 32]> = SmallVec::new();
    let mut outside: Cost = 0;
    for value in values {
        let pile = tops.partition_point(|&top| top < value);
        match tops.get_mut(pile) {
            Some(top) => (*top, outside) = (value, outside + 1),
            None => tops.push(value),
        }
    }
    outside
}

/// How many of the distinct `values`, which are all below 64, are left out of a longest increasing
/// subsequence. It sorts by patience, with the tops of the piles as a set of bits.
#[inline(always)]
fn conflicts_in_short_line(values: impl Iterator<Item = usize>) -> Cost {
    let (mut tops, mut outside): (u64, Cost) = (0, 0);
    for value in values {
        let larger: u64 = tops >> value << value;
        tops ^= larger & larger.wrapping_neg() | 1 << value;
        outside += Cost::from(larger != 0);
    }
    outside
}

impl<P: Packed> Heuristic<Slides<P>> for LinearConflict {
    type Memo = Cost;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn moves_to_go(&self, at: &P) -> Option<Cost> {
        Heuristic::<Slides<P>>::moves_to_go(&self.manhattan, at)
    }

    fn evaluate(&self, at: &P) -> (Cost, Cost) {
        let rows = (0..self.size.rows()).map(Axis::Row);
        let lines = rows.chain((0..self.size.columns()).map(Axis::Column));
        let detours: Cost = lines.map(|line| self.detours(line, |cell| at.tile(cell))).sum();
        let total = self.manhattan.evaluate(at).0 + detours;
        (total, total)
    }

    #[inline(always)]
    fn finish(&self, total: &mut Cost, slide: Slide, child: &P) -> Cost {
        // A slide keeps the order along its own line, so only one other line can change: the
        // tile's home line, if the tile leaves or enters it.
        let (row, column) = self.manhattan.home(slide.tile());
        let (from, to) = (self.size.locate(slide.from()), self.size.locate(slide.to()));
        let (line, touched) = if slide.step().is_vertical() {
            (Axis::Row(row), from.0 == row || to.0 == row)
        } else {
            (Axis::Column(column), from.1 == column || to.1 == column)
        };
        if touched {
            let before = |cell: usize| match cell {
                _ if cell == slide.from() => slide.tile(),
                _ if cell == slide.to() => 0,
                _ => child.tile(cell),
            };
            *total += self.detours(line, |cell| child.tile(cell));
            *total -= self.detours(line, before);
        }
        self.manhattan.finish(total, slide, child)
    }
}
