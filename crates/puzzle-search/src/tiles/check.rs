//! Tests a heuristic against true distances.

use puzzle_core::tiles::{Packed, Packed64, Packed128, PackedWide, Pruning, Runs};
use puzzle_core::{Board, Cost, Domain, Goal, Heuristic, Metric, Quality, Shuffler};
use puzzle_heuristics::{AnyHeuristic, Exact, Tables};

use puzzle_heuristics::internal::Remembering;

use super::job::check_size;
use super::{Options, SolveError, Solver};
use crate::toolkit::{ClosedSet, NodeId, PriorityQueue, Queue, Reached};

/// On a 4x4 board, how many of the boards nearest the goal are tested, and how many random ones.
/// Larger boards get fewer, for about the same work.
const NEAR: usize = 100_000;
const RANDOM: usize = 20_000;
/// How many of the random boards are solved for their distances, where `auto` does that quickly.
const SOLVED: usize = 200;

/// A state on which a heuristic fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The state.
    pub board: Board,
    /// Its estimate.
    pub estimate: Cost,
    /// Its true distance, if that is known.
    pub distance: Option<Cost>,
    /// Where the fault lies in a move: the state after it, its estimate, and the move's cost.
    pub neighbour: Option<(Board, Cost, Cost)>,
}

/// What testing a heuristic showed. Each counterexample is the nearest to the goal that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// What the heuristic promises.
    pub declared: Quality,
    /// The solvable states tested.
    pub states: u64,
    /// Whether those are all that there are.
    pub is_exhaustive: bool,
    /// The mean estimate over all states, or else over uniformly random ones.
    pub mean_estimate: f64,
    /// The estimates as a share of the true distances: over all states, or else over random ones
    /// that were solved, or else over those nearest the goal.
    pub closeness: f64,
    /// The mean distance of the states that `closeness` is over.
    pub mean_distance: f64,
    /// A state whose estimate is above its distance.
    pub overestimate: Option<Counterexample>,
    /// A move that lowers the estimate by more than it costs, or a goal that is not estimated at 0.
    pub inconsistency: Option<Counterexample>,
    /// A move after which the updated estimate, given with the neighbour, is not the fresh one.
    pub wrong_update: Option<Counterexample>,
}

impl Check {
    /// Tests a heuristic that was built for `goal` and `metric`: on every state up to 10 cells, and
    /// on a fixed sample above. Any tables needed to find true distances come from `tables`.
    pub fn run(
        heuristic: &AnyHeuristic,
        goal: &Board,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Self, SolveError> {
        check_size(goal.size(), metric)?;
        match goal.size().cells() {
            ..=Packed64::CELLS => Tester::<Packed64>::new(heuristic, goal, metric).run(tables),
            ..=Packed128::CELLS => Tester::<Packed128>::new(heuristic, goal, metric).run(tables),
            _ => Tester::<PackedWide>::new(heuristic, goal, metric).run(tables),
        }
    }

    /// Whether it never overestimated, and kept every promise that it makes.
    pub fn passed(&self) -> bool {
        let keeps_promise = self.declared < Quality::Consistent || self.inconsistency.is_none();
        self.overestimate.is_none() && self.wrong_update.is_none() && keeps_promise
    }
}

/// Sums over some states of known distance.
#[derive(Default)]
struct Sums {
    states: usize,
    estimates: f64,
    distances: f64,
}

impl Sums {
    fn add(&mut self, estimate: Cost, distance: Cost) {
        self.states += 1;
        self.estimates += estimate as f64;
        self.distances += distance as f64;
    }
}

struct Tester<'a, P> {
    heuristic: &'a AnyHeuristic,
    goal: &'a Board,
    metric: Metric,
    puzzle: Runs<P>,
    tested: ClosedSet<P>,
    check: Check,
}

impl<'a, P: Packed> Tester<'a, P> {
    fn new(heuristic: &'a AnyHeuristic, goal: &'a Board, metric: Metric) -> Self {
        let check = Check {
            declared: heuristic.quality(),
            states: 0,
            is_exhaustive: false,
            mean_estimate: 0.0,
            closeness: 0.0,
            mean_distance: 0.0,
            overestimate: None,
            inconsistency: None,
            wrong_update: None,
        };
        let puzzle = Runs::new(goal.size(), metric, Pruning::Parent);
        Self { heuristic, goal, metric, puzzle, tested: ClosedSet::new(), check }
    }

