//! Weighted A*.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{BestFirst, Policy, Precedence, Weight, WeightedSum};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **Weighted A\*** (Pohl 1970) expands by least g + weight × h. With an admissible heuristic, a
/// node of a shortest path is always open at no more than the weight times that path's cost, so the
/// solution is within that factor. With a consistent one, that holds even without reopening.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar {
    weight: Weight,
    policy: Policy,
}

impl WeightedAStar {
    /// Creates the search. `weight` is raised to at least 1 and cut to three decimals.
    pub fn new(weight: f64) -> Self {
        Self { weight: Weight::new(weight), policy: Policy::default() }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    fn best_first(&self) -> BestFirst<WeightedSum> {
        BestFirst::new(self.weight.sum()).with_policy(self.policy)
    }
}

impl Algorithm for WeightedAStar {
    fn claims(&self) -> Claims {
        self.policy.consistency_suffices(Claims::new(self.weight.guarantee()))
    }

    fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        self.best_first().precedence(g, h)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.best_first().run(problem, heuristic, budget)
    }
}
