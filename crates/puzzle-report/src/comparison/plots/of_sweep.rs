//! The plots of a sweep, which have a line for each algorithm.

use super::looks::Looks;
use super::plot::{Plot, SWEPT, file};
use crate::chart::{Axis, Chart, Kind, Look, Point, Series};
use crate::comparison::Comparison;
use crate::comparison::statistic::{EXPANDED, GENERATED, Measure, SECONDS};
use crate::comparison::summary::capitalized;
use crate::comparison::sweep::{Line, Sweep};

pub(super) fn plots(all: &Comparison, sweep: &Sweep<'_>) -> Vec<Plot> {
    let (boards, scale, key, cost) =
        (all.solvable(), all.cost_scale(), sweep.key, all.terms.measure());
    // Values that are words stand at equal distances.
    let places: Vec<f64> =
        sweep.numbers().unwrap_or_else(|| (0..sweep.values.len()).map(|it| it as f64).collect());
    let common =
        [Some(format!("Over {}.", all.all_boards())), all.on_cut_runs(0..all.variants.len())];
    let against_value = |(what, up): (&str, Axis),
                         note: Option<String>,
                         value: &dyn Fn(usize) -> Option<f64>| {
        let across = Axis::marked(key, places.iter().copied().zip(sweep.values.clone()).collect());
        let notes = common.iter().cloned().chain([note]).flatten().collect();
        chart(
            sweep,
            (format!("{} against {key}", capitalized(what)), notes),
            [across, up],
            |column, variant| {
                Some(Point {
                    x: places[column],
                    y: value(variant)?,
                    is_partial: all.has_cut_runs(variant),
                })
            },
        )
    };
    let work = |measure: &Measure, axis: fn(String) -> Axis, note: Option<String>| {
        let up: Axis = axis(format!("mean {}", measure.title));
        against_value((measure.title, up), note, &|variant| {
            Some(boards.mean(variant, measure)?.value)
        })
    };
    let solved = |variant: usize| boards.0.iter().filter_map(|it| it.solved(variant)).count();
    let (has_unsolved, noun) = (
        (0..all.variants.len()).any(|it| solved(it) < boards.0.len()),
        format!("{}s solved", all.terms.noun()),
    );
    let charts: [Option<Chart>; 5] = [
        Some(work(EXPANDED, Axis::log, None)),
        Some(work(GENERATED, Axis::log, None)),
        Some(work(SECONDS, Axis::seconds, all.caveat_on_times())),
        Some(against_value(
            (&format!("solution {cost}"), scale.axis(all)),
            scale.note(all),
            &|it| scale.value(all, it),
        )),
        has_unsolved.then(|| {
            against_value((&noun, Axis::from_zero(&noun)), None, &|it| Some(solved(it) as f64))
        }),
    ];
    let named = SWEPT
        .into_iter()
        .zip(charts)
        .filter_map(|(name, chart)| Some((format!("{name}-by-{key}"), chart?)));

    let order = format!(
        "A line joins an algorithm's values of {key}: {}. The lower left corner is best.",
        sweep.values.join(", ")
    );
    let notes = common
        .iter()
        .cloned()
        .chain([Some(order), scale.note(all), all.caveat_on_times()])
        .flatten()
        .collect();
    let axes = [Axis::seconds("mean time"), scale.axis(all)];
    let tradeoff = chart(sweep, (format!("Solution {cost} against time"), notes), axes, |_, it| {
        all.cost_by_time(it, scale)
    });
    named
        .chain([("length-by-time".to_owned(), tradeoff)])
        .map(|(name, chart)| Plot::new(file(&name, &[]), chart))
        .collect()
}

/// A chart with a line for each algorithm. `point` is given the index of a value and that of its variant.
fn chart(
    sweep: &Sweep<'_>,
    (title, notes): (String, Vec<String>),
    axes: [Axis; 2],
    point: impl Fn(usize, usize) -> Option<Point>,
) -> Chart {
    let names: Vec<&str> = sweep.lines.iter().map(|it| it.name.as_str()).collect();
    let Looks { each, legend, notes: on_labels } = Looks::of(&names);
    let series = |(line, look): (&Line, Look)| {
        let points = line
            .variants
            .iter()
            .enumerate()
            .filter_map(|(column, variant)| point(column, (*variant)?));
        Series { name: line.name.clone(), look, points: points.collect() }
    };
    let series: Vec<Series> = sweep.lines.iter().zip(each).map(series).collect();
    Chart { title, kind: Kind::Lines, axes, series, legend, notes: [notes, on_labels].concat() }
}
