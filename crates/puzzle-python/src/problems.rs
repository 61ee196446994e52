//! `read` and `generate`.

use std::sync::Arc;

use anyhow::{Context, ensure};
use puzzle_core::{Board, Size, Tile, Unit};
use puzzle_formats::{Case, GoalText, Known};
use puzzle_lab::generate::{Kind, Request};
use puzzle_lab::values;
use puzzle_search::{Instance, Registry};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::call::Call;
use crate::input::Source;
use crate::keywords::Keywords;

/// `generate` refuses to fill more memory than this many tiles take.
const MOST_TILES: usize = 1_000_000_000;

/// A problem's id, its start and its goal as text, and the cost that its file gives, or -1 for none possible.
/// With that cost comes the most by which rounding may have changed it.
type Problem = (String, [String; 2], Option<(f64, f64)>);

fn problems(cases: impl IntoIterator<Item = Case<Instance>>, unit: Unit) -> Vec<Problem> {
    let optimal = |known: Known| match known {
        Known::Length(cost) => Some((cost as f64, 0.0)),
        Known::Between(least, most) => {
            Some((unit.value(least.midpoint(most)), unit.value((most - least).div_ceil(2))))
        }
        Known::Unsolvable => Some((-1.0, 0.0)),
        _ => None,
    };
    let problem = |case: Case<Instance>| {
        let ends = case.task.ok().map(|it| [it.start(), it.goal()].map(|end| end.to_string()))?;
        Some((case.id, ends, case.known.and_then(optimal)))
    };
    cases.into_iter().filter_map(problem).collect()
}

#[pyfunction]
pub(crate) fn read(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
) -> PyResult<Vec<Problem>> {
    Call::run(listener, move |call| {
        let registry: Registry = keywords.registry(call)?;
        Ok(problems(source.read(&keywords, &registry, call)?, registry.unit()))
    })
}

#[derive(IntoPyObject)]
pub(crate) enum Generated<'py> {
    /// The tiles as 16-bit numbers, and the rows and the columns of a board.
    Boards(Bound<'py, PyBytes>, usize, usize),
    Problems(Vec<Problem>),
}

#[pyfunction]
pub(crate) fn generate<'py>(
    listener: &Bound<'py, PyAny>,
    keywords: Keywords,
) -> PyResult<Generated<'py>> {
    let made: Made = Call::run(listener, move |call| {
        let mut request = Request::default();
        request.count = keywords.parse("count", values::count)?.unwrap_or(request.count);
        request.seed = keywords.get("seed")?.unwrap_or(request.seed);
        let registry: Registry = keywords.registry(call)?;
        if registry.domain().is_none() {
            return tiles(&keywords, request, call);
        }
        let cases = keywords.input(&registry)?.random(request.count, request.seed)?;
        Ok(Made::Problems(problems(
            cases.take_while(|_| !call.cancel.is_cancelled()),
            registry.unit(),
        )))
    })?;
    Ok(match made {
        Made::Problems(problems) => Generated::Problems(problems),
        Made::Tiles(tiles, size) => {
            let bytes = PyBytes::new(listener.py(), bytemuck::cast_slice(&tiles));
            Generated::Boards(bytes, size.rows(), size.columns())
        }
    })
}

/// What was generated, before it becomes Python's.
enum Made {
    Tiles(Vec<Tile>, Size),
    Problems(Vec<Problem>),
}

fn tiles(keywords: &Keywords, mut request: Request, call: &Arc<Call>) -> anyhow::Result<Made> {
    let size: Size = keywords.size()?.context("`generate` needs a size, such as \"4x4\"")?;
    let goal: Board = GoalText::whole_for_flags(keywords.text("goal"), Some(size))?;
    request.kind =
        Kind::of(keywords.get("walk")?, keywords.get("depth")?, keywords.has("unsolvable"))?;
    request.time_limit =
        keywords.parse("time_limit", values::duration)?.unwrap_or(request.time_limit);
    (request.all, request.distinct) = (keywords.has("all"), keywords.has("distinct"));
    let too_many: &str =
        "an array of boards holds up to a billion tiles; the command can write more";
    ensure!(request.count.saturating_mul(size.cells()) <= MOST_TILES, too_many);
    let mut tiles: Vec<Tile> = Vec::new();
    for board in
        request.boards(&goal, keywords.tables(call))?.take_while(|_| !call.cancel.is_cancelled())
    {
        tiles.extend_from_slice(board?.tiles());
        ensure!(tiles.len() <= MOST_TILES, too_many);
    }
    Ok(Made::Tiles(tiles, size))
}
