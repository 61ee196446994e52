//! How the puzzle's own types appear in JSON.

use puzzle_core::{Board, Cost, GoalPattern, Metric, Tile, Unit};
use puzzle_formats::is_unprintable;
use puzzle_search::{Details, Improvement, State};
use serde::{Serialize, Serializer};

/// A value as JSON, with an escape for each character that a terminal would obey.
pub(crate) fn line(value: &impl Serialize) -> String {
    let text: String = serde_json::to_string(value).expect("reports hold only what JSON can");
    if text.is_ascii() && !text.contains('\u{7f}') {
        return text;
    }
    let escaped = |it: char| match is_unprintable(it) {
        true => format!("\\u{:04x}", u32::from(it)),
        false => it.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// JSON has no number for infinity, so that is the string `inf`.
pub(crate) fn number<S: Serializer>(value: &f64, out: S) -> Result<S::Ok, S::Error> {
    if value.is_infinite() { out.serialize_str("inf") } else { out.serialize_f64(*value) }
}

/// A cost in users' units. A whole one has no decimal point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Amount(pub(crate) Cost, pub(crate) Unit);

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Amount(cost, unit) = *self;
        match cost % unit.one() {
            0 if !unit.is_infinite(cost) => out.serialize_u64(cost / unit.one()),
            _ => number(&unit.value(cost), out),
        }
    }
}

/// A state as JSON has it. A board is an array of rows, with null for a goal's open cell. The state of
/// another domain is text.
#[derive(Clone, Debug)]
pub struct JsonState(pub State);

impl Serialize for JsonState {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            State::Board(it) => board(it, out),
            State::Pattern(goal) => pattern(goal, out),
            State::Text(text) => out.serialize_str(text),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Incumbent {
    cost: Amount,
    expanded: u64,
    seconds: f64,
}

pub(crate) fn incumbents(details: &Details, unit: Unit) -> Option<Vec<Incumbent>> {
    let convert = |&Improvement { cost, expanded, seconds, .. }| Incumbent {
        cost: Amount(cost, unit),
        expanded,
        seconds,
    };
    Some(details.incumbents.as_ref()?.iter().map(convert).collect())
}

pub(crate) fn board<S: Serializer>(board: &Board, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(board.rows())
}

pub(crate) fn pattern<S: Serializer>(goal: &GoalPattern, out: S) -> Result<S::Ok, S::Error> {
    if let Some(whole) = goal.whole() {
        return board(whole, out);
    }
    out.collect_seq(goal.cells().collect::<Vec<Option<Tile>>>().chunks(goal.size().columns()))
}

pub(crate) fn metric<S: Serializer>(metric: &Metric, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(metric.name())
}
