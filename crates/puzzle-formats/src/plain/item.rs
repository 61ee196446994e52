//! What plain text is made of.

use puzzle_core::Goal;

use super::row::Heading;
use crate::entry::Entry;

pub(super) enum Item {
    Board(Entry),
    /// A board after a bare index, whose line would also be a board with that index as a tile.
    MaybeIndexed(Entry),
    Index(String),
    Heading(usize, Heading),
    /// A label that marks the next board as a goal, or names one.
    Goal(usize, Option<Goal>),
}

impl Item {
    pub(super) fn is_a_board(&self) -> bool {
        matches!(self, Item::Board(entry) | Item::MaybeIndexed(entry) if entry.board.is_ok())
    }
}
