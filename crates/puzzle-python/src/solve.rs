//! `solve`, `solve_all`, `shorten` and `distances`.

use std::path::PathBuf;
use std::sync::Arc;

use anstream::adapter::strip_str;
use puzzle_core::{Board, Notation, Unit};
use puzzle_formats::Case;
use puzzle_lab::{Batch, CaseResult, Checkpoint, solver_for_batch};
use puzzle_report::{Record, Status, Terms, text};
use puzzle_search::{Instance, Options, Progress, Registry, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::call::{Call, with_thread_state};
use crate::function::Description;
use crate::input::Source;
use crate::keywords::Keywords;
use crate::wording::reworded;
use crate::{at_once, heuristics};

/// The distances of a board that cannot be solved, and of one that a limit left unproven.
const UNSOLVABLE: f64 = -1.0;
const UNPROVEN: f64 = -2.0;

/// The parts of a result that are worked out only if they are asked for.
#[pyclass(frozen)]
pub(crate) struct Details(Record);

#[pymethods]
impl Details {
    /// The result for people. In the user's domain, the `moves` are given, since the search knew only states.
    #[pyo3(signature = (moves=None))]
    fn text(&self, moves: Option<String>) -> String {
        let mut record: Record = self.0.clone();
        record.moves = moves.or(record.moves);
        reworded(&strip_str(&text::full(&record)).to_string())
    }

    /// Outside tiles, the texts of the solution's states.
    fn states(&self) -> Option<Vec<String>> {
        self.0.states()
    }
}

impl Details {
    pub(crate) fn with_json(record: Record) -> (String, Self) {
        (record.to_json(), Self(record))
    }
}

/// A solution in any notation, as the letters of the blank's moves.
#[pyfunction]
pub(crate) fn blank_moves(board: &str, moves: &str, notation: &str) -> PyResult<String> {
    let read = || -> anyhow::Result<String> {
        let board: Board = board.parse()?;
        Ok(Notation::Blank.write(&board, &notation.parse::<Notation>()?.read(&board, moves)?))
    };
    read().map_err(|why| PyValueError::new_err(why.to_string()))
}

/// Each result as JSON, with its details.
#[pyfunction]
pub(crate) fn solve(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
    heuristics: Vec<Description>,
) -> PyResult<Vec<(String, Details)>> {
    let convert = Details::with_json;
    if heuristics.is_empty()
        && let Some(record) = at_once::solve(&source, &keywords)
    {
        return Ok(vec![convert(record)]);
    }
    keywords.run(listener, move |keywords, call| {
        Ok(run(&source, keywords, heuristics, call, convert)?.0)
    })
}

/// The costs as 64-bit floats, and whether the domain's costs are whole numbers.
#[pyfunction]
pub(crate) fn distances<'py>(
    listener: &Bound<'py, PyAny>,
    source: Source,
    keywords: Keywords,
    heuristics: Vec<Description>,
) -> PyResult<(Bound<'py, PyBytes>, bool)> {
    let convert = |record: Record| match (record.status, record.cost) {
        (Status::Solved, Some(cost)) if record.proven_optimal => record.unit().value(cost),
        (Status::Unsolvable, _) => UNSOLVABLE,
        _ => UNPROVEN,
    };
    let (costs, unit): (Vec<f64>, Unit) = keywords
        .run(listener, move |keywords, call| run(&source, keywords, heuristics, call, convert))?;
    Ok((PyBytes::new(listener.py(), bytemuck::cast_slice(&costs)), unit == Unit::WHOLE))
}

fn run<O: Send>(
    source: &Source,
    keywords: &Keywords,
    heuristics: Vec<Description>,
    call: &Arc<Call>,
    convert: impl Fn(Record) -> O + Sync,
) -> anyhow::Result<(Vec<O>, Unit)> {
    let (mut registry, options): (Registry, Options) =
        (keywords.registry(call)?, keywords.options(call)?);
    let cases = source.read(keywords, &registry, call)?;
    let needs_thread_state: bool = !heuristics.is_empty() && !keywords.has_own_domain();
    heuristics::add_all(&mut registry, heuristics, &cases, keywords, call)?;
    let path: Option<PathBuf> = keywords.get("checkpoint")?;
    source.protect_from(
        "checkpoint",
        path.as_slice(),
        &registry.files(&options.algorithm, &options.heuristic),
    )?;
    let (total, mut all): (usize, Vec<O>) = (cases.len(), Vec::new());
    let solver: Solver = solver_for_batch(registry, options.clone(), total)?;
    let open = |path: PathBuf| Checkpoint::open(&path, &cases, &solver, &options);
    let checkpoint: Option<Checkpoint> = path.map(open).transpose()?;
    let batch = Batch::new(&solver).with_notation(keywords.get("notation")?.unwrap_or_default());
    let batch = checkpoint.as_ref().map_or(batch, |it| batch.with_checkpoint(it));

    let watch = |_: &Case<Instance>, progress: Progress| {
        if total == 1 {
            call.show(text::progress(Terms::of(&solver), progress));
        }
    };
    let solve = |case: Case<Instance>| -> anyhow::Result<CaseResult> {
        let mut result: CaseResult = match keywords.has("shorten") {
            true => batch.shorten(case, keywords.text("moves"), watch)?,
            false => batch.solve(case, watch)?,
        };
        if keywords.has("steps") {
            result.add_steps(&solver)?.iter().for_each(|warning| call.warn(warning));
        }
        Ok(result)
    };
    let work = |case: Case<Instance>, outputs: &mut Vec<O>| {
        let CaseResult { record, contradiction, .. } =
            if needs_thread_state { with_thread_state(|| solve(case)) } else { solve(case) }?;
        anyhow::ensure!(record.status != Status::Invalid, record.reason.unwrap_or_default());
        contradiction.iter().for_each(|fault| call.warn(fault));
        outputs.push(convert(record));
        Ok(())
    };
    batch.run(cases, work, |outputs: Vec<O>| {
        all.extend(outputs);
        call.show(format!("{} of {total}", all.len()));
        Ok(())
    })?;
    Ok((all, solver.registry().unit()))
}
