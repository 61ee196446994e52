//! Finds results that cannot both be true.

use puzzle_core::Cost;

use super::{BoardRuns, Comparison, Variant, VariantRun};
use crate::Status;

impl Comparison {
    /// A sentence for each run on the board at this index that another run refutes.
    pub fn contradictions(&self, board: usize) -> Vec<String> {
        let BoardRuns { runs, .. } = &self.boards[board];
        let solutions = runs.iter().flatten().filter_map(|run| Some((run.record.cost?, run)));
        let Some((least, witness)) = solutions.min_by_key(|&(cost, _)| cost) else {
            return Vec::new();
        };
        let (unit, noun) = (self.terms.unit(), self.terms.noun());
        let refute = |(variant, run): (&Variant, &Option<VariantRun>)| -> Option<String> {
            let (name, record) = (&variant.name, &run.as_ref()?.record);
            let is_too_dear = |cost: Cost| {
                variant
                    .factor
                    .is_some_and(|it| cost as f64 > it * least as f64 * (1.0 + 1e-15) + 1e-6)
            };
            let claim: String = match (record.lower_bound, record.cost) {
                _ if record.status == Status::Unsolvable => "claims that there is none".to_owned(),
                (Some(bound), _) if bound > least => {
                    format!("claims that none is below {}", unit.show(bound))
                }
                (_, Some(cost)) if is_too_dear(cost) => {
                    format!("promises `{}` and found {}", variant.guarantee, unit.show(cost))
                }
                _ => return None,
            };
            Some(format!(
                "{noun} {}: `{}` found a solution of {}, but `{name}` {claim}",
                record.id,
                witness.variant,
                unit.show(least)
            ))
        };
        self.variants.iter().zip(runs).filter_map(refute).collect()
    }

    /// The contradictions among the runs on every board.
    pub fn all_contradictions(&self) -> Vec<String> {
        (0..self.boards.len()).flat_map(|board| self.contradictions(board)).collect()
    }
}
