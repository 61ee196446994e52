//! The second phase: the tiles are put in place in order, from the far side to the blank's home.
//!
//! The blank shifts every tile that it passes, so the part that is not yet solved must stay in one piece
//! around it. The *front* is the first tile in the order that is not in place. The blank is drawn to
//! it, tiles behind it weigh more, and so do the next few, the longer they have to wait.

use puzzle_core::Move;

use super::grid::{ByOffset, Cell, Grid};
use super::tour_beam::{Objective, TourBeam};
use crate::tiles::TileProblem;
use crate::tiles::suboptimal::point::Point;

/// The order goes to and fro in bands of this many lines.
const BAND: i32 = 2;
/// The side of the corner that is left of a whole goal. A beam made for small boards does better there.
const CORNER: i32 = 6;
/// The weight of a tile behind the front. All start at 1.
const PLACED: f32 = 3.0;
/// What each update adds to the weights of the next tiles that are not in place.
const RAISES: [f32; 4] = [0.25, 0.1875, 0.125, 0.0625];
/// The blank may stray so many steps from the front. Each further one costs `PULL`, and that again for
/// every `IMPATIENCE` updates that the front has not advanced.
const SLACK: i32 = 2;
const PULL: f32 = 4.0;
const IMPATIENCE: f32 = 8.0;
/// A tile may have to go away before it can go home, which a great weight forbids. So after this many
/// updates without an advance, the weights start again.
const RESTART: usize = 24;
/// The phase ends after so many, beyond those that crossing the board takes.
const PATIENCE: usize = 500;

pub(super) struct Front {
    /// The tiles to place, and the rank of each cell among them.
    order: Vec<Cell>,
    ranks: Vec<usize>,
    distances: ByOffset,
    weights: Vec<f32>,
    /// Where the front's tile is, and how hard the blank is drawn there.
    target: Point,
    pull: f32,
    /// All tiles before this rank are in place after so many moves of the trunk.
    settled: (usize, usize),
    /// The furthest that the front has been, and the updates since.
    furthest: (usize, usize),
}

impl Front {
    pub(super) const LAYERS_AN_UPDATE: usize = 4;

    pub(super) fn new(grid: &Grid, problem: &TileProblem<'_>) -> Self {
        let (size, longest) = (grid.size, grid.size.rows().max(grid.size.columns()) as i32);
        let end: Point = Point::of(size, problem.goal.blank()).nearest_corner(size);
        let from_end = |cell: Cell| {
            let Point(rows, columns) = grid.points[cell as usize] - end;
            (rows.abs(), columns.abs())
        };
        let is_wanted = |&cell: &Cell| match (problem.pattern, grid.numbers[cell as usize]) {
            (Some(pattern), number) => number != 0 && !pattern.is_free(number),
            (None, _) => from_end(cell).0.max(from_end(cell).1) >= CORNER,
        };
        let mut order: Vec<Cell> = grid.cells().filter(is_wanted).collect();
        // A band is shaped like an L, around the corner at the end.
        order.sort_by_key(|&cell| {
            let (rows, columns) = from_end(cell);
            let band: i32 = (longest - 1 - rows.max(columns)) / BAND;
            let outer: i32 = longest - 1 - band * BAND;
            let along: i32 = match rows > columns {
                _ if rows.min(columns) > outer - BAND => rows - columns,
                true => outer - columns,
                false => rows - outer,
            };
            (band, if band % 2 == 0 { along } else { -along }, -rows - columns)
        });

        let (mut ranks, mut weights) =
            (vec![usize::MAX; grid.tiles.len()], vec![0.0; grid.tiles.len()]);
        order.iter().enumerate().for_each(|(rank, &cell)| ranks[cell as usize] = rank);
        let counts = |&tile: &Cell| problem.pattern.is_none() || is_wanted(&tile);
        grid.cells().filter(counts).for_each(|tile| weights[tile as usize] = 1.0);
        let distances = ByOffset::new(grid, |length| length * length.sqrt().sqrt());
        Self {
            order,
            ranks,
            distances,
            weights,
            target: end,
            pull: 0.0,
            settled: (0, 0),
            furthest: (0, 0),
        }
    }

    /// The tiles that are yet to be placed.
    pub(super) fn left(&self) -> usize {
        self.order.len() - self.furthest.0
    }

    /// Moves the front to where it is in the beam's best node, and says whether the phase goes on.
    pub(super) fn follow(&mut self, beam: &mut TourBeam) -> bool {
        let goes_on: bool = beam.at_best(|grid, trunk, branch| self.update(grid, trunk, branch));
        if goes_on {
            beam.rescore(self);
        }
        goes_on
    }

    fn update(&mut self, grid: &Grid, trunk: &[Move], branch: &[Move]) -> bool {
        // Only a cell that the blank has been in can have changed.
        let (mut blank, mut touched): (Cell, usize) = (grid.blank, self.ranks[grid.blank as usize]);
        let mut go_back = |moves: &[Move]| {
            for step in moves.iter().rev() {
                blank = grid.beside(blank, step.opposite());
                touched = touched.min(self.ranks[blank as usize]);
            }
            touched
        };
        let in_branch: usize = go_back(branch);
        let first: usize = go_back(&trunk[self.settled.1..]).min(self.settled.0);
        let is_astray = |&rank: &usize| {
            let tile: Cell = self.order[rank];
            grid.places[tile as usize] != tile
        };
        let mut astray = (first..self.order.len()).filter(is_astray).peekable();
        let Some(&front) = astray.peek() else { return false };
        self.settled = (front.min(in_branch), trunk.len());

        self.order[first..front].iter().for_each(|&tile| self.weights[tile as usize] = PLACED);
        astray
            .zip(RAISES)
            .for_each(|(rank, raise)| self.weights[self.order[rank] as usize] += raise);
        let (furthest, waited) = self.furthest;
        self.furthest = if front > furthest { (front, 0) } else { (furthest, waited + 1) };
        if self.furthest.1 % RESTART == RESTART - 1 {
            let waiting = (front..self.order.len()).filter(is_astray).take(RAISES.len());
            waiting.for_each(|rank| self.weights[self.order[rank] as usize] = 1.0);
        }
        self.target = grid.points[grid.places[self.order[front] as usize] as usize];
        self.pull = PULL * (1.0 + self.furthest.1 as f32 / IMPATIENCE);
        self.furthest.1 < PATIENCE + 2 * (grid.size.rows() + grid.size.columns())
    }
}

impl Objective for Front {
    #[inline(always)]
    fn change(&self, grid: &Grid, from: Cell) -> f32 {
        let (tile, to): (Cell, Cell) = (grid.tile(from), grid.blank);
        let strayed = |cell: Cell| grid.points[cell as usize].distance(self.target).max(SLACK);
        self.weights[tile as usize] * self.distances.change(tile, from, to)
            + self.pull * (strayed(from) - strayed(to)) as f32
    }

    #[inline(always)]
    fn unit(&self) -> f32 {
        0.6
    }
}
