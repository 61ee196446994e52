//! `puzzle shorten`.

use std::num::NonZeroUsize;

use puzzle_core::Notation;
use puzzle_heuristics::Tables;
use puzzle_lab::Batch;
use puzzle_report::{CsvColumns, Terms};
use puzzle_search::{Options, Registry, Solver};

use super::batch::print_all;
use super::remarks::Presenter;
use crate::exit::Exit;
use crate::flags::{self, LimitFlags, MetricFlag};
use crate::input::BoardFlags;
use crate::output::{Format, Layout, print};
use crate::system;

/// Improve a solution, and say which stretches of it were wasteful
#[derive(clap::Args)]
#[command(after_help = "\
The result never costs more than the moves. Without --moves, it takes those of --from-solution, or the
`moves` of each record in a JSON or CSV file.

Examples:
  puzzle shorten 123056478 --moves rdlurdlurdludrr
  puzzle shorten --from-solution 'L U R D L U R D L U R D U L2' --size 3 --notation tile
  puzzle solve --random 2 --size 4 -a constructive --format json | puzzle shorten")]
pub(crate) struct Shorten {
    #[command(flatten)]
    boards: BoardFlags,
    /// The moves that solve it
    #[arg(long, help_heading = "Moves")]
    moves: Option<String>,
    /// How moves are read and written: drr, DRR, UL2 (the way the tiles go), 4 7 8 or words
    #[arg(long, value_parser = flags::notations(), default_value = "blank", help_heading = "Moves")]
    notation: Notation,
    #[command(flatten, next_help_heading = "Search")]
    metric: MetricFlag,
    /// Threads, for separate boards first [default: every core]
    #[arg(long, value_name = "N", value_parser = puzzle_lab::values::threads, help_heading = "Search")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitFlags,
    /// How results are written
    #[arg(long, value_enum, default_value = "text", help_heading = "Output")]
    format: Format,
}

impl Shorten {
    pub(crate) fn run(&self, registry: Registry, tables: Tables) -> anyhow::Result<Exit> {
        let cases = self.boards.read(&self.boards.input_with_results(&registry), self.notation)?;
        let mut options: Options = self.limits.options(&self.metric, tables);
        (options.threads, options.cancel) = (self.threads, system::on_interrupt()?);
        let solver: Solver = puzzle_lab::solver_for_batch(registry, options, cases.len())?;

        let columns = CsvColumns { review: true, ..CsvColumns::default() };
        let layout = Layout { format: self.format, is_single: cases.len() == 1, columns };
        print(layout.header(Terms::of(&solver)))?;
        let batch = Batch::new(&solver).with_notation(self.notation);
        let run = Presenter::new(&solver, self.format.is_terse(), false, false);
        print_all(&batch, cases, &layout, &solver.options().cancel, false, |case| {
            run.shorten(&batch, case, self.moves.as_deref())
        })
    }
}
