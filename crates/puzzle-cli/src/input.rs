//! Boards from arguments, files, standard input, a seed or a scramble.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::ensure;
use puzzle_core::{Board, Notation, Size};
use puzzle_formats::{Cases, GoalText, ReadError, Reader};

use crate::output::terminal;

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
        let mut reader: Reader = self.reader()?;
        if let Some(count) = self.random {
            return self.draw(count);
        } else if let Some(moves) = &self.scramble {
            let case = puzzle_formats::scrambled(&self.sized_goal()?, moves, notation)?;
            return Ok(Box::new(std::iter::once(case)));
        } else if !self.board.is_empty() {
            reader.add_argument(self.board.join(" "))?;
        } else if self.file.is_empty() {
            if std::io::stdin().is_terminal() {
                terminal::note("type boards, then Ctrl-D; or try `puzzle solve 23415x768`");
            }
            reader.add_text(STDIN, standard_input()?)?;
        }
        for path in &self.file {
            match path.to_str() {
                Some("-") => reader.add_text(STDIN, standard_input()?)?,
                _ => reader.add_file(path)?,
            }
        }
        Ok(cases(reader))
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
            let (mut reader, text) = (self.reader()?, standard_input()?);
            if !text.is_empty() {
                reader.add_text(STDIN, text)?;
                return Ok((cases(reader), None));
            }
        }
        Ok((self.draw(count)?, Some(0)))
    }

    fn reader(&self) -> Result<Reader, ReadError> {
        let goal = self.goal.as_deref().map(|text| GoalText::parse(Some(text), self.size));
        Ok(Reader::new(self.size, goal.transpose()?))
    }

    fn sized_goal(&self) -> Result<Board, ReadError> {
        GoalText::for_flags(self.goal.as_deref(), self.size)
    }

    fn draw(&self, count: usize) -> anyhow::Result<Cases> {
        ensure!(count > 0, "--random 0 asks for no boards");
        Ok(puzzle_formats::random(&self.sized_goal()?, count, self.seed.unwrap_or(0)))
    }
}

const STDIN: &str = "standard input";

fn standard_input() -> Result<String, ReadError> {
    puzzle_formats::decode(STDIN, std::io::stdin())
}

fn cases(reader: Reader) -> Cases {
    reader.warnings().iter().for_each(|warning| terminal::warning(warning));
    reader.cases()
}
