//! What the solver found out about a board.

use std::time::Duration;

use puzzle_core::{Cost, Move, Parity};

use crate::{Counters, Details, Solutions, Stop};

/// How solving a board ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution.
    Solved,
    /// There can be none, by this argument.
    Unsolvable(Parity),
    /// The search was stopped short. There may still be a solution, which is not proven shortest.
    Stopped(Stop),
}

/// What the solver found out about a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// How it ended.
    pub status: Status,
    /// The best solution found, a tile at a time. It has been replayed.
    pub moves: Option<Vec<Move>>,
    /// That solution's cost in the solver's metric.
    pub cost: Option<Cost>,
    /// Every shortest solution, if they were asked for and the search for them ended.
    pub solutions: Option<Solutions>,
    /// No solution costs less. `None` if nothing was searched.
    pub lower_bound: Option<Cost>,
    /// The spec of the algorithm that ran, if one did.
    pub algorithm: Option<String>,
    /// The spec of the heuristic that it used.
    pub heuristic: Option<String>,
    /// The heuristic's estimate for the board.
    pub start_estimate: Option<Cost>,
    /// The work done.
    pub counters: Counters,
    /// The counts that only some algorithms have.
    pub details: Details,
    /// What stopped a search that then returned its best solution so far. `auto` and `anytime`, which
    /// mostly end that way, do not say.
    pub cut_short: Option<Stop>,
    /// The search's wall time. Building and opening tables is not part of it, apart from `partial-pdb`'s.
    pub time: Duration,
}

impl Answer {
    /// An answer that took no search.
    #[doc(hidden)]
    pub fn unsearched(status: Status) -> Self {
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
}
