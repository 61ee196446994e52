//! `compare` and `report`.

use std::path::PathBuf;
use std::sync::Arc;

use anstream::adapter::strip_str;
use anyhow::ensure;
use puzzle_formats::Case;
use puzzle_lab::compare::{Event, Experiment, Markup, Pair, Report, Results, Selection, Statistic};
use puzzle_lab::{held, values};
use puzzle_search::{Instance, Registry, Spec};
use pyo3::prelude::*;

use crate::call::Call;
use crate::function::Description;
use crate::heuristics;
use crate::input::Source;
use crate::keywords::Keywords;

/// What `Comparison` is made from.
#[derive(IntoPyObject)]
pub(crate) struct Outcome {
    /// Each run as JSON.
    records: Vec<String>,
    /// As text, Markdown and LaTeX, each without and with the tables by depth.
    summaries: [[String; 2]; 3],
    page: String,
    contradictions: Vec<String>,
}

/// `specs` are the algorithms, the heuristics, the further pairs and the pairs to redo.
#[pyfunction]
pub(crate) fn compare(
    listener: &Bound<'_, PyAny>,
    source: Source,
    keywords: Keywords,
    heuristics: Vec<Description>,
    specs: [Vec<String>; 4],
) -> PyResult<Outcome> {
    keywords.run(listener, move |keywords, call| {
        let mut registry: Registry = keywords.registry(call)?;
        let input = source.read(keywords, &registry, call)?;
        ensure!(input.len() > 0, "there are no problems to compare on");
        heuristics::add_all(&mut registry, heuristics, &input, keywords, call)?;
        let parse =
            |specs: &[String]| specs.iter().map(|it| it.parse()).collect::<Result<Vec<Spec>, _>>();
        let parse_pairs =
            |specs: &[String]| specs.iter().map(|it| it.parse()).collect::<Result<Vec<Pair>, _>>();
        let (pairs, redo) = (parse_pairs(&specs[2])?, parse_pairs(&specs[3])?);
        let (algorithms, heuristics) = (parse(&specs[0])?, parse(&specs[1])?);
        let variants = Selection::of(&registry, [&algorithms, &heuristics], &pairs, &[])?;
        let mut experiment = Experiment::new(variants, keywords.options(call)?);
        (experiment.baseline, experiment.out) = (keywords.get("baseline")?, keywords.get("out")?);
        (experiment.redo, experiment.sweep) = (redo, keywords.get("sweep")?);
        experiment.jobs = keywords.parse("jobs", values::threads)?.unwrap_or(experiment.jobs);
        experiment.shard = keywords.get("shard")?.unwrap_or_default();
        (experiment.columns, experiment.by_board) = (columns(keywords)?, keywords.has("by_board"));
        source.protect_from("out", &experiment.outputs(), &experiment.variants.files())?;
        run(&experiment, &held(input)?, call)
    })
}

#[pyfunction]
pub(crate) fn report(
    listener: &Bound<'_, PyAny>,
    folders: Vec<PathBuf>,
    keywords: Keywords,
) -> PyResult<Outcome> {
    keywords.run(listener, move |keywords, call| {
        let mut report = Report::default();
        (report.folders, report.out) = (folders, keywords.get("out")?);
        (report.columns, report.by_board) = (columns(keywords)?, keywords.has("by_board"));
        let results: Results = report.run()?;
        let contradictions: Vec<String> = results.contradictions();
        contradictions.iter().for_each(|fault| call.warn(fault));
        outcome(results, contradictions)
    })
}

fn columns(keywords: &Keywords) -> anyhow::Result<Vec<Statistic>> {
    Ok(keywords
        .parse("columns", |names| names.split(',').map(str::parse).collect())?
        .unwrap_or_default())
}

fn run(
    experiment: &Experiment<'_>,
    cases: &[Case<Instance>],
    call: &Arc<Call>,
) -> anyhow::Result<Outcome> {
    let mut contradictions: Vec<String> = Vec::new();
    let results: Results = experiment.run_with(cases, |event| {
        match event {
            Event::Running { board, variant, .. } => {
                call.show(format!("{} of {}: {variant}", board + 1, cases.len()));
            }
            Event::Warning(warning) => call.warn(warning),
            Event::Contradiction(fault) => {
                call.warn(fault);
                contradictions.push(fault.to_owned());
            }
            _ => {}
        }
        anyhow::Ok(())
    })?;
    outcome(results, contradictions)
}

fn outcome(results: Results, contradictions: Vec<String>) -> anyhow::Result<Outcome> {
    let summaries = [Markup::Text, Markup::Markdown, Markup::Latex].map(|markup| {
        [false, true].map(|by_depth| strip_str(&results.summary(markup, by_depth)).to_string())
    });
    let (records, page) = (results.runs().map(|run| run.to_json()).collect(), results.page());
    results.into_report()?;
    Ok(Outcome { records, summaries, page, contradictions })
}
