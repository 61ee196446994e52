//! `puzzle generate`.

use std::fmt::Display;
use std::time::Duration;

use anyhow::ensure;
use puzzle_heuristics::Tables;
use puzzle_lab::generate::Request;
use puzzle_lab::{AnySize, Depths, Input, LabError, Span};
use puzzle_search::Registry;

use crate::exit::Exit;
use crate::output::{Buffer, is_closed};

/// Write boards, one a line
#[derive(clap::Args)]
#[command(after_help = "\
A seed gives the same boards on every machine and in every release.

Examples:
  puzzle generate --size 4x4 --count 100 --seed 7
  puzzle generate --size 3x3 --depth 20 --count 10
  puzzle generate --size 3x3 --depth 6,12,18 --count 300
  puzzle generate --size 4x4 --walk 1..500 --count 1000 --distinct
  puzzle generate --size 3x3 --depth 31 --all")]
pub(super) struct Generate {
    /// ROWSxCOLUMNS, or 4 for 4x4
    #[arg(long)]
    size: Option<AnySize>,
    /// How many boards [default: 1, or one of each --depth in a list]
    #[arg(long, value_name = "N", value_parser = puzzle_lab::values::count)]
    count: Option<usize>,
    /// The seed
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// blank-last, blank-first, spiral, or any board [default: blank-last]
    #[arg(long)]
    goal: Option<String>,
    /// Boards this many random steps from the goal, none of them straight back; or a range, as 1..500
    #[arg(long, value_name = "STEPS", group = "kind")]
    walk: Option<Span>,
    /// Boards whose shortest solution has exactly this many moves; or a range, as 10..20; or a list, as 2,4,6, in equal shares
    #[arg(long, value_name = "D", group = "kind")]
    depth: Option<Depths>,
    /// Boards that cannot reach the goal
    #[arg(long, group = "kind")]
    unsolvable: bool,
    /// Write no board twice
    #[arg(long)]
    distinct: bool,
    /// Every such board, in order: up to 12 cells, or 10 with --depth
    #[arg(long, conflicts_with_all = ["count", "seed", "walk"])]
    all: bool,
    /// How long to look for each board of a --depth, above 10 cells
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = puzzle_lab::values::duration, requires = "depth")]
    time_limit: Duration,
}

impl Generate {
    pub(super) fn run(&self, registry: &Registry, tables: Tables) -> anyhow::Result<Exit> {
        let input = Input::new(registry, self.size, self.goal.clone());
        let mut request = Request::default();
        (request.walk, request.depth) = (self.walk, self.depth.clone());
        (request.count, request.seed, request.time_limit) =
            (self.count, self.seed, self.time_limit);
        (request.unsolvable, request.distinct, request.all) =
            (self.unsolvable, self.distinct, self.all);
        if input.family.is_some() {
            return print_lines(request.problems(&input)?.map(|case| Ok(case.task?)));
        }
        ensure!(self.size.is_some(), "`generate` needs --size, such as --size 4x4");
        print_lines(request.boards(&input.whole_goal()?, tables)?)
    }
}

/// Prints each problem on a line, up to the first error.
fn print_lines(
    problems: impl Iterator<Item = Result<impl Display, LabError>>,
) -> anyhow::Result<Exit> {
    let (mut output, mut wanted) = (Buffer::default(), problems.take_while(|_| !is_closed()));
    let end: anyhow::Result<()> = wanted.try_for_each(|it| Ok(output.put(format!("{}\n", it?))?));
    output.flush()?;
    end.map(|()| Exit::Success)
}
