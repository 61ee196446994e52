//! Records as CSV.

use std::fmt::Display;

use puzzle_core::Cost;
use puzzle_formats::escape_formula;
use puzzle_search::State;

use crate::{Record, json};

/// A field of a record, by name.
type Column = (&'static str, fn(&Record) -> String);

const COLUMNS: &[Column] = &[
    ("id", |record| escape_formula(&record.id).into_owned()),
    ("board", |record| state(record.start())),
    ("goal", |record| state(record.goal())),
    ("status", |record| record.status.name().to_owned()),
    ("reason", |record| escape_formula(&or_empty(&record.reason)).into_owned()),
    ("moves", |record| escape_formula(record.moves.as_deref().unwrap_or_default()).into_owned()),
    ("length", |record| or_empty(&record.length)),
    ("cost", |record| amount(record, record.cost)),
    ("metric", |record| or_empty(&record.conventions()[0])),
    ("notation", |record| or_empty(&record.conventions()[1])),
    ("proven_optimal", |record| record.proven_optimal.to_string()),
    ("lower_bound", |record| amount(record, record.lower_bound)),
    ("algorithm", |record| or_empty(&record.algorithm)),
    ("heuristic", |record| or_empty(&record.heuristic)),
    ("threads", |record| record.threads.to_string()),
    ("start_estimate", |record| amount(record, record.start_estimate)),
    ("expanded", |record| record.expanded.to_string()),
    ("generated", |record| record.generated.to_string()),
    ("peak_nodes", |record| record.peak_nodes.to_string()),
    ("seconds", |record| format!("{:.9}", record.seconds)),
];
const SOLUTIONS: [Column; 2] = [
    ("solutions", |record| or_empty(&record.solutions.as_ref().map(json::line))),
    ("solutions_complete", |record| or_empty(&record.solutions_complete)),
];
const STEPS: Column = ("steps", |record| or_empty(&record.steps.as_ref().map(json::line)));

const REVIEW: [Column; 2] = [
    ("given_cost", |record| or_empty(&record.review.as_ref().map(|it| it.given_cost))),
    ("stretches", |record| or_empty(&record.review.as_ref().map(|it| json::line(&it.stretches)))),
];

/// These come after all others.
const DETAILS: [Column; 6] = [
    ("reexpanded", |record| or_empty(&record.details.reexpanded)),
    ("necessary_expanded", |record| or_empty(&record.details.necessary_expanded)),
    ("expanded_backward", |record| or_empty(&record.details.expanded_backward)),
    ("max_depth", |record| amount(record, record.details.max_depth)),
    ("max_frontier", |record| or_empty(&record.details.max_frontier)),
    ("incumbents", |record| {
        or_empty(&json::incumbents(&record.details, record.unit()).as_ref().map(json::line))
    }),
];

/// The columns that a CSV file of records has beside the usual ones. Lists are held as JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CsvColumns {
    /// Those for all shortest solutions.
    pub solutions: bool,
    /// One for the steps.
    pub steps: bool,
    /// Those of a [`Review`](crate::Review).
    pub review: bool,
}

impl CsvColumns {
    /// The first line. The names of the caller's `own` columns go before the details.
    pub fn header(self, own: &[&str]) -> Vec<u8> {
        line(self.names().chain(own.iter().copied()).chain(DETAILS.map(|(name, _)| name)))
    }

    /// A record's line, with the cells of the caller's `own` columns.
    pub fn row(self, record: &Record, own: &[String]) -> Vec<u8> {
        let cell = |(_, field): &Column| field(record);
        line(self.chosen().map(cell).chain(own.iter().cloned()).chain(DETAILS.iter().map(cell)))
    }

    pub(crate) fn names<'a>(self) -> impl Iterator<Item = &'a str> {
        self.chosen().map(|&(name, _)| name)
    }

    fn chosen(self) -> impl Iterator<Item = &'static Column> {
        let optional: [(bool, &[Column]); 3] =
            [(self.solutions, &SOLUTIONS), (self.steps, &[STEPS]), (self.review, &REVIEW)];
        COLUMNS.iter().chain(optional.into_iter().filter(|it| it.0).flat_map(|it| it.1))
    }
}

pub(crate) fn line(fields: impl Iterator<Item: AsRef<[u8]>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new();
    // An id that starts with `#` is quoted, or it would read back as a comment.
    let mut writer = writer.buffer_capacity(256).comment(Some(b'#')).from_writer(Vec::new());
    writer.write_record(fields).expect("writing to memory");
    writer.into_inner().expect("writing to memory")
}

fn state(state: Option<State>) -> String {
    match state {
        Some(State::Text(text)) => escape_formula(&text).into_owned(),
        board => or_empty(&board),
    }
}

fn amount(record: &Record, cost: Option<Cost>) -> String {
    or_empty(&cost.map(|cost| record.unit().show(cost)))
}

fn or_empty(value: &Option<impl Display>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}
