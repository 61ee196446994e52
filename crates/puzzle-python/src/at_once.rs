//! Solves one small board on the caller's own thread.
//!
//! Any other call starts a thread and makes a solver, which takes many times as long as `auto` needs to read
//! a small board's solution from its table of exact distances.

use std::sync::Arc;

use puzzle_formats::Case;
use puzzle_lab::{Batch, CaseResult};
use puzzle_report::{Record, Status};
use puzzle_search::{Instance, Solver};

use crate::call::Call;
use crate::input::Source;
use crate::keywords::Keywords;

/// The keywords that leave the search to `auto`, and need nothing of a thread. `_solve.py` always gives the
/// heuristic.
const PLAIN: [&str; 7] = ["goal", "size", "metric", "notation", "optimal", "tables", "heuristic"];
/// Up to so many cells, the table is built in moments.
const CELLS: usize = 9;
/// A longer text is no small board.
const LONGEST: usize = 200;

/// The result, if the call is for one small board and has no fault or warning to report.
pub(crate) fn solve(source: &Source, keywords: &Keywords) -> Option<Record> {
    let (Source::Argument { argument: text } | Source::Lines { lines: text, is_one: true }) =
        source
    else {
        return None;
    };
    if text.len() > LONGEST || !keywords.are_among(&PLAIN) || keywords.text("heuristic")? != "auto"
    {
        return None;
    }
    let call: Arc<Call> = Arc::default();
    let solver: Arc<Solver> = keywords.kept_solver(&call).ok()?;
    let case: Case<Instance> = source.read(keywords, solver.registry(), &call).ok()?.next()?;
    let Ok(Instance::Tiles(board, goal)) = &case.task else { return None };
    if board.size().cells() > CELLS || goal.whole().is_none() || call.has_warnings() {
        return None;
    }
    let batch =
        Batch::new(&solver).with_notation(keywords.get("notation").ok()?.unwrap_or_default());
    let CaseResult { record, contradiction, .. } = batch.solve(case, |_, _| {}).ok()?;
    Some(record).filter(|it| it.status != Status::Invalid && contradiction.is_none())
}
