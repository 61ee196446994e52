//! What a table can show of some runs, by the names that `--columns` takes.

use std::str::FromStr;

use puzzle_core::UnknownName;

use super::statistics::branching_factor;
use super::table::{AMOUNT, DECIMAL, Style, TIME, WHOLE};
use crate::Record;

/// A number that a run may have.
#[derive(Debug)]
pub(super) struct Measure {
    /// Its heading, and then any other names, such as that of its field.
    pub(super) names: &'static [&'static str],
    /// What a title calls it.
    pub(super) title: &'static str,
    pub(super) of: fn(&Record) -> Option<f64>,
    /// It is an amount of work, which a run has even without a solution.
    pub(super) is_work: bool,
    pub(super) style: Style,
}

impl Measure {
    const fn count(
        names: &'static [&'static str],
        title: &'static str,
        of: fn(&Record) -> Option<f64>,
    ) -> Self {
        Self { names, title, of, is_work: true, style: WHOLE }
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

pub(super) const EXPANDED: &Measure =
    &Measure::count(&["expanded"], "nodes expanded", |it| Some(it.expanded as f64));
pub(super) const GENERATED: &Measure =
    &Measure::count(&["generated"], "nodes generated", |it| Some(it.generated as f64));
pub(super) const PEAK: &Measure =
    &Measure::count(&["peak", "peak-nodes"], "most nodes stored", |it| Some(it.peak_nodes as f64));
pub(super) const SECONDS: &Measure =
    &Measure { style: TIME, ..Measure::count(&["time", "seconds"], "time", |it| Some(it.seconds)) };
/// Its heading and its title depend on the metric.
pub(super) const COST: &Measure = &Measure {
    is_work: false,
    style: AMOUNT,
    ..Measure::count(&["cost", "length"], "", |it| Some(it.unit().value(it.cost?)))
};
pub(super) const BRANCHING: &Measure = &Measure {
    is_work: false,
    style: DECIMAL,
    ..Measure::count(&["b*", "branching"], "effective branching factor", |it| {
        branching_factor(it.generated, it.length?)
    })
};
const MEASURES: [&Measure; 12] = [
    COST,
    EXPANDED,
    GENERATED,
    PEAK,
    &Measure::count(&["frontier", "max-frontier"], "largest frontier", |it| {
        Some(it.details.max_frontier? as f64)
    }),
    &Measure::count(&["reexpanded"], "nodes expanded again", |it| {
        Some(it.details.reexpanded? as f64)
    }),
    &Measure::count(&["necessary", "necessary-expanded"], "necessary expansions", |it| {
        Some(it.details.necessary_expanded? as f64)
    }),
    &Measure::count(&["backward", "expanded-backward"], "nodes expanded backward", |it| {
        Some(it.details.expanded_backward? as f64)
    }),
    &Measure {
        style: AMOUNT,
        ..Measure::count(&["max-depth"], "greatest depth", |it| {
            Some(it.unit().value(it.details.max_depth?))
        })
    },
    &Measure {
        style: AMOUNT,
        is_work: false,
        ..Measure::count(&["estimate", "start-estimate"], "estimate for the start", |it| {
            Some(it.unit().value(it.start_estimate?))
        })
    },
    BRANCHING,
    SECONDS,
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Guarantee,
    Solved,
    /// The share that got a solution of the least cost.
    Optimal,
    Excess,
    Setup,
    Mean(&'static Measure),
    Median(&'static Measure),
    Ratio(&'static Measure),
}

/// A column of a comparison's summary. It reads from its name, such as `expanded`, `median-time` or `generated-ratio`.
#[derive(Clone, Copy, Debug)]
pub struct Statistic(pub(super) Kind);

impl FromStr for Statistic {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name: String = text.trim().to_lowercase().replace(['_', ' '], "-");
        let (form, name): (fn(&'static Measure) -> Kind, &str) = match name.strip_prefix("median-")
        {
            Some(rest) => (Kind::Median, rest),
            None => {
                name.strip_suffix("-ratio").map_or((Kind::Mean, &name), |rest| (Kind::Ratio, rest))
            }
        };
        let plain = [
            ("guarantee", Kind::Guarantee),
            ("solved", Kind::Solved),
            ("optimal", Kind::Optimal),
            ("excess", Kind::Excess),
            ("setup", Kind::Setup),
        ];
        let plain = plain.into_iter().filter(|_| matches!(form(COST), Kind::Mean(_)));
        let measures =
            MEASURES.into_iter().flat_map(|it| it.names.iter().map(move |&name| (name, form(it))));
        let kind = UnknownName::choose("column", name, plain.chain(measures));
        kind.map(Self)
            .map_err(|why| format!("{why}; a number also has `median-NAME` and `NAME-ratio`"))
    }
}
