//! A record as JSON.

use puzzle_core::Cost;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Record;
use crate::json::{self, Amount, JsonState};

/// Writes each `name: value` as an entry of a JSON object.
macro_rules! entries {
    ($object:expr, $($name:ident: $value:expr),+) => { $($object.serialize_entry(stringify!($name), &$value)?;)+ };
}

impl Record {
    /// The record as one line of JSON, without the line break.
    pub fn to_json(&self) -> String {
        json::line(self)
    }

    /// Writes it as an object. `middle` adds any entries that go before the details, which come last.
    pub(crate) fn serialize_with<S: Serializer>(
        &self,
        out: S,
        middle: impl FnOnce(&mut S::SerializeMap) -> Result<(), S::Error>,
    ) -> Result<S::Ok, S::Error> {
        let amount = |cost: Option<Cost>| cost.map(|cost| Amount(cost, self.unit()));
        let ([metric, notation], details) = (self.conventions(), &self.details);
        let mut out = out.serialize_map(None)?;
        entries!(out, id: self.id, board: self.start().map(JsonState), goal: self.goal().map(JsonState));
        entries!(out, status: self.status.name(), reason: self.reason, moves: self.moves, length: self.length);
        entries!(out, cost: amount(self.cost), metric: metric, notation: notation);
        entries!(out, proven_optimal: self.proven_optimal, lower_bound: amount(self.lower_bound));
        entries!(out, algorithm: self.algorithm, heuristic: self.heuristic, threads: self.threads);
        entries!(out, start_estimate: amount(self.start_estimate), expanded: self.expanded);
        entries!(out, generated: self.generated, peak_nodes: self.peak_nodes, seconds: self.seconds);
        if let Some((solutions, is_complete)) = self.solutions.as_ref().zip(self.solutions_complete)
        {
            entries!(out, solutions: solutions, solutions_complete: is_complete);
        }
        if let Some(steps) = &self.steps {
            entries!(out, steps: steps);
        }
        if let Some(review) = &self.review {
            entries!(out, given_cost: review.given_cost, stretches: review.stretches);
        }
        middle(&mut out)?;
        entries!(out, reexpanded: details.reexpanded, necessary_expanded: details.necessary_expanded);
        entries!(out, expanded_backward: details.expanded_backward, max_depth: amount(details.max_depth));
        entries!(out, max_frontier: details.max_frontier, incumbents: json::incumbents(details, self.unit()));
        out.end()
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(out, |_| Ok(()))
    }
}
