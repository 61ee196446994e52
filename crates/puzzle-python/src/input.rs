//! The boards or other problems of a call.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use puzzle_core::{Board, GoalPattern, Size, Tile};
use puzzle_formats::{Case, Cases, GoalText, Settings};
use puzzle_lab::{Input, ProblemReader, of_boards, refuse_clashes};
use puzzle_search::{Instance, Registry};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::call::Call;
use crate::keywords::Keywords;

/// What messages call a sequence of boards. Its lines are the boards.
const SEQUENCE: &str = "the sequence";

/// What `_input.py` makes of the user's boards: a dictionary with these keys.
#[derive(FromPyObject)]
pub(crate) enum Source {
    /// One problem, as it would be typed.
    #[pyo3(from_item_all)]
    Argument {
        argument: String,
    },
    /// A JSON object for each.
    #[pyo3(from_item_all)]
    Lines {
        lines: String,
        is_one: bool,
    },
    #[pyo3(from_item_all)]
    File {
        path: PathBuf,
    },
    Array(Array),
}

/// Boards of one shape.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Array {
    /// As 64-bit numbers.
    tiles: PyBackedBytes,
    rows: usize,
    columns: usize,
    /// Whether each is a flat list of its tiles, and not a board of one row.
    is_flat: bool,
}

impl Source {
    /// Refuses `outputs`, which `keyword` names, that would destroy this input or one of the `others`.
    pub(crate) fn protect_from(
        &self,
        keyword: &str,
        outputs: &[PathBuf],
        others: &[PathBuf],
    ) -> anyhow::Result<()> {
        let own: Option<&PathBuf> =
            if let Source::File { path } = self { Some(path) } else { None };
        let inputs: Vec<(&str, &Path)> =
            others.iter().chain(own).map(|it| ("the input", it.as_path())).collect();
        let outputs: Vec<(&str, &Path)> =
            outputs.iter().map(|it| (keyword, it.as_path())).collect();
        Ok(refuse_clashes(&inputs, &outputs)?)
    }

    /// The problems. It fails if any has a fault.
    pub(crate) fn read(
        &self,
        keywords: &Keywords,
        registry: &Registry,
        call: &Call,
    ) -> anyhow::Result<Cases<Instance>> {
        let input: Input = keywords.input(registry)?;
        let (mut reader, is_tiles) = (ProblemReader::new(&input)?, input.family.is_none());
        match self {
            Source::Argument { argument } => reader.add_argument(argument)?,
            Source::Lines { lines, is_one: true } if is_tiles => reader.add_argument(lines)?,
            Source::Lines { lines, .. } if lines.is_empty() => {}
            Source::Lines { lines, .. } => reader.add(SEQUENCE, lines.as_bytes())?,
            // A large file is read by several threads, and those of the global pool do not survive a fork.
            Source::File { path } => {
                rayon::ThreadPoolBuilder::new().build()?.install(|| reader.add_file(path))?
            }
            Source::Array(_) if !is_tiles => bail!("an array of boards is for sliding tiles"),
            Source::Array(array) => {
                let Settings { size, goal, .. } = input.settings()?;
                return Ok(of_boards(array.cases(size, &goal.unwrap_or_default())?));
            }
        }
        let cases: Cases<Instance> = reader.cases(|warning| call.warn(warning));
        if let Some(fault) = cases.clone().find_map(|case| case.task.err()) {
            bail!(fault);
        }
        let is_one: bool =
            matches!(self, Source::Argument { .. } | Source::Lines { is_one: true, .. });
        ensure!(
            !is_one || cases.len() == 1,
            "this takes one board, and the text has {}",
            cases.len()
        );
        Ok(cases)
    }
}

impl Array {
    /// All are checked first. Each becomes a case, which is far larger, only when its turn comes.
    fn cases(&self, size: Option<Size>, goal: &GoalText) -> anyhow::Result<Cases> {
        ensure!(self.rows * self.columns > 0, "the boards of the array have no cells");
        let (mut tiles, mut shape): (Vec<Tile>, Option<Size>) = Default::default();
        for (index, cells) in self.tiles.chunks_exact(8 * self.rows * self.columns).enumerate() {
            let numbers = || cells.chunks_exact(8).map(bytemuck::pod_read_unaligned::<i64>);
            let first: usize = tiles.len();
            tiles.extend(numbers().map_while(|number| Tile::try_from(number).ok()));
            // The first board, and any that is not plain, is read by the command's rules for text.
            if shape.is_none_or(|shape| Board::new(shape, &tiles[first..]).is_err()) {
                let board = Board::parse(&self.text(numbers()), shape.or(size));
                let board: Board = board.map_err(|why| anyhow!("boards[{index}]: {why}"))?;
                tiles.splice(first.., board.tiles().iter().copied());
                shape = Some(board.size());
            }
        }
        let Some(shape) = shape else { return Ok(Box::new(std::iter::empty())) };
        let (goal, cells): (GoalPattern, usize) = (goal.sized(shape)?, shape.cells());
        Ok(Box::new((0..tiles.len() / cells).map(move |index| {
            let board =
                Board::new(shape, &tiles[index * cells..][..cells]).expect("it was checked");
            Case::new((index + 1).to_string(), board, goal.clone())
        })))
    }

    fn text(&self, numbers: impl Iterator<Item = i64>) -> String {
        let words: Vec<String> = numbers.map(|number| number.to_string()).collect();
        let end: &str = if self.is_flat { "" } else { "/" };
        words.chunks(self.columns).map(|row| row.join(" ") + end).collect()
    }
}
