//! Flags that several commands share.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_core::{Cost, Metric, MoveOrder, Notation};
use puzzle_heuristics::Tables;
use puzzle_lab::values::{bytes, duration};
use puzzle_search::Options;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits on each board")]
pub(crate) struct LimitFlags {
    /// Wall time, such as 2.5s or 10min; a bare number is seconds [default: 10s for auto, else none]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Nodes expanded
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// The longest solution to look for, as its cost in the metric
    #[arg(long, value_name = "N", hide_short_help = true)]
    depth_limit: Option<Cost>,
    /// Memory for nodes, such as 512MiB [default: three quarters of what is free]
    #[arg(long, value_name = "BYTES", value_parser = bytes, hide_short_help = true)]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    /// Options with the limits that the flags give, and no others.
    pub(crate) fn options(&self, metric: &MetricFlag, tables: Tables) -> Options {
        let mut options = Options::default();
        (options.metric, options.tables) = (metric.metric, tables);
        options.limits.time = self.time_limit;
        options.limits.nodes = self.node_limit;
        options.limits.depth = self.depth_limit;
        options.limits.memory = self.memory_limit;
        options
    }
}

#[derive(clap::Args)]
pub(crate) struct MetricFlag {
    /// What costs 1: a tile moved (single) or a run of tiles (multi); heavy costs the tile's number
    #[arg(long, value_parser = metrics(), default_value = "single")]
    pub(crate) metric: Metric,
}

#[derive(clap::Args)]
pub(crate) struct MoveFlags {
    /// The order in which a search tries the blank's moves: up, down, left and right
    #[arg(long, value_name = "LETTERS", default_value = "udlr", hide_short_help = true)]
    pub(crate) move_order: MoveOrder,
    /// Generate and count the move back to a node's parent too, as textbooks do
    #[arg(long, hide_short_help = true)]
    pub(crate) textbook: bool,
}

pub(crate) fn metrics() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(Metric::ALL.iter().map(|each| each.name()))
        .try_map(|name| name.parse())
}

pub(crate) fn notations() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|each| each.name()))
        .try_map(|name| name.parse())
}
