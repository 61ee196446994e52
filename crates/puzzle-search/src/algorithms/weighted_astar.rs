//! Weighted A*.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{BestFirst, WeightedSum};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Weighted A\*** (Pohl 1970) expands by least g + weight × h. With an admissible heuristic, a
/// node of a shortest path is always open at no more than the weight times that path's cost, so the
/// solution is within that factor.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar(WeightedSum);

impl WeightedAStar {
    /// The search with that weight, which is at least 1 and is cut to three decimals.
    pub fn new(weight: f64) -> Self {
        let thousandths = (weight.max(1.0) * 1000.0 + 1e-9) as Cost;
        let common: Cost =
            (1..=1000).rfind(|n| 1000 % n == 0 && thousandths.is_multiple_of(*n)).unwrap_or(1);
        Self(WeightedSum { g_weight: 1000 / common, h_weight: thousandths / common })
    }
}

impl Algorithm for WeightedAStar {
    fn claims(&self) -> Claims {
        Claims::new(match (self.0.g_weight, self.0.h_weight) {
            (1, 1) => Guarantee::Shortest,
            (g, h) => Guarantee::Within(h as f64 / g as f64),
        })
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        BestFirst::new(self.0).run(problem, heuristic, budget)
    }
}
