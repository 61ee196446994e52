//! Makes a solution cheaper by solving windows of it again, with ever wider beams.
//!
//! The windows that matter most are the *tails*, which end at the goal. On a board of up to 256
//! cells, the longest tail is the whole solution. A larger tail is tried only once smaller ones have
//! worked, since the beam often stalls on one with a few tiles out of place.

use std::time::Duration;

use puzzle_core::{Board, Cost, Move};
use web_time::Instant;

use super::beam::MAX_CELLS;
use super::descent::descend;
use super::window::{Beams, Window};
use super::{cancel_undos, undoing};
use crate::tiles::TileProblem;
use crate::{Budget, Path, Stop};

const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 4;
const LAST_WIDTH: usize = 1 << 22;
/// The cells of the tails. The larger one is, the wider a beam must be to get through it at all.
const TAILS: [usize; 7] = [20, 36, 64, 100, 144, 196, MAX_CELLS];
/// The cells of the other windows. They gain little, so their beams are this many times narrower.
const WINDOW: usize = 64;
const NARROWER: usize = 32;
/// On a board with a longer side, a beam over the whole of it stalls, so each round begins with a descent.
const LONGEST_SIDE: usize = 12;
/// With a longer side than this, it may stall. The last round then begins with a descent, if it has.
const SAFE_SIDE: usize = 8;

pub(crate) struct Shortener<'a> {
    problem: &'a TileProblem<'a>,
    /// The cheapest solution so far.
    best: Path<Move>,
    /// The one that is being worked on, and the board that it ends at.
    moves: Vec<Move>,
    end: Board,
    beams: Beams<'a>,
    width: usize,
    /// Which of the tails is the largest that a beam has shortened.
    reach: usize,
    /// The cost of the best descent before it was shortened, while more may be made.
    best_descent: Option<Cost>,
    last_round: Duration,
    /// Whether a beam of this round was too narrow to try everything.
    has_discarded: bool,
}

impl<'a> Shortener<'a> {
    /// A narrower beam seldom gets through a window.
    pub(crate) const LEAST_WIDTH: usize = 8;

    /// A shortener for a solution of the problem.
    pub(crate) fn new(problem: &'a TileProblem<'a>, moves: Vec<Move>) -> Self {
        let size = problem.start.size();
        let is_large: bool = size.rows().max(size.columns()) > LONGEST_SIDE;
        let descends: bool = (is_large || problem.pattern.is_some()) && !size.is_line();
        let mut this = Self {
            problem,
            best: Path { moves: Vec::new(), cost: Cost::MAX },
            moves: Vec::new(),
            end: problem.goal.clone(),
            beams: Beams::new(problem),
            width: FIRST_WIDTH,
            reach: 0,
            best_descent: descends.then_some(Cost::MAX),
            last_round: Duration::ZERO,
            has_discarded: false,
        };
        this.offer(moves);
        this
    }

    /// The cost of the best solution so far.
    pub(crate) fn cost(&self) -> Cost {
        self.best.cost
    }

    /// Takes another solution, if it is cheaper.
    pub(crate) fn offer(&mut self, moves: Vec<Move>) {
        self.moves = moves;
        self.keep_if_best();
    }

    /// Keeps a tidied copy of the solution that is being worked on, if that is the best.
    fn keep_if_best(&mut self) {
        let TileProblem { start, metric, pattern, .. } = *self.problem;
        let mut moves: Vec<Move> = self.moves.clone();
        cancel_undos(&mut moves);
        if let Some(needed) = pattern.and_then(|it| it.first_match(start, &moves)) {
            moves.truncate(needed);
        }
        let cost: Cost = metric.cost(start, &moves);
        if cost < self.best.cost {
            self.problem.on_solution.iter().for_each(|listener| listener(&moves));
            self.best = Path { moves, cost };
        }
    }

