//! Pattern databases for a goal with open cells.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Cost, GoalPattern, Heuristic, Metric, Move, Quality, Size, Tile};

use crate::HeuristicError;
use crate::abstraction::FAR;

const MOST_TABLES: usize = 4;
const MOST_ENTRIES: usize = 1 << 24;
/// The entries that one step of a build settles. That takes a few milliseconds.
const STEP: usize = 1 << 16;

/// Non-additive pattern databases for a goal with open cells: the maximum of a few tables, each of
/// which holds the true cost of bringing some of the goal's tiles home. They count the moves of all
/// other tiles too, which is most of the cost when the goal places few.
///
/// The tables are built in memory, within a second or two, and are not stored. The first estimate builds
/// them, unless [`Heuristic::build`] has.
pub struct PartialDatabase {
    goal: GoalPattern,
    subsets: Vec<Subset>,
    /// For each tile and the blank, the change in each table's index when its cell number rises by
    /// 1.
    strides: Vec<[u32; MOST_TABLES]>,
    /// The tables that have been begun, until all are done.
    begun: Mutex<Vec<Filling>>,
    tables: OnceLock<Vec<Vec<u8>>>,
}

/// The puzzle in which only the blank and `tiles` can be told apart. A state's number has their cells
/// as its digits, the blank's lowest.
struct Subset {
    cells: u32,
    metric: Metric,
    tiles: Vec<Tile>,
    neighbours: Vec<[Option<u32>; 4]>,
}

/// A table that Dijkstra's algorithm is filling. The table is its queue too: each distance in turn is
/// looked for from one end to the other.
struct Filling {
    table: Vec<u8>,
    /// The distance that is looked for, and the entries that have been passed.
    distance: u8,
    scanned: usize,
    /// The greatest distance in the table.
    greatest: u8,
}

impl PartialDatabase {
    /// The most cells that a board may have. Beyond it, a table would hold only one tile.
    pub const MAX_CELLS: usize = 256;

    /// The heuristic for a goal, with no table built yet.
    pub fn new(goal: &GoalPattern, metric: Metric) -> Result<Self, HeuristicError> {
        let (size, cells): (Size, usize) = (goal.size(), goal.size().cells());
        HeuristicError::check_cell_count(Self::MAX_CELLS, "partial-pdb", size)?;
        let tiles: Vec<Tile> = goal.cells().flatten().filter(|&tile| tile != 0).collect();
        let length: usize = tiles.len().min(MOST_ENTRIES.ilog(cells) as usize - 1);
        // The subsets are spread evenly over the tiles in reading order, and overlap where they can.
        let spare: usize = tiles.len() - length;
        let count: usize = MOST_TABLES.min(1 + spare.div_ceil(length.div_ceil(2).max(1)));
        let (mut subsets, mut strides) = (Vec::new(), vec![[0; MOST_TABLES]; cells]);
        for table in 0..count {
            let tiles: &[Tile] = &tiles[table * spare / (count - 1).max(1)..][..length];
            for (digit, &tile) in [0].iter().chain(tiles).enumerate() {
                strides[usize::from(tile)][table] = cells.pow(digit as u32) as u32;
            }
            subsets.push(Subset::new(size, metric, tiles));
        }
        let (begun, tables) = Default::default();
        Ok(Self { goal: goal.clone(), subsets, strides, begun, tables })
    }

    /// Builds the tables until they are complete, or until `keep_going` returns false. The next
    /// call resumes. While another thread builds, this one waits and polls.
    fn fill(&self, keep_going: &dyn Fn() -> bool) -> bool {
        while self.tables.get().is_none() {
            if !keep_going() {
                return false;
            }
            match self.begun.try_lock() {
                Ok(mut begun) => self.step(&mut begun),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
                Err(TryLockError::Poisoned(_)) => panic!("another thread failed in this build"),
            }
        }
        true
    }

    fn step(&self, begun: &mut Vec<Filling>) {
        let count: usize = begun.len();
        match begun.last_mut() {
            _ if self.tables.get().is_some() => {}
            Some(last) if !last.is_done() => last.advance(&self.subsets[count - 1]),
            _ if count < self.subsets.len() => begun.push(self.subsets[count].begin(&self.goal)),
            _ => _ = self.tables.set(begun.drain(..).map(|done| done.table).collect()),
        }
    }

    #[cold]
    fn built_now(&self) -> &[Vec<u8>] {
        self.fill(&|| true);
        self.tables.get().expect("a build that nothing stops")
    }

    #[inline(always)]
    fn largest(&self, indices: &[u32; MOST_TABLES]) -> Cost {
        let tables: &[Vec<u8>] = self.tables.get().map_or_else(|| self.built_now(), Vec::as_slice);
        let entries = tables.iter().zip(indices).map(|(table, &at)| table[at as usize]);
        entries.max().unwrap_or(0).into()
    }
}

impl Filling {
    fn is_done(&self) -> bool {
        self.distance > self.greatest
    }

    /// Settles a step's worth of entries, or the rest of those at the present distance.
    fn advance(&mut self, subset: &Subset) {
        let (table, distance): (&mut [u8], u8) = (&mut self.table, self.distance);
        for _ in 0..STEP {
            let Some(passed) = memchr::memchr(distance, &table[self.scanned..]) else {
                (self.distance, self.scanned) = (distance + 1, 0);
                return;
            };
            self.scanned += passed + 1;
            subset.predecessors(self.scanned - 1, |other, cost| {
                let further: u8 = distance.saturating_add(cost);
                if further < table[other] {
                    (table[other], self.greatest) = (further, self.greatest.max(further));
                }
            });
        }
    }
}

impl Subset {
    fn new(size: Size, metric: Metric, tiles: &[Tile]) -> Self {
        let around = |cell| Move::ALL.map(|step| size.neighbour(cell, step).map(|it| it as u32));
        let neighbours = (0..size.cells()).map(around).collect();
        Self { cells: size.cells() as u32, metric, tiles: tiles.to_vec(), neighbours }
    }

    /// The table in which only the goals are known.
    fn begin(&self, goal: &GoalPattern) -> Filling {
        let (cells, homes) = (self.cells as usize, goal.example().places());
        let at_home: usize =
            self.tiles.iter().rfold(0, |sum, &tile| (sum + homes[usize::from(tile)]) * cells);
        let ends = goal.example().tiles().iter().enumerate();
        let ends = ends.filter(|&(_, &tile)| tile == 0 || goal.is_free(0) && goal.is_free(tile));
        let mut table: Vec<u8> = vec![FAR; cells.pow(self.tiles.len() as u32 + 1)];
        ends.for_each(|(blank, _)| table[at_home + blank] = 0);
        Filling { table, distance: 0, scanned: 0, greatest: 0 }
    }

    /// Calls `visit` with each state that has a move to `state`, and the cost of that move, which
    /// is never 0.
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

    fn build(&self, keep_going: &dyn Fn() -> bool) -> bool {
        self.fill(keep_going)
    }

    fn evaluate(&self, at: &P) -> (Cost, Self::Memo) {
        let share = |cell: usize, table: usize| {
            cell as u32 * self.strides[usize::from(at.tile(cell))][table]
        };
        let indices: Self::Memo =
            std::array::from_fn(|table| (0..self.strides.len()).map(|it| share(it, table)).sum());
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
