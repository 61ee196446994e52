//! `puzzle hint`.

use std::num::NonZeroUsize;

use anyhow::bail;
use puzzle_core::{Metric, Notation};
use puzzle_heuristics::Tables;
use puzzle_search::{Instance, Options, Registry, Solver};

use crate::exit::Exit;
use crate::flags::{self, LimitFlags, MetricFlag};
use crate::input::BoardFlags;
use crate::output::{TextOrJson, print};
use crate::system;

/// Say how far each legal move leaves the goal, and which of your moves lost ground
#[derive(clap::Args)]
#[command(after_help = "\
It counts single moves. The limits apply to each position of the game.

Examples:
  puzzle hint 23415x768
  puzzle hint 23415x768 --moves '4 3 5 1 2'
  puzzle hint 123056478 --moves rdlurdlurdludrr --format json")]
pub(super) struct Hint {
    #[command(flatten)]
    boards: BoardFlags,
    /// The moves that you have made from the board. They need not solve it
    #[arg(long, default_value = "", hide_default_value = true, help_heading = "Moves")]
    moves: String,
    /// How moves are read and written: drr, DRR, UL2 (the way the tiles go), 4 7 8 or words
    #[arg(long, value_parser = flags::notations(), default_value = "blank", help_heading = "Moves")]
    notation: Notation,
    /// Threads [default: every core]
    #[arg(long, value_name = "N", value_parser = puzzle_lab::values::threads, help_heading = "Search")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitFlags,
    /// How the advice is written
    #[arg(long, value_enum, default_value = "text", help_heading = "Output")]
    format: TextOrJson,
}

impl Hint {
    pub(super) fn run(&self, registry: Registry, tables: Tables) -> anyhow::Result<Exit> {
        let case = self.boards.read_one("hint", &registry, self.notation)?;
        let (id, Instance::Tiles(board, goal)) = case else { bail!("`hint` is for sliding tiles") };
        let mut options: Options =
            self.limits.options(&MetricFlag { metric: Metric::Single }, tables);
        (options.threads, options.cancel) = (self.threads, system::on_interrupt()?);
        let solver: Solver = puzzle_lab::solver_for_batch(registry, options, 1)?;
        let hint = puzzle_lab::hint(&solver, (id, board, goal), &self.moves, self.notation)?;
        print(match self.format {
            TextOrJson::Text => hint.to_text(),
            TextOrJson::Json => hint.to_json() + "\n",
        })?;
        Ok(match (hint.solvable, hint.is_complete()) {
            (false, _) => Exit::No,
            (true, false) => Exit::Limit,
            (true, true) => Exit::Success,
        })
    }
}
