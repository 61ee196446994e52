//! What `verify` finds of one submission, as a row.

use puzzle_core::{Cost, Metric, Unit};
use puzzle_formats::escape_formula;
use serde::Serialize;

use crate::json::{self, Amount};
use crate::spreadsheet;

/// What a check found, in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The claim holds.
    Right(String),
    /// There is no claim, since the result records a search that found nothing.
    Skipped(String),
    /// The claim does not hold.
    Wrong(String),
    /// It holds in itself, but cannot be true beside the length that the file expects.
    Contradiction(String),
    /// There is nothing that can be checked, such as text that is no moves.
    Invalid(String),
}

impl Verdict {
    /// The word for it in a row.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Right(_) => "ok",
            Verdict::Skipped(_) => "skipped",
            Verdict::Wrong(_) => "wrong",
            Verdict::Contradiction(_) => "contradiction",
            Verdict::Invalid(_) => "invalid",
        }
    }

    /// The sentence.
    pub fn message(&self) -> &str {
        let (Verdict::Right(text)
        | Verdict::Skipped(text)
        | Verdict::Wrong(text)
        | Verdict::Contradiction(text)
        | Verdict::Invalid(text)) = self;
        text
    }
}

/// What was found of one submission.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// Its id.
    pub id: String,
    /// Whether it holds.
    pub verdict: Verdict,
    /// The number of its moves, if they reach the goal.
    pub length: Option<usize>,
    /// Their cost.
    pub cost: Option<Cost>,
    /// The metric of that cost, for tiles.
    pub metric: Option<Metric>,
    /// The least cost, if the file gives it.
    pub optimal: Option<Cost>,
    /// By how much the moves exceed that.
    pub excess: Option<Cost>,
    /// The cost that users read as 1.
    pub unit: Unit,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    verdict: &'static str,
    length: Option<usize>,
    cost: Option<Amount>,
    metric: Option<&'static str>,
    optimal: Option<Amount>,
    excess: Option<Amount>,
    message: &'a str,
}

impl Grade {
    /// A grade of which only the verdict is known so far.
    pub fn new(id: &str, verdict: Verdict) -> Self {
        let (id, unit): (String, Unit) = (id.to_owned(), Unit::WHOLE);
        Self {
            id,
            verdict,
            length: None,
            cost: None,
            metric: None,
            optimal: None,
            excess: None,
            unit,
        }
    }

    /// As one line of JSON, without the line break.
    pub fn to_json(&self) -> String {
        let Self { id, verdict, length, .. } = self;
        let [cost, optimal, excess] =
            [self.cost, self.optimal, self.excess].map(|it| it.map(|cost| Amount(cost, self.unit)));
        let (metric, message) = (self.metric.map(Metric::name), verdict.message());
        json::line(&Row {
            id,
            verdict: verdict.name(),
            length: *length,
            cost,
            metric,
            optimal,
            excess,
            message,
        })
    }

    /// The first line of a CSV file of grades.
    pub fn csv_header() -> Vec<u8> {
        b"id,verdict,length,cost,metric,optimal,excess,message\n".to_vec()
    }

    /// As a line of that file.
    pub fn to_csv(&self) -> Vec<u8> {
        let amount = |cost: Option<Cost>| cost.map(|it| self.unit.show(it).to_string());
        let cells: [Option<String>; 8] = [
            Some(escape_formula(&self.id).into_owned()),
            Some(self.verdict.name().to_owned()),
            self.length.map(|it| it.to_string()),
            amount(self.cost),
            self.metric.map(|it| it.name().to_owned()),
            amount(self.optimal),
            amount(self.excess),
            Some(escape_formula(self.verdict.message()).into_owned()),
        ];
        spreadsheet::line(cells.into_iter().map(Option::unwrap_or_default))
    }
}
