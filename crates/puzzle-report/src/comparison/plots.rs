//! What a comparison's plots show.

use super::means::{COST, GENERATED, SECONDS};
use super::{BoardRuns, Comparison, Variant, is_cut_short};
use crate::chart::{Axis, Chart, Kind, Point, Series};
use crate::text::count;

/// The most points that a variant has in a plot.
const POINTS: usize = 1000;
const OVERVIEWS: [&str; 4] =
    ["solved-by-time", "nodes-by-length", "length-by-time", "quality-by-time"];

pub(super) struct Plot {
    pub(super) file: String,
    pub(super) title: String,
    /// `None` if there is nothing to draw.
    pub(super) svg: Option<String>,
}

impl Plot {
    fn new(name: &str, chart: Chart<'_>) -> Self {
        Self { file: file(name), svg: chart.svg(), title: chart.title }
    }
}

fn file(name: &str) -> String {
    let is_safe = |symbol: char| symbol.is_ascii_alphanumeric() || "-.".contains(symbol);
    format!("{:.200}.svg", name.replace(|symbol: char| !is_safe(symbol), "_"))
}

fn pair_name(variant: &str, baseline: &str) -> String {
    format!("{variant}-vs-{baseline}")
}

/// The running total of some gains, each at its time.
fn accumulated(mut gains: Vec<Point>) -> Vec<Point> {
    gains.sort_by(|one, other| one.0.total_cmp(&other.0));
    for index in 1..gains.len() {
        gains[index].1 += gains[index - 1].1;
    }
    let step: usize = gains.len().div_ceil(POINTS).max(1);
    gains.into_iter().rev().step_by(step).rev().collect()
}

impl Comparison {
    /// Every plot that it can have, with the variant at that index as the baseline.
    pub fn plot_files(&self, baseline: usize) -> Vec<String> {
        let pair =
            |variant: &Variant| file(&pair_name(&variant.name, &self.variants[baseline].name));
        self.variants.iter().map(pair).chain(OVERVIEWS.map(file)).collect()
    }

    pub(super) fn plots(&self) -> Vec<Plot> {
        let has_incumbents: bool = self.runs().any(|run| run.record.details.incumbents.is_some());
        let has_tradeoff: bool = self.variants.iter().any(|it| it.factor != Some(1.0));
        let charts: [Option<Chart<'_>>; 4] = [
            Some(self.timed(self.solved_by_time())),
            Some(self.nodes_by_length()),
            has_tradeoff.then(|| self.timed(self.length_by_time())),
            has_incumbents.then(|| self.timed(self.quality_by_time())),
        ];
        OVERVIEWS
            .into_iter()
            .zip(charts)
            .filter_map(|(name, chart)| Some(Plot::new(name, chart?)))
            .collect()
    }

