//! Boards or other problems, from arguments, files, standard input, a seed or a scramble.

use std::io::{BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use puzzle_core::Notation;
use puzzle_formats::{Case, Cases};
use puzzle_lab::{AnySize, Input, ProblemReader, refuse_clashes};
use puzzle_search::domains::OR;
use puzzle_search::{Instance, Registry};

use crate::output::terminal;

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
    #[arg(long, value_name = "N", group = "source", value_parser = puzzle_lab::values::count)]
    random: Option<usize>,
    /// The seed for --random [default: 0]
    #[arg(long, value_name = "S", requires = "random", conflicts_with_all = ["board", "file", "scramble", "from_solution"])]
    seed: Option<u64>,
    /// The board that these moves make of the goal
    #[arg(long, value_name = "MOVES", group = "source", requires = "size", hide_short_help = true)]
    scramble: Option<String>,
    /// The board that these moves solve
    #[arg(long, value_name = "MOVES", group = "source", requires = "size", hide_short_help = true)]
    from_solution: Option<String>,
    /// ROWSxCOLUMNS, or 4 for 4x4 [default: the board's own rows, else square]
    #[arg(long)]
    size: Option<AnySize>,
    /// blank-last, blank-first, spiral, row, fringe, or any board with ? for any tile; on a map or a graph, may be repeated [default: the file's, else blank-last]
    #[arg(long)]
    goal: Vec<String>,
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
    /// How the flags say to read the problems of a registry's domain.
    pub(crate) fn input(&self, registry: &Registry) -> Input {
        let mut input =
            Input::new(registry, self.size, (!self.goal.is_empty()).then(|| self.goal.join(OR)));
        (input.has_pairs, input.has_header) = (self.pairs, self.header);
        let fields = &mut input.fields;
        (fields.board, fields.id) = (self.board_field.clone(), self.id_field.clone());
        (fields.goal, fields.length) = (self.goal_field.clone(), self.length_field.clone());
        input
    }

    /// How to read the problems, for a command that also takes the results that the files record.
    pub(crate) fn input_with_results(&self, registry: &Registry) -> Input {
        let mut input: Input = self.input(registry);
        input.keeps_results = true;
        input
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
        Ok(refuse_clashes(&files.chain(others).collect::<Vec<(&str, &Path)>>(), outputs)?)
    }

    /// Reads all of the problems. A scramble is in `notation`.
    pub(crate) fn read(
        &self,
        input: &Input,
        notation: Notation,
    ) -> anyhow::Result<Cases<Instance>> {
        let is_tiles: bool = input.family.is_none();
        ensure!(
            self.goal.len() < 2 || !is_tiles,
            "a board has one --goal; write ? in it for any tile"
        );
        let only = |case: Case| Ok(puzzle_lab::of_boards(Box::new(std::iter::once(case))));
        if let Some(count) = self.random {
            ensure!(self.size.is_some() || !is_tiles, "--random needs --size, such as --size 4x4");
            ensure!(
                count > 0,
                "--random 0 asks for no {}",
                if is_tiles { "boards" } else { "problems" }
            );
            return Ok(input.random(count, self.seed.unwrap_or(0))?);
        } else if let Some(moves) = &self.scramble {
            return only(puzzle_formats::scrambled(&input.sized_goal()?, moves, notation)?);
        } else if let Some(moves) = &self.from_solution {
            return only(puzzle_formats::solved_by(&input.sized_goal()?, moves, notation)?);
        }
        let mut reader = ProblemReader::new(input)?;
        if !self.board.is_empty() {
            reader.add_argument(&self.board.join(" "))?;
        } else if let Some(start) = input.marked_start()
            && !self.has_input(false)?
        {
            reader.add_argument(&start)?;
        } else if self.file.is_empty() {
            if std::io::stdin().is_terminal() {
                terminal::note(match is_tiles {
                    true => "type boards, then Ctrl-D; or try `puzzle solve 23415x768`",
                    false => "type problems, then Ctrl-D",
                });
            }
            reader.add(STDIN, std::io::stdin())?;
        }
        for path in &self.file {
            match path.to_str() {
                Some("-") => reader.add(STDIN, std::io::stdin())?,
                _ => reader.add_file(path)?,
            }
        }
        Ok(reader.cases(terminal::warning))
    }

    /// Reads the problem of a `command` that takes only one, and gives it with its id.
    pub(crate) fn read_one(
        &self,
        command: &str,
        registry: &Registry,
        notation: Notation,
    ) -> anyhow::Result<(String, Instance)> {
        let mut cases: Cases<Instance> = self.read(&self.input(registry), notation)?;
        match (cases.len(), cases.next()) {
            (1, Some(case)) => Ok((case.id, case.task.map_err(anyhow::Error::msg)?)),
            (count, _) => anyhow::bail!("`{command}` takes one board, and the input has {count}"),
        }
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
}

/// What messages call it.
pub(crate) const STDIN: &str = "standard input";
