//! Several variants' runs on the same boards, as tables, plots and a page.

mod audit;
mod labels;
mod latex;
mod markup;
mod means;
mod notes;
mod page;
mod plots;
mod run;
mod statistic;
mod statistics;
mod summary;
mod sweep;
mod table;

use puzzle_core::Cost;
use puzzle_search::Guarantee;
use serde::{Deserialize, Serialize};

pub use markup::Markup;
pub use run::VariantRun;
pub use statistic::Statistic;

use crate::terms::Terms;
use crate::text::counted;
use crate::{Record, Status};

/// An algorithm with a heuristic, and what the pair promises.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    name: String,
    guarantee: String,
    /// No solution costs more than this many times the cheapest.
    factor: Option<f64>,
    /// It calls a domain other than tiles through pointers, where some variants are compiled for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_generic: bool,
}

impl Variant {
    /// The variant of that name.
    pub fn new(name: String, guarantee: Guarantee) -> Self {
        let factor: Option<f64> = match guarantee {
            Guarantee::Shortest => Some(1.0),
            Guarantee::Within(factor) => Some(factor),
            _ => None,
        };
        Self { name, guarantee: guarantee.to_string(), factor, is_generic: false }
    }

    /// Says whether it calls a domain other than tiles through pointers, which makes its times longer.
    pub fn generic(self, is_generic: bool) -> Self {
        Self { is_generic, ..self }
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
    terms: Terms,
    baseline: usize,
    /// Sentences on the limits, and on how the runs were made.
    pub conditions: String,
    /// The parameter that is swept, if any.
    pub sweep: Option<String>,
    /// What the summary shows. With none, it has the usual columns.
    pub columns: Vec<Statistic>,
    /// Whether the summary also has a row for each board.
    pub by_board: bool,
}

/// What the input says of a board, before any run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    /// It has a solution. The input may give the least cost, as between two values.
    Solvable(Option<(Cost, Cost)>),
    /// It is known to have none.
    Unsolvable,
    /// It is not a board.
    Unreadable,
    /// It is left to another shard, and counts for nothing unless it gets a run.
    Elsewhere(Option<(Cost, Cost)>),
}

impl Given {
    fn is_solvable(self) -> bool {
        matches!(self, Given::Solvable(_))
    }
}

/// One board's runs, in the order of the variants.
#[derive(Clone, Debug)]
struct BoardRuns {
    runs: Vec<Option<VariantRun>>,
    given: Given,
}

/// Whether a limit or a dead end stopped a search, with a solution or without.
fn is_cut_short(record: &Record) -> bool {
    record.reason.is_some() && matches!(record.status, Status::Solved | Status::Limit)
}

impl BoardRuns {
    fn record(&self, variant: usize) -> Option<&Record> {
        self.runs[variant].as_ref().map(|run| &run.record)
    }

    fn searched(&self, variant: usize) -> Option<&Record> {
        self.record(variant).filter(|it| matches!(it.status, Status::Solved | Status::Limit))
    }

    fn solved(&self, variant: usize) -> Option<&Record> {
        self.record(variant).filter(|record| record.status == Status::Solved)
    }

    /// Whether the input gives a least cost, and a run has found less or proven more.
    fn is_disproved(&self) -> bool {
        let Given::Solvable(Some((least, most))) = self.given else { return false };
        let mut records = self.runs.iter().flatten().map(|run| &run.record);
        records.any(|it| it.cost.is_some_and(|cost| cost < least) || it.lower_bound > Some(most))
    }

    /// Whether its [best](Self::best) cost is known to be the least.
    fn is_proven(&self) -> bool {
        let mut records = self.runs.iter().flatten().map(|run| &run.record);
        matches!(self.given, Given::Solvable(Some(_))) && !self.is_disproved()
            || records.any(|it| it.lower_bound.is_some() && it.lower_bound == self.best())
    }

