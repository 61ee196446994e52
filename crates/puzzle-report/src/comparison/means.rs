//! Means and ratios. Those of one variant do not depend on which others are compared.

use std::collections::{BTreeMap, BTreeSet};

use puzzle_core::Cost;

use super::statistic::Measure;
use super::statistics::{Ratio, mean};
use super::{BoardRuns, Comparison, is_cut_short};

/// A statistic, whether it is only a lower bound, and how many boards it covers.
#[derive(Clone, Copy)]
pub(super) struct Covered<T> {
    pub(super) value: T,
    /// Some of the runs were cut short, so the whole of their work would give more.
    pub(super) is_lower_bound: bool,
    /// How many boards it covers, unless that is all of them.
    pub(super) boards: Option<usize>,
}

/// Some solvable boards.
pub(super) struct Sample<'a>(pub(super) Vec<&'a BoardRuns>);

impl Sample<'_> {
    fn covered<T>(&self, value: T, boards: usize) -> Covered<T> {
        Covered {
            value,
            is_lower_bound: false,
            boards: Some(boards).filter(|&it| it < self.0.len()),
        }
    }

    /// Work is over every board that the variant searched, and the rest over those that it solved.
    pub(super) fn mean(&self, variant: usize, measure: &Measure) -> Option<Covered<f64>> {
        let run = if measure.is_work { BoardRuns::searched } else { BoardRuns::solved };
        let records = self.0.iter().filter_map(|board| run(board, variant));
        let value: f64 = mean(records.clone().filter_map(measure.of))?;
        let is_lower_bound: bool = measure.is_work && records.clone().any(is_cut_short);
        Some(Covered { is_lower_bound, ..self.covered(value, records.count()) })
    }

    /// The median, over the same boards. A run that was cut short makes it a lower bound only from the lower half.
    pub(super) fn median(&self, variant: usize, measure: &Measure) -> Option<Covered<f64>> {
        let run = if measure.is_work { BoardRuns::searched } else { BoardRuns::solved };
        let records = self.0.iter().filter_map(|board| run(board, variant));
        let mut values: Vec<(f64, bool)> =
            records.filter_map(|it| Some(((measure.of)(it)?, is_cut_short(it)))).collect();
        values.sort_by(|one, other| one.0.total_cmp(&other.0));
        let lower_half: &[(f64, bool)] = values.get(..=values.len() / 2)?;
        let value: f64 = values[(values.len() - 1) / 2].0.midpoint(values[values.len() / 2].0);
        let is_lower_bound: bool = measure.is_work && lower_half.iter().any(|it| it.1);
        Some(Covered { is_lower_bound, ..self.covered(value, values.len()) })
    }

    /// Over the boards on which both runs came to their end.
    pub(super) fn ratio(
        &self,
        variant: usize,
        baseline: usize,
        measure: &Measure,
    ) -> Option<Covered<Ratio>> {
        let value = |board: &BoardRuns, variant: usize| {
            board.solved(variant).filter(|record| !is_cut_short(record)).and_then(measure.of)
        };
        let pairs = self.0.iter().filter_map(|it| value(it, variant).zip(value(it, baseline)));
        Some(self.covered(Ratio::of(pairs.clone())?, pairs.count()))
    }

    /// By what share a variant's solutions exceed the best that are known for the same boards.
    pub(super) fn excess(&self, variant: usize) -> Option<Covered<f64>> {
        let costs = self.0.iter().filter_map(|board| board.solved(variant)?.cost.zip(board.best()));
        let (own, best): (f64, f64) =
            costs.clone().fold((0.0, 0.0), |sum, it| (sum.0 + it.0 as f64, sum.1 + it.1 as f64));
        (best > 0.0).then(|| self.covered(own / best - 1.0, costs.count()))
    }
}

impl Comparison {
    pub(super) fn solvable(&self) -> Sample<'_> {
        Sample(self.boards.iter().filter(|board| board.given.is_solvable()).collect())
    }

    /// The boards for each cost of the best solution known, in rising order. Where nearly all
    /// costs differ, they are rounded down to a multiple of the [step](Self::depth_step).
    pub(super) fn by_depth(&self) -> Vec<(f64, Sample<'_>)> {
        let (mut depths, step) = (BTreeMap::<Cost, Vec<&BoardRuns>>::new(), self.depth_step());
        for (best, board) in self.own_boards().filter_map(|board| Some((board.best()?, board))) {
            depths.entry(best - best % step).or_default().push(board);
        }
        depths
            .into_iter()
            .map(|(depth, boards)| (self.terms.unit().value(depth), Sample(boards)))
            .collect()
    }

    /// 1, unless that would make too many rows. Then it is a round number in users' units.
    pub(super) fn depth_step(&self) -> Cost {
        const ROWS: usize = 30;
        let (unit, costs) = (
            self.terms.unit(),
            self.boards.iter().filter_map(BoardRuns::best).collect::<BTreeSet<Cost>>(),
        );
        let are_whole: bool = costs.iter().all(|cost| cost % unit.one() == 0);
        let is_few: bool = costs.len() <= if are_whole { 2 * ROWS } else { ROWS / 3 };
        let Some((&first, &last)) = costs.first().zip(costs.last()).filter(|_| !is_few) else {
            return 1;
        };
        let least: f64 = unit.value(last - first) / ROWS as f64;
        let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * 10_f64.powf(least.log10().floor()));
        unit.cost(steps.into_iter().find(|&step| step >= least).unwrap_or(least)).max(1)
    }

    /// What the rows of [`by_depth`](Self::by_depth) go by.
    pub(super) fn depth_name(&self) -> String {
        let (step, name) = (self.depth_step(), format!("least {} known", self.terms.measure()));
        if step == 1 { name } else { format!("{name}, in steps of {}", self.terms.cost(step)) }
    }
}
