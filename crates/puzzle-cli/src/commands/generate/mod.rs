//! `puzzle generate`.

mod depth;

use std::time::Duration;

use anyhow::{Context, ensure};
use puzzle_core::{Board, Cost, Parity, Shuffler, Size, Tile};
use puzzle_heuristics::{Exact, Tables};

use crate::exit::Exit;
use crate::flags;
use crate::input::GoalText;
use crate::output::{InOrder, terminal};
use depth::Climber;

/// 3x4 has 240 million solvable boards, and the next size 180 times as many.
const MAX_CELLS_FOR_ALL: usize = 12;

/// Write boards, one a line
#[derive(clap::Args)]
#[command(after_help = "\
A seed gives the same boards on every machine and in every release.

Examples:
  puzzle generate --size 4x4 --count 100 --seed 7
  puzzle generate --size 3x3 --depth 20 --count 10
  puzzle generate --size 3x3 --depth 31 --all")]
pub(super) struct Generate {
    /// ROWSxCOLUMNS, or 4 for 4x4
    #[arg(long)]
    size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value = "1")]
    count: usize,
    /// The seed
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// blank-last, blank-first, spiral, or any board [default: blank-last]
    #[arg(long)]
    goal: Option<String>,
    /// Boards this many random steps from the goal, none of them straight back
    #[arg(long, value_name = "STEPS", group = "kind", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    walk: Option<u32>,
    /// Boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "D", group = "kind")]
    depth: Option<Cost>,
    /// Boards that cannot reach the goal
    #[arg(long, group = "kind")]
    unsolvable: bool,
    /// Every such board, in order: up to 12 cells, or 10 with --depth
    #[arg(long, conflicts_with_all = ["count", "seed", "walk"])]
    all: bool,
    /// How long to look for each board of a --depth, above 10 cells
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = flags::duration, requires = "depth")]
    time_limit: Duration,
}

impl Generate {
    pub(super) fn run(&self, tables: Tables) -> anyhow::Result<Exit> {
        let (size, cells) = (self.size, self.size.cells());
        let goal: Board = GoalText::for_flags(self.goal.as_deref(), Some(size))?;
        let most: usize = if self.depth.is_some() { Exact::MAX_CELLS } else { MAX_CELLS_FOR_ALL };
        ensure!(
            !self.all || cells <= most,
            "--all serves up to {most} cells, and {size} has {cells}"
        );
        ensure!(!self.unsolvable || cells > 2, "every {size} board is solvable");

        let (mut output, mut lines) = (InOrder::default(), 0..);
        let mut write =
            |board: &Board| output.put(lines.next().unwrap_or(0), format!("{board}\n").into());
        let (mut shuffler, mut exit) = (Shuffler::new(self.seed), Exit::Success);
        let is_wanted = |board: &Board| Parity::of(board, &goal).is_solvable() != self.unsolvable;
        match self.depth {
            Some(depth) if cells <= Exact::MAX_CELLS => {
                let boards: Vec<Board> =
                    depth::among(arrangements(size).filter(is_wanted), &goal, depth)?;
                for index in 0..if self.all { boards.len() } else { self.count } {
                    write(&boards[if self.all { index } else { shuffler.below(boards.len()) }])?;
                }
            }
            Some(depth) => {
                let climber = Climber::new(&goal, depth, tables)?;
                for _ in 0..self.count {
                    let Some(board) = climber.board(&mut shuffler, self.time_limit)? else {
                        terminal::error(&format!(
                            "no board of depth {depth} was found within --time-limit"
                        ));
                        exit = Exit::Limit;
                        break;
                    };
                    write(&board)?;
                }
            }
            None if self.all => {
                arrangements(size).filter(is_wanted).try_for_each(|it| write(&it))?
            }
            None => {
                for _ in 0..self.count {
                    write(&match self.walk {
                        Some(steps) => shuffler.walk(&goal, steps as usize),
                        None if self.unsolvable => {
                            let mut boards = std::iter::repeat_with(|| shuffler.arrangement(size));
                            boards.find(is_wanted).context("the draws never end")?
                        }
                        None => shuffler.solvable(&goal),
                    })?;
                }
            }
        }
        output.flush()?;
        Ok(exit)
    }
}

/// Every board of a size, in the order of its tiles.
fn arrangements(size: Size) -> impl Iterator<Item = Board> {
    let next = move |board: &Board| {
        let mut tiles: Vec<Tile> = board.tiles().to_vec();
        let rise = tiles.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = tiles.iter().rposition(|&tile| tile > tiles[rise])?;
        tiles.swap(rise, larger);
        tiles[rise + 1..].reverse();
        Board::new(size, &tiles).ok()
    };
    std::iter::successors(puzzle_core::Goal::BlankFirst.board(size).ok(), next)
}
