//! MM, the search that meets in the middle.

use puzzle_core::{Cost, Domain, Heuristic, Reversible};

use super::best_first::{SidePriority, meet};
use crate::toolkit::{Entry, Policy, SearchGraph};
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **MM** (Holte, Felner, Sharon and Sturtevant 2016) expands, on either side, the node with the
/// least max(f, 2g), so neither side goes past the middle.
///
/// A cheaper path would have a node waiting on each side, with a move between them and one of them
/// no further than halfway. So these are all lower bounds: the least priority, each side's least f,
/// and the two least g plus ε, the cost of the cheapest move. It stops when its best solution is
/// within any of them, and that is a shortest one with any admissible heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeetInTheMiddle {
    adds_epsilon: bool,
    policy: Policy,
}

impl MeetInTheMiddle {
    /// Sets whether the search is **MMε** (Sharon, Holte, Felner and Sturtevant 2016), whose
    /// priority is max(f, 2g + ε).
    pub fn with_epsilon(self, adds_epsilon: bool) -> Self {
        Self { adds_epsilon, ..self }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

/// ε, and how much of it the priority adds.
struct Epsilon {
    whole: Cost,
    in_priority: Cost,
}

impl SidePriority for Epsilon {
    #[inline(always)]
    fn priority(&self, node: Entry, _back: Cost) -> Cost {
        node.f().max(2 * node.g + self.in_priority)
    }

    fn lower_bound<D: Domain, H: Heuristic<D>>(
        &self,
        least: [Cost; 2],
        [forward, backward]: &mut [SearchGraph<'_, D, H>; 2],
    ) -> Cost {
        let by_g: Cost =
            forward.least_g().saturating_add(backward.least_g()).saturating_add(self.whole);
        least[0].min(least[1]).max(forward.least_f()).max(backward.least_f()).max(by_g)
    }

    fn goes_backward(&self, [forward, backward]: [Cost; 2], _waiting: [usize; 2]) -> bool {
        backward < forward
    }
}

impl Bidirectional for MeetInTheMiddle {
    fn claims(&self) -> Claims {
        self.policy.consistency_suffices(Claims::new(Guarantee::Shortest))
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let whole: Cost = route.domain.least_cost();
        let rules = Epsilon { whole, in_priority: if self.adds_epsilon { whole } else { 0 } };
        meet(&rules, (self.policy, self.claims()), route, budget)
    }
}
