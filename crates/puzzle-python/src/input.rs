//! The boards or other problems of a call.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use puzzle_core::{Board, GoalPattern, Size, Tile};
use puzzle_formats::{Case, Cases, GoalText, Reader, Settings, read_text};
use puzzle_lab::InstanceReader;
use puzzle_search::Registry;
use puzzle_search::domains::{AnyFamily, Instance};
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

/// Cases, none of which has a fault.
pub(crate) enum Input {
    Boards(Cases),
    Instances(Cases<Instance>),
}

impl Input {
    pub(crate) fn len(&self) -> usize {
        match self {
            Input::Boards(cases) => cases.len(),
            Input::Instances(cases) => cases.len(),
        }
    }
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
        puzzle_cli::internal::refuse_clashes(&inputs, &outputs)
    }
    pub(crate) fn read(
        &self,
        keywords: &Keywords,
        registry: &Registry,
        call: &Call,
    ) -> anyhow::Result<Input> {
        let input: Input = match registry.domain() {
            Some(family) => Input::Instances(self.instances(keywords, family)?),
            None => Input::Boards(self.boards(keywords, call)?),
        };
        let is_one: bool =
            matches!(self, Source::Argument { .. } | Source::Lines { is_one: true, .. });
        ensure!(
            !is_one || input.len() == 1,
            "this takes one board, and the text has {}",
            input.len()
        );
        Ok(input)
    }

    fn boards(&self, keywords: &Keywords, call: &Call) -> anyhow::Result<Cases> {
        let (mut settings, size) = (Settings::default(), keywords.size()?);
        let goal =
            keywords.text("goal").map(|text| GoalText::parse(Some(text), size)).transpose()?;
        (settings.size, settings.goal) = (size, goal.clone());
        (settings.has_pairs, settings.has_header) = (keywords.has("pairs"), keywords.has("header"));
        settings.keeps_results = keywords.has("keeps_results");
        let fields = &mut settings.fields;
        (fields.board, fields.id) = (keywords.get("board_field")?, keywords.get("id_field")?);
        (fields.goal, fields.length) = (keywords.get("goal_field")?, keywords.get("length_field")?);
        let mut reader = Reader::new(settings);
        match self {
            Source::Argument { argument: text } | Source::Lines { lines: text, is_one: true } => {
                reader.add_argument(text)?;
            }
            Source::Lines { lines, .. } if lines.is_empty() => {}
            Source::Lines { lines, .. } => reader.add(SEQUENCE, lines.as_bytes())?,
            // A large file is read by several threads, and those of the global pool do not survive a fork.
            Source::File { path } => {
                rayon::ThreadPoolBuilder::new().build()?.install(|| reader.add_file(path))?;
            }
            Source::Array(array) => return array.cases(size, &goal.unwrap_or_default()),
        }
        reader.warnings().iter().for_each(|warning| call.warn(warning));
        faultless(reader.cases())
    }

    fn instances(
        &self,
        keywords: &Keywords,
        family: &AnyFamily,
    ) -> anyhow::Result<Cases<Instance>> {
        let mut reader = InstanceReader::new(family, keywords.text("goal"));
        match self {
            Source::Argument { argument } => reader.add_argument(argument),
            Source::Lines { lines, .. } if lines.is_empty() => {}
            Source::Lines { lines, .. } => reader.add(SEQUENCE, lines)?,
            Source::File { path } => {
                let text: String = read_text(path, InstanceReader::MAX_BYTES)?;
                reader.add(&path.display().to_string(), &text)?;
            }
            Source::Array(_) => bail!("an array of boards is for sliding tiles"),
        }
        faultless(reader.cases())
    }
}

fn faultless<T>(cases: Cases<T>) -> anyhow::Result<Cases<T>> {
    let fault: Option<String> = cases.clone().find_map(|case| case.task.err());
    fault.map_or(Ok(cases), |fault| Err(anyhow!(fault)))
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