    fn run(mut self, tables: &Tables) -> Result<Check, SolveError> {
        let size = self.goal.size();
        let moves: usize =
            if self.metric == Metric::Multi { size.rows() + size.columns() } else { 4 };
        let share = |count: usize| (count * 64 / (size.cells() * moves)).clamp(3, count);
        let mut sums =
            self.outwards(if size.cells() <= Exact::MAX_CELLS { usize::MAX } else { share(NEAR) });
        self.check.mean_estimate = sums.estimates / sums.states as f64;
        if !self.check.is_exhaustive {
            let mut shuffler = Shuffler::new(0);
            let boards: Vec<Board> =
                (0..share(RANDOM)).map(|_| shuffler.solvable(self.goal)).collect();
            if self.metric == Metric::Single
                && size.cells() <= 16
                && size.rows().min(size.columns()) > 2
            {
                sums = self.along_solutions(&boards[..SOLVED], tables)?;
            }
            let total: f64 =
                boards.iter().map(|board| self.test(&P::pack(board), None) as f64).sum();
            self.check.mean_estimate = total / boards.len() as f64;
        }
        self.check.closeness = sums.estimates / sums.distances;
        self.check.mean_distance = sums.distances / sums.states as f64;
        self.check.states = self.tested.len() as u64;
        Ok(self.check)
    }

    /// Tests up to `most` states in order of distance, by Dijkstra's algorithm from the goal.
    fn outwards(&mut self, most: usize) -> Sums {
        let (mut frontier, mut sums): (PriorityQueue<P>, Sums) =
            (PriorityQueue::new(Queue::Bucket), Sums::default());
        frontier.push((0, 0), P::pack(self.goal));
        while let (Some(distance), Some(state)) = (frontier.least(), frontier.pop()) {
            if self.tested.find(&state).is_some() {
                continue;
            } else if sums.states == most {
                return sums;
            }
            sums.add(self.test(&state, Some(distance)), distance);
            for (run, cost, _) in self.puzzle.moves(&state, self.puzzle.trail(&state)) {
                frontier.push((distance + cost, 0), self.puzzle.apply(&state, run));
            }
        }
        self.check.is_exhaustive = true;
        sums
    }

    /// Tests every state along a shortest solution of each board.
    fn along_solutions(&mut self, boards: &[Board], tables: &Tables) -> Result<Sums, SolveError> {
        let (goal, tables) = (Goal::Exactly(self.goal.clone()), tables.clone());
        let solver = Solver::new(Options { goal, tables, optimal: true, ..Options::default() })?;
        let mut sums = Sums::default();
        for board in boards {
            let Some(moves) = solver.solve(board)?.moves else { continue };
            sums.add(self.heuristic.estimate(board), moves.len() as Cost);
            let mut board = board.clone();
            for (index, &step) in moves.iter().enumerate() {
                self.test(&P::pack(&board), Some((moves.len() - index) as Cost));
                board.slide(step);
            }
        }
        Ok(sums)
    }

    /// Tests a state and the moves from it, and returns its estimate.
    fn test(&mut self, state: &P, distance: Option<Cost>) -> Cost {
        let (heuristic, size) = (Remembering::new(self.heuristic), self.goal.size());
        let (estimate, memo) = heuristic.evaluate(state);
        if !matches!(self.tested.reach(state.clone(), 0, NodeId::NONE), Reached::First(_)) {
            return estimate;
        }
        let note = |fault: &mut Option<Counterexample>, neighbour: Option<(&P, Cost, Cost)>| {
            let rank = |distance: Option<Cost>| distance.unwrap_or(Cost::MAX);
            if fault.as_ref().is_none_or(|known| rank(distance) < rank(known.distance)) {
                let neighbour =
                    neighbour.map(|(at, estimate, cost)| (at.unpack(size), estimate, cost));
                *fault = Some(Counterexample {
                    board: state.unpack(size),
                    estimate,
                    distance,
                    neighbour,
                });
            }
        };
        if distance.is_some_and(|distance| estimate > distance) {
            note(&mut self.check.overestimate, None);
        }
        if distance == Some(0) && estimate > 0 {
            note(&mut self.check.inconsistency, None);
        }
        for (run, cost, _) in self.puzzle.moves(state, self.puzzle.trail(state)) {
            let child = self.puzzle.apply(state, run);
            let (fresh, _) = self.heuristic.evaluate(&child);
            // Going there and back also tests the memo that the first update leaves.
            let (updated, memo) = heuristic.update(&memo, run, &child);
            let (restored, _) = heuristic.update(&memo, run.opposite(), state);
            if estimate > fresh.saturating_add(cost) {
                note(&mut self.check.inconsistency, Some((&child, fresh, cost)));
            }
            if updated != fresh || restored != estimate {
                note(&mut self.check.wrong_update, Some((&child, updated, cost)));
            }
        }
        estimate
    }
}
