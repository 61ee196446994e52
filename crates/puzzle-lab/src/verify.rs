//! Checks moves and recorded results by replaying them. It does not search, so it cannot confirm
//! that a solution is shortest.

use std::fmt::Display;
use std::str::FromStr;

use puzzle_core::{Board, Cost, Goal, Metric, Move, MovesError, Notation, Parity};
use puzzle_formats::{Case, Fields, Known};
use puzzle_report::internal::text::counted;
use puzzle_report::{Record, Status};

/// What a check found, in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The claim holds.
    Right(String),
    /// It does not.
    Wrong(String),
    /// It holds in itself, but cannot be true beside the length that the file expects.
    Contradiction(String),
    /// There is nothing that can be checked, such as text that is no moves.
    Invalid(String),
}

/// Whether `moves` take a board to its goal.
pub fn moves(board: &Board, goal: &Board, moves: &str, notation: Notation) -> Verdict {
    replay(board, goal, moves, notation).map_or_else(|fault| fault, |moves| arrival(&moves))
}

/// Whether the result that was read with a case holds. Its moves are in `notation`, unless it says.
/// The reader must have [kept](puzzle_formats::Settings::keeps_results) it.
pub fn recorded(Case { task, result, known, .. }: &Case, notation: Notation) -> Verdict {
    let [status, moves] = ["status", "moves"].map(|name| result.get(name).map(String::as_str));
    let (board, goal) = match task {
        _ if status == Some("invalid") => {
            return Verdict::Right("recorded as invalid, so there is nothing to replay".to_owned());
        }
        Ok(task) => task,
        Err(reason) => return Verdict::Invalid(reason.clone()),
    };
    match (status, moves, Parity::of(board, goal).is_solvable()) {
        (Some("unsolvable"), _, true) => {
            Verdict::Wrong("it is recorded as unsolvable, but can be solved".to_owned())
        }
        (Some("unsolvable"), None, false) => {
            match known.and_then(|it| conflict(it, true, None, None)) {
                Some(fault) => Verdict::Contradiction(fault),
                None => Verdict::Right("unsolvable, as recorded".to_owned()),
            }
        }
        (Some(stop @ ("limit" | "interrupted")), None, _) => {
            Verdict::Right(format!("recorded as `{stop}`, so there is nothing to replay"))
        }
        (Some("solved"), ..) | (_, Some(_), _) => solution(board, goal, result, *known, notation)
            .map_or_else(|fault| fault, |it| arrival(&it)),
        _ => Verdict::Invalid("there are no moves to replay; give them with --moves".to_owned()),
    }
}

/// How a result contradicts the answer that a file expects, if it does. Only single moves have a
/// length to compare.
pub(crate) fn contradiction(known: Known, record: &Record) -> Option<String> {
    let fault =
        conflict(known, record.status == Status::Unsolvable, record.cost, record.lower_bound);
    Some(format!("board {}: {}", record.id, fault.filter(|_| record.metric == Metric::Single)?))
}

/// The same, from a result's parts: the length of its solution, and the least that it says one needs.
fn conflict(
    known: Known,
    is_unsolvable: bool,
    length: Option<Cost>,
    bound: Option<Cost>,
) -> Option<String> {
    let expected: Cost = if let Known::Length(length) = known { length } else { Cost::MAX };
    let found: String = match (length, bound) {
        _ if is_unsolvable && known != Known::Unsolvable => "it is unsolvable".to_owned(),
        (Some(length), _) if length < expected => format!("{length} moves solve it"),
        (_, Some(_)) if known == Known::Unsolvable => "it is solvable".to_owned(),
        (_, Some(bound)) if bound > expected => format!("it needs at least {bound} moves"),
        _ => return None,
    };
    let stated: String =
        if expected == Cost::MAX { "unsolvable".into() } else { expected.to_string() };
    Some(format!("the file's `optimal` is {stated}, but {found}"))
}

/// The moves of a recorded solution, if all of its fields agree with them.
fn solution(
    board: &Board,
    goal: &Board,
    result: &Fields,
    known: Option<Known>,
    notation: Notation,
) -> Result<Vec<Move>, Verdict> {
    let wrong = |fault: String| Err(Verdict::Wrong(fault));
    let notation: Notation = read(result, "notation")?.unwrap_or(notation);
    let metric: Metric = read(result, "metric")?.unwrap_or_default();
    let moves = replay(board, goal, result.get("moves").map_or("", String::as_str), notation)?;
    let cost: Cost = metric.cost(board, &moves);
    for (name, found) in [("length", moves.len() as Cost), ("cost", cost)] {
        if let Some(stated) = read::<Cost>(result, name)?.filter(|&stated| stated != found) {
            return wrong(format!("`{name}` is {stated}, but that of the moves is {found}"));
        }
    }
    let is_proven = result.get("proven_optimal").is_some_and(|it| it.eq_ignore_ascii_case("true"));
    let bound: Option<Cost> = read(result, "lower_bound")?;
    if let Some(bound) = bound
        && (bound > cost || is_proven && bound < cost)
    {
        let proven: &str = if is_proven { "proven " } else { "" };
        return wrong(format!("a `lower_bound` of {bound} does not fit a {proven}cost of {cost}"));
    }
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
    let bound: Option<Cost> =
        bound.or(is_proven.then_some(cost)).filter(|_| metric == Metric::Single);
    match known.and_then(|known| conflict(known, false, Some(moves.len() as Cost), bound)) {
        Some(fault) => Err(Verdict::Contradiction(format!("{fault}, by this record"))),
        None => Ok(moves),
    }
}

fn read<T: FromStr<Err: Display>>(result: &Fields, name: &str) -> Result<Option<T>, Verdict> {
    let value = result.get(name).map(|text| text.parse()).transpose();
    value.map_err(|error| Verdict::Invalid(format!("in `{name}`: {error}")))
}

fn arrival(moves: &[Move]) -> Verdict {
    Verdict::Right(format!("the goal is reached after {}", counted(moves.len() as u64, "move")))
}

/// The moves, if they reach the goal.
fn replay(
    board: &Board,
    goal: &Board,
    text: &str,
    notation: Notation,
) -> Result<Vec<Move>, Verdict> {
    let works = |other: &&Notation| {
        other.read(board, text).is_ok_and(|it| board.after(&it).as_ref() == Ok(goal))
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
    if end == *goal {
        return Ok(moves);
    }
    let named = Goal::NAMED.iter().find(|named| named.board(end.size()).as_ref() == Ok(&end));
    let named: String = named.map(|it| format!(", which is --goal {it}")).unwrap_or_default();
    Err(Verdict::Wrong(format!("the moves end at {end}{named}, not at {goal}{}", hint())))
}
