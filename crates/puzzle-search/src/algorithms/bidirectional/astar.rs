//! Bidirectional A*.

use puzzle_core::{Cost, Domain, Heuristic, Reversible};

use super::best_first::{SidePriority, meet};
use crate::toolkit::{Entry, Policy, SearchGraph};
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **Bidirectional A\*** (Pohl 1971) runs A* from each end, always on the side with the smaller
/// frontier. A cheaper path would have a node waiting on *each* side with f no greater than its
/// cost, so the larger of the two least f values is a lower bound. It finds a shortest path with
/// any admissible heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct BidirectionalAStar {
    policy: Policy,
}

impl BidirectionalAStar {
    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy }
    }
}

impl SidePriority for BidirectionalAStar {
    #[inline(always)]
    fn priority(&self, node: Entry, _back: Cost) -> Cost {
        node.f()
    }

    fn lower_bound<D: Domain, H: Heuristic<D>>(
        &self,
        [forward, backward]: [Cost; 2],
        _: &mut [SearchGraph<'_, D, H>; 2],
    ) -> Cost {
        forward.max(backward)
    }
}

impl Bidirectional for BidirectionalAStar {
    fn claims(&self) -> Claims {
        self.policy.consistency_suffices(Claims::new(Guarantee::Shortest))
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        meet(self, (self.policy, self.claims()), route, budget)
    }
}
