//! A short solution for a large board, from a beam that lowers the tiles' distances from home.
//!
//! It has two phases. In the `bulk` phase all tiles approach their homes together, and most moves
//! are useful ones. Then a `front` sweeps the board and leaves every tile behind it in place. The last
//! corner is left to [`construct`], and so is all that remains if the beam is stopped or stuck.
//!
//! The first phase takes about 1.2 moves for each step of Manhattan distance, and the second about six
//! moves a tile, in bands two lines wide. The settings were tuned on seeded random boards.

mod bulk;
mod front;
mod grid;
mod tour_beam;

use std::time::Duration;

use puzzle_core::{Board, Move};

use super::point::Point;
use super::surcharge::Surcharge;
use super::{construct, undoing};
use crate::tiles::TileProblem;
use crate::{Budget, Stop};
use bulk::Bulk;
use front::Front;
use grid::Grid;
use tour_beam::TourBeam;

/// A narrower beam wanders aimlessly, or gets stuck at the end of a line.
const LEAST_BULK_WIDTH: usize = 4;
const LEAST_FRONT_WIDTH: usize = 256;
/// About the moves that the bulk phase takes for a step of Manhattan distance, and the front for a tile.
const MOVES_A_STEP: f64 = 1.3;
const MOVES_A_TILE: f64 = 6.0;
/// The front gains more from width than the bulk phase does, so it gets this many times as much.
const WIDER: usize = 2;

/// A solution from a beam of up to `width` states. It narrows so as to take no more than `time`.
pub(super) fn descend(
    problem: &TileProblem<'_>,
    width: usize,
    time: Option<Duration>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    // The front must end in a corner, so the blank goes home from there.
    let detour: Vec<Move> =
        if problem.pattern.is_none() { to_a_corner(problem.goal) } else { Vec::new() };
    let goal: Board = problem.goal.after(&detour).expect("moves within the board");
    let problem = TileProblem { goal: &goal, ..*problem };

    let surcharge = Surcharge::new(problem.metric, goal.tiles());
    let mut beam =
        TourBeam::new(Grid::new(&problem), surcharge, WIDER * width.max(LEAST_FRONT_WIDTH));
    let mut pace = Pace { time, started: budget.elapsed(), nodes: 0 };
    // Whatever has stopped it, the moves so far are a good start. The caller's budget will say so again.
    let _ = budget.for_subproblem(|budget| {
        let mut run =
            |budget: &mut Budget<'_>| both_phases(&mut beam, &problem, width, &mut pace, budget);
        if problem.tracer.is_some() { budget.unobserved(run) } else { run(budget) }
    });

    let mut moves: Vec<Move> = beam.best_moves();
    let reached: Board = problem.start.after(&moves).expect("moves within the board");
    let rest = TileProblem { start: &reached, tracer: None, ..problem };
    moves.extend(construct(&rest, &mut budget.exempt(rest.is_far_from_solved()))?);
    moves.extend(undoing(&detour));
    Ok(moves)
}

fn both_phases(
    beam: &mut TourBeam,
    problem: &TileProblem<'_>,
    width: usize,
    pace: &mut Pace,
    budget: &mut Budget<'_>,
) -> Result<(), Stop> {
    let mut front = Front::new(beam.grid(), problem);
    let mut bulk = Bulk::new(beam.grid());
    while problem.pattern.is_none()
        && let Some(steps) = bulk.refit(beam, budget)?
    {
        let layers: f64 =
            MOVES_A_STEP * steps as f64 + WIDER as f64 * MOVES_A_TILE * front.left() as f64;
        let width: usize = pace.width(width, layers, budget).max(LEAST_BULK_WIDTH);
        for _ in 0..bulk.layers_a_refit() {
            pace.nodes += beam.advance(&bulk, width, budget)?;
            bulk.charge(beam);
        }
    }
    while front.follow(beam) {
        let width: usize = pace.width(WIDER * width, MOVES_A_TILE * front.left() as f64, budget);
        for _ in 0..Front::LAYERS_AN_UPDATE {
            pace.nodes += beam.advance(&front, width.max(LEAST_FRONT_WIDTH), budget)?;
        }
    }
    Ok(())
}

/// Spreads the time over the layers that are left.
struct Pace {
    time: Option<Duration>,
    started: Duration,
    nodes: usize,
}

impl Pace {
    /// The width, up to `most`, at which so many more layers take the rest of the time.
    fn width(&self, most: usize, layers: f64, budget: &Budget<'_>) -> usize {
        let Some(time) = self.time else { return most };
        let spent: Duration = budget.elapsed() - self.started;
        // Until many nodes have been timed, a guess of 100 ns has the most say.
        let node: f64 = (spent.as_secs_f64() + 0.1) / (self.nodes as f64 + 1e6);
        most.min((time.saturating_sub(spent).as_secs_f64() / node / layers) as usize)
    }
}

/// The moves that take the blank to the nearest corner.
fn to_a_corner(board: &Board) -> Vec<Move> {
    let blank = Point::of(board.size(), board.blank());
    let Point(rows, columns) = blank.nearest_corner(board.size()) - blank;
    let steps = |way: Point, count: i32| vec![way.to_move(); count.unsigned_abs() as usize];
    [steps(Point(rows.signum(), 0), rows), steps(Point(0, columns.signum()), columns)].concat()
}