    /// The least cost that any run found, or that the input gave and no run disproves.
    fn best(&self) -> Option<Cost> {
        let found: Option<Cost> =
            self.runs.iter().flatten().filter_map(|run| run.record.cost).min();
        match self.given {
            Given::Solvable(Some((least, most))) if !self.is_disproved() => {
                found.filter(|&cost| cost <= most).or(Some(least.midpoint(most)))
            }
            _ => found,
        }
    }
}

impl Comparison {
    /// An empty grid, with a board for each of `givens`.
    /// Ratios refer to the variant at index `baseline`. `conditions` is a sentence on the limits.
    pub fn new(
        variants: Vec<Variant>,
        baseline: usize,
        givens: impl IntoIterator<Item = Given>,
        terms: Terms,
        conditions: String,
    ) -> Self {
        let board = |given: Given| BoardRuns { runs: vec![None; variants.len()], given };
        let boards: Vec<BoardRuns> = givens.into_iter().map(board).collect();
        Self {
            variants,
            boards,
            terms,
            baseline,
            conditions,
            sweep: None,
            columns: Vec::new(),
            by_board: false,
        }
    }

    /// Puts a run in its place. It returns false if there is no such place.
    pub fn add(&mut self, run: VariantRun) -> bool {
        let variant: Option<usize> = self.index(&run.variant);
        let board = self.boards.get_mut(run.position.wrapping_sub(1));
        let Some((board, variant)) = board.zip(variant) else { return false };
        if let Given::Elsewhere(cost) = board.given {
            board.given = Given::Solvable(cost);
        }
        // In a domain of which nothing is known beforehand, only a search can tell.
        let has_solution: bool = board.runs.iter().flatten().any(|it| it.record.cost.is_some());
        match (run.record.status, run.record.cost, board.given) {
            (Status::Unsolvable, _, Given::Solvable(None)) if !has_solution => {
                board.given = Given::Unsolvable
            }
            (_, Some(_), Given::Unsolvable) => board.given = Given::Solvable(None),
            _ => {}
        }
        board.runs[variant] = Some(run);
        true
    }

    /// The boards, apart from those of other shards.
    fn own_boards(&self) -> impl Iterator<Item = &BoardRuns> + Clone {
        self.boards.iter().filter(|board| !matches!(board.given, Given::Elsewhere(_)))
    }

    /// The run of the variant of that name on the board at an index, if it has been added.
    pub fn run(&self, board: usize, variant: &str) -> Option<&VariantRun> {
        self.boards.get(board)?.runs[self.index(variant)?].as_ref()
    }

    /// The index of the variant that ratios refer to.
    pub fn baseline(&self) -> usize {
        self.baseline
    }

    /// `1 board`, or `2 problems`.
    fn counted(&self, boards: usize) -> String {
        counted(boards as u64, self.terms.noun())
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.variants.iter().position(|variant| variant.name == name)
    }

    /// All of the runs, board by board.
    pub fn runs(&self) -> impl Iterator<Item = &VariantRun> {
        self.boards.iter().flat_map(|board| board.runs.iter().flatten())
    }

    /// Keeps only the variants of these names, in that order, after the baseline if it is not one.
    pub fn keep_variants(&mut self, names: &[String]) {
        let mut kept: Vec<usize> = names.iter().filter_map(|name| self.index(name)).collect();
        self.baseline = kept.iter().position(|&it| it == self.baseline).unwrap_or_else(|| {
            kept.insert(0, self.baseline);
            0
        });
        self.variants = kept.iter().map(|&index| self.variants[index].clone()).collect();
        for board in &mut self.boards {
            board.runs = kept.iter().map(|&index| board.runs[index].take()).collect();
        }
    }

    fn runs_of(&self, variant: usize) -> impl Iterator<Item = &VariantRun> + Clone {
        self.boards.iter().filter_map(move |board| board.runs[variant].as_ref())
    }
}
