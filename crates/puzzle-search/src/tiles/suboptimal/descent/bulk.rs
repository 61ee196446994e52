//! The first phase: all tiles approach their homes together.
//!
//! The objective is the sum of each tile's straight-line distance to the power 1.75. That favours the
//! tiles that are furthest off, so they all arrive at about the same time, and until then the blank
//! finds a tile to help wherever it is. Two more terms keep the blank roaming.

use puzzle_core::Move;

use super::grid::{ByOffset, Cell, Grid, WALL};
use super::tour_beam::{Objective, TourBeam};
use crate::{Budget, Stop};

/// The phase ends once the tiles are this many steps from home, on average.
const NEAR: usize = 2;
/// It also ends after so many refits that find them no nearer.
const PATIENCE: usize = 64;
/// What a visit adds to a cell's penalty, in useful moves, and the share that is left after each refit.
const VISIT_PENALTY: f32 = 0.1;
const DECAY: f32 = 0.9;
/// The rounds of relaxation in a refit, and how far each overshoots.
const ROUNDS: usize = 10;
const OVERSHOOT: f32 = 1.7;

pub(super) struct Bulk {
    cells: Vec<Cell>,
    distances: ByOffset,
    /// The blank goes against the tiles, so it is drawn to wherever they all want to leave, such as a
    /// corner, and would stay there. This potential of the blank's cell cancels that pull.
    potential: Vec<f32>,
    /// A charge for entering a cell that the blank has often been in lately.
    penalties: Vec<f32>,
    /// About how much a useful move lowers the objective.
    unit: f32,
    /// The moves of the trunk that have been charged for.
    charged: usize,
    /// The least Manhattan distance so far, and the refits since.
    nearest: (usize, usize),
}

impl Bulk {
    pub(super) fn new(grid: &Grid) -> Self {
        let power = |length: f32| length * length.sqrt() * length.sqrt().sqrt();
        let zeros: Vec<f32> = vec![0.0; grid.tiles.len()];
        Self {
            cells: grid.cells().collect(),
            distances: ByOffset::new(grid, power),
            potential: zeros.clone(),
            penalties: zeros,
            unit: 1.0,
            charged: 0,
            nearest: (usize::MAX, 0),
        }
    }

    pub(super) fn layers_a_refit(&self) -> usize {
        self.cells.len().div_ceil(8)
    }

    /// Fits the objective to the board as it now is. Unless the phase is over, it returns the
    /// Manhattan distance.
    pub(super) fn refit(
        &mut self,
        beam: &TourBeam,
        budget: &Budget<'_>,
    ) -> Result<Option<usize>, Stop> {
        let grid: &Grid = beam.grid();
        let tiles = self.cells.iter().filter(|&&cell| cell != grid.blank);
        let steps: usize = tiles.map(|&cell| grid.distance(cell, grid.tile(cell)) as usize).sum();
        let (least, stalled) = self.nearest;
        self.nearest = if steps < least { (steps, 0) } else { (least, stalled + 1) };
        if steps < NEAR * self.cells.len() || stalled > PATIENCE {
            return Ok(None);
        }

        let longest_side: usize = grid.size.rows().max(grid.size.columns());
        let rounds: usize =
            if least == usize::MAX { ROUNDS * longest_side.min(100) } else { ROUNDS };
        self.level(grid, rounds, budget)?;

        self.penalties
            .iter_mut()
            .for_each(|penalty| *penalty = if *penalty < 1e-6 { 0.0 } else { *penalty * DECAY });
        Ok(Some(steps))
    }

    /// Raises the penalties along the moves that the trunk has gained.
    pub(super) fn charge(&mut self, beam: &TourBeam) {
        let mut blank: Cell = beam.grid().blank;
        for step in beam.trunk()[self.charged..].iter().rev() {
            self.penalties[blank as usize] += VISIT_PENALTY * self.unit;
            blank = beam.grid().beside(blank, step.opposite());
        }
        self.charged = beam.trunk().len();
    }

    /// Finds the potential with which a move and its opposite are as nearly alike in cost as can be.
    /// That is Poisson's equation, which it solves by successive over-relaxation.
    fn level(&mut self, grid: &Grid, rounds: usize, budget: &Budget<'_>) -> Result<(), Stop> {
        let tile = |cell: Cell| if cell == grid.blank { cell } else { grid.tile(cell) };
        let cost = |blank: Cell, from: Cell| self.distances.change(tile(from), from, blank);
        let mut total: f32 = 0.0;
        let mut pulls = |cell: Cell| -> (f32, f32) {
            let around = Move::ALL.map(|step| grid.beside(cell, step));
            let around = around.into_iter().filter(|&other| grid.tile(other) != WALL);
            let each = around.clone().map(|other| (cost(cell, other) - cost(other, cell)) / 2.0);
            (each.inspect(|pull| total += pull.abs()).sum(), 1.0 / around.count() as f32)
        };
        let pulls: Vec<(f32, f32)> = self.cells.iter().map(|&cell| pulls(cell)).collect();
        self.unit = total / (4 * self.cells.len()) as f32;
        for _ in 0..rounds {
            budget.poll()?;
            for (&cell, (pull, share)) in self.cells.iter().zip(&pulls) {
                // The potential of a wall stays 0.
                let around = Move::ALL.map(|step| self.potential[grid.beside(cell, step) as usize]);
                let here: &mut f32 = &mut self.potential[cell as usize];
                *here += OVERSHOOT * ((around.iter().sum::<f32>() + pull) * share - *here);
            }
        }
        Ok(())
    }
}

impl Objective for Bulk {
    #[inline(always)]
    fn change(&self, grid: &Grid, from: Cell) -> f32 {
        let potential = |cell: Cell| self.potential[cell as usize];
        self.distances.change(grid.tile(from), from, grid.blank)
            + (potential(from) - potential(grid.blank))
            + self.penalties[from as usize]
    }

    #[inline(always)]
    fn unit(&self) -> f32 {
        self.unit / 3.0
    }
}
