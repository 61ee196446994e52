//! Gives each entry its id and its goal, and each fault its place.

use std::path::Path;

use puzzle_core::{Board, Size};

use super::entry::{Entry, Notes};
use super::{Fields, GoalText, Known, ReadError, file};

/// One board of the input, or what stood in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Its name in the input, or else its position there, counted from 1.
    pub id: String,
    /// The board and its goal, or where and why there is none.
    pub task: Result<(Board, Board), String>,
    /// The shortest length that the file gives, if that is for this goal.
    pub known: Option<Known>,
    /// The fields of the result that the file gives for it.
    pub result: Fields,
}

impl Case {
    /// A board and its goal, of which nothing more is known.
    pub fn new(id: String, board: Board, goal: Board) -> Self {
        Self { id, task: Ok((board, goal)), known: None, result: Fields::new() }
    }
}

/// The input's boards, in order. There is at least one.
pub type Cases = Box<dyn ExactSizeIterator<Item = Case> + Send>;

/// Reads the boards of one or more files as one input.
pub struct Reader {
    size: Option<Size>,
    goal: Option<GoalText>,
    /// Each file's name, after the position of its first entry.
    files: Vec<(usize, String)>,
    entries: Vec<Entry>,
    warnings: Vec<String>,
}

impl Reader {
    /// A reader of boards of that `size`, if one is given. A `goal` overrides those in the files.
    pub fn new(size: Option<Size>, goal: Option<GoalText>) -> Self {
        Self { size, goal, files: Vec::new(), entries: Vec::new(), warnings: Vec::new() }
    }

    /// Doubts about what the files mean, each with its place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// All that was read.
    pub fn cases(mut self) -> Cases {
        let entries = std::mem::take(&mut self.entries).into_iter().enumerate();
        Box::new(entries.map(move |(position, entry)| self.case(position, entry)))
    }

    /// Reads a file.
    pub fn add_file(&mut self, path: &Path) -> Result<(), ReadError> {
        self.add_text(&path.display().to_string(), file::load(path)?)
    }

    /// Reads the text of a file, which messages call `name`.
    pub fn add_text(&mut self, name: &str, text: String) -> Result<(), ReadError> {
        let mut contents = file::read(text, self.size)
            .map_err(|error| ReadError(format!("cannot use {name}: {error}")))?;
        let placed =
            contents.warnings.iter().map(|(line, it)| format!("{name}, line {line}: {it}"));
        self.warnings.extend(placed);
        self.files.push((self.entries.len(), name.to_owned()));
        if self.entries.is_empty() {
            self.entries = contents.entries;
        } else {
            self.entries.append(&mut contents.entries);
        }
        Ok(())
    }

    /// Reads what a user typed as one board. Several lines are read as a file would be.
    pub fn add_argument(&mut self, text: String) -> Result<(), ReadError> {
        if text.trim().contains('\n') {
            return self.add_text("the argument", text);
        }
        let hint: &str = if Path::new(&text).is_file() {
            "; to read that file, put --file before it"
        } else {
            ""
        };
        self.entries.push(Entry::new(
            0,
            Board::parse(&text, self.size).map_err(|error| format!("{error}{hint}")),
        ));
        Ok(())
    }

    fn case(&self, position: usize, Entry { line, board, notes }: Entry) -> Case {
        let Notes { id, goal: stated, optimal, result } =
            notes.map(|notes| *notes).unwrap_or_default();
        let stated = stated.unwrap_or(Ok(GoalText::default()));
        let sized =
            |goal: &GoalText, size: Size| goal.board(size).map_err(|error| format!("{error:#}"));
        let task = board.and_then(|board| {
            let goal: Board = sized(self.goal.as_ref().map_or(stated.as_ref(), Ok)?, board.size())?;
            Ok((board, goal))
        });
        let is_for_this_goal = |_: &Known| match (&task, &stated) {
            (Ok((_, goal)), Ok(stated)) => stated.board(goal.size()).is_ok_and(|it| it == *goal),
            _ => false,
        };
        let locate = |fault: String| match self.files.iter().rfind(|(first, _)| *first <= position)
        {
            Some((_, name)) => format!("{name}, line {line}: {fault}"),
            None => fault,
        };
        Case {
            id: id.unwrap_or_else(|| (position + 1).to_string()),
            known: optimal.filter(is_for_this_goal),
            task: task.map_err(locate),
            result,
        }
    }
}
