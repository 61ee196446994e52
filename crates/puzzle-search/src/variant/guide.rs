//! A heuristic for boards that is ready for any algorithm in the registry.

use puzzle_core::tiles::{Packed64, Packed128, TileRuns};
use puzzle_core::{Heuristic, Metric};
use puzzle_heuristics::{AnyHeuristic, TileHeuristic};

use super::{SMALL_CODE, Specialization};
use crate::algorithms::IdaStar;

/// A heuristic for boards that is ready for any algorithm in the registry.
///
/// Most searches spend their time in a hash table, and call the heuristic through a pointer. IDA*
/// spends a few nanoseconds a node, so a guide brings a copy of IDA* that is compiled for its heuristic.
/// One that is made [from](From) an [`AnyHeuristic`] brings none.
#[derive(Clone)]
pub struct Guide {
    heuristic: AnyHeuristic,
    pub(super) specialization: Option<Specialization>,
}

impl Guide {
    /// The guide for a heuristic.
    pub fn new<H: TileHeuristic>(heuristic: H) -> Self {
        let specialization =
            if SMALL_CODE { None } else { Some(Specialization::on_slides::<IdaStar, H>()) };
        Self { heuristic: AnyHeuristic::new(heuristic), specialization }
    }

    /// The guide for a heuristic that is for another metric than single moves, and follows whole runs.
    pub fn in_metric<H>(heuristic: H, metric: Metric) -> Self
    where
        H: TileHeuristic + Heuristic<TileRuns<Packed64>> + Heuristic<TileRuns<Packed128>>,
    {
        let specialization = Some(Specialization::on_runs::<IdaStar, H>(metric));
        Self { heuristic: AnyHeuristic::new(heuristic), specialization }
    }

    /// The heuristic.
    pub fn heuristic(&self) -> &AnyHeuristic {
        &self.heuristic
    }
}

impl From<AnyHeuristic> for Guide {
    fn from(heuristic: AnyHeuristic) -> Self {
        Self { heuristic, specialization: None }
    }
}
