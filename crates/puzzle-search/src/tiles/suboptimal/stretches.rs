//! Finds the short stretches of a solution that could be done more cheaply, for a person to learn from.

use std::ops::Range;

use puzzle_core::{Board, Cost, GoalPattern, Metric, Move};

use super::undoing;
use super::window::{Beams, Window};
use crate::tiles::TileProblem;
use crate::{Budget, Stop};

/// The most moves that are looked at together, short ones first, and the most cells that they may cover.
const LENGTHS: [usize; 4] = [6, 12, 24, 48];
const CELLS: usize = 49;
const WIDTH: usize = 300;

/// Some consecutive moves of a solution, and cheaper ones with the same effect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// Which of the solution's moves they are, counted from 0.
    pub moves: Range<usize>,
    /// What to play in their place.
    pub better: Vec<Move>,
    /// By how much that alone lowers the solution's cost.
    pub saving: Cost,
}

/// Stretches of a `solution` of the problem that do not overlap, in order. If the budget runs out, they are
/// those found so far.
pub(crate) fn wasteful_stretches(
    problem: &TileProblem<'_>,
    solution: &[Move],
    budget: &mut Budget<'_>,
) -> Vec<Stretch> {
    let goal: GoalPattern = problem.pattern.cloned().unwrap_or_else(|| problem.goal.into());
    let needed: usize = goal.first_match(problem.start, solution).unwrap_or(solution.len());
    let [cost, least] =
        [solution, &solution[..needed]].map(|it| problem.metric.cost(problem.start, it));
    let past_the_goal = (least < cost).then(|| Stretch {
        moves: needed..solution.len(),
        better: Vec::new(),
        saving: cost - least,
    });
    let mut finder = Finder {
        problem,
        solution,
        beams: Beams::new(problem),
        found: past_the_goal.into_iter().collect(),
    };
    let _ = LENGTHS.iter().try_for_each(|&length| finder.search_the_gaps(length, budget));
    finder.found.sort_by_key(|it| it.moves.start);
    finder.found
}

struct Finder<'a> {
    problem: &'a TileProblem<'a>,
    solution: &'a [Move],
    beams: Beams<'a>,
    found: Vec<Stretch>,
}

impl Finder<'_> {
    /// Tries overlapping windows of up to `length` moves, wherever no stretch has been found yet.
    fn search_the_gaps(&mut self, length: usize, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.found.sort_by_key(|it| it.moves.start);
        let mut taken: Vec<Range<usize>> = self.found.iter().map(|it| it.moves.clone()).collect();
        let mut end: usize = self.solution.len();
        let mut board: Board = self.problem.start.after(self.solution).expect("legal moves");
        while end > 0 {
            let gap_start: usize = taken.last().map_or(0, |it| it.end);
            let next: usize = if gap_start == end {
                taken.pop().map_or(0, |it| it.start)
            } else {
                let first: usize = gap_start.max(end.saturating_sub(length));
                let stretch = self.try_window(first..end, &board, budget)?;
                let start: Option<usize> = stretch.as_ref().map(|it| it.moves.start);
                self.found.extend(stretch);
                start.unwrap_or(if first == gap_start { first } else { end - length / 3 })
            };
            undoing(&self.solution[next..end]).for_each(|step| _ = board.slide(step));
            end = next;
        }
        Ok(())
    }

    fn try_window(
        &mut self,
        within: Range<usize>,
        end: &Board,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Stretch>, Stop> {
        budget.time_left()?;
        let (solution, metric): (&[Move], Metric) = (self.solution, self.problem.metric);
        let window = Window::ending(solution, within, end, CELLS);
        let mut pace =
            |depth: usize| (depth <= window.longest_worth_trying(metric)).then_some(WIDTH);
        let other: Vec<Move> =
            match self.beams.solve(&window, solution, false, WIDTH, &mut pace, budget) {
                Err(Stop::Exhausted | Stop::Discarded) => return Ok(None),
                found => found?,
            };
        let Range { start, end } = window.moves;
        let sides = [solution[..start].last().copied(), solution.get(end).copied()];
        let (mut own, mut better): (&[Move], &[Move]) = (&solution[start..end], &other);
        let [cost, least] = [own, better].map(|moves| window.cost(metric, moves, sides));
        // Moves that both have at either end are no part of the fault.
        while own.last().is_some() && own.last() == better.last() {
            (own, better) = (&own[..own.len() - 1], &better[..better.len() - 1]);
        }
        let same: usize = own.iter().zip(better).take_while(|(one, other)| one == other).count();
        Ok((least < cost).then(|| Stretch {
            moves: start + same..start + own.len(),
            better: better[same..].to_vec(),
            saving: cost - least,
        }))
    }
}

impl Stretch {
    /// A solution with all of its `stretches` replaced.
    pub(crate) fn mend(solution: &[Move], stretches: &[Stretch]) -> Vec<Move> {
        let (mut mended, mut done): (Vec<Move>, usize) = (Vec::new(), 0);
        for Stretch { moves, better, .. } in stretches {
            mended.extend([&solution[done..moves.start], better].concat());
            done = moves.end;
        }
        [&mended, &solution[done..]].concat()
    }
}
