//! Manhattan distance.

use puzzle_core::tiles::{Packed, Packed128, Slide, Slides};
use puzzle_core::{Cost, GoalPattern, Heuristic, Metric, Move, Quality, Size, Tile};

/// The home of the blank and of a free tile, which count for nothing.
const NOWHERE: (u32, u32) = (u32::MAX, u32::MAX);

/// The side of a lookup table that covers every board that packs into a word.
const SMALL: usize = Packed128::CELLS.next_power_of_two();

/// The sum over the tiles of the rows and columns between each and its home: the exact cost if
/// tiles could pass through each other. The blank is not a tile, and counting it overestimates.
#[derive(Clone, Debug)]
pub struct Manhattan {
    size: Size,
    heavy: bool,
    /// The home row and column of each tile.
    homes: Vec<(u32, u32)>,
    /// The cost in each cell of each tile, on a small board. On 256x256 it would take 8 GiB.
    small: [[u16; SMALL]; SMALL],
    /// What each slide adds, on a small board: by the move, the cell entered and the tile.
    changes: [[[i8; SMALL]; SMALL]; 4],
}

impl Manhattan {
    /// The distance to `goal` in single moves. Tiles that the goal leaves free count for nothing.
    pub fn new(goal: impl Into<GoalPattern>) -> Self {
        let goal: GoalPattern = goal.into();
        let size: Size = goal.size();
        let mut homes: Vec<(u32, u32)> = vec![NOWHERE; size.cells()];
        for (cell, tile) in goal.placed().filter(|&(_, tile)| tile != 0) {
            let (row, column) = size.locate(cell);
            homes[usize::from(tile)] = (row as u32, column as u32);
        }
        Self::tabulate(size, homes, false)
    }

    /// Adapts the estimate to a metric. In [`Metric::Heavy`], each tile's distance is multiplied by
    /// its number. In any other it counts single moves, which overestimates in [`Metric::Multi`]:
    /// use [`RunManhattan`](crate::RunManhattan) there.
    pub fn in_metric(self, metric: Metric) -> Self {
        let heavy: bool = metric == Metric::Heavy;
        if heavy == self.heavy { self } else { Self::tabulate(self.size, self.homes, heavy) }
    }

    /// Fills the lookup tables, which only a small board has.
    fn tabulate(size: Size, homes: Vec<(u32, u32)>, heavy: bool) -> Self {
        let mut this = Self { size, heavy, homes, small: [[0; _]; _], changes: [[[0; _]; _]; _] };
        if size.cells() <= SMALL {
            for tile in 0..size.cells() {
                for cell in 0..size.cells() {
                    let cost = this.compute(tile as Tile, cell);
                    this.small[cell][tile] = cost as u16;
                    for step in Move::ALL {
                        let before = size
                            .neighbour(cell, step)
                            .map_or(cost, |from| this.compute(tile as Tile, from));
                        this.changes[step as usize][cell][tile] = cost.wrapping_sub(before) as i8;
                    }
                }
            }
        }
        this
    }

    /// The row and column where a tile belongs. For one that does not count, they are off the board.
    #[inline(always)]
    pub(crate) fn home(&self, tile: Tile) -> (usize, usize) {
        let (row, column) = self.homes[usize::from(tile)];
        (row as usize, column as usize)
    }

    /// The rows and columns between a cell and a tile's home. The blank has none.
    fn steps(&self, tile: Tile, cell: usize) -> Cost {
        let (at, home) = (self.size.locate(cell), self.home(tile));
        if self.homes[usize::from(tile)] == NOWHERE {
            0
        } else {
            (at.0.abs_diff(home.0) + at.1.abs_diff(home.1)) as Cost
        }
    }

    fn compute(&self, tile: Tile, cell: usize) -> Cost {
        self.steps(tile, cell) * if self.heavy { tile.into() } else { 1 }
    }

    /// The total after a slide.
    #[inline(always)]
    fn after<P: Packed>(&self, total: Cost, slide: Slide) -> Cost {
        let tile: Tile = slide.tile();
        if P::CELLS <= SMALL {
            let changes = &self.changes[slide.step() as usize][slide.to() % SMALL];
            total.wrapping_add_signed(changes[usize::from(tile) % SMALL].into())
        } else {
            total + self.compute(tile, slide.to()) - self.compute(tile, slide.from())
        }
    }

    #[inline(always)]
    fn cost<P: Packed>(&self, tile: Tile, cell: usize) -> Cost {
        if P::CELLS <= SMALL {
            self.small[cell % SMALL][usize::from(tile) % SMALL].into()
        } else {
            self.compute(tile, cell)
        }
    }
}

impl<P: Packed> Heuristic<Slides<P>> for Manhattan {
    type Memo = Cost;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    #[inline]
    fn evaluate(&self, at: &P) -> (Cost, Cost) {
        // A fixed count unrolls. The spare cells of a word hold 0, which costs nothing.
        let cells = 0..if P::CELLS <= SMALL { P::CELLS } else { self.size.cells() };
        let total: Cost = cells.map(|cell| self.cost::<P>(at.tile(cell), cell)).sum();
        (total, total)
    }

    fn moves_to_go(&self, at: &P) -> Option<Cost> {
        self.heavy.then(|| (0..self.size.cells()).map(|cell| self.steps(at.tile(cell), cell)).sum())
    }

    #[inline(always)]
    fn foresee(&self, &total: &Cost, slide: Slide) -> Option<Cost> {
        Some(self.after::<P>(total, slide))
    }

    #[inline(always)]
    fn finish(&self, total: &mut Cost, slide: Slide, _: &P) -> Cost {
        *total = self.after::<P>(*total, slide);
        *total
    }
}
