//! The fields of a row of CSV or an object of JSON, in a domain other than tiles.

use puzzle_core::{Cost, Unit};
use puzzle_formats::fields::{BOARD, GOAL, ID, RESULT, is_named};
use puzzle_formats::{Column, Known};
use puzzle_search::Instance;
use serde_json::{Map, Value};

pub(super) const COLUMNS: [Column; 4] = [
    Column::text(BOARD),
    Column::text(GOAL).optional(),
    Column::text(ID).optional(),
    Column::text(&["optimal"]).optional(),
];

/// A row of CSV or an object of JSON: the values of the [`COLUMNS`], and each other field after its name.
pub(super) type Row = ([String; COLUMNS.len()], Vec<(String, String)>);

pub(super) fn filled(cell: &str) -> Option<&str> {
    Some(cell).filter(|it| !it.is_empty())
}

/// Whether a field that is not used has the name of a goal, or a value that would `read` as one.
pub(super) fn may_be_the_goal(
    (name, value): &(String, String),
    read: impl Fn(Option<&str>) -> Result<Instance, String>,
) -> bool {
    let name: String = name.to_lowercase();
    let has_the_name: bool = ["goal", "target", "dest"].iter().any(|it| name.contains(it))
        || name.split(|it: char| !it.is_alphabetic()).any(|word| word == "end" || word == "to");
    let is_of_a_result: bool = RESULT.iter().any(|it| is_named(&name, it));
    !value.is_empty() && !is_of_a_result && (has_the_name || read(Some(value)).is_ok())
}

/// What the value of `optimal` says.
pub(super) fn known(optimal: &str, unit: Unit) -> Result<Option<Known>, String> {
    match (optimal, optimal.parse::<f64>()) {
        ("", _) => Ok(None),
        ("unsolvable", _) => Ok(Some(Known::Unsolvable)),
        (_, Ok(value @ 0.0..f64::INFINITY)) => {
            // It may have been rounded or cut off, and so be out by less than 1 in its last decimal.
            // Decimals past the sixth do not count, since a domain rounds each move's cost.
            let decimals = optimal.split_once('.').map(|(_, it)| it.len().min(6) as i32);
            let error: Cost =
                decimals.map_or(0, |it| unit.cost(10_f64.powi(-it)).saturating_sub(1));
            let cost: Cost = unit.cost(value);
            Ok(Some(Known::Between(cost - error.min(cost), cost.saturating_add(error.min(cost)))))
        }
        _ => Err(format!("`optimal` is a cost or `unsolvable`, not `{optimal}`")),
    }
}

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn json_fields(line: &str) -> Result<Row, String> {
    let object: Map<String, Value> = serde_json::from_str(line)
        .map_err(|error| format!("it is not one JSON object: {error}"))?;
    let text = |value: Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    };
    let quoted = |step: Value| format!("\"{}\" ", text(step).replace('"', "\"\""));
    let as_text = |(name, value): (String, Value)| match value {
        Value::Array(moves) if is_named(&name, "moves") => {
            (name, moves.into_iter().map(quoted).collect())
        }
        value => (name, text(value)),
    };
    let mut others: Vec<(String, String)> = object.into_iter().map(as_text).collect();
    let columns = COLUMNS.map(|column| {
        let place = |name: &&str| others.iter().position(|(field, _)| is_named(field, name));
        column.names().iter().find_map(place).map(|it| others.remove(it).1).unwrap_or_default()
    });
    Ok((columns, others))
}
