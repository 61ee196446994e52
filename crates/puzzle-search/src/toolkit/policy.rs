//! The two choices that every best-first search leaves open: ties, and reopening.

use super::{Claims, Ties};

/// What becomes of a path to a state that has already been expanded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reopening {
    /// The state is expanded again if the new path is cheaper.
    #[default]
    IfCheaper,
    /// The path is dropped, so no state is expanded twice. Most searches then promise less.
    Never,
    /// A search that can tell that its promise holds without reopening does without. The others reopen.
    IfNeeded,
}

/// How a best-first search breaks ties, and whether it reopens states. By default it takes the node
/// with the least h, and reopens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// Which of equal nodes goes first.
    pub ties: Ties,
    /// What becomes of a cheaper path to a state that has been expanded.
    pub reopening: Reopening,
}

impl Policy {
    /// The policy with the given tie rule and reopening rule.
    pub const fn new(ties: Ties, reopening: Reopening) -> Self {
        Self { ties, reopening }
    }

    /// Whether a state may be expanded twice.
    pub fn reopens(self) -> bool {
        self.reopening != Reopening::Never
    }

    /// Adjusts `claims` for a search whose guarantee holds without reopening if the heuristic is consistent.
    pub fn consistency_suffices(self, claims: Claims) -> Claims {
        if self.reopens() { claims } else { claims.without_reopening() }
    }

    /// Adjusts `claims` for a search whose guarantee holds only with reopening.
    pub fn reopening_is_needed(self, claims: Claims) -> Claims {
        if self.reopens() { claims } else { claims.for_any_solution() }
    }
}
