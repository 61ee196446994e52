//! Near-optimal bidirectional search.

use puzzle_core::{Heuristic, Reversible};

use super::pairs::Pairs;
use super::sides::{BACKWARD, FORWARD};
use crate::toolkit::Policy;
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **NBS** (Chen, Holte, Zilles and Sturtevant 2017) takes the pair of a forward node u and a backward
/// node v with the least max(f(u), f(v), g(u) + g(v)), and expands both.
///
/// While that is below the shortest cost, any search must expand one of the two. So with a consistent
/// heuristic it makes at most twice the necessary expansions of the best bidirectional search. It
/// finds a shortest path with any admissible one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nbs {
    uses_epsilon: bool,
    policy: Policy,
}

impl Nbs {
    /// Sets whether a pair's lower bound adds ε, the cost of the cheapest move, to g(u) + g(v).
    pub fn with_epsilon(self, uses_epsilon: bool) -> Self {
        Self { uses_epsilon, ..self }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

impl Bidirectional for Nbs {
    fn claims(&self) -> Claims {
        self.policy.reopening_is_needed(Claims::new(Guarantee::Shortest))
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let reversed: D = route.domain.reversed();
        let mut pairs =
            Pairs::new(route, &reversed, self.uses_epsilon, (self.policy, self.claims()), budget);
        let mut end: Result<(), Stop> = Ok(());
        while end.is_ok() && pairs.advance(1, budget) {
            end = pairs.expand(FORWARD, budget).and_then(|()| pairs.expand(BACKWARD, budget));
        }
        pairs.finish(end, budget)
    }
}
