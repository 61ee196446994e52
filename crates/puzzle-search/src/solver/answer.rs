//! What the solver found out about a problem.

use std::fmt;
use std::time::Duration;

use puzzle_core::{Cost, Move, Parity};

use crate::{Counters, Details, Stop};

/// How solving a problem ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution.
    Solved,
    /// There can be none.
    Unsolvable(Impossibility),
    /// The search was stopped short. There may still be a solution, which is then not proven good enough.
    Stopped(Stop),
}

/// Why a problem has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Impossibility {
    /// A board and its goal differ in parity.
    Parity(Parity),
    /// No state that can be reached is a goal.
    NoPath,
}

impl fmt::Display for Impossibility {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Impossibility::Parity(parity) => parity.fmt(f),
            Impossibility::NoPath => Stop::Exhausted.fmt(f),
        }
    }
}

/// What the solver found out about a problem. `M` is a solution: the blank's moves for a board, a tile at a
/// time, or [`Moves`](super::Moves) for an [`Instance`](super::Instance) of any domain.
///
/// Costs are in the solver's metric, or in another domain in its [unit](crate::Registry::unit).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<M = Vec<Move>> {
    /// How it ended.
    pub status: Status,
    /// The best solution found. It has been replayed.
    pub moves: Option<M>,
    /// That solution's cost.
    pub cost: Option<Cost>,
    /// Every shortest solution, if they were asked for and the search for them ended.
    pub solutions: Option<Solutions<M>>,
    /// No solution costs less. `None` if nothing was searched, or if there is no solution.
    pub lower_bound: Option<Cost>,
    /// The spec of the algorithm that ran, if one did.
    pub algorithm: Option<String>,
    /// The spec of the heuristic that it used.
    pub heuristic: Option<String>,
    /// The heuristic's estimate for the start.
    pub start_estimate: Option<Cost>,
    /// The work done.
    pub counters: Counters,
    /// The counts that only some algorithms have.
    pub details: Details,
    /// What stopped a search that then returned its best solution so far. `auto` and `anytime`, which
    /// mostly end that way, do not say.
    pub cut_short: Option<Stop>,
    /// The search's wall time. Building and opening stored tables is not part of it.
    pub time: Duration,
}

/// A problem's shortest solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions<M = Vec<Move>> {
    /// Up to [`Solutions::MOST`] of them.
    pub listed: Vec<M>,
    /// Whether those are all that there are.
    pub is_complete: bool,
}

impl Solutions {
    /// The most that are listed.
    pub const MOST: usize = 10_000;
}

impl<M> Answer<M> {
    /// An answer with that status, and no solution or counts.
    pub fn new(status: Status) -> Self {
        Self {
            status,
            moves: None,
            cost: None,
            solutions: None,
            lower_bound: None,
            algorithm: None,
            heuristic: None,
            start_estimate: None,
            counters: Counters::default(),
            details: Details::default(),
            cut_short: None,
            time: Duration::ZERO,
        }
    }

    /// Whether there is a solution, and a proof that none is cheaper.
    pub fn is_proven_optimal(&self) -> bool {
        self.cost.is_some() && self.cost == self.lower_bound
    }

    /// Gives each of its solutions another form.
    pub fn map<N>(self, convert: impl Fn(M) -> N) -> Answer<N> {
        let Self { status, cost, lower_bound, algorithm, heuristic, start_estimate, .. } = self;
        let Self { counters, details, cut_short, time, .. } = self;
        let solutions = self.solutions.map(|Solutions { listed, is_complete }| Solutions {
            listed: listed.into_iter().map(&convert).collect(),
            is_complete,
        });
        let moves: Option<N> = self.moves.map(convert);
        Answer {
            status,
            moves,
            cost,
            solutions,
            lower_bound,
            algorithm,
            heuristic,
            start_estimate,
            counters,
            details,
            cut_short,
            time,
        }
    }
}
