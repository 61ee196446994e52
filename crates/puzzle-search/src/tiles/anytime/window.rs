//! A stretch of a solution as a puzzle of its own, on the rectangle that its blank stays within.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::Range;

use puzzle_core::{Board, Move, Size};

use super::beam::{GoalBeam, Pass, goal_beam};
use super::point::{Area, Point};
use super::steps_apart;
use crate::algorithms::FastBeam;
use crate::tiles::job::Job;
use crate::{Budget, Stop};

/// The most beams that are kept ready.
const KEPT: usize = 1000;

pub(super) struct Window {
    /// Which of the solution's moves it has.
    pub(super) moves: Range<usize>,
    pub(super) area: Area,
    /// The blank's cell before those moves, and after them.
    pub(super) ends: [Point; 2],
}

impl Window {
    /// The longest window of up to `cells` that ends where `moves` do, with the blank at `end`.
    pub(super) fn ending(moves: &[Move], end: Point, cells: usize, board: Area) -> Self {
        let (mut blank, mut area, mut first) = (end, Area { first: end, last: end }, moves.len());
        while let Some(before) = first.checked_sub(1).map(|index| blank - moves[index].into())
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
        Self { moves: first..moves.len(), area, ends: [blank, end] }
    }
}

/// Beams by the size of a window and the blank's last cell, which is all that they depend on.
pub(super) struct Beams<'a> {
    job: &'a Job<'a>,
    ready: HashMap<(Size, usize), GoalBeam>,
}

impl<'a> Beams<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        Self { job, ready: HashMap::new() }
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
        let moves: &[Move] = &solution[window.moves.clone()];
        let goal: Board = window.area.goal(window.ends[usize::from(!is_backward)]);
        let scramble: Vec<Move> = if is_backward { moves.to_vec() } else { undoing(moves) };
        let start: Board = goal.after(&scramble).expect("moves within their window");
        if steps_apart(&start, &goal) == moves.len() {
            return Err(Stop::Exhausted);
        }

        if self.ready.len() == KEPT {
            self.ready.clear();
        }
        let beam: &GoalBeam =
            self.ready.entry((goal.size(), goal.blank())).or_insert_with(|| goal_beam(&goal));
        let search = FastBeam::new(NonZeroUsize::new(width).unwrap_or(NonZeroUsize::MIN));
        let before: usize = if is_backward { window.moves.end } else { window.moves.start };
        let view = window.area.view(self.job, &solution[..before], &start);
        let pass =
            Pass { start: &start, search, pace, view, is_backward, workers: &self.job.workers };
        let found: Vec<Move> = budget.for_subproblem(|budget| beam(pass, budget))?;
        Ok(if is_backward { undoing(&found) } else { found })
    }
}

fn undoing(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|step| step.opposite()).collect()
}
