//! Boards from arguments, files, standard input, a seed or a scramble.

mod case;
mod entry;
mod file;
mod goal;
mod json;
mod plain;
mod sheet;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::ensure;
use puzzle_core::{Board, Notation, Shuffler, Size};

use crate::output::terminal;
use case::Input;
pub(crate) use case::{Case, Cases, checksum};
use entry::Entry;
pub(crate) use entry::{Fields, Known};
pub(crate) use goal::GoalText;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Boards")]
pub(crate) struct BoardFlags {
    /// One board, such as 23415x768 or "2 3 4/1 5 0/7 6 8" [default: read standard input]
    #[arg(group = "source")]
    board: Vec<String>,
    /// Read boards from plain text, CSV or JSON; - is standard input. May be repeated
    #[arg(short, long, value_name = "PATH", group = "source")]
    file: Vec<PathBuf>,
    /// That many uniformly random solvable boards
    #[arg(long, value_name = "N", group = "source", requires = "size")]
    random: Option<usize>,
    /// The seed for --random [default: 0]
    #[arg(long, value_name = "S", requires = "random", conflicts_with_all = ["board", "file", "scramble"])]
    seed: Option<u64>,
    /// The board that these moves make of the goal
    #[arg(long, value_name = "MOVES", group = "source", requires = "size")]
    scramble: Option<String>,
    /// ROWSxCOLUMNS, or 4 for 4x4 [default: the board's own rows, else square]
    #[arg(long)]
    size: Option<Size>,
    /// blank-last, blank-first, spiral, or any board [default: the file's, else blank-last]
    #[arg(long)]
    goal: Option<String>,
}

impl BoardFlags {
    /// Reads all of the input. A scramble is in `notation`.
    pub(crate) fn read(&self, notation: Notation) -> anyhow::Result<Cases> {
        let mut input = self.input()?;
        if let Some(count) = self.random {
            return self.draw(count);
        } else if let Some(moves) = &self.scramble {
            let board: Board = scrambled(&self.sized_goal()?, moves, notation)?;
            input.entries.push(Entry::new(0, Ok::<_, String>(board)));
        } else if !self.board.is_empty() {
            input.add_typed(self.board.join(" "), self.size)?;
        } else if self.file.is_empty() {
            if std::io::stdin().is_terminal() {
                terminal::note("type boards, then Ctrl-D; or try `puzzle solve 23415x768`");
            }
            input.add(file::load("-".as_ref())?, self.size)?;
        }
        for path in &self.file {
            input.add(file::load(path)?, self.size)?;
        }
        Ok(input.cases())
    }

    /// The same, but if no boards are given or piped in, `count` random ones. `is_bare` leaves
    /// standard input unread. Random boards come with their seed.
    pub(crate) fn read_or_draw(
        &self,
        count: usize,
        is_bare: bool,
    ) -> anyhow::Result<(Cases, Option<u64>)> {
        let Self { board, file, random, scramble, seed, .. } = self;
        if !board.is_empty() || !file.is_empty() || random.is_some() || scramble.is_some() {
            return Ok((self.read(Notation::default())?, random.map(|_| seed.unwrap_or(0))));
        }
        let is_piped: bool = !std::io::stdin().is_terminal();
        if is_piped && is_bare {
            terminal::note("comparing on random boards; `--file -` would read standard input");
        } else if is_piped {
            let (mut input, (name, text)) = (self.input()?, file::load("-".as_ref())?);
            if !text.is_empty() {
                input.add((name, text), self.size)?;
                return Ok((input.cases(), None));
            }
        }
        Ok((self.draw(count)?, Some(0)))
    }

    fn input(&self) -> anyhow::Result<Input> {
        let goal = self.goal.as_deref().map(|text| GoalText::parse(Some(text), self.size));
        Ok(Input::new(goal.transpose()?))
    }

    fn sized_goal(&self) -> anyhow::Result<Board> {
        GoalText::for_flags(self.goal.as_deref(), self.size)
    }

    fn draw(&self, count: usize) -> anyhow::Result<Cases> {
        ensure!(count > 0, "--random 0 asks for no boards");
        let (goal, mut shuffler) = (self.sized_goal()?, Shuffler::new(self.seed.unwrap_or(0)));
        Ok(Box::new((0..count).map(move |index| Case {
            id: (index + 1).to_string(),
            task: Ok((shuffler.solvable(&goal), goal.clone())),
            known: None,
            result: Fields::new(),
        })))
    }
}

fn scrambled(goal: &Board, moves: &str, notation: Notation) -> anyhow::Result<Board> {
    let moves = notation.read(goal, moves).map_err(|error| {
        let fitting = Notation::ALL.iter().find(|other| other.read(goal, moves).is_ok());
        let hint = fitting.map(|other| format!("; it works with --notation {}", other.name()));
        anyhow::anyhow!("in the scramble, {error}{}", hint.unwrap_or_default())
    })?;
    Ok(goal.after(&moves)?)
}
