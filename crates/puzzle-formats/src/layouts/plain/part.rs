//! What plain text is made of, before and after a layout has made boards of its rows.

use puzzle_core::Size;

use super::row::{Heading, Row};
use crate::entry::Entry;
use crate::{GoalText, Settings};

pub(super) enum Item<'a> {
    /// The rows between one label or title and the next.
    Rows(Vec<Row<'a>>),
    /// A line of words, which may name the columns below it.
    Title(&'a str),
    Part(Part),
}

#[derive(Clone)]
pub(super) enum Part {
    Board(Entry, Form),
    /// The id of the next board.
    Index(String),
    /// A size or a count, on that line.
    Heading(usize, Heading),
    /// A label that marks the next board as a start.
    Start,
    /// A label that marks the next board as a goal.
    GoalLabel(usize),
    /// A line that names a goal.
    NamedGoal(usize, Result<GoalText, String>),
    /// A size that a title speaks of.
    MentionedSize(usize, Size),
    Warning(usize, String),
}

/// How a board was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Line,
    Grid,
    /// On a line, after an index that is a bare number.
    Indexed,
    /// On a line, after a bare number that may be its index, although the line would also be a
    /// board with that number as a tile.
    MaybeIndexed,
}

/// What a layout knows of the text above some rows.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) settings: &'a Settings,
    /// The last size that the text announced, which gives a flat list its shape.
    announced: Option<Size>,
    /// The title just above.
    pub(super) title: Option<&'a str>,
    pub(super) follows_a_goal_label: bool,
}

impl<'a> Context<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self { settings, announced: None, title: None, follows_a_goal_label: false }
    }

    /// Takes note of an item, once it has been read.
    pub(super) fn pass(&mut self, item: &Item<'a>) {
        match item {
            Item::Title(title) => self.title = Some(title),
            Item::Rows(_) => (self.title, self.follows_a_goal_label) = (None, false),
            Item::Part(Part::GoalLabel(_)) => self.follows_a_goal_label = true,
            Item::Part(Part::Heading(_, heading)) => self.announce(heading),
            Item::Part(_) => {}
        }
    }

    pub(super) fn announce(&mut self, heading: &Heading) {
        match *heading {
            Heading::Size(size) => self.announced = Some(size),
            Heading::Number(side) | Heading::Labelled(side) => {
                self.announced.take_if(|size| Some(size.cells()) == side.checked_pow(2));
            }
            Heading::Index(_) | Heading::Broken(_) => {}
        }
    }

    /// The size that the user gave, or else the one that the text announced.
    pub(super) fn size(&self) -> Option<Size> {
        self.settings.size.or(self.announced)
    }
}
