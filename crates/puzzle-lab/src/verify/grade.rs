//! Checks one case, in any domain.

use puzzle_core::Cost;
use puzzle_formats::{Case, Fields, Known};
use puzzle_report::{Grade, Terms, Verdict};
use puzzle_search::Instance;

use super::claims::{Rules, conflict};
use super::replay::{Solution, solution};

/// Checks the moves in the rules, or else the result that was read with a case. For that, the reader
/// must have [kept](crate::Input::keeps_results) it.
pub fn check(case: &Case<Instance>, rules: &Rules) -> Grade {
    let terms: Terms = match case.task.as_ref().ok().and_then(Instance::family) {
        Some(family) => Terms::Other(family.unit()),
        None => Terms::Tiles(rules.metric.unwrap_or_default()),
    };
    let replay =
        |task: &Instance, text: &str, result: &Fields| solution(task, text, result, rules, terms);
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
            // A cost that rounds to the file's is no excess.
            let over = |(least, most): (Cost, Cost)| {
                if judged > most { judged - least.midpoint(most) } else { 0 }
            };
            let excess: Option<Cost> = range.filter(|_| fault.is_none()).map(over);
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
