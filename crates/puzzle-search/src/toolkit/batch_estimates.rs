//! Asks a heuristic for many estimates at once, within a time limit.

use std::time::Duration;

use puzzle_core::{Cost, Domain, Heuristic};

use super::{Budget, Stop};

/// Asks a heuristic for [many estimates at once](Heuristic::estimate_all). It learns what an estimate
/// takes, and cuts a batch that would outlast the time limit.
#[derive(Default)]
pub struct BatchEstimates {
    /// What an estimate took in the last call.
    time_each: Duration,
}

impl BatchEstimates {
    /// The estimates for a batch, in its order.
    pub fn of<D: Domain>(
        &mut self,
        batch: &[&D::State],
        heuristic: &impl Heuristic<D>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Cost>, Stop> {
        let mut estimates: Vec<Cost> = Vec::new();
        while let rest @ [_, ..] = &batch[estimates.len()..] {
            let (began, left) = (budget.poll()?, budget.time_left().unwrap_or_default());
            let fitting =
                left.map_or(usize::MAX, |it| it.div_duration_f64(self.time_each) as usize);
            let part: &[&D::State] = &rest[..fitting.clamp(1, rest.len())];
            estimates.extend(heuristic.estimate_all(part));
            self.time_each = (budget.elapsed() - began).div_f64(part.len() as f64);
        }
        Ok(estimates)
    }
}
