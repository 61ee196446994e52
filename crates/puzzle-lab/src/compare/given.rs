//! What the input says of a board, before any run.

use puzzle_core::{Cost, Metric};
use puzzle_formats::{Case, Fields, Known};
use puzzle_report::{Given, Terms};
use puzzle_search::Instance;

pub(super) fn given(case: &Case<Instance>, terms: Terms) -> Given {
    // A file's `optimal` counts single moves.
    let stated = case.known.and_then(Known::range).filter(|_| terms.metric() == Metric::Single);
    let proven = || proven_cost(&case.result, terms).map(|it| (it, it));
    match &case.task {
        Err(_) => Given::Unreadable,
        Ok(task) if task.is_solvable() == Some(false) => Given::Unsolvable,
        Ok(_) => Given::Solvable(stated.or_else(proven)),
    }
}

/// The cost of a result in the input, if that was proven to be the least in this metric.
fn proven_cost(result: &Fields, terms: Terms) -> Option<Cost> {
    let is_proven: bool = result.get("proven_optimal")?.eq_ignore_ascii_case("true");
    let its_metric: Metric =
        result.get("metric").map_or(Some(Metric::Single), |it| it.parse().ok())?;
    let cost: f64 = result.get("cost")?.parse().ok()?;
    (is_proven && its_metric == terms.metric()).then(|| terms.unit().cost(cost))
}
