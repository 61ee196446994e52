//! Lists a board's shortest solutions.

use puzzle_core::tiles::{Packed, Packed64, Packed128, PackedWide, Pruning, Run, Runs};
use puzzle_core::{Cost, Move};
use puzzle_heuristics::AnyHeuristic;
use puzzle_heuristics::internal::Remembering;

use super::job::Job;
use crate::algorithms::every_path;
use crate::{Budget, Stop};

/// A board's shortest solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// Up to [`Solutions::MOST`] of them, each a tile at a time.
    pub listed: Vec<Vec<Move>>,
    /// Whether those are all that there are.
    pub is_complete: bool,
}

impl Solutions {
    /// The most that are listed.
    pub const MOST: usize = 10_000;

    /// The solutions that cost `shortest`, found with an admissible heuristic.
    pub(super) fn find(
        job: &Job<'_>,
        heuristic: &AnyHeuristic,
        shortest: Cost,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stop> {
        let find = match job.start.size().cells() {
            ..=Packed64::CELLS => packed::<Packed64>,
            ..=Packed128::CELLS => packed::<Packed128>,
            _ => packed::<PackedWide>,
        };
        let paths = find(job, heuristic, shortest, budget)?;
        let steps = |runs: &Vec<Run>| runs.iter().flat_map(|run| run.steps()).collect();
        let listed = paths.iter().take(Self::MOST).map(steps).collect();
        Ok(Self { listed, is_complete: paths.len() <= Self::MOST })
    }
}

fn packed<P: Packed>(
    job: &Job<'_>,
    heuristic: &AnyHeuristic,
    shortest: Cost,
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<Run>>, Stop> {
    let puzzle: Runs<P> = Runs::new(job.start.size(), job.metric, Pruning::Parent);
    job.with_problem(&puzzle, |problem| {
        every_path(problem, &Remembering::new(heuristic), shortest, Solutions::MOST + 1, budget)
    })
}
