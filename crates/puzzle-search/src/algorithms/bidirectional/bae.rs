//! BAE*, bidirectional A* with the heuristic's errors added.

use puzzle_core::{Cost, Domain, Heuristic, Reversible};

use super::best_first::{SidePriority, meet};
use crate::toolkit::{Entry, Policy, SearchGraph};
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **BAE\*** (Sadhukhan 2013) adds to f the error that the *other* side's heuristic is known to
/// make at the node: g less its estimate of the way back. Along a path, a consistent heuristic's
/// errors only grow, which makes the mean of the two least priorities a lower bound. It finds a
/// shortest path with a consistent heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bae {
    policy: Policy,
}

impl Bae {
    /// Sets how the search breaks ties. It never needs to reopen a state.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy }
    }
}

impl SidePriority for Bae {
    const LOOKS_BACK: bool = true;

    #[inline(always)]
    fn priority(&self, node: Entry, back: Cost) -> Cost {
        node.f().saturating_add(node.g.saturating_sub(back))
    }

    fn lower_bound<D: Domain, H: Heuristic<D>>(
        &self,
        [forward, backward]: [Cost; 2],
        _: &mut [SearchGraph<'_, D, H>; 2],
    ) -> Cost {
        forward.saturating_add(backward).div_ceil(2)
    }
}

impl Bidirectional for Bae {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).with_consistency()
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        meet(self, (self.policy, self.claims()), route, budget)
    }
}
