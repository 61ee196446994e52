//! Pattern databases for a goal with open cells.

use std::ops::ControlFlow;

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Cost, GoalPattern, Heuristic, Metric, Move, Quality, Size, Tile};

use crate::abstraction::Abstraction;
use crate::pdb::TableError;
use crate::{HeuristicError, Tables};

const MOST_TABLES: usize = 4;
const MOST_ENTRIES: usize = 1 << 24;

/// The largest of a few tables, each of which holds the true cost of bringing some of a goal's tiles
/// home. They count the moves of all other tiles too, which is most of the work when few are placed.
///
/// The tables are built in memory, within a second or two, and are not stored.
pub struct PartialDatabase {
    size: Size,
    tables: Vec<Vec<u8>>,
    /// What the index into each table gains when a tile, or the blank, is one cell on.
    strides: Vec<[u32; MOST_TABLES]>,
}

/// The puzzle in which only the blank and `tiles` can be told apart. A state's number has their cells
/// as its digits, the blank's lowest.
struct Subset<'a> {
    cells: u32,
    metric: Metric,
    tiles: &'a [Tile],
    neighbours: Vec<[Option<u32>; 4]>,
}

impl PartialDatabase {
    /// The most cells that a board may have. Beyond it, a table would hold only one tile.
    pub const MAX_CELLS: usize = 256;

    /// Builds the tables for a goal, unless the builds of `store` are [cancelled](Tables::with_cancel).
    pub fn new(goal: &GoalPattern, metric: Metric, store: &Tables) -> Result<Self, HeuristicError> {
        let (size, cells): (Size, usize) = (goal.size(), goal.size().cells());
        HeuristicError::unless_within(Self::MAX_CELLS, "partial-pdb", size)?;
        let tiles: Vec<Tile> = goal.cells().flatten().filter(|&tile| tile != 0).collect();
        let length: usize = tiles.len().min(MOST_ENTRIES.ilog(cells) as usize - 1);
        // The subsets are spread evenly over the tiles in reading order, and overlap where they can.
        let spare: usize = tiles.len() - length;
        let count: usize = MOST_TABLES.min(1 + spare.div_ceil(length.div_ceil(2).max(1)));
        let mut this = Self { size, tables: Vec::new(), strides: vec![[0; _]; cells] };
        for table in 0..count {
            let tiles: &[Tile] = &tiles[table * spare / (count - 1).max(1)..][..length];
            for (digit, &tile) in [0].iter().chain(tiles).enumerate() {
                this.strides[usize::from(tile)][table] = cells.pow(digit as u32) as u32;
            }
            this.tables.push(Subset::new(size, metric, tiles).distances(goal, store)?);
        }
        Ok(this)
    }

    #[inline(always)]
    fn largest(&self, indices: &[u32; MOST_TABLES]) -> Cost {
        let entries = self.tables.iter().zip(indices).map(|(table, &at)| table[at as usize]);
        entries.max().unwrap_or(0).into()
    }
}

impl<'a> Subset<'a> {
    fn new(size: Size, metric: Metric, tiles: &'a [Tile]) -> Self {
        let around = |cell| Move::ALL.map(|step| size.neighbour(cell, step).map(|it| it as u32));
        let neighbours = (0..size.cells()).map(around).collect();
        Self { cells: size.cells() as u32, metric, tiles, neighbours }
    }

    fn distances(&self, goal: &GoalPattern, store: &Tables) -> Result<Vec<u8>, TableError> {
        let (cells, homes) = (self.cells as usize, goal.example().places());
        let at_home: usize =
            self.tiles.iter().rfold(0, |sum, &tile| (sum + homes[usize::from(tile)]) * cells);
        let ends = goal.example().tiles().iter().enumerate();
        let ends = ends.filter(|&(_, &tile)| tile == 0 || goal.is_free(0) && goal.is_free(tile));
        let mut table: Vec<u8> = vec![0; cells.pow(self.tiles.len() as u32 + 1)];
        let goals = ends.map(|(blank, _)| at_home + blank);
        let end: ControlFlow<()> = self.fill(&mut table, goals, &|_| store.until_cancelled());
        end.continue_value().map(|()| table).ok_or(TableError::Cancelled)
    }
}

impl Abstraction for Subset<'_> {
    #[inline(always)]
    fn predecessors(&self, state: usize, mut visit: impl FnMut(usize, u8)) {
        // The cell of each tile, with the value of its digit.
        let mut places: [(u32, u32); MOST_ENTRIES.ilog2() as usize] = Default::default();
        let (places, start) = (&mut places[..self.tiles.len()], state as u32 % self.cells);
        let (mut rest, mut stride): (u32, u32) = (state as u32 / self.cells, self.cells);
        for place in places.iter_mut() {
            (*place, rest) = ((rest % self.cells, stride), rest / self.cells);
            stride = stride.wrapping_mul(self.cells);
        }
        for way in 0..4 {
            let (mut blank, mut other): (u32, u32) = (start, state as u32);
            while let Some(from) = self.neighbours[blank as usize][way] {
                let label: Option<usize> = places.iter().position(|&(cell, _)| cell == from);
                let stride: u32 = label.map_or(0, |label| places[label].1);
                other = other + from + stride * blank - blank - stride * from;
                // Any other tile weighs at least 1.
                let weighed = label.filter(|_| self.metric == Metric::Heavy);
                visit(other as usize, weighed.map_or(1, |label| self.tiles[label] as u8));
                blank = from;
                if self.metric != Metric::Multi {
                    break;
                }
            }
        }
    }
}

impl<P: Packed> Heuristic<Slides<P>> for PartialDatabase {
    type Memo = [u32; MOST_TABLES];

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn needs_solvable(&self) -> bool {
        true
    }

    fn evaluate(&self, at: &P) -> (Cost, Self::Memo) {
        let share = |cell: usize, table: usize| {
            cell as u32 * self.strides[usize::from(at.tile(cell))][table]
        };
        let indices: Self::Memo =
            std::array::from_fn(|table| (0..self.size.cells()).map(|it| share(it, table)).sum());
        (self.largest(&indices), indices)
    }

    #[inline(always)]
    fn finish(&self, indices: &mut Self::Memo, slide: Slide, _: &P) -> Cost {
        let (from, to): (u32, u32) = (slide.from() as u32, slide.to() as u32);
        let [blank, tile] = [0, slide.tile()].map(|it| self.strides[usize::from(it)]);
        for (table, index) in indices.iter_mut().enumerate() {
            let gain: u32 = tile[table].wrapping_sub(blank[table]);
            *index = index.wrapping_add(gain.wrapping_mul(to.wrapping_sub(from)));
        }
        self.largest(indices)
    }
}
