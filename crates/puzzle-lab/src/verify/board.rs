//! Replays moves on a board, and holds a recorded result to them.

use puzzle_core::{Board, Cost, Goal, GoalPattern, Metric, Move, MovesError, Notation, Unit};
use puzzle_formats::{Case, Fields};
use puzzle_report::Verdict;
use puzzle_report::text::counted;
use puzzle_search::Instance;

use super::claims::{Rules, Solution, read, stated_bound};

/// Replays the moves in `text`, and holds the fields of their `result` to them.
pub(super) fn solution(
    (board, goal): (&Board, &GoalPattern),
    text: &str,
    result: &Fields,
    rules: &Rules,
) -> Result<Solution, Verdict> {
    let notation: Notation = read(result, "notation")?.unwrap_or(rules.notation);
    let moves: Vec<Move> = replay(board, goal, text, notation)?;
    let own: Metric = read(result, "metric")?.or(rules.metric).unwrap_or_default();
    let bound: Option<Cost> = agrees(result, (board, goal), &moves, own, notation)?;

    let (metric, length) = (rules.metric.unwrap_or(own), moves.len());
    let cost: Cost = metric.cost(board, &moves);
    let mut finding: String =
        format!("the goal is reached after {}", counted(length as u64, "move"));
    if rules.metric.is_some_and(|it| it != Metric::Single) {
        finding += &format!(", at a cost of {cost} in the {} metric", metric.name());
    }
    // A file's `optimal` counts single moves, unless the rules name a metric.
    let judged: Metric = rules.metric.unwrap_or_default();
    let claims = (judged.cost(board, &moves), bound.filter(|_| own == judged));
    Ok(Solution { length, cost, metric: Some(metric), claims, finding })
}

/// The lower bound that a result claims, if all of its fields agree with its moves.
fn agrees(
    result: &Fields,
    (board, goal): (&Board, &GoalPattern),
    moves: &[Move],
    metric: Metric,
    notation: Notation,
) -> Result<Option<Cost>, Verdict> {
    let wrong = |fault: String| Err(Verdict::Wrong(fault));
    let cost: Cost = metric.cost(board, moves);
    let bound = stated_bound(result, moves.len(), cost, Unit::WHOLE, |name| read(result, name))?;
    let listed: Vec<String> =
        serde_json::from_str(result.get("solutions").map_or("[]", String::as_str))
            .map_err(|error| Verdict::Invalid(format!("in `solutions`: {error}")))?;
    for (number, other) in (1..).zip(listed) {
        match replay(board, goal, &other, notation) {
            Ok(other) if metric.cost(board, &other) == cost => {}
            Ok(_) => return wrong(format!("solution {number} does not cost {cost}")),
            Err(Verdict::Wrong(fault)) => return wrong(format!("in solution {number}, {fault}")),
            Err(invalid) => return Err(invalid),
        }
    }
    Ok(bound)
}

/// The moves in `text`, or else those of the case's result, if they reach the goal.
pub(crate) fn given(
    case: &Case<Instance>,
    (board, goal): (&Board, &GoalPattern),
    text: Option<&str>,
    notation: Notation,
) -> Result<Vec<Move>, Verdict> {
    match (text, case.result.get("moves")) {
        (Some(text), _) => replay(board, goal, text, notation),
        (_, Some(own)) => {
            replay(board, goal, own, read(&case.result, "notation")?.unwrap_or(notation))
        }
        _ if goal.matches(board) => Ok(Vec::new()),
        _ => Err(Verdict::Invalid(
            "there are no moves to shorten, in a `moves` field or in --moves".to_owned(),
        )),
    }
}

/// The moves, if they reach the goal.
fn replay(
    board: &Board,
    goal: &GoalPattern,
    text: &str,
    notation: Notation,
) -> Result<Vec<Move>, Verdict> {
    let works = |other: &&Notation| {
        other.read(board, text).is_ok_and(|it| board.after(&it).is_ok_and(|end| goal.matches(&end)))
    };
    let hint = || -> String {
        let other = Notation::ALL.iter().find(works);
        other.map(|it| format!("; they work with --notation {}", it.name())).unwrap_or_default()
    };
    let moves: Vec<Move> = notation.read(board, text).map_err(|error| match error {
        MovesError::Illegal { .. } => Verdict::Wrong(format!("{error}{}", hint())),
        _ => Verdict::Invalid(format!("{error}{}", hint())),
    })?;
    let end: Board = board.after(&moves).map_err(|error| Verdict::Wrong(error.to_string()))?;
    if goal.matches(&end) {
        return Ok(moves);
    }
    let named: String =
        Goal::named(&end).map(|it| format!(", which is --goal {it}")).unwrap_or_default();
    Err(Verdict::Wrong(format!("the moves end at {end}{named}, not at {goal}{}", hint())))
}
