//! A*'s relatives, which differ from it only in the weights that they give g and h.

use puzzle_core::{Cost, Domain, Heuristic, Zero};

use super::astar::best_first;
use crate::parts::Order;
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
        best_first(Order::weighing(1, 0), problem, &Zero, budget)
    }
}

/// **Greedy best-first search** (Doran and Michie 1966) expands by least h, and no state twice.
/// With any heuristic it finds a solution in a finite space, often quickly, and proves nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Algorithm for Greedy {
    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        best_first(Order::weighing(0, 1), problem, heuristic, budget)
    }
}

/// **Weighted A\*** (Pohl 1970) expands by least g + weight × h. With an admissible heuristic, a
/// node of a shortest path is always open at no more than the weight times that path's cost, so the
/// solution is within that factor.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAStar(Order);

impl WeightedAStar {
    /// The search with that weight, which is at least 1 and is cut to three decimals.
    pub fn new(weight: f64) -> Self {
        let thousandths = (weight.max(1.0) * 1000.0 + 1e-9) as Cost;
        let common: Cost =
            (1..=1000).rfind(|n| 1000 % n == 0 && thousandths.is_multiple_of(*n)).unwrap_or(1);
        Self(Order::weighing(1000 / common, thousandths / common))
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
        best_first(self.0, problem, heuristic, budget)
    }
}
