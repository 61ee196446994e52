//! Bead search.

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use super::beam;
use crate::{Algorithm, Budget, Path, Problem, Stop};

/// **Bead search** (Lemons, Linares López, Holte and Ruml 2022) is a [beam](super::Beam) that keeps
/// the states with the least d, and breaks ties by f and then by h. Where moves differ in cost, a beam
/// that goes by f fills with paths of cheap moves that get nowhere. This one heads for the goal.
#[derive(Clone, Copy, Debug)]
pub struct Bead {
    width: NonZeroUsize,
}

impl Bead {
    /// The search that keeps `width` states of each layer.
    pub fn new(width: NonZeroUsize) -> Self {
        Self { width }
    }
}

impl Algorithm for Bead {
    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        // A batched heuristic has no call for a whole layer's d, so its h stands for that.
        let has_d: bool = !heuristic.is_batched();
        let distance = |at: &D::State, h: Cost| {
            has_d.then(|| heuristic.moves_to_go(at)).flatten().unwrap_or(h)
        };
        beam::search(problem, heuristic, self.width, Some(&distance), budget)
    }
}
