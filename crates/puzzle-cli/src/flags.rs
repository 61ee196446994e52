//! Flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_core::{Cost, Metric, MoveOrder, Notation};
use puzzle_heuristics::Tables;
use puzzle_lab::share_memory;
use puzzle_lab::tables::open_tables;
use puzzle_lab::values::{bytes, duration};
use puzzle_search::Limits;

use crate::output::terminal;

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
    #[arg(long, value_name = "N")]
    depth_limit: Option<Cost>,
    /// Memory for nodes, such as 512MiB [default: three quarters of what is free]
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    /// The limits that the flags give, and no others.
    pub(crate) fn given(&self) -> Limits {
        let mut limits = Limits::default();
        limits.time = self.time_limit;
        limits.nodes = self.node_limit;
        limits.depth = self.depth_limit;
        limits.memory = self.memory_limit;
        limits
    }

    /// The limits for each of `side_by_side` boards that are searched at the same time.
    pub(crate) fn limits(&self, side_by_side: usize) -> Limits {
        share_memory(self.given(), side_by_side)
    }
}

#[derive(clap::Args)]
pub(crate) struct TableFlags {
    /// The folder of pattern databases [default: $PUZZLE_TABLES, else your cache folder]
    #[arg(long, value_name = "DIR", global = true, help_heading = "Tables")]
    tables: Option<PathBuf>,
}

impl TableFlags {
    pub(crate) fn open(&self) -> Tables {
        open_tables(self.tables.clone()).with_listener(terminal::table_listener())
    }
}

#[derive(clap::Args)]
pub(crate) struct MetricFlag {
    /// What costs 1: a tile moved (single) or a run of tiles (multi); heavy costs the tile's number
    #[arg(long, value_parser = metrics(), default_value = "single")]
    pub(crate) metric: Metric,
}

#[derive(clap::Args)]
pub(crate) struct MoveOrderFlag {
    /// The order in which a search tries the blank's moves: up, down, left and right
    #[arg(long, value_name = "LETTERS", default_value = "udlr")]
    pub(crate) move_order: MoveOrder,
}

pub(crate) fn metrics() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(Metric::ALL.iter().map(|each| each.name()))
        .try_map(|name| name.parse())
}

pub(crate) fn notations() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|each| each.name()))
        .try_map(|name| name.parse())
}
