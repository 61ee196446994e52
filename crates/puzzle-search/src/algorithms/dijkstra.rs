//! Dijkstra's algorithm.

use puzzle_core::{Domain, Heuristic, Zero};

use crate::toolkit::{BestFirst, Policy, WeightedSum};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Dijkstra's algorithm** (1959), or uniform-cost search, expands by least g. It finds a cheapest
/// path at any costs, and asks no heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra {
    policy: Policy,
}

impl Dijkstra {
    /// Sets how the search breaks ties. It never needs to reopen a state.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy }
    }
}

impl Algorithm for Dijkstra {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).blind()
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        _: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let search = BestFirst::new(WeightedSum { g_weight: 1, h_weight: 0 });
        search.with_policy(self.policy).run(problem, &Zero, budget)
    }
}
