//! A stretch of a solution as a puzzle of its own, on the rectangle that its blank stays within.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::Range;

use puzzle_core::{Board, Cost, Metric, Move, Size, Tile};

use super::beam::{GoalBeam, Pass, goal_beam};
use super::point::{Area, Point};
use super::surcharge::Surcharge;
use super::{steps_apart, undoing};
use crate::algorithms::FastBeam;
use crate::tiles::TileProblem;
use crate::{Budget, Stop};

/// The most beams that are kept ready.
const KEPT: usize = 1000;

pub(super) struct Window {
    /// Which of the solution's moves it has.
    pub(super) moves: Range<usize>,
    area: Area,
    /// The blank's cell before those moves, and after them.
    ends: [Point; 2],
    /// The area's tiles after them.
    tiles: Vec<Tile>,
}

impl Window {
    /// The longest window of up to `cells` that ends where the moves `within` a solution do, at the board `end`.
    pub(super) fn ending(
        solution: &[Move],
        within: Range<usize>,
        end: &Board,
        cells: usize,
    ) -> Self {
        let (board, last) = (Area::whole(end.size()), Point::of(end.size(), end.blank()));
        let (mut blank, mut area, mut first) = (last, Area { first: last, last }, within.end);
        while let Some(before) = (first > within.start).then(|| blank - solution[first - 1].into())
            && area.with(before).cells() <= cells
        {
            (blank, area, first) = (before, area.with(before), first - 1);
        }
        // A shorter way may need more room than this one takes.
        for step in Move::ALL {
            let corner: Point = if (step as u8).is_multiple_of(2) { area.first } else { area.last };
            let beyond: Point = corner + step.into();
            if board.with(beyond) == board && area.with(beyond).cells() <= cells {
                area = area.with(beyond);
            }
        }
        let tile =
            |cell: usize| end.tiles()[(area.first + Point::of(area.size(), cell)).cell(end.size())];
        let tiles: Vec<Tile> = (0..area.cells()).map(tile).collect();
        Self { moves: first..within.end, area, ends: [blank, last], tiles }
    }

    /// The area's tiles before some moves that end as its own do, and the weight of the tiles moved.
    fn undo(&self, moves: &[Move]) -> (Vec<Tile>, Cost) {
        let (mut tiles, mut blank, mut weight) = (self.tiles.clone(), self.ends[1], 0);
        for step in undoing(moves) {
            let [to, from] = [blank, blank + step.into()].map(|point| self.area.cell(point));
            (blank, weight) = (blank + step.into(), weight + Cost::from(tiles[from]));
            tiles.swap(from, to);
        }
        (tiles, weight)
    }

    /// The cost of some moves with the window's effect, between the solution's moves on either side.
    pub(super) fn cost(
        &self,
        metric: Metric,
        moves: &[Move],
        [before, after]: [Option<Move>; 2],
    ) -> Cost {
        match metric {
            Metric::Heavy => self.undo(moves).1,
            Metric::Multi => {
                let all = [before.as_slice(), moves, after.as_slice()].concat();
                all.chunk_by(Move::eq).count() as Cost
            }
            _ => moves.len() as Cost,
        }
    }

    /// The most moves that a cheaper way is likely to have.
    pub(super) fn longest_worth_trying(&self, metric: Metric) -> usize {
        let length: usize = self.moves.len();
        if metric == Metric::Single { length.saturating_sub(2) } else { length + length / 4 + 4 }
    }
}

/// Beams by the size of a window and the blank's last cell. Unless tiles are weighed, that is all that
/// they depend on.
pub(super) struct Beams<'a> {
    problem: &'a TileProblem<'a>,
    ready: HashMap<(Size, usize), GoalBeam>,
}

impl<'a> Beams<'a> {
    pub(super) fn new(problem: &'a TileProblem<'a>) -> Self {
        Self { problem, ready: HashMap::new() }
    }

    /// Other moves with the effect of a window of `solution`, sought from its start or else from its
    /// end. [`Stop::Exhausted`] means that there are none as short as `pace` allows.
    pub(super) fn solve(
        &mut self,
        window: &Window,
        solution: &[Move],
        is_backward: bool,
        width: usize,
        pace: &mut dyn FnMut(usize) -> Option<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let (moves, metric): (&[Move], Metric) =
            (&solution[window.moves.clone()], self.problem.metric);
        let goal: Board = window.area.goal(window.ends[usize::from(!is_backward)]);
        let scramble: Vec<Move> =
            if is_backward { moves.to_vec() } else { undoing(moves).collect() };
        let start: Board = goal.after(&scramble).expect("moves within their window");
        if steps_apart(&start, &goal) == moves.len() && metric != Metric::Multi {
            return Err(Stop::Exhausted);
        }

        let surcharge = Surcharge::new(metric, &window.tiles);
        if self.ready.len() == KEPT || surcharge.weighs_tiles() {
            self.ready.clear();
        }
        let beam: &GoalBeam = self.ready.entry((goal.size(), goal.blank())).or_insert_with(|| {
            let real: Vec<Tile> =
                if is_backward { window.undo(moves).0 } else { window.tiles.clone() };
            let weights: Vec<Tile> = goal.places().iter().map(|&home| real[home]).collect();
            goal_beam(&goal, surcharge, &weights)
        });
        let search = FastBeam::new(NonZeroUsize::new(width).unwrap_or(NonZeroUsize::MIN));
        let before: usize = if is_backward { window.moves.end } else { window.moves.start };
        let view = window.area.view(self.problem, &solution[..before], &start);
        let pass =
            Pass { start: &start, search, pace, view, is_backward, workers: &self.problem.workers };
        let found: Vec<Move> = budget.for_subproblem(|budget| beam(pass, budget))?;
        Ok(if is_backward { undoing(&found).collect() } else { found })
    }
}
