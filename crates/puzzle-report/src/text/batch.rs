//! A line a board, and a summary.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{LABEL, count, counted, duration, harmless, style};
use crate::terms::Terms;
use crate::{Record, Status};

/// Of a longer solution, a line shows only the beginning.
const MOST_MOVES: usize = 300;

/// The line above the boards' lines.
pub fn header(terms: Terms) -> String {
    let (cost, expanded, time, [result, width]) =
        (terms.measure(), "expanded", "time", widths(terms));
    format!(
        "{LABEL}{:<6} {:<result$} {cost:>width$} {expanded:>14} {time:>9}  moves{LABEL:#}\n",
        "id", "result"
    )
}

/// The widths of the result and of the cost, which may have decimals.
fn widths(terms: Terms) -> [usize; 2] {
    if terms.unit().one() == 1 { [12, 6] } else { [20, 14] }
}

/// One board's line.
pub fn line(record: &Record) -> String {
    let (terms, [left, right]) = (record.terms, widths(record.terms));
    let result: String = match (record.status, record.lower_bound) {
        (Status::Solved, _) if record.proven_optimal => "shortest".to_owned(),
        (Status::Solved, Some(bound)) => format!("best ≥ {}", terms.unit().show(bound)),
        (status, _) => status.name().to_owned(),
    };
    let (expanded, time): (String, String) = match record.algorithm {
        Some(_) => (count(record.expanded), duration(record.seconds)),
        None => Default::default(),
    };
    let (id, style) = (harmless(&record.id), style(record));
    let cost: String = record.cost.map(|cost| terms.cost(cost)).unwrap_or_default();
    let rest: String = match (&record.moves, &record.reason) {
        (Some(moves), _) if record.length > Some(MOST_MOVES) => harmless(&format!("{moves:.30}…")),
        (Some(text), _) | (_, Some(text)) => harmless(text).to_string(),
        _ => String::new(),
    };
    let line = format!(
        "{id:<6} {style}{result:<left$}{style:#} {cost:>right$} {expanded:>14} {time:>9}  {rest}"
    );
    format!("{}\n", line.trim_end())
}

/// Totals over the records of a batch.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    boards: BTreeMap<Status, u64>,
    proven: u64,
    cost: f64,
    expanded: u64,
    terms: Terms,
}

impl Summary {
    /// Counts a record.
    pub fn add(&mut self, record: &Record) {
        *self.boards.entry(record.status).or_default() += 1;
        self.proven += u64::from(record.proven_optimal);
        self.cost += record
            .cost
            .filter(|_| record.status == Status::Solved)
            .map_or(0.0, |it| record.unit().value(it));
        self.expanded += record.expanded;
        self.terms = record.terms;
    }

    /// Counts the records that `other` has counted.
    pub fn merge(&mut self, other: &Summary) {
        for (&status, boards) in &other.boards {
            *self.boards.entry(status).or_default() += boards;
            self.terms = other.terms;
        }
        self.proven += other.proven;
        self.cost += other.cost;
        self.expanded += other.expanded;
    }

    /// The terms of the records that it has counted.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// How many records it has counted.
    pub fn boards(&self) -> u64 {
        self.boards.values().sum()
    }

    /// The summary of a batch that took `time`.
    pub fn text(&self, time: Duration) -> String {
        if self.boards.is_empty() {
            return "\nNo boards.\n".to_owned();
        }
        let part = |(&status, &boards): (&Status, &u64)| -> String {
            match status {
                Status::Solved if self.proven == boards => {
                    format!("{} solved, proven shortest", count(boards))
                }
                Status::Solved => {
                    format!("{} solved, {} proven shortest", count(boards), count(self.proven))
                }
                Status::Limit => format!("{} stopped by a limit", count(boards)),
                _ => format!("{} {}", count(boards), status.name()),
            }
        };
        let parts: Vec<String> = self.boards.iter().map(part).collect();
        let mean: String = self.boards.get(&Status::Solved).map_or_else(String::new, |&solved| {
            format!("Mean {} {:.2}. ", self.terms.measure(), self.cost / solved as f64)
        });
        format!(
            "\n{LABEL}{}{LABEL:#}: {}.\n{mean}{} expanded in {}.\n",
            counted(self.boards(), self.terms.noun()),
            parts.join("; "),
            counted(self.expanded, "node"),
            duration(time.as_secs_f64()),
        )
    }
}
