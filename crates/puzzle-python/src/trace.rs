//! `trace`.

use anyhow::Context;
use puzzle_lab::compare::Selection;
use puzzle_lab::spare_memory;
use puzzle_report::text::count;
use puzzle_report::{Page, Status, expansion_json};
use puzzle_search::{Instance, Options, Registry};
use pyo3::prelude::*;

use crate::function::Description;
use crate::heuristics;
use crate::input::Source;
use crate::keywords::Keywords;
use crate::solve::Details;

/// Each expansion as JSON, the result, and the page, unless there was no search to show.
type Traced = (Vec<String>, (String, Details), Option<String>);

#[pyfunction]
pub(crate) fn trace(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
    heuristics: Vec<Description>,
) -> PyResult<Traced> {
    keywords.run(listener, move |keywords, call| {
        let (mut registry, mut options): (Registry, Options) =
            (keywords.registry(call)?, keywords.options(call)?);
        let mut cases = source.read(keywords, &registry, call)?;
        heuristics::add_all(&mut registry, heuristics, &cases, keywords, call)?;
        let case = cases.next().context("there is no board")?;
        let task: Instance = case.task.map_err(anyhow::Error::msg)?;
        let mut page = Page::new(&task).map_err(anyhow::Error::msg)?;
        options.limits.time.get_or_insert(Page::TIME_LIMIT);
        options.limits.memory = options.limits.memory.or_else(spare_memory);
        let mut selection = Selection::new(&registry);
        selection.add(format!("{}/{}", options.algorithm, options.heuristic).parse()?)?;
        let variant = selection.prepare(&options, &[&task], |it| call.warn(it))?.remove(0);

        let (record, expansions, recording) = variant.trace_whole((&case.id, &task))?;
        let mut lists =
            keywords.has("open").then(|| recording.clone().open_lists(&record, &expansions));
        let json = |it| {
            expansion_json(it, lists.as_mut().and_then(Iterator::next).as_ref(), record.unit())
        };
        let steps: Vec<String> = expansions.iter().map(json).collect();
        if (steps.len() as u64) < record.expanded {
            let [shown, all] = [steps.len() as u64, record.expanded].map(count);
            call.warn(&format!("the trace has the first {shown} of {all} expansions"));
        }
        let has_search: bool = record.status != Status::Unsolvable || !steps.is_empty();
        page.add(&variant.name, &record, Some(recording));
        Ok((steps, Details::with_json(record), has_search.then(|| page.to_html())))
    })
}
