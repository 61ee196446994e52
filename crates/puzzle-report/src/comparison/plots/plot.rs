//! A finished plot, and the name of its file.

use crate::chart::Chart;
use crate::comparison::Comparison;

/// The most points that a variant has in a plot.
pub(super) const POINTS: usize = 1000;
pub(super) const OVERVIEWS: [&str; 4] =
    ["solved-by-time", "nodes-by-length", "length-by-time", "quality-by-time"];
/// What a sweep plots against its parameter.
pub(super) const SWEPT: [&str; 5] = ["expanded", "generated", "time", "length", "solved"];

pub(crate) struct Plot {
    pub(crate) file: String,
    pub(crate) title: String,
    /// The sentences of its caption.
    pub(crate) notes: Vec<String>,
    /// `None` if there is nothing to draw.
    pub(crate) svg: Option<String>,
}

impl Plot {
    pub(super) fn new(file: String, chart: Chart) -> Self {
        Self { file, svg: chart.svg(), title: chart.title, notes: chart.notes }
    }
}

/// The file for a plot of that name. A number sets it apart from the `earlier` files, even where case does not count.
pub(super) fn file(name: &str, earlier: &[String]) -> String {
    let is_safe = |symbol: char| symbol.is_ascii_alphanumeric() || "-.".contains(symbol);
    let stem: String = format!("{:.200}", name.replace(|symbol: char| !is_safe(symbol), "_"));
    let files = [format!("{stem}.svg")]
        .into_iter()
        .chain((2..).map(|number| format!("{stem}-{number}.svg")));
    let mut free = files.filter(|file| !earlier.iter().any(|it| it.eq_ignore_ascii_case(file)));
    free.next().expect("there are numbers without end")
}

impl Comparison {
    /// Every plot that it can have, with the variant at that index as the baseline.
    pub fn plot_files(&self, baseline: usize) -> Vec<String> {
        let swept =
            self.sweep.iter().flat_map(|key| SWEPT.map(|it| file(&format!("{it}-by-{key}"), &[])));
        self.pair_files(baseline)
            .into_iter()
            .chain(OVERVIEWS.map(|it| file(it, &[])))
            .chain(swept)
            .collect()
    }

    /// For each variant, the file of its plot against a baseline.
    pub(super) fn pair_files(&self, baseline: usize) -> Vec<String> {
        let mut files: Vec<String> = Vec::new();
        for name in self.names() {
            files.push(file(&format!("{name}-vs-{}", self.variants[baseline].name), &files));
        }
        files
    }
}
