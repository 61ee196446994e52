//! `solve`, `solve_all`, `shorten` and `distances`.

use std::path::PathBuf;
use std::sync::Arc;

use anstream::adapter::strip_str;
use puzzle_core::Unit;
use puzzle_formats::{Case, Cases};
use puzzle_lab::{Batch, CaseResult, Checkpoint, Task, solver_for_batch};
use puzzle_report::internal::{Terms, text};
use puzzle_report::{Record, Status};
use puzzle_search::{Options, Progress, Registry, Solver};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::call::{Call, with_thread_state};
use crate::function::Description;
use crate::heuristics;
use crate::input::{Input, Source};
use crate::keywords::Keywords;

/// The distances of a board that cannot be solved, and of one that a limit left unproven.
const UNSOLVABLE: f64 = -1.0;
const UNPROVEN: f64 = -2.0;

/// Each result as JSON, and as text for people.
#[pyfunction]
pub(crate) fn solve(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
    heuristics: Vec<Description>,
) -> PyResult<Vec<(String, String)>> {
    let convert = |record: &Record| (record.to_json(), strip_str(&text::full(record)).to_string());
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
    let convert = |record: &Record| match (record.status, record.cost) {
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
    convert: impl Fn(&Record) -> O + Sync,
) -> anyhow::Result<(Vec<O>, Unit)> {
    let (mut registry, options): (Registry, Options) =
        (keywords.registry(call)?, keywords.options(call)?);
    let input: Input = source.read(keywords, &registry, call)?;
    let job = Job { call, calls_python: !heuristics.is_empty(), convert };
    heuristics::add_all(&mut registry, heuristics, &input, call)?;
    let solver: Solver = solver_for_batch(registry, options.clone(), input.len())?;
    let batch = Batch::new(&solver).with_notation(keywords.get("notation")?.unwrap_or_default());
    let (terms, is_one): (Terms, bool) = (Terms::of(&solver), input.len() == 1);
    let watch = |progress: Progress| {
        if is_one {
            call.show(text::progress(terms, progress));
        }
    };
    let outputs: Vec<O> = match input {
        Input::Boards(cases) => {
            let path: Option<PathBuf> = keywords.get("checkpoint")?;
            source.protect_from("checkpoint", path.as_slice(), &[])?;
            let open = |path: PathBuf| Checkpoint::open(&path, &cases, &solver, &options);
            let checkpoint: Option<Checkpoint> = path.map(open).transpose()?;
            let batch = checkpoint.as_ref().map_or(batch, |it| batch.with_checkpoint(it));
            job.collect(&batch, cases, |case| {
                let mut result: CaseResult = match keywords.has("shorten") {
                    true => batch.shorten(case, keywords.text("moves"), |_, it| watch(it))?,
                    false => batch.solve(case, |_, it| watch(it))?,
                };
                if keywords.has("steps") {
                    result.add_steps(&solver)?.iter().for_each(|warning| call.warn(warning));
                }
                Ok(result)
            })?
        }
        Input::Instances(cases) => {
            job.collect(&batch, cases, |case| Ok(batch.solve_instance(case, watch)?))?
        }
    };
    Ok((outputs, terms.unit()))
}

struct Job<'a, C> {
    call: &'a Call,
    calls_python: bool,
    /// Makes the output for a record.
    convert: C,
}

impl<O: Send, C: Fn(&Record) -> O + Sync> Job<'_, C> {
    fn collect<T: Task>(
        &self,
        batch: &Batch<'_>,
        cases: Cases<T>,
        solve: impl Fn(Case<T>) -> anyhow::Result<CaseResult> + Sync,
    ) -> anyhow::Result<Vec<O>> {
        let (total, mut all): (usize, Vec<O>) = (cases.len(), Vec::new());
        let work = |case: Case<T>, outputs: &mut Vec<O>| {
            let CaseResult { record, contradiction, .. } =
                if self.calls_python { with_thread_state(|| solve(case)) } else { solve(case) }?;
            anyhow::ensure!(record.status != Status::Invalid, record.reason.unwrap_or_default());
            contradiction.iter().for_each(|fault| self.call.warn(fault));
            outputs.push((self.convert)(&record));
            Ok(())
        };
        batch.run(cases, work, |outputs: Vec<O>| {
            all.extend(outputs);
            self.call.show(format!("{} of {total}", all.len()));
            Ok(())
        })?;
        Ok(all)
    }
}
