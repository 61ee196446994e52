//! How the puzzle's own types appear in JSON.

use puzzle_core::{Board, Cost, GoalPattern, Metric, Tile, Unit};
use puzzle_formats::internal::is_unprintable;
use puzzle_search::{Details, Improvement};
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

/// A state: a board is an array of rows, and that of another domain is text.
#[derive(Clone, Copy, Debug, Hash, Serialize)]
#[serde(untagged)]
pub enum State<'a> {
    /// A board.
    Board(#[serde(serialize_with = "board")] &'a Board),
    /// A goal, with null for an open cell.
    Pattern(#[serde(serialize_with = "pattern")] &'a GoalPattern),
    /// Any other.
    Text(&'a str),
}

/// A board, or the text of a state in another domain.
pub trait Shown: std::fmt::Display {
    /// Which of the two it is.
    fn state(&self) -> State<'_>;
}

impl Shown for Board {
    fn state(&self) -> State<'_> {
        State::Board(self)
    }
}

impl Shown for String {
    fn state(&self) -> State<'_> {
        State::Text(self)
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

/// One object: the fields of `first`, and then the details.
pub(crate) fn with_details(first: &impl Serialize, details: &Details, unit: Unit) -> String {
    #[derive(Serialize)]
    struct Fields {
        reexpanded: Option<u64>,
        necessary_expanded: Option<u64>,
        expanded_backward: Option<u64>,
        max_depth: Option<Amount>,
        max_frontier: Option<u64>,
        incumbents: Option<Vec<Incumbent>>,
    }
    let Details {
        reexpanded, necessary_expanded, expanded_backward, max_depth, max_frontier, ..
    } = *details;
    let (max_depth, incumbents) = (max_depth.map(|g| Amount(g, unit)), incumbents(details, unit));
    let mut text: String = line(first);
    text.pop();
    text + ","
        + &line(&Fields {
            reexpanded,
            necessary_expanded,
            expanded_backward,
            max_depth,
            max_frontier,
            incumbents,
        })[1..]
}

pub(crate) fn board<S: Serializer>(board: &Board, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(board.rows())
}

pub(crate) fn pattern<S: Serializer>(goal: &GoalPattern, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(goal.cells().collect::<Vec<Option<Tile>>>().chunks(goal.size().columns()))
}

pub(crate) fn metric<S: Serializer>(metric: &Metric, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(metric.name())
}