    /// Runs `work` on a solution, and keeps its gains even if it is stopped.
    fn work_on(
        &mut self,
        moves: Vec<Move>,
        budget: &mut Budget<'_>,
        work: impl FnOnce(&mut Self, &mut Budget<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.problem.pattern.is_some() {
            self.end = self.problem.start.after(&moves).expect("legal moves");
        }
        self.moves = moves;
        let end: Result<(), Stop> = work(self, budget);
        self.keep_if_best();
        end
    }

    /// The best solution of a search that ended with `stop`, if it is within the depth limit.
    pub(crate) fn best(
        self,
        stop: Option<Stop>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let is_allowed: bool = budget.admits(self.best.cost);
        if is_allowed { Ok(self.best.moves) } else { Err(stop.unwrap_or(Stop::Depth)) }
    }

    /// Tries a descent if the board is large, then the tails, and then all the other windows. It says
    /// whether a further round, which is wider, could find more.
    pub(crate) fn round(
        &mut self,
        uses_windows: bool,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        budget.note_solution(self.best.cost);
        // Where this round and the next would not both fit, this one is made to fill the time.
        let (started, both) = (Instant::now(), self.last_round * (GROWTH + GROWTH * GROWTH) as u32);
        let is_last: bool = budget.time_left()?.is_some_and(|left| left < both);
        let width: usize =
            if is_last { LAST_WIDTH.min(self.width * 2 * GROWTH) } else { self.width };
        if is_last && self.has_stalled() {
            self.best_descent = Some(Cost::MAX);
        }
        self.has_discarded = self.best_descent.is_some();

        let moves: Vec<Move> =
            self.descend(width, is_last, budget)?.unwrap_or_else(|| self.best.moves.clone());
        let end: Result<(), Stop> = self.work_on(moves, budget, |this, budget| {
            this.shorten_tails(width, is_last, budget)?;
            let narrow: usize = this.width / NARROWER;
            match uses_windows && this.end.size().cells() > WINDOW && narrow >= Self::LEAST_WIDTH {
                true => this.shorten_windows(narrow, budget),
                false => Ok(()),
            }
        });
        budget.note_solution(self.best.cost);
        self.last_round = started.elapsed();
        self.width *= if is_last { 1 } else { GROWTH };
        end.map(|()| self.has_discarded && self.width <= LAST_WIDTH)
    }

    /// Whether the board is of a size where a beam usually gets through the whole of it, but none has.
    fn has_stalled(&self) -> bool {
        let size = self.end.size();
        (SAFE_SIDE + 1..=LONGEST_SIDE).contains(&size.rows().max(size.columns()))
            && TAILS[self.reach] < size.cells()
    }

    /// Tries the windows of the best solution, and nothing else.
    pub(crate) fn polish(&mut self, width: usize, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.work_on(self.best.moves.clone(), budget, |this, it| this.shorten_windows(width, it))
    }

    /// A new solution, if it is cheaper than earlier ones were before they were shortened.
    fn descend(
        &mut self,
        width: usize,
        is_last: bool,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let Some(earlier) = self.best_descent else { return Ok(None) };
        // The tails are a smaller part of a larger board.
        let cells: f64 = self.end.size().cells() as f64;
        let share: f64 = 0.9 * cells / (cells + 100.0);
        let time: Option<Duration> = budget.time_left()?.map(|left| left.mul_f64(share));
        let moves: Vec<Move> = descend(self.problem, width, time, budget)?;
        let cost: Cost = self.problem.metric.cost(self.problem.start, &moves);
        self.best_descent = (!is_last).then_some(cost.min(earlier));
        Ok((cost < earlier && cost / 2 < self.best.cost).then_some(moves))
    }

    /// Tries the tail in reach, and then larger ones. In the last round it tries smaller ones instead.
    fn shorten_tails(
        &mut self,
        width: usize,
        is_last: bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        self.shorten_tail(TAILS[self.reach], width, is_last, budget)?;
        if is_last {
            let mut smaller = TAILS[..self.reach].iter().rev();
            return smaller
                .try_for_each(|&it| self.shorten_tail(it, width, true, budget).map(drop));
        }
        while let Some(&next) = TAILS.get(self.reach + 1)
            && TAILS[self.reach] < self.end.size().cells()
        {
            // One that is hardly longer may have nothing to gain, and must not bar the way.
            let [length, longer] = [TAILS[self.reach], next].map(|it| self.tail(it).moves.len());
            if 4 * longer > 5 * length && !self.shorten_tail(next, width, false, budget)? {
                break;
            }
            self.reach += 1;
            self.has_discarded |= longer > length;
        }
        Ok(())
    }

    fn tail(&self, cells: usize) -> Window {
        Window::ending(&self.moves, 0..self.moves.len(), &self.end, cells)
    }

    /// Tries a tail from both ends, and says whether that made it cheaper or showed that nothing can.
    fn shorten_tail(
        &mut self,
        cells: usize,
        width: usize,
        is_last: bool,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let (mut has_gained, had_discarded) = (false, std::mem::take(&mut self.has_discarded));
        for (is_backward, share) in [(true, 0.48), (false, 0.95)] {
            let tail: Window = self.tail(cells);
            let time = budget.time_left()?.filter(|_| is_last).map(|left| left.mul_f64(share));
            if let Some(cheaper) = self.solve((&tail, None), is_backward, width, time, budget)? {
                self.moves.splice(tail.moves, cheaper);
                self.keep_if_best();
                budget.note_solution(self.best.cost);
                has_gained = true;
            }
        }
        let is_done: bool = has_gained || !self.has_discarded;
        self.has_discarded |= had_discarded;
        Ok(is_done)
    }

    /// Tries windows from the end of the solution to its start, and keeps its gains if it is stopped.
    fn shorten_windows(&mut self, width: usize, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (mut end, mut result): (Board, Result<(), Stop>) = (self.end.clone(), Ok(()));
        // The moves that are done, last first.
        let mut done: Vec<Move> = Vec::new();
        while !self.moves.is_empty() && result.is_ok() {
            let window = Window::ending(&self.moves, 0..self.moves.len(), &end, WINDOW);
            let cheaper = self.solve((&window, done.last().copied()), false, width, None, budget);
            result = cheaper.as_ref().map(drop).map_err(|&stop| stop);
            let own: Vec<Move> = self.moves.split_off(window.moves.start);
            undoing(&own).for_each(|step| _ = end.slide(step));
            done.extend(cheaper.ok().flatten().unwrap_or(own).iter().rev());
        }
        self.moves.extend(done.iter().rev());
        result
    }

    /// Cheaper moves for a window with the move after it, if a beam finds any. The beam narrows so as to
    /// take no more than `time`.
    fn solve(
        &mut self,
        (window, after): (&Window, Option<Move>),
        is_backward: bool,
        width: usize,
        time: Option<Duration>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Move>>, Stop> {
        budget.poll()?;
        let longest: usize = window.longest_worth_trying(self.problem.metric);
        let (started, mut last): (Instant, (Duration, usize)) =
            (Instant::now(), (Duration::ZERO, width));
        let mut pace = |depth: usize| -> Option<usize> {
            let layers: usize = longest.checked_sub(depth)? + 1;
            if let Some(time) = time {
                let (now, (before, width)) = (started.elapsed(), last);
                let spare: f64 = time.saturating_sub(now).as_secs_f64()
                    / layers as f64
                    / (now - before).as_secs_f64();
                last = (now, (width as f64 * spare.clamp(0.5, 1.25).sqrt()) as usize);
            }
            last.1 = last.1.max(FIRST_WIDTH).min(width);
            Some(last.1)
        };
        let found = self.beams.solve(window, &self.moves, is_backward, width, &mut pace, budget);
        self.has_discarded |= matches!(found, Ok(_) | Err(Stop::Discarded));
        let found: Vec<Move> = match found {
            Err(Stop::Exhausted | Stop::Discarded) => return Ok(None),
            found => found?,
        };
        let sides = [self.moves[..window.moves.start].last().copied(), after];
        let cost = |moves: &[Move]| window.cost(self.problem.metric, moves, sides);
        Ok((cost(&found) < cost(&self.moves[window.moves.clone()])).then_some(found))
    }
}
