//! Greedy best-first search.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{BestFirst, Policy, Precedence, Reopening, Ties, WeightedSum};
use crate::{Algorithm, Budget, Path, Problem, Stop};

/// **Greedy best-first search** (Doran and Michie 1966) expands by least h, and no state twice.
/// With any heuristic it finds a solution in a finite space, often quickly, and proves nothing.
#[derive(Clone, Copy, Debug)]
pub struct Greedy {
    policy: Policy,
}

impl Default for Greedy {
    fn default() -> Self {
        Self { policy: Policy::new(Ties::Newest, Reopening::Never) }
    }
}

impl Greedy {
    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy }
    }

    fn best_first(&self) -> BestFirst<WeightedSum> {
        BestFirst::new(WeightedSum { g_weight: 0, h_weight: 1 }).with_policy(self.policy)
    }
}

impl Algorithm for Greedy {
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
