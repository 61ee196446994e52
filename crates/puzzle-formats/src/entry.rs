//! The boards, errors and warnings that parsing a file gives.

use std::collections::BTreeSet;
use std::sync::Arc;

use puzzle_core::{Board, Size};

use crate::{GoalText, Known};

/// A goal that a file states, or what is wrong with it. Many boards may share one.
pub(crate) type StatedGoal = Arc<Result<GoalText, String>>;

/// A board as a file gives it, or the fault in what stood in its place. A file may have millions.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) board: Result<Board, String>,
    /// Boxed, since many boards come with nothing else.
    pub(crate) notes: Option<Box<Notes>>,
}

/// What a file says about a board.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub(crate) id: Option<Box<str>>,
    pub(crate) goal: Option<StatedGoal>,
    pub(crate) known: Option<Known>,
    /// The values of the [fields of a result](crate::fields::RESULT), each followed by a NUL; or nothing.
    pub(crate) result: Box<str>,
}

impl Entry {
    pub(crate) fn new(line: usize, board: Result<Board, impl ToString>) -> Self {
        Self { line, board: board.map_err(|fault| fault.to_string()), notes: None }
    }

    pub(crate) fn fault(line: usize, fault: impl ToString) -> Self {
        Self::new(line, Err(fault))
    }

    /// The entry for a board that comes with its goal.
    pub(crate) fn with_goal(line: usize, problem: Result<(Board, Board), String>) -> Self {
        let goal = problem.as_ref().ok().map(|(_, goal)| Arc::new(Ok(goal.clone().into())));
        let notes = Some(Box::new(Notes { goal, ..Notes::default() }));
        Self { line, board: problem.map(|(board, _)| board), notes }
    }

    pub(crate) fn notes(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    pub(crate) fn goal(&self) -> Option<&StatedGoal> {
        self.notes.as_ref()?.goal.as_ref()
    }
}

/// The result of parsing a file in one layout: its boards, errors and warnings.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) entries: Vec<Entry>,
    /// Warnings about ambiguous input, each with its line number.
    pub(crate) warnings: Vec<(usize, String)>,
    /// The goal and the size that it states for all boards, even for records that follow.
    pub(crate) goal: Option<StatedGoal>,
    pub(crate) size: Option<Result<Size, String>>,
    /// A last number that it announces for the records, with its line: their size or their count.
    pub(crate) number: Option<(usize, usize)>,
    /// The sizes that its titles speak of, each with its line.
    pub(crate) mentioned_sizes: Vec<(usize, Size)>,
}

impl Reading {
    pub(crate) fn faults(&self) -> usize {
        self.entries.iter().filter(|entry| entry.board.is_err()).count()
    }

    pub(crate) fn boards(&self) -> usize {
        self.entries.len() - self.faults()
    }

    /// Warns if a title speaks of a size, and a board of as many cells has been read as a square.
    pub(crate) fn check_mentioned_sizes(&mut self) {
        let sizes: BTreeSet<Size> =
            self.entries.iter().flat_map(|it| &it.board).map(Board::size).collect();
        for &(line, other) in self.mentioned_sizes.iter().filter(|(_, it)| !sizes.contains(it)) {
            if let Some(size) =
                sizes.iter().find(|it| it.cells() == other.cells() && it.rows() == it.columns())
            {
                self.warnings.push((
                    line,
                    format!(
                        "the boards are read as {size}; if they are {other}, give --size {other}"
                    ),
                ));
            }
        }
    }

    /// Takes every second board as the goal of the one before it, unless that has a goal.
    pub(crate) fn pair_up(&mut self) {
        let mut entries = std::mem::take(&mut self.entries).into_iter();
        while let Some(mut start) = entries.next() {
            if start.goal().is_none() {
                let goal =
                    match entries.next() {
                        Some(Entry { line, board, .. }) => GoalText::on_line(line, board),
                        None => Err("it is the last board, so it has no goal to make a pair with"
                            .to_owned()),
                    };
                start.notes().goal = Some(Arc::new(goal));
            }
            self.entries.push(start);
        }
    }
}
