//! Checks one case, in any domain.

use puzzle_core::{Cost, Metric, Notation, Unit};
use puzzle_formats::{Case, Fields};
use puzzle_report::text::counted;
use puzzle_report::{Grade, Terms, Verdict};
use puzzle_search::Instance;

use super::board;
use super::claims::{Rules, Solution, grade, read, stated_bound};

/// Checks the moves in the rules, or else the result that was read with a case. For that, the reader
/// must have [kept](crate::Input::keeps_results) it.
pub fn check(case: &Case<Instance>, rules: &Rules) -> Grade {
    let terms: Terms = match case.task.as_ref().ok().and_then(Instance::family) {
        Some(family) => Terms::Other(family.unit()),
        None => Terms::Tiles(rules.metric.unwrap_or_default()),
    };
    grade(case, rules, terms, |instance, text, result| match instance {
        Instance::Tiles(start, goal) => board::solution((start, goal), text, result, rules),
        other => solution(other, text, result, terms.unit()),
    })
}

/// Replays named moves, and holds the fields of their `result` to them.
fn solution(
    instance: &Instance,
    text: &str,
    result: &Fields,
    unit: Unit,
) -> Result<Solution, Verdict> {
    let moves = instance
        .read_moves(text, Notation::default())
        .map_err(|error| Verdict::Invalid(error.to_string()))?;
    let cost = instance.replay(&moves, Metric::default(), |_, _| {});
    let (length, cost) = (moves.len(), cost.map_err(|error| Verdict::Wrong(error.to_string()))?);
    let read_cost = |name: &str| Ok(read::<f64>(result, name)?.map(|value| unit.cost(value)));
    let bound: Option<Cost> = stated_bound(result, length, cost, unit, read_cost)?;
    let (moves, price) = (counted(length as u64, "move"), unit.show(cost));
    let finding: String = format!("the goal is reached after {moves}, at a cost of {price}");
    Ok(Solution { length, cost, metric: None, claims: (cost, bound), finding })
}
