//! What the plots of variants and those of a sweep share.

use crate::chart::{Axis, Point};
use crate::comparison::statistic::{COST, SECONDS};
use crate::comparison::{Comparison, is_cut_short};

impl Comparison {
    pub(super) fn all_boards(&self) -> String {
        self.counted(self.solvable().0.len())
    }

    /// The sentence on runs that were cut short, if any of those variants has one.
    pub(super) fn on_cut_runs(&self, variants: impl IntoIterator<Item = usize>) -> Option<String> {
        let has_some: bool = variants.into_iter().any(|it| self.has_cut_runs(it));
        has_some.then(|| "A hollow marker rests on a run that was cut short, which counts only what it had done.".to_owned())
    }

    pub(super) fn has_cut_runs(&self, variant: usize) -> bool {
        self.runs_of(variant).any(|run| is_cut_short(&run.record))
    }

    /// How solutions' costs are plotted. A variant that solved only the easy boards would seem to find the cheapest,
    /// so then each is held to the best known for its own boards.
    pub(super) fn cost_scale(&self) -> CostScale {
        let boards = self.solvable();
        let means = || (0..self.variants.len()).filter_map(|it| boards.mean(it, COST));
        let is_relative: bool = means().any(|it| it.boards.is_some());
        // Depth-first search alone can be thousands of times longer than the rest.
        let is_wide =
            (0..self.variants.len()).filter_map(|it| boards.excess(it)).any(|it| it.value > 9.0);
        CostScale { is_relative, is_wide }
    }

    /// A variant's mean time, and the cost of its solutions.
    pub(super) fn cost_by_time(&self, variant: usize, scale: CostScale) -> Option<Point> {
        let (time, y) = (self.solvable().mean(variant, SECONDS)?, scale.value(self, variant)?);
        Some(Point { x: time.value, y, is_partial: time.is_lower_bound || time.boards.is_some() })
    }
}

#[derive(Clone, Copy)]
pub(super) struct CostScale {
    is_relative: bool,
    is_wide: bool,
}

impl CostScale {
    pub(super) fn axis(self, comparison: &Comparison) -> Axis {
        let (scale, cost) =
            (if self.is_wide { Axis::log } else { Axis::linear }, comparison.terms.measure());
        scale(if self.is_relative {
            format!("{cost} ÷ best known")
        } else {
            format!("mean {cost}")
        })
    }

    pub(super) fn value(self, comparison: &Comparison, variant: usize) -> Option<f64> {
        match self.is_relative {
            true => Some(1.0 + comparison.solvable().excess(variant)?.value),
            false => Some(comparison.solvable().mean(variant, COST)?.value),
        }
    }

    pub(super) fn note(self, comparison: &Comparison) -> Option<String> {
        let (noun, cost) = (comparison.terms.noun(), comparison.terms.measure());
        self.is_relative.then(|| format!("Not every variant solved every {noun}, so each {cost} is held to the best known for the {noun}s that it solved."))
    }
}
