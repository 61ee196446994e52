//! What an algorithm promises, and what it needs in return.

use std::fmt;

use puzzle_core::Quality;

/// How good an algorithm's solution is, given an admissible heuristic.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// The solution is a cheapest one.
    Shortest,
    /// The solution costs at most this many times the cheapest.
    Within(f64),
    /// The solution is the best found within the limits. Given enough time and memory, none is cheaper.
    ShortestInTime,
    /// The solution reaches the goal, at any cost.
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
    /// How good the algorithm's solution is.
    pub guarantee: Guarantee,
    /// The algorithm never uses the heuristic.
    pub is_blind: bool,
    /// The promise holds only where every move costs 1.
    pub needs_unit_costs: bool,
    /// The promise holds only with a consistent heuristic, and a solver refuses any other.
    pub needs_consistency: bool,
    /// The algorithm expands no state twice. With an inconsistent heuristic it still runs, but
    /// promises only a solution.
    pub never_reopens: bool,
    /// Stopped by a limit, the algorithm returns its best solution so far.
    pub is_anytime: bool,
    /// The algorithm stores only its current path, so a domain with cheap cycles must prune them for it.
    pub stores_only_path: bool,
    /// The algorithm searches a [`SubtreeSet`](crate::parallel::SubtreeSet), which a checkpoint can save and other
    /// processes can share.
    pub has_subtrees: bool,
    /// The heuristic for tiles that suits the algorithm on every board in the single metric, if any. A blind
    /// algorithm gets no other.
    pub usual_heuristic: Option<&'static str>,
    /// The algorithm never lists all the moves of a board, so no board is too large for it.
    pub serves_any_size: bool,
    /// The algorithm searches from both ends. The registry sets this.
    pub is_bidirectional: bool,
    /// The algorithm is written for sliding tiles alone. The registry sets this.
    pub is_for_tiles: bool,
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
            has_subtrees: false,
            usual_heuristic: None,
            serves_any_size: false,
            is_bidirectional: false,
            is_for_tiles: false,
        }
    }

    /// Declares that the algorithm never uses the heuristic.
    pub const fn blind(self) -> Self {
        Self { is_blind: true, ..self }
    }

    /// Declares that the guarantee holds only where every move costs 1.
    pub const fn with_unit_costs(self) -> Self {
        Self { needs_unit_costs: true, ..self }
    }

    /// Declares that the guarantee needs a consistent heuristic.
    pub const fn with_consistency(self) -> Self {
        Self { needs_consistency: true, ..self }
    }

    /// Declares that the algorithm expands no state twice.
    pub const fn without_reopening(self) -> Self {
        Self { never_reopens: true, ..self }
    }

    /// Declares that the algorithm returns its best solution so far when it is stopped.
    pub const fn anytime(self) -> Self {
        Self { is_anytime: true, ..self }
    }

    /// Declares that the algorithm keeps no states but those of its path.
    pub const fn depth_first(self) -> Self {
        Self { stores_only_path: true, ..self }
    }

    /// Declares that the algorithm [searches in subtrees](Claims::has_subtrees).
    pub const fn in_subtrees(self) -> Self {
        Self { has_subtrees: true, ..self }
    }

    /// Names the [heuristic that suits the algorithm](Claims::usual_heuristic).
    pub const fn with_usual_heuristic(self, spec: &'static str) -> Self {
        Self { usual_heuristic: Some(spec), ..self }
    }

    pub(crate) const fn for_any_solution(self) -> Self {
        Self { guarantee: Guarantee::Solution, ..self }
    }

    /// Whether the guarantee holds only for a search that runs to its end.
    pub(crate) fn must_finish(self) -> bool {
        !self.is_anytime && matches!(self.guarantee, Guarantee::Shortest | Guarantee::Within(_))
    }

    /// Whether a heuristic of that quality is good enough for the promise, and for the lower bounds.
    pub fn hold_with(self, quality: Quality) -> bool {
        let needs_consistency: bool = self.needs_consistency || self.never_reopens;
        self.is_blind
            || quality >= if needs_consistency { Quality::Consistent } else { Quality::Admissible }
    }

    /// What is promised with a heuristic of that quality, and with or without a fallback on quicker searches.
    pub(crate) fn guarantee_with(self, quality: Quality, has_fallback: bool) -> Guarantee {
        match self.hold_with(quality) {
            false => Guarantee::Solution,
            true if has_fallback => Guarantee::ShortestInTime,
            true => self.guarantee,
        }
    }

    /// Fails if a proof is required and the `algorithm` cannot prove a solution shortest.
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

    /// Fails if a heuristic of that quality is too weak for the algorithm, or for a required proof.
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
