//! Dijkstra's algorithm.

use puzzle_core::{Cost, Domain, Heuristic, Zero};

use crate::toolkit::{BestFirst, Policy, Precedence, WeightedSum};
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

    fn best_first(&self) -> BestFirst<WeightedSum> {
        BestFirst::new(WeightedSum { g_weight: 1, h_weight: 0 }).with_policy(self.policy)
    }
}

impl Algorithm for Dijkstra {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).blind()
    }

    fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        self.best_first().precedence(g, h)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        _: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.best_first().run(problem, &Zero, budget)
    }
}
