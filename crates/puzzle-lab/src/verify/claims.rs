//! What can be checked of a result in any domain, without replaying its moves.

use std::fmt::Display;
use std::str::FromStr;

use puzzle_core::{Cost, Metric, Notation};
use puzzle_formats::{Fields, Known};
use puzzle_report::{Record, Status, Terms, Verdict};

/// What to check, and how. Start from the default, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rules {
    /// The moves to replay in every case, in place of its own result.
    pub moves: Option<String>,
    /// How moves are written, unless a result says.
    pub notation: Notation,
    /// The metric of a grade's cost and of a file's `optimal`. Without it, the cost is in each result's
    /// own metric, and `optimal` counts single moves.
    pub metric: Option<Metric>,
}

/// The lower bound that a result states, if that and its other fields agree with the `length` and the
/// `cost` of its moves.
pub(super) fn stated_bound(
    result: &Fields,
    length: usize,
    cost: Cost,
    terms: Terms,
) -> Result<Option<Cost>, Verdict> {
    let read_cost = |name: &str| match terms {
        Terms::Tiles(_) => read::<Cost>(result, name),
        Terms::Other(unit) => Ok(read::<f64>(result, name)?.map(|value| unit.cost(value))),
    };
    let is_proven = result.get("proven_optimal").is_some_and(|it| it.eq_ignore_ascii_case("true"));
    let (bound, found) = (read_cost("lower_bound")?, terms.unit().show(cost));
    Err(Verdict::Wrong(if read::<usize>(result, "length")?.is_some_and(|it| it != length) {
        format!("`length` is {}, but that of the moves is {length}", result["length"])
    } else if read_cost("cost")?.is_some_and(|it| it != cost) {
        format!("`cost` is {}, but that of the moves is {found}", result["cost"])
    } else if bound.is_some_and(|it| it > cost || is_proven && it < cost) {
        let proven: &str = if is_proven { "proven " } else { "" };
        format!(
            "a `lower_bound` of {} does not fit a {proven}cost of {found}",
            result["lower_bound"]
        )
    } else {
        return Ok(bound.or(is_proven.then_some(cost)));
    }))
}

/// How a result contradicts the answer that a file expects, if it does. Of tiles, only single moves
/// have a length to compare.
pub(crate) fn contradiction(known: Known, record: &Record) -> Option<String> {
    let (terms, is_unsolvable): (Terms, bool) = (record.terms, record.status == Status::Unsolvable);
    let fault = conflict(known, is_unsolvable, [record.cost, record.lower_bound], terms);
    Some(format!(
        "{} {}: {}",
        terms.noun(),
        record.id,
        fault.filter(|_| terms.metric() == Metric::Single)?
    ))
}

/// How a result contradicts a file, given the cost of its solution, and the least that it says one needs.
pub(super) fn conflict(
    known: Known,
    is_unsolvable: bool,
    [cost, bound]: [Option<Cost>; 2],
    terms: Terms,
) -> Option<String> {
    let (least, most): (Cost, Cost) = known.range().unwrap_or((Cost::MAX, Cost::MAX));
    let (unit, has_moves) = (terms.unit(), terms == Terms::Tiles(Metric::Single));
    let found: String = match (cost, bound) {
        _ if is_unsolvable && known != Known::Unsolvable => "it is unsolvable".to_owned(),
        (Some(cost), _) if cost < least && has_moves => format!("{cost} moves solve it"),
        (Some(cost), _) if cost < least => format!("a solution costs {}", unit.show(cost)),
        (_, Some(_)) if known == Known::Unsolvable && has_moves => "it is solvable".to_owned(),
        (_, Some(bound)) if bound > most && has_moves => format!("it needs at least {bound} moves"),
        (_, Some(bound)) if bound > most => format!("none costs less than {}", unit.show(bound)),
        _ => return None,
    };
    let stated: String = match known {
        Known::Unsolvable => "unsolvable".to_owned(),
        _ if least == most => unit.show(least).to_string(),
        _ => format!("about {:.3}", unit.value(least.midpoint(most))),
    };
    Some(format!("the file's `optimal` is {stated}, but {found}"))
}

pub(super) fn read<T: FromStr<Err: Display>>(
    result: &Fields,
    name: &str,
) -> Result<Option<T>, Verdict> {
    let value = result.get(name).map(|text| text.parse()).transpose();
    value.map_err(|error| Verdict::Invalid(format!("in `{name}`: {error}")))
}
