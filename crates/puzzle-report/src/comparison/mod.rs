//! Several variants' runs on the same boards, as tables, plots and a page.

mod audit;
mod markup;
mod means;
mod page;
mod plots;
mod run;
mod statistics;
mod summary;
mod table;

use puzzle_core::{Cost, Metric};
use puzzle_search::Guarantee;
use serde::{Deserialize, Serialize};

pub use markup::Markup;
pub use run::VariantRun;

use crate::Status;

/// An algorithm with a heuristic, and what the pair promises.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    name: String,
    guarantee: String,
    /// No solution costs more than this many times the cheapest.
    factor: Option<f64>,
}

impl Variant {
    /// The variant of that name.
    pub fn new(name: String, guarantee: Guarantee) -> Self {
        let factor: Option<f64> = match guarantee {
            Guarantee::Shortest => Some(1.0),
            Guarantee::Within(factor) => Some(factor),
            _ => None,
        };
        Self { name, guarantee: guarantee.to_string(), factor }
    }

    /// Its name, which its runs carry.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A grid with a place for each variant's run on each board. Places may be empty.
#[derive(Clone, Debug)]
pub struct Comparison {
    variants: Vec<Variant>,
    boards: Vec<BoardRuns>,
    metric: Metric,
    baseline: usize,
    conditions: String,
}

/// One board's runs, in the order of the variants.
#[derive(Clone, Debug)]
struct BoardRuns {
    runs: Vec<Option<VariantRun>>,
    /// The shortest length, where the input gave it.
    known: Option<Cost>,
}

impl BoardRuns {
    fn solved(&self, variant: usize) -> Option<&VariantRun> {
        self.runs[variant].as_ref().filter(|run| run.record.status == Status::Solved)
    }

    /// The least cost that any run found or the input gave.
    fn best(&self) -> Option<Cost> {
        self.runs.iter().flatten().filter_map(|run| run.record.cost).chain(self.known).min()
    }
}

impl Comparison {
    /// An empty grid, with a board for each item of `known`: its least cost, if that is known.
    /// Ratios refer to the variant at index `baseline`. `conditions` is a sentence on the limits.
    pub fn new(
        variants: Vec<Variant>,
        baseline: usize,
        known: impl IntoIterator<Item = Option<Cost>>,
        metric: Metric,
        conditions: String,
    ) -> Self {
        let board = |known: Option<Cost>| BoardRuns { runs: vec![None; variants.len()], known };
        let boards: Vec<BoardRuns> = known.into_iter().map(board).collect();
        Self { variants, boards, metric, baseline, conditions }
    }

    /// Puts a run in its place. It returns false if there is no such place.
    pub fn add(&mut self, run: VariantRun) -> bool {
        let variant = self.variants.iter().position(|variant| variant.name == run.variant);
        let board = self.boards.get_mut(run.position.wrapping_sub(1));
        board.zip(variant).map(|(board, variant)| board.runs[variant] = Some(run)).is_some()
    }

    /// The run of a variant on a board, both by index, if it has been added.
    pub fn run(&self, board: usize, variant: usize) -> Option<&VariantRun> {
        self.boards.get(board)?.runs.get(variant)?.as_ref()
    }

    /// All of the runs, board by board.
    pub fn runs(&self) -> impl Iterator<Item = &VariantRun> {
        self.boards.iter().flat_map(|board| board.runs.iter().flatten())
    }

    /// Drops all but the first `count` variants.
    pub fn keep_variants(&mut self, count: usize) {
        self.variants.truncate(count);
        self.boards.iter_mut().for_each(|board| board.runs.truncate(count));
    }

    fn runs_of(&self, variant: usize) -> impl Iterator<Item = &VariantRun> + Clone {
        self.boards.iter().filter_map(move |board| board.runs[variant].as_ref())
    }
}
