//! The report: one page that needs no other file, and its plots as files of their own.

use askama::Template;

use super::Comparison;
use super::plots::Plot;
use super::table::Table;

/// The most boards that the page lists.
const LISTED: usize = 1000;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    summary: Table,
    sweep: Vec<Table>,
    noun: &'static str,
    contradictions: Vec<String>,
    /// Which limits struck, and how often.
    stops: Vec<String>,
    notes: Vec<String>,
    plots: &'a [Plot],
    pairs: &'a [Plot],
    details: Vec<Table>,
    origin: &'a [(&'a str, String)],
}

impl Comparison {
    /// The name and content of each plot, and last of `report.html`. `origin` says how the runs were made.
    pub fn report(&self, origin: &[(&str, String)]) -> Vec<(String, String)> {
        let ((plots, pairs), names) =
            (self.plots(), self.names().map(str::to_owned).collect::<Vec<String>>());
        let page = Page {
            summary: self.main_table(&names),
            sweep: self.own_sweep_tables(),
            noun: self.terms.noun(),
            contradictions: self.all_contradictions().into_iter().chain(self.disproof()).collect(),
            stops: self.stops(0..self.variants.len()),
            notes: self.explanations(&self.main_columns()),
            plots: &plots,
            pairs: &pairs,
            details: self
                .depth_tables(&names)
                .into_iter()
                .chain(self.board_tables(&names, LISTED))
                .collect(),
            origin,
        };
        let page = ("report.html".to_owned(), page.render().expect("writing to memory"));
        plots
            .into_iter()
            .chain(pairs)
            .filter_map(|plot| Some((plot.file, plot.svg?)))
            .chain([page])
            .collect()
    }
}
