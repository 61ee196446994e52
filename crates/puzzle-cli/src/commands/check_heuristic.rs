//! `puzzle check-heuristic`.

use crate::exit::Exit;
use crate::flags::MetricFlag;
use crate::output::{TextOrJson, print};
use puzzle_heuristics::Tables;
use puzzle_lab::{AnySize, Input, check_heuristic};
use puzzle_search::{Registry, Spec};

/// Test a heuristic against true distances
#[derive(clap::Args)]
#[command(after_help = "\
Every state is tested up to 10 cells, and a fixed sample above. It fails, with exit 1, if the
heuristic ever overestimates or lacks a property that it declares.

Examples:
  puzzle check-heuristic -H linear-conflict
  puzzle check-heuristic -H scaled:of=manhattan,by=1.2 --size 2x4
  puzzle check-heuristic -H pdb --size 4x4")]
pub(super) struct CheckHeuristic {
    /// The heuristic to test
    #[arg(short = 'H', long, value_name = "SPEC")]
    heuristic: Spec,
    /// ROWSxCOLUMNS, or 4 for 4x4 [default: the goal's, else 3x3]
    #[arg(long)]
    size: Option<AnySize>,
    /// blank-last, blank-first, spiral, or any board [default: blank-last]
    #[arg(long)]
    goal: Option<String>,
    #[command(flatten)]
    metric: MetricFlag,
    /// How the result is written
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

impl CheckHeuristic {
    pub(super) fn run(&self, registry: &Registry, tables: &Tables) -> anyhow::Result<Exit> {
        let input = Input::new(registry, self.size, self.goal.clone());
        let report =
            check_heuristic(registry, &self.heuristic, &input, None, self.metric.metric, tables)?;
        print(match self.format {
            TextOrJson::Text => report.to_text(),
            TextOrJson::Json => report.to_json() + "\n",
        })?;
        Ok(if report.passed { Exit::Success } else { Exit::No })
    }
}
