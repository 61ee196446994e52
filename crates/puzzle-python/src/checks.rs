//! `verify` and `check_heuristic`.

use anstream::adapter::strip_str;
use anyhow::{Context, bail};
use puzzle_core::Metric;
use puzzle_lab::check_heuristic as check;
use puzzle_lab::verify::{self as replay, Grade, Rules, Verdict};
use puzzle_search::{Registry, Spec};
use pyo3::prelude::*;

use crate::function::Description;
use crate::heuristics::{add_for_domain, add_for_own_domain, add_for_tiles};
use crate::input::Source;
use crate::keywords::Keywords;
use crate::wording::reworded;

/// The grade of the moves, or else of the recorded result, as JSON.
#[pyfunction]
pub(crate) fn verify(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
) -> PyResult<String> {
    keywords.run(listener, move |keywords, call| {
        let mut rules = Rules::default();
        (rules.moves, rules.metric) = (keywords.get("moves")?, keywords.get("metric")?);
        rules.notation = keywords.get("notation")?.unwrap_or_default();
        let case = source.read(keywords, &keywords.registry(call)?, call)?.next();
        let grade: Option<Grade> = case.map(|case| replay::check(&case, &rules));
        match grade.context("there is no board")? {
            Grade { verdict: Verdict::Invalid(reason), .. } => bail!(reason),
            mut grade => {
                if let Verdict::Wrong(why) = &mut grade.verdict {
                    *why = reworded(why);
                }
                Ok(grade.to_json())
            }
        }
    })
}

/// The findings as JSON, and as text for people.
#[pyfunction]
pub(crate) fn check_heuristic(
    listener: &Bound<'_, PyAny>,
    keywords: Keywords,
    own: Option<Description>,
) -> PyResult<(String, String)> {
    keywords.run(listener, move |keywords, call| {
        let (mut registry, tables) = (keywords.registry(call)?, keywords.tables(call));
        let (spec, metric): (Spec, Metric) = (
            keywords.get("heuristic")?.unwrap_or_default(),
            keywords.get("metric")?.unwrap_or_default(),
        );
        let input = keywords.input(&registry)?;
        let run = |registry: &Registry| {
            check(registry, &spec, &input, keywords.text("start"), metric, &tables)
        };
        match own {
            Some(own) if keywords.has_own_domain() => {
                add_for_own_domain(&mut registry, own, call)?.rehearse(|| drop(run(&registry)));
            }
            Some(own) if registry.domain().is_some() => {
                add_for_domain(&mut registry, own, call)?.rehearse(|| drop(run(&registry)));
            }
            Some(own) => {
                let goals = [input.sized_goal()?].into();
                add_for_tiles(&mut registry, own, goals, call)?.rehearse(|| drop(run(&registry)));
            }
            None => {}
        }
        let report = run(&registry)?;
        Ok((report.to_json(), strip_str(&report.to_text()).to_string()))
    })
}
