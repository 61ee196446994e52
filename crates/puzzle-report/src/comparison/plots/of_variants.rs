//! The plots that have a line or a point for each variant.

use super::looks::Looks;
use super::plot::{OVERVIEWS, POINTS, Plot, file};
use crate::Record;
use crate::chart::{Axis, Chart, Kind, Point, Series};
use crate::comparison::labels::Labels;
use crate::comparison::statistic::GENERATED;
use crate::comparison::summary::capitalized;
use crate::comparison::{BoardRuns, Comparison, is_cut_short};
use crate::text::count;

pub(super) fn plots(all: &Comparison) -> Vec<Plot> {
    let has_incumbents: bool = all.runs().any(|run| run.record.details.incumbents.is_some());
    let has_tradeoff: bool = all.variants.iter().any(|it| it.factor != Some(1.0));
    let charts: [Option<Chart>; 4] = [
        Some(solved_by_time(all)),
        Some(nodes_by_length(all)),
        has_tradeoff.then(|| length_by_time(all)),
        has_incumbents.then(|| quality_by_time(all)),
    ];
    OVERVIEWS
        .into_iter()
        .zip(charts)
        .filter_map(|(name, chart)| Some(Plot::new(file(name, &[]), chart?)))
        .collect()
}

/// A chart of all the variants, with any of the `notes`.
fn chart(
    all: &Comparison,
    (title, notes): (String, &[Option<String>]),
    (kind, axes): (Kind, [Axis; 2]),
    points: impl Fn(usize) -> Vec<Point>,
) -> Chart {
    let Looks { each, legend, notes: on_labels } = Looks::of(&all.names().collect::<Vec<&str>>());
    let series = all.names().zip(each).enumerate().map(|(index, (name, look))| Series {
        name: name.to_owned(),
        look,
        points: points(index),
    });
    let notes: Vec<String> = notes.iter().flatten().cloned().chain(on_labels).collect();
    Chart { title, kind, axes, series: series.collect(), legend, notes }
}

/// The running total of some gains, each at its time. Its last point may be partial.
fn accumulated(mut gains: Vec<(f64, f64)>, ends_short: bool) -> Vec<Point> {
    gains.sort_by(|one, other| one.0.total_cmp(&other.0));
    for index in 1..gains.len() {
        gains[index].1 += gains[index - 1].1;
    }
    let step: usize = gains.len().div_ceil(POINTS).max(1);
    let kept = gains.into_iter().rev().step_by(step).enumerate().rev();
    kept.map(|(from_last, (x, y))| Point { x, y, is_partial: ends_short && from_last == 0 })
        .collect()
}

/// The sentence on lines that end in a hollow marker.
fn on_short_lines(ends_short: impl Fn(usize) -> bool, all: &Comparison) -> Option<String> {
    (0..all.variants.len()).any(ends_short).then(|| {
        "A line ends in a hollow marker if it would have gone on without the limits.".to_owned()
    })
}

fn solved_by_time(all: &Comparison) -> Chart {
    let noun: &str = all.terms.noun();
    // One that promises no bound has solved a board with its first solution, however long it then goes on.
    let first = |variant: usize, record: &Record| {
        let incumbents =
            record.details.incumbents.as_ref().filter(|_| all.variants[variant].factor.is_none());
        Some(incumbents?.first()?.seconds)
    };
    let solved = |variant: usize| all.boards.iter().filter_map(move |board| board.solved(variant));
    let has_anytime: bool =
        (0..all.variants.len()).any(|it| solved(it).any(|record| first(it, record).is_some()));
    let ends_short =
        |variant: usize| all.runs_of(variant).any(|it| it.record.status == crate::Status::Limit);
    let notes = [
        Some(format!("Of {}. Further left is faster.", all.all_boards())),
        has_anytime
            .then(|| "An anytime variant counts at the time of its first solution.".to_owned()),
        on_short_lines(ends_short, all),
        all.caveat_on_times(),
    ];
    let axes = [
        Axis::seconds(format!("time for a {noun}")),
        Axis::from_zero(format!("{noun}s solved within it")),
    ];
    chart(
        all,
        (format!("{}s solved against time", capitalized(noun)), &notes),
        (Kind::Steps, axes),
        |variant| {
            accumulated(
                solved(variant).map(|it| (first(variant, it).unwrap_or(it.seconds), 1.0)).collect(),
                ends_short(variant),
            )
        },
    )
}

