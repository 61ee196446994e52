//! Gives each entry its id and its goal, and each fault its place.

use std::path::Path;

use anyhow::Context;
use puzzle_core::{Board, Size};

use super::entry::{Entry, Notes};
use super::{Fields, GoalText, Known, file};
use crate::output::terminal;

/// One board of the input, or what stood in its place.
pub(crate) struct Case {
    pub(crate) id: String,
    /// The board and its goal, or where and why there is none.
    pub(crate) task: Result<(Board, Board), String>,
    /// The shortest length that the file gives, if that is for this goal.
    pub(crate) known: Option<Known>,
    /// The fields of the result that the file gives for it.
    pub(crate) result: Fields,
}

/// The input's boards, in order. There is at least one.
pub(crate) type Cases = Box<dyn ExactSizeIterator<Item = Case> + Send>;

/// Tells one input from another by its ids, boards and goals. Stored files depend on it.
pub(crate) fn checksum(cases: &[Case]) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for Case { id, task, .. } in cases {
        let task: String =
            task.as_ref().map(|(board, goal)| format!("{board}>{goal}")).unwrap_or_default();
        hasher.update(format!("{id}\0{task}\n").as_bytes());
    }
    format!("{:016x}", hasher.digest())
}

/// The entries of all the files.
pub(super) struct Input {
    /// The goal that the flag gives.
    goal: Option<GoalText>,
    /// Each file's name, after the position of its first entry.
    files: Vec<(usize, String)>,
    pub(super) entries: Vec<Entry>,
}

impl Input {
    pub(super) fn new(goal: Option<GoalText>) -> Self {
        Self { goal, files: Vec::new(), entries: Vec::new() }
    }

    pub(super) fn cases(mut self) -> Cases {
        let entries = std::mem::take(&mut self.entries).into_iter().enumerate();
        Box::new(entries.map(move |(position, entry)| self.case(position, entry)))
    }

    pub(super) fn add(
        &mut self,
        (name, text): (String, String),
        size: Option<Size>,
    ) -> anyhow::Result<()> {
        let mut contents = file::read(text, size).with_context(|| format!("cannot use {name}"))?;
        for (line, warning) in &contents.warnings {
            terminal::warning(&format!("{name}, line {line}: {warning}"));
        }
        self.files.push((self.entries.len(), name));
        if self.entries.is_empty() {
            self.entries = contents.entries;
        } else {
            self.entries.append(&mut contents.entries);
        }
        Ok(())
    }

    pub(super) fn add_typed(&mut self, text: String, size: Option<Size>) -> anyhow::Result<()> {
        if text.trim().contains('\n') {
            return self.add(("the argument".to_owned(), text), size);
        }
        let hint: &str = if Path::new(&text).is_file() {
            "; to read that file, put --file before it"
        } else {
            ""
        };
        self.entries.push(Entry::new(
            0,
            Board::parse(&text, size).map_err(|error| format!("{error}{hint}")),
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
