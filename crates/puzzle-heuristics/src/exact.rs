//! A table of true distances.

use puzzle_core::tiles::{Packed, Packed64, Pruning, Slide, Slides, TileRuns};
use puzzle_core::{Board, Cost, Domain, Heuristic, Metric, Move, Quality};

use crate::HeuristicError;

const UNREACHED: u16 = u16::MAX;

/// The true distance of every solvable board, in any metric, from one search out of the goal.
/// For a board that cannot reach the goal, the estimate means nothing.
#[derive(Clone, Debug)]
pub struct Exact {
    cells: usize,
    /// The change in a board's rank when one tile moves from before another to after it, in reading
    /// order.
    passing: [[i32; 16]; 16],
    distances: Vec<u16>,
}

impl Exact {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 10;

    /// Computes the distances to `goal`.
    pub fn new(goal: &Board, metric: Metric) -> Result<Self, HeuristicError> {
        let cells = goal.size().cells();
        HeuristicError::check_cell_count(Self::MAX_CELLS, "exact", goal.size())?;
        let factorial = |n: usize| -> usize { (1..=n).product() };
        let passing = std::array::from_fn(|mover| {
            std::array::from_fn(|other| match (mover.min(other), mover.max(other)) {
                (0, _) | (_, Self::MAX_CELLS..) => 0,
                (_, larger) => other.cmp(&mover) as i32 * factorial(larger - 1) as i32,
            })
        });
        let distances = vec![UNREACHED; factorial(cells - 1).div_ceil(2) * cells];
        let mut this = Self { cells, passing, distances };

        // Dijkstra's algorithm, with a bucket for each distance.
        let puzzle: TileRuns<Packed64> = TileRuns::new(goal.size(), metric, Pruning::Parent);
        let goal = Packed64::pack(goal);
        let mut buckets = vec![vec![(goal, puzzle.trail(&goal), this.rank(&goal))]];
        let mut distance: usize = 0;
        while let Some(bucket) = buckets.get_mut(distance).map(std::mem::take) {
            for (state, trail, rank) in bucket {
                let index = this.index(rank, state.blank());
                if this.distances[index] != UNREACHED {
                    continue;
                }
                this.distances[index] = distance as u16;
                for (run, cost, trail) in puzzle.moves(&state, trail) {
                    let (mut child, mut rank, further) = (state, rank, distance + cost as usize);
                    run.play(&mut child, |slide, after| rank += this.change(slide, after));
                    buckets.resize_with(buckets.len().max(further + 1), Vec::new);
                    buckets[further].push((child, trail, rank));
                }
            }
            distance += 1;
        }
        Ok(this)
    }

    /// Numbers the orders of the tiles, read row by row: each inverted pair adds `(larger - 1)!`.
    fn rank(&self, at: &impl Packed) -> i32 {
        // From the last cell back, four bits a tile count the smaller tiles met so far.
        let (mut smaller, mut rank): (u64, i32) = (0, 0);
        for tile in (0..self.cells).rev().map(|cell| usize::from(at.tile(cell)) % 16) {
            rank += (smaller >> (4 * tile) & 0xf) as i32 * self.passing[1][tile];
            smaller += (u64::from(tile != 0) * 0x11_1111_1110) << (4 * tile);
        }
        rank
    }

    /// What a slide adds to the rank.
    #[inline(always)]
    fn change(&self, slide: Slide, child: &impl Packed) -> i32 {
        // A tile passes the others of one row, and a board with a vertical move has two rows or more. The
        // fixed limit lets the loops unroll.
        const MOST_PASSED: usize = Exact::MAX_CELLS / 2 - 1;
        let (passing, from, to) =
            (&self.passing[usize::from(slide.tile()) % 16], slide.from(), slide.to());
        let pass = |cell: usize| passing[usize::from(child.tile(cell)) % 16];
        match slide.step() {
            Move::Up => (from + 1..to).take(MOST_PASSED).map(pass).sum(),
            Move::Down => -(to + 1..from).take(MOST_PASSED).map(pass).sum::<i32>(),
            Move::Left | Move::Right => 0,
        }
    }

    /// The rank's last bit is whether tiles 1 and 2 are inverted, which solvability settles.
    #[inline(always)]
    fn index(&self, rank: i32, blank: usize) -> usize {
        rank as usize / 2 * self.cells + blank
    }
}

impl<P: Packed> Heuristic<Slides<P>> for Exact {
    type Memo = i32;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn needs_solvable(&self) -> bool {
        true
    }

    fn evaluate(&self, at: &P) -> (Cost, i32) {
        let rank = self.rank(at);
        (self.distances[self.index(rank, at.blank())].into(), rank)
    }

    #[inline(always)]
    fn finish(&self, rank: &mut i32, slide: Slide, child: &P) -> Cost {
        *rank += self.change(slide, child);
        self.distances[self.index(*rank, slide.from())].into()
    }
}
