//! `read` and `generate`.

use std::sync::Arc;

use anyhow::{Context, ensure};
use puzzle_core::{Board, Size, Tile, Unit};
use puzzle_formats::{Case, GoalText, Known};
use puzzle_lab::generate::Request;
use puzzle_lab::values;
use puzzle_search::{Instance, Registry};
use pyo3::prelude::*;

use crate::call::Call;
use crate::input::Source;
use crate::keywords::Keywords;

/// `generate` refuses to fill more memory than this many tiles take.
const MOST_TILES: usize = 1_000_000_000;

/// A problem's id, its start and its goal as text, and the cost that its file gives, or -1 for none possible.
/// With that cost comes the most by which rounding may have changed it.
type Problem = (String, [String; 2], Option<(f64, f64)>);

fn problems(cases: impl IntoIterator<Item = Case<Instance>>, unit: Unit) -> Vec<Problem> {
    let optimal = |known: Known| match known.range() {
        Some((least, most)) => {
            (unit.value(least.midpoint(most)), unit.value((most - least).div_ceil(2)))
        }
        None => (-1.0, 0.0),
    };
    let problem = |case: Case<Instance>| {
        let ends = case.task.ok().map(|it| [it.start(), it.goal()].map(|end| end.to_string()))?;
        Some((case.id, ends, case.known.map(optimal)))
    };
    cases.into_iter().filter_map(problem).collect()
}

#[pyfunction]
pub(crate) fn read(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
) -> PyResult<Vec<Problem>> {
    keywords.run(listener, move |keywords, call| {
        let registry: Registry = keywords.registry(call)?;
        Ok(problems(source.read(keywords, &registry, call)?, registry.unit()))
    })
}

#[derive(IntoPyObject)]
pub(crate) enum Generated {
    /// The tiles as 16-bit numbers, and the rows and the columns of a board.
    Boards(Vec<u8>, usize, usize),
    Problems(Vec<Problem>),
}

#[pyfunction]
pub(crate) fn generate(listener: &Bound<'_, PyAny>, keywords: Keywords) -> PyResult<Generated> {
    keywords.run(listener, move |keywords, call| {
        let mut request = Request::default();
        (request.walk, request.depth) = (keywords.get("walk")?, keywords.get("depth")?);
        request.count = keywords.parse("count", values::count)?;
        request.seed = keywords.get("seed")?.unwrap_or(request.seed);
        request.time_limit =
            keywords.parse("time_limit", values::duration)?.unwrap_or(request.time_limit);
        [request.unsolvable, request.distinct, request.all] =
            ["unsolvable", "distinct", "all"].map(|it| keywords.has(it));
        let registry: Registry = keywords.registry(call)?;
        if registry.domain().is_none() {
            return tiles(keywords, &request, call);
        }
        let cases = request.problems(&keywords.input(&registry)?)?;
        let wanted = cases.take_while(|_| !call.cancel.is_cancelled());
        Ok(Generated::Problems(problems(wanted, registry.unit())))
    })
}

fn tiles(keywords: &Keywords, request: &Request, call: &Arc<Call>) -> anyhow::Result<Generated> {
    let size: Size = keywords.get("size")?.context("`generate` needs a size, such as \"4x4\"")?;
    let goal: Board = GoalText::whole_for_flags(keywords.text("goal"), Some(size))?;
    let too_many: &str =
        "an array of boards holds up to a billion tiles; the command can write more";
    ensure!(request.count.unwrap_or(1).saturating_mul(size.cells()) <= MOST_TILES, too_many);
    let mut bytes: Vec<u8> = Vec::new();
    for board in
        request.boards(&goal, keywords.tables(call))?.take_while(|_| !call.cancel.is_cancelled())
    {
        bytes.extend_from_slice(bytemuck::cast_slice(board?.tiles()));
        ensure!(bytes.len() / size_of::<Tile>() <= MOST_TILES, too_many);
    }
    Ok(Generated::Boards(bytes, size.rows(), size.columns()))
}
