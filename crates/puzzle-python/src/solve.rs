//! `solve`, `solve_all`, `shorten` and `distances`.

use std::path::PathBuf;
use std::sync::Arc;

use anstream::adapter::strip_str;
use puzzle_core::Unit;
use puzzle_formats::Case;
use puzzle_lab::{Batch, CaseResult, Checkpoint, solver_for_batch};
use puzzle_report::{Record, Status, Terms, text};
use puzzle_search::{Instance, Options, Progress, Registry, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyType};

use crate::call::{Call, with_thread_state};
use crate::function::Description;
use crate::input::Source;
use crate::keywords::Keywords;
use crate::{at_once, heuristics};

/// The distances of a board that cannot be solved, and of one that a limit left unproven.
const UNSOLVABLE: f64 = -1.0;
const UNPROVEN: f64 = -2.0;

/// A result as text for people. It is written only if it is asked for, and is pickled as a `str`.
#[pyclass(frozen)]
pub(crate) struct Text(Record);

#[pymethods]
impl Text {
    fn __str__(&self) -> String {
        strip_str(&text::full(&self.0)).to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<PyString>(), (self.__str__(),))
    }
}

/// Each result as JSON, and as text.
#[pyfunction]
pub(crate) fn solve(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
    heuristics: Vec<Description>,
) -> PyResult<Vec<(String, Text)>> {
    let convert = |record: Record| (record.to_json(), Text(record));
    if heuristics.is_empty()
        && let Some(record) = at_once::solve(&source, &keywords)
    {
        return Ok(vec![convert(record)]);
    }
    Call::run(listener, move |call| Ok(run(&source, &keywords, heuristics, call, convert)?.0))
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
    let (costs, unit): (Vec<f64>, Unit) =
        Call::run(listener, move |call| run(&source, &keywords, heuristics, call, convert))?;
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
    let (cases, calls_python) = (source.read(keywords, &registry, call)?, !heuristics.is_empty());
    heuristics::add_all(&mut registry, heuristics, &cases, call)?;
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
            if calls_python { with_thread_state(|| solve(case)) } else { solve(case) }?;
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
