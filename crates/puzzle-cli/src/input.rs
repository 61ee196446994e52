//! Boards from arguments, files, standard input, a seed or a scramble.

use std::io::{BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use puzzle_core::{Board, Notation, Size};
use puzzle_formats::{Case, Cases, GoalText, LineReader, ReadError, Reader, Settings};

use crate::flags;
use crate::output::{refuse_clashes, terminal};

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Boards")]
pub(crate) struct BoardFlags {
    /// One board, such as 23415x768 or "2 3 4/1 5 0/7 6 8" [default: read standard input]
    #[arg(group = "source")]
    board: Vec<String>,
    /// Read boards from plain text, CSV, JSON or PDDL; - is standard input. May be repeated
    #[arg(short, long, value_name = "PATH", group = "source")]
    file: Vec<PathBuf>,
    /// That many uniformly random solvable boards
    #[arg(long, value_name = "N", group = "source", requires = "size", value_parser = flags::count)]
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
    /// Every second board is the goal of the one before it
    #[arg(long, conflicts_with_all = ["random", "scramble", "goal"], hide_short_help = true)]
    pairs: bool,
    /// The first row of numbers names the columns, and is no board
    #[arg(long, hide_short_help = true)]
    header: bool,
    /// The column or JSON key of the board: a name, a number, or a range such as 2-10
    #[arg(long, value_name = "FIELD", hide_short_help = true)]
    board_field: Option<String>,
    /// That of its id
    #[arg(long, value_name = "FIELD", hide_short_help = true)]
    id_field: Option<String>,
    /// That of its goal
    #[arg(long, value_name = "FIELD", hide_short_help = true)]
    goal_field: Option<String>,
    /// That of its known shortest length
    #[arg(long, value_name = "FIELD", hide_short_help = true)]
    length_field: Option<String>,
}

impl BoardFlags {
    /// Reads all of the input. A scramble is in `notation`.
    pub(crate) fn read(&self, notation: Notation) -> anyhow::Result<Cases> {
        self.read_with(self.settings()?, notation)
    }

    /// The same, with the results that the files record.
    pub(crate) fn read_results(&self, notation: Notation) -> anyhow::Result<Cases> {
        let mut settings: Settings = self.settings()?;
        settings.keeps_results = true;
        self.read_with(settings, notation)
    }

    /// A reader for standard input, a line at a time.
    pub(crate) fn line_reader(&self) -> Result<LineReader, ReadError> {
        Ok(LineReader::new(STDIN, self.settings()?))
    }

    /// Refuses any of the `outputs`, each with its flag, that would destroy the input or another output.
    pub(crate) fn protect_from(&self, outputs: &[(&str, &Path)]) -> anyhow::Result<()> {
        refuse_clashes(&self.file, outputs)
    }

    fn read_with(&self, settings: Settings, notation: Notation) -> anyhow::Result<Cases> {
        let mut reader = Reader::new(settings);
        if let Some(count) = self.random {
            return self.draw(count);
        } else if let Some(moves) = &self.scramble {
            let case = puzzle_formats::scrambled(&self.sized_goal()?, moves, notation)?;
            return Ok(Box::new(std::iter::once(case)));
        } else if !self.board.is_empty() {
            reader.add_argument(&self.board.join(" "))?;
        } else if self.file.is_empty() {
            if std::io::stdin().is_terminal() {
                terminal::note("type boards, then Ctrl-D; or try `puzzle solve 23415x768`");
            }
            reader.add(STDIN, std::io::stdin())?;
        }
        for path in &self.file {
            match path.to_str() {
                Some("-") => reader.add(STDIN, std::io::stdin())?,
                _ => reader.add_file(path)?,
            }
        }
        reader.warnings().iter().for_each(|warning| terminal::warning(warning));
        Ok(reader.cases())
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
        } else if is_piped && !std::io::stdin().lock().fill_buf()?.is_empty() {
            return Ok((self.read(Notation::default())?, None));
        }
        Ok((self.draw(count)?, Some(0)))
    }

    fn settings(&self) -> Result<Settings, ReadError> {
        let goal = self.goal.as_deref().map(|text| GoalText::parse(Some(text), self.size));
        let mut settings = Settings::default();
        (settings.size, settings.goal) = (self.size, goal.transpose()?);
        (settings.has_pairs, settings.has_header) = (self.pairs, self.header);
        let fields = &mut settings.fields;
        (fields.board, fields.id) = (self.board_field.clone(), self.id_field.clone());
        (fields.goal, fields.length) = (self.goal_field.clone(), self.length_field.clone());
        Ok(settings)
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

/// All of the cases at once, for a command that must keep them in memory.
pub(crate) fn held(cases: Cases) -> anyhow::Result<Vec<Case>> {
    const MOST_BOARDS: usize = 20_000_000;
    const MOST_CELLS: usize = 1_000_000_000;
    let mut cases = cases.peekable();
    let cells = |case: &Case| case.task.as_ref().map_or(0, |(board, _)| board.size().cells());
    ensure!(
        cases.len() <= MOST_BOARDS && cases.len() * cases.peek().map_or(0, cells) <= MOST_CELLS,
        "these {} boards must all be kept in memory, and the limit is 20 million boards or a billion cells",
        cases.len()
    );
    Ok(cases.collect())
}
