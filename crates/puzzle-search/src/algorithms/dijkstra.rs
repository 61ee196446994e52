//! Dijkstra's algorithm.

use puzzle_core::{Domain, Heuristic, Zero};

use crate::toolkit::{BestFirst, WeightedSum};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Dijkstra's algorithm** (1959) expands by least g. It finds a cheapest path at any costs, and
/// asks no heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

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
        BestFirst::new(WeightedSum { g_weight: 1, h_weight: 0 }).run(problem, &Zero, budget)
    }
}
