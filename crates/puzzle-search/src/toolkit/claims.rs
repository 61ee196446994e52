//! What an algorithm promises, and what it needs in return.

use std::fmt;

use puzzle_core::Quality;

/// How good an algorithm's solution is, given an admissible heuristic.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// None is cheaper.
    Shortest,
    /// It costs at most this many times the cheapest.
    Within(f64),
    /// It is the best found within the limits. Given enough time and memory, none is cheaper.
    ShortestInTime,
    /// It reaches the goal.
    Solution,
}

impl fmt::Display for Guarantee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Guarantee::Shortest => f.write_str("shortest"),
            Guarantee::Within(factor) => write!(f, "within {factor}x"),
            Guarantee::ShortestInTime => f.write_str("shortest, given time"),
            Guarantee::Solution => f.write_str("a solution"),
        }
    }
}

/// What an algorithm promises, and what it needs in return.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Claims {
    /// The promise.
    pub guarantee: Guarantee,
    /// It never asks the heuristic.
    pub is_blind: bool,
    /// The promise holds only where every move costs 1.
    pub needs_unit_costs: bool,
    /// The promise holds only with a consistent heuristic, and a solver refuses any other.
    pub needs_consistency: bool,
    /// It expands no state twice. With a heuristic that is not consistent it still runs, but
    /// promises only a solution.
    pub never_reopens: bool,
    /// Stopped by a limit, it returns its best solution so far.
    pub is_anytime: bool,
    /// It keeps no states but those of its path, so a domain with cheap cycles has to keep it out of them.
    pub stores_only_path: bool,
}

impl Claims {
    /// A promise that needs nothing beyond an admissible heuristic.
    pub const fn new(guarantee: Guarantee) -> Self {
        Self {
            guarantee,
            is_blind: false,
            needs_unit_costs: false,
            needs_consistency: false,
            never_reopens: false,
            is_anytime: false,
            stores_only_path: false,
        }
    }

    /// The same, for an algorithm that never asks the heuristic.
    pub const fn blind(self) -> Self {
        Self { is_blind: true, ..self }
    }

    /// The same, where every move costs 1.
    pub const fn with_unit_costs(self) -> Self {
        Self { needs_unit_costs: true, ..self }
    }

    /// The same, given a consistent heuristic.
    pub const fn with_consistency(self) -> Self {
        Self { needs_consistency: true, ..self }
    }

    /// The same, for an algorithm that expands no state twice.
    pub const fn without_reopening(self) -> Self {
        Self { never_reopens: true, ..self }
    }

    /// The same, for an algorithm that returns its best solution so far when it is stopped.
    pub const fn anytime(self) -> Self {
        Self { is_anytime: true, ..self }
    }

    /// The same, for an algorithm that keeps no states but those of its path.
    pub const fn depth_first(self) -> Self {
        Self { stores_only_path: true, ..self }
    }

    pub(crate) const fn for_any_solution(self) -> Self {
        Self { guarantee: Guarantee::Solution, ..self }
    }

    /// Whether it promises something of its solution that one from a stopped search may not keep.
    pub(crate) fn must_finish(self) -> bool {
        !self.is_anytime && matches!(self.guarantee, Guarantee::Shortest | Guarantee::Within(_))
    }

    /// Whether a heuristic of that quality is good enough for the promise, and for the lower bounds.
    pub fn hold_with(self, quality: Quality) -> bool {
        let needs_consistency: bool = self.needs_consistency || self.never_reopens;
        self.is_blind
            || quality >= if needs_consistency { Quality::Consistent } else { Quality::Admissible }
    }

    /// What is promised with a heuristic of that quality, by `auto` if it `always_answers`.
    pub(crate) fn guarantee_with(self, quality: Quality, always_answers: bool) -> Guarantee {
        match self.hold_with(quality) {
            false => Guarantee::Solution,
            true if always_answers => Guarantee::ShortestInTime,
            true => self.guarantee,
        }
    }

    /// Says why the `algorithm` cannot prove a solution shortest, if it must and cannot.
    pub(crate) fn check_proof(
        self,
        must_prove: bool,
        algorithm: impl fmt::Display,
    ) -> Result<(), String> {
        match self.guarantee {
            Guarantee::Within(_) | Guarantee::Solution if must_prove => Err(format!(
                "`{algorithm}` cannot prove a solution shortest; `auto`, `astar` and `idastar` can"
            )),
            _ => Ok(()),
        }
    }

    /// Says why a heuristic of that quality will not do, if it will not.
    pub(crate) fn check_quality(
        self,
        quality: Quality,
        must_prove: bool,
        [algorithm, heuristic]: [impl fmt::Display; 2],
    ) -> Result<(), String> {
        Err(if self.needs_consistency && quality < Quality::Consistent {
            format!(
                "`{algorithm}` needs a consistent heuristic, which `{heuristic}` is not; `mm` needs none"
            )
        } else if must_prove && quality < Quality::Admissible {
            format!(
                "`{heuristic}` may overestimate, so it cannot prove a solution shortest; `auto` can"
            )
        } else if must_prove && !self.hold_with(quality) {
            format!(
                "`{algorithm}` proves a solution shortest only with a consistent heuristic, which \
                 `{heuristic}` is not; with `reopen=true` it needs none"
            )
        } else {
            return Ok(());
        })
    }
}