fn nodes_by_length(all: &Comparison) -> Chart {
    let depths = all.by_depth();
    let known: usize = depths.iter().map(|(_, boards)| boards.0.len()).sum();
    let covers =
        format!("Over the {} of {} with a known solution.", count(known as u64), all.all_boards());
    let axes = [Axis::linear(all.depth_name()), Axis::log("mean nodes generated")];
    let notes = [Some(covers), all.on_cut_runs(0..all.variants.len())];
    chart(
        all,
        (format!("Nodes against the least {} known", all.terms.measure()), &notes),
        (Kind::Lines, axes),
        |variant| {
            let means = depths
                .iter()
                .filter_map(|(depth, boards)| Some((*depth, boards.mean(variant, GENERATED)?)));
            means
                .map(|(x, mean)| Point { x, y: mean.value, is_partial: mean.is_lower_bound })
                .collect()
        },
    )
}

fn length_by_time(all: &Comparison) -> Chart {
    let scale = all.cost_scale();
    let covers = format!("Over {}. The lower left corner is best.", all.all_boards());
    let notes = [
        Some(covers),
        scale.note(all),
        all.on_cut_runs(0..all.variants.len()),
        all.caveat_on_times(),
    ];
    let axes = [Axis::seconds("mean time"), scale.axis(all)];
    chart(
        all,
        (format!("Solution {} against time", all.terms.measure()), &notes),
        (Kind::Points, axes),
        |variant| Vec::from_iter(all.cost_by_time(variant, scale)),
    )
}

fn quality_by_time(all: &Comparison) -> Chart {
    let (boards, noun): (Vec<&BoardRuns>, &str) = (all.solvable().0, all.terms.noun());
    let covers = format!(
        "The mean over {} of the best {} known, divided by that of the solution so far. A {noun} with none yet counts 0.",
        all.all_boards(),
        all.terms.measure()
    );
    let notes =
        [Some(covers), on_short_lines(|it| all.has_cut_runs(it), all), all.caveat_on_times()];
    let axes = [Axis::seconds(format!("time for a {noun}")), Axis::from_zero("mean quality (%)")];
    chart(
        all,
        ("Solution quality against time".to_owned(), &notes),
        (Kind::Steps, axes),
        |variant| {
            let mut gains: Vec<(f64, f64)> = Vec::new();
            for (record, best) in boards.iter().filter_map(|it| it.searched(variant).zip(it.best()))
            {
                let steps =
                    record.details.incumbents.iter().flatten().map(|it| (it.seconds, it.cost));
                let mut before: f64 = 0.0;
                for (seconds, cost) in steps.chain(record.cost.map(|cost| (record.seconds, cost))) {
                    let quality: f64 =
                        if cost == best { 100.0 } else { 100.0 * best as f64 / cost as f64 };
                    gains.push((seconds, (quality - before) / boards.len() as f64));
                    before = quality;
                }
            }
            accumulated(gains, all.has_cut_runs(variant))
        },
    )
}

/// Each variant against the baseline, board by board.
pub(super) fn pair_plots(all: &Comparison) -> Vec<Plot> {
    let names: Vec<&str> = all.names().collect();
    let (looks, baseline) = (Looks::of(&names).each, all.baseline);
    let plot = |(variant, file): (usize, String)| {
        let both =
            all.boards.iter().filter_map(|it| it.searched(baseline).zip(it.searched(variant)));
        let point = |(x, y): (&Record, &Record)| Point {
            x: x.generated as f64,
            y: y.generated as f64,
            is_partial: is_cut_short(x) || is_cut_short(y),
        };
        let points: Vec<Point> = both.take(POINTS).map(point).collect();
        let covers = format!(
            "The nodes generated, with a point for each of {} of {}. Below the diagonal, the variant generated fewer than the baseline.",
            count(points.len() as u64),
            all.all_boards(),
        );
        let Labels { labels, notes } = Labels::of([names[baseline], names[variant]].into_iter());
        let chart = Chart {
            title: format!("{} against {}", names[variant], names[baseline]),
            kind: Kind::Versus,
            axes: [0, 1].map(|it| Axis::log(&labels[it])),
            series: vec![Series { name: names[variant].to_owned(), look: looks[variant], points }],
            legend: Vec::new(),
            notes: [covers]
                .into_iter()
                .chain(all.on_cut_runs([baseline, variant]))
                .chain(notes)
                .collect(),
        };
        Plot::new(file, chart)
    };
    all.pair_files(baseline)
        .into_iter()
        .enumerate()
        .filter(|it| it.0 != baseline)
        .map(plot)
        .collect()
}
