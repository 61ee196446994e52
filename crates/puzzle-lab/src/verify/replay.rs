//! Replays moves, and holds a recorded result to them.

use puzzle_core::{Cost, Goal, Metric, MovesError, Notation};
use puzzle_formats::Fields;
use puzzle_report::text::counted;
use puzzle_report::{Terms, Verdict};
use puzzle_search::{Instance, Moves, ReplayError};

use super::claims::{Rules, read, stated_bound};

/// Moves that reach the goal, and that agree with the rest of their result.
pub(super) struct Solution {
    pub(super) length: usize,
    pub(super) cost: Cost,
    pub(super) metric: Option<Metric>,
    /// In the terms of a file's `optimal`: what they cost, and the least that the result says is needed.
    pub(super) claims: (Cost, Option<Cost>),
    pub(super) finding: String,
}

/// Replays the moves in `text`, and holds the fields of their `result` to them.
pub(super) fn solution(
    instance: &Instance,
    text: &str,
    result: &Fields,
    rules: &Rules,
    terms: Terms,
) -> Result<Solution, Verdict> {
    let notation: Notation = read(result, "notation")?.unwrap_or(rules.notation);
    let own: Metric = read(result, "metric")?.or(rules.metric).unwrap_or_default();
    let (moves, own_cost): (Moves, Cost) = replay(instance, text, notation, own)?;
    let bound: Option<Cost> = stated_bound(result, moves.len(), own_cost, terms)?;
    check_listed(instance, result, notation, own, own_cost)?;

    let cost_in = |metric: Metric| match instance {
        Instance::Tiles(board, _) => metric.cost(board, moves.tiles()),
        Instance::Other(_) => own_cost,
    };
    let (metric, length) = (rules.metric.unwrap_or(own), moves.len());
    let cost: Cost = cost_in(metric);
    let price: String = match terms {
        Terms::Tiles(Metric::Single) => String::new(),
        Terms::Tiles(_) => format!(", at a cost of {cost} in the {} metric", metric.name()),
        Terms::Other(unit) => format!(", at a cost of {}", unit.show(cost)),
    };
    let finding = format!("the goal is reached after {}{price}", counted(length as u64, "move"));
    // A file's `optimal` counts single moves, unless the rules name a metric.
    let judged: Metric = rules.metric.unwrap_or_default();
    let claims = (cost_in(judged), bound.filter(|_| own == judged));
    let metric: Option<Metric> = instance.family().is_none().then_some(metric);
    Ok(Solution { length, cost, metric, claims, finding })
}

/// Fails unless each of the solutions that a result lists reaches the goal at that `cost`.
fn check_listed(
    instance: &Instance,
    result: &Fields,
    notation: Notation,
    metric: Metric,
    cost: Cost,
) -> Result<(), Verdict> {
    let listed: Vec<String> =
        serde_json::from_str(result.get("solutions").map_or("[]", String::as_str))
            .map_err(|error| Verdict::Invalid(format!("in `solutions`: {error}")))?;
    (1..).zip(listed).try_for_each(|(number, text)| {
        match replay(instance, &text, notation, metric) {
            Ok((_, other)) if other == cost => Ok(()),
            Ok(_) => {
                Err(Verdict::Wrong(format!("solution {number} has another cost than `moves`")))
            }
            Err(Verdict::Wrong(fault)) => {
                Err(Verdict::Wrong(format!("in solution {number}, {fault}")))
            }
            Err(invalid) => Err(invalid),
        }
    })
}

/// The moves in `text`, or else those of the `result`, if they reach the goal.
pub(crate) fn given(
    instance: &Instance,
    text: Option<&str>,
    result: &Fields,
    notation: Notation,
) -> Result<Moves, Verdict> {
    let replay = |text: &str, notation| Ok(replay(instance, text, notation, Metric::Single)?.0);
    let why: &str = "there are no moves to shorten, in a `moves` field or in --moves";
    match (text, result.get("moves")) {
        (Some(text), _) => replay(text, notation),
        (_, Some(own)) => replay(own, read(result, "notation")?.unwrap_or(notation)),
        _ => replay("", notation).map_err(|_| Verdict::Invalid(why.to_owned())),
    }
}

/// The moves and their cost, if they reach the goal.
fn replay(
    instance: &Instance,
    text: &str,
    notation: Notation,
    metric: Metric,
) -> Result<(Moves, Cost), Verdict> {
    let play = |moves: &Moves| instance.replay(moves, metric, |_, _| {});
    let works =
        |other: &&Notation| instance.read_moves(text, **other).is_ok_and(|it| play(&it).is_ok());
    let hint = || -> String {
        let other = Notation::ALL.iter().find(works);
        other.map(|it| format!("; they work with --notation {}", it.name())).unwrap_or_default()
    };
    let moves: Moves = instance.read_moves(text, notation).map_err(|error| match error {
        MovesError::Illegal { .. } => Verdict::Wrong(format!("{error}{}", hint())),
        _ => Verdict::Invalid(format!("{error}{}", hint())),
    })?;
    let fault: String = match (play(&moves), instance) {
        (Ok(cost), _) => return Ok((moves, cost)),
        (Err(ReplayError::Elsewhere { end, goal }), Instance::Tiles(board, _))
            if let Some(name) = board.after(moves.tiles()).ok().and_then(|it| Goal::named(&it)) =>
        {
            format!("the moves end at {end}, which is --goal {name}, not at {goal}")
        }
        (Err(error), _) => error.to_string(),
    };
    Err(Verdict::Wrong(fault + &hint()))
}
