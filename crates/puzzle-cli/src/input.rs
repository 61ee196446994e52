//! Boards or other problems, from arguments, files, standard input, a seed or a scramble.

use std::io::{BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use puzzle_core::{GoalPattern, Notation, Size};
use puzzle_formats::internal::{LineReader, decode_text};
use puzzle_formats::{Cases, GoalText, Reader, Settings, read_text};
use puzzle_lab::internal::AnySize;
use puzzle_lab::{InstanceReader, random_instances};
use puzzle_search::domains::{AnyFamily, Instance};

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
    #[arg(long, value_name = "N", group = "source", value_parser = flags::count)]
    random: Option<usize>,
    /// The seed for --random [default: 0]
    #[arg(long, value_name = "S", requires = "random", conflicts_with_all = ["board", "file", "scramble", "from_solution"])]
    seed: Option<u64>,
    /// The board that these moves make of the goal
    #[arg(long, value_name = "MOVES", group = "source", requires = "size")]
    scramble: Option<String>,
    /// The board that these moves solve
    #[arg(long, value_name = "MOVES", group = "source", requires = "size")]
    from_solution: Option<String>,
    /// ROWSxCOLUMNS, or 4 for 4x4 [default: the board's own rows, else square]
    #[arg(long)]
    size: Option<AnySize>,
    /// blank-last, blank-first, spiral, row, fringe, or any board with ? for any tile [default: the file's, else blank-last]
    #[arg(long)]
    goal: Option<String>,
    /// Every second board is the goal of the one before it
    #[arg(long, conflicts_with_all = ["random", "scramble", "from_solution", "goal"], hide_short_help = true)]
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
    pub(crate) fn line_reader(&self) -> anyhow::Result<LineReader> {
        Ok(LineReader::new(STDIN, self.settings()?))
    }

    /// Reads all of the input, as problems of another domain.
    pub(crate) fn read_instances(&self, family: &AnyFamily) -> anyhow::Result<Cases<Instance>> {
        if let Some(count) = self.random {
            return self.draw_instances(family, count);
        }
        ensure!(self.size.is_none(), "in this domain, --size is for --random alone");
        let (mut reader, most) =
            (InstanceReader::new(family, self.goal.as_deref()), InstanceReader::MAX_BYTES);
        let stdin: [PathBuf; 1] = ["-".into()];
        if !self.board.is_empty() {
            reader.add_argument(&self.board.join(" "));
        }
        for path in
            if self.board.is_empty() && self.file.is_empty() { &stdin } else { &self.file[..] }
        {
            if path == &stdin[0] && std::io::stdin().is_terminal() {
                terminal::note("type problems, then Ctrl-D");
            }
            match path == &stdin[0] {
                true => reader.add(STDIN, &decode_text(STDIN, std::io::stdin(), most)?)?,
                false => reader.add(&path.display().to_string(), &read_text(path, most)?)?,
            }
        }
        Ok(reader.cases())
    }

    pub(crate) fn draw_instances(
        &self,
        family: &AnyFamily,
        count: usize,
    ) -> anyhow::Result<Cases<Instance>> {
        ensure!(count > 0, "--random 0 asks for no problems");
        ensure!(
            self.goal.is_none(),
            "in this domain, random problems have goals of their own, so leave out --goal"
        );
        Ok(random_instances(
            family,
            AnySize::of_instance(self.size)?,
            count,
            self.seed.unwrap_or(0),
        )?)
    }

    /// Refuses any of the `outputs`, each with its flag, that would destroy the input, another file that
    /// `specs` read, or another output.
    pub(crate) fn protect_from(
        &self,
        outputs: &[(&str, &Path)],
        specs: &[PathBuf],
    ) -> anyhow::Result<()> {
        let files = self.file.iter().map(|path| ("--file", path.as_path()));
        let others = specs.iter().map(|path| ("the domain's input", path.as_path()));
        refuse_clashes(&files.chain(others).collect::<Vec<(&str, &Path)>>(), outputs)
    }

    fn read_with(&self, settings: Settings, notation: Notation) -> anyhow::Result<Cases> {
        let mut reader = Reader::new(settings);
        if let Some(count) = self.random {
            self.size.context("--random needs --size, such as --size 4x4")?;
            return self.draw(count);
        } else if let Some(moves) = &self.scramble {
            let case = puzzle_formats::scrambled(&self.sized_goal()?, moves, notation)?;
            return Ok(Box::new(std::iter::once(case)));
        } else if let Some(moves) = &self.from_solution {
            let case = puzzle_formats::solved_by(&self.sized_goal()?, moves, notation)?;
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

    /// Whether any boards are given or piped in. `is_bare` leaves standard input unread.
    pub(crate) fn has_input(&self, is_bare: bool) -> anyhow::Result<bool> {
        let Self { board, file, random, scramble, from_solution, .. } = self;
        let has_moves: bool = scramble.is_some() || from_solution.is_some();
        if !board.is_empty() || !file.is_empty() || random.is_some() || has_moves {
            return Ok(true);
        }
        let is_piped: bool = !std::io::stdin().is_terminal();
        if is_piped && is_bare {
            terminal::note("comparing on random boards; `--file -` would read standard input");
        }
        Ok(is_piped && !is_bare && !std::io::stdin().lock().fill_buf()?.is_empty())
    }

    /// The seed, if the flags ask for random boards.
    pub(crate) fn seed(&self) -> Option<u64> {
        self.random.map(|_| self.seed.unwrap_or(0))
    }

    fn settings(&self) -> anyhow::Result<Settings> {
        let size: Option<Size> = AnySize::of_board(self.size)?;
        let goal = self.goal.as_deref().map(|text| GoalText::parse(Some(text), size));
        let mut settings = Settings::default();
        (settings.size, settings.goal) = (size, goal.transpose()?);
        (settings.has_pairs, settings.has_header) = (self.pairs, self.header);
        let fields = &mut settings.fields;
        (fields.board, fields.id) = (self.board_field.clone(), self.id_field.clone());
        (fields.goal, fields.length) = (self.goal_field.clone(), self.length_field.clone());
        Ok(settings)
    }

    fn sized_goal(&self) -> anyhow::Result<GoalPattern> {
        Ok(GoalText::for_flags(self.goal.as_deref(), AnySize::of_board(self.size)?)?)
    }

    pub(crate) fn draw(&self, count: usize) -> anyhow::Result<Cases> {
        ensure!(count > 0, "--random 0 asks for no boards");
        Ok(puzzle_formats::random(&self.sized_goal()?, count, self.seed.unwrap_or(0)))
    }
}

const STDIN: &str = "standard input";
