//! What can be checked of a result in any domain, without replaying its moves.

use std::fmt::Display;
use std::str::FromStr;

use puzzle_core::{Cost, Metric, Notation, Unit};
use puzzle_formats::{Case, Fields, Known};
use puzzle_report::Terms;
use puzzle_report::{Grade, Record, Status, Verdict};
use puzzle_search::Instance;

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

/// Moves that reach the goal, and that agree with the rest of their result.
pub(super) struct Solution {
    pub(super) length: usize,
    pub(super) cost: Cost,
    pub(super) metric: Option<Metric>,
    /// In the terms of a file's `optimal`: what they cost, and the least that the result says is needed.
    pub(super) claims: (Cost, Option<Cost>),
    pub(super) finding: String,
}

/// The lower bound that a result states, if that and its other fields agree with the `length` and the
/// `cost` of its moves. `read_cost` reads a field as a cost.
pub(super) fn stated_bound(
    result: &Fields,
    length: usize,
    cost: Cost,
    unit: Unit,
    read_cost: impl Fn(&str) -> Result<Option<Cost>, Verdict>,
) -> Result<Option<Cost>, Verdict> {
    let is_proven = result.get("proven_optimal").is_some_and(|it| it.eq_ignore_ascii_case("true"));
    let (bound, found) = (read_cost("lower_bound")?, unit.show(cost));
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

/// Grades a case, whose moves `replay` checks against the fields of their result.
pub(super) fn grade(
    case: &Case<Instance>,
    rules: &Rules,
    terms: Terms,
    replay: impl Fn(&Instance, &str, &Fields) -> Result<Solution, Verdict>,
) -> Grade {
    let is_solved = |task: &Instance| replay(task, "", &Fields::new()).is_ok();
    let solution: Result<Solution, Verdict> = match (&rules.moves, &case.task) {
        (Some(moves), Ok(task)) => replay(task, moves, &Fields::new()),
        (Some(_), Err(reason)) => Err(Verdict::Invalid(reason.clone())),
        (None, _) => unreplayed(case, is_solved, terms).and_then(|task| {
            replay(task, case.result.get("moves").map_or("", String::as_str), &case.result)
        }),
    };
    let range: Option<(Cost, Cost)> = case.known.and_then(Known::range);
    let mut grade: Grade = match solution {
        Err(verdict) => Grade::new(&case.id, verdict),
        Ok(Solution { length, cost, metric, claims: (judged, bound), finding }) => {
            let fault = case.known.and_then(|it| conflict(it, false, [Some(judged), bound], terms));
            let excess = range.filter(|_| fault.is_none()).map(|it| judged.saturating_sub(it.1));
            let verdict: Verdict = match (fault, excess.filter(|&it| it > 0)) {
                (Some(fault), _) => Verdict::Contradiction(format!("{fault}, by this record")),
                (_, Some(more)) => {
                    let more = terms.unit().show(more);
                    Verdict::Right(format!(
                        "{finding}, which is {more} more than the file's `optimal`"
                    ))
                }
                _ => Verdict::Right(finding),
            };
            let mut grade = Grade::new(&case.id, verdict);
            (grade.length, grade.cost, grade.metric, grade.excess) =
                (Some(length), Some(cost), metric, excess);
            grade
        }
    };
    (grade.optimal, grade.unit) = (range.map(|(least, most)| least.midpoint(most)), terms.unit());
    grade
}

/// The task of a case that has moves to replay. Of any other, the verdict.
fn unreplayed(
    Case { task, result, known, .. }: &Case<Instance>,
    is_solved: impl Fn(&Instance) -> bool,
    terms: Terms,
) -> Result<&Instance, Verdict> {
    let [status, moves] = ["status", "moves"].map(|name| result.get(name).map(String::as_str));
    let task: &Instance = match task {
        _ if status == Some("invalid") && moves.is_none() => {
            Err(Verdict::Skipped("recorded as invalid, so there is nothing to replay".to_owned()))?
        }
        Ok(task) => task,
        Err(reason) => Err(Verdict::Invalid(reason.clone()))?,
    };
    Err(match (status, moves, task.is_solvable()) {
        (Some("unsolvable"), _, Some(true)) => {
            Verdict::Wrong("it is recorded as unsolvable, but can be solved".to_owned())
        }
        (Some("unsolvable"), None, Some(false)) => {
            match known.and_then(|it| conflict(it, true, [None; 2], terms)) {
                Some(fault) => Verdict::Contradiction(fault),
                None => Verdict::Right("unsolvable, as recorded".to_owned()),
            }
        }
        (Some(stop @ ("limit" | "interrupted" | "unsolvable")), None, _) => {
            Verdict::Skipped(format!("recorded as `{stop}`, so there is nothing to replay"))
        }
        (Some("solved"), ..) | (_, Some(_), _) => return Ok(task),
        _ if is_solved(task) => return Ok(task),
        _ => Verdict::Invalid(
            "there are no moves to replay, in a `moves` field or in --moves".to_owned(),
        ),
    })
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
fn conflict(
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