    /// A chart of all the variants. It says what it `covers`, and which limits struck.
    fn chart(
        &self,
        (title, covers): (String, String),
        kind: Kind,
        axes: [Axis; 2],
        points: impl Fn(usize) -> Vec<Point>,
    ) -> Chart<'_> {
        let variants = self.variants.iter().enumerate();
        let series =
            variants.map(|(look, it)| Series { name: &it.name, look, points: points(look) });
        let notes: Vec<String> = [vec![covers], self.stops(0..self.variants.len())].concat();
        Chart { title, kind, axes, series: series.collect(), notes }
    }

    /// A chart of times, with any reason to doubt them.
    fn timed<'a>(&self, mut chart: Chart<'a>) -> Chart<'a> {
        chart.notes.extend(self.caveat_on_times());
        chart
    }

    /// How a chart of nodes treats runs that were cut short, if there are any.
    fn on_cut_runs(&self) -> &'static str {
        match self.runs().any(|run| is_cut_short(&run.record)) {
            true => " A run that was cut short counts what it had done, which is too little.",
            false => "",
        }
    }

    fn all_boards(&self) -> String {
        self.counted(self.solvable().0.len())
    }

    fn solved_by_time(&self) -> Chart<'_> {
        let noun: &str = self.terms.noun();
        let words = (
            format!("{}{}s solved against time", noun[..1].to_uppercase(), &noun[1..]),
            format!("Of {}. Further left is faster.", self.all_boards()),
        );
        let axes = [
            Axis::log(format!("time for a {noun} (s)")),
            Axis::from_zero(format!("{noun}s solved within it")),
        ];
        self.chart(words, Kind::Steps, axes, |variant| {
            let solved = self.boards.iter().filter_map(|board| board.solved(variant));
            accumulated(solved.map(|record| (record.seconds, 1.0)).collect())
        })
    }

    fn nodes_by_length(&self) -> Chart<'_> {
        let (depths, length) = (self.by_depth(), self.terms.measure());
        let known: usize = depths.iter().map(|(_, boards)| boards.0.len()).sum();
        let covers = format!(
            "Over the {} of {} with a known solution.{}",
            count(known as u64),
            self.all_boards(),
            self.on_cut_runs()
        );
        let axes = [Axis::linear(self.depth_name()), Axis::log("mean nodes generated")];
        let words = (format!("Nodes against solution {length}"), covers);
        self.chart(words, Kind::Lines, axes, |variant| {
            let means =
                depths.iter().map(|(depth, boards)| (depth, boards.mean(variant, GENERATED)));
            means.filter_map(|(&depth, mean)| Some((depth, mean?.value))).collect()
        })
    }

    fn length_by_time(&self) -> Chart<'_> {
        let (boards, length) = (self.solvable(), self.terms.measure());
        let covers = format!(
            "The lower left corner is best. Only a variant that solved each of the {} is shown.",
            self.all_boards()
        );
        // Depth-first search alone can be thousands of times longer than the rest.
        let is_wide =
            (0..self.variants.len()).filter_map(|it| boards.excess(it)).any(|it| it.value > 9.0);
        let scale = if is_wide { Axis::log } else { Axis::linear };
        let axes = [Axis::log("mean time (s)"), scale(format!("mean {length}"))];
        let words = (format!("Solution {length} against time"), covers);
        self.chart(words, Kind::Points, axes, |variant| {
            // One that solved only the easy boards would seem to find the shortest solutions.
            let cost = boards.mean(variant, COST).filter(|cost| cost.boards.is_none());
            let means = boards.mean(variant, SECONDS).zip(cost);
            means.map(|(time, cost)| (time.value, cost.value)).into_iter().collect()
        })
    }

    fn quality_by_time(&self) -> Chart<'_> {
        let (boards, noun): (Vec<&BoardRuns>, &str) = (self.solvable().0, self.terms.noun());
        let covers = format!(
            "The mean over {} of the best {} known, divided by that of the solution so far. A {noun} with none yet counts 0.",
            self.all_boards(),
            self.terms.measure()
        );
        let axes =
            [Axis::log(format!("time for a {noun} (s)")), Axis::from_zero("mean quality (%)")];
        let words = ("Solution quality against time".to_owned(), covers);
        self.chart(words, Kind::Steps, axes, |variant| {
            let mut gains: Vec<Point> = Vec::new();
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
            accumulated(gains)
        })
    }

    /// Each variant against the baseline, board by board.
    pub(super) fn pair_plots(&self) -> Vec<Plot> {
        let baseline: &str = &self.variants[self.baseline].name;
        let plot = |look: usize| {
            let name: &str = &self.variants[look].name;
            let both = self
                .boards
                .iter()
                .filter_map(|it| it.searched(self.baseline).zip(it.searched(look)));
            let points: Vec<Point> =
                both.take(POINTS).map(|(x, y)| (x.generated as f64, y.generated as f64)).collect();
            let covers = format!(
                "A point for each of {} of {}. Below the diagonal, the variant generated fewer nodes.{}",
                count(points.len() as u64),
                self.all_boards(),
                self.on_cut_runs()
            );
            let chart = Chart {
                title: format!("{name} against {baseline}"),
                kind: Kind::Versus,
                axes: ["baseline", "variant"]
                    .map(|it| Axis::log(format!("nodes generated by the {it}"))),
                series: vec![Series { name, look, points }],
                notes: [vec![covers], self.stops([self.baseline, look])].concat(),
            };
            Plot::new(&pair_name(name, baseline), chart)
        };
        (0..self.variants.len()).filter(|&variant| variant != self.baseline).map(plot).collect()
    }
}
