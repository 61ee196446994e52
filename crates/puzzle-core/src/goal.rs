//! The position to reach.

use std::fmt;

use smallvec::smallvec;

use crate::board::Cells;
use crate::{Board, BoardError, Move, Size, Tile};

/// The position to reach: a convention that fits every size, or one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`, as the toy is sold.
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`, as in most papers.
    BlankFirst,
    /// `1 2 3/8 0 4/7 6 5`: clockwise from the top left, the blank last.
    Spiral,
    /// Exactly this board.
    Exactly(Board),
}

impl Goal {
    /// The goals that have a name.
    pub const NAMED: &[Goal] = &[Goal::BlankLast, Goal::BlankFirst, Goal::Spiral];

    /// Reads a goal's name, or else a board as [`Board::parse`] does. A name may have a space or `_`
    /// for its hyphen, and `snail` is `spiral`.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Goal, BoardError> {
        let given: String = text.trim().replace([' ', '_'], "-").to_ascii_lowercase();
        let called = |name: &str| name == if given == "snail" { "spiral" } else { &given };
        match Self::NAMED.iter().find(|goal| goal.name().is_some_and(called)) {
            Some(goal) => Ok(goal.clone()),
            None => Board::parse(text, size).map(Goal::Exactly),
        }
    }

    /// The goal's name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Goal::BlankLast => Some("blank-last"),
            Goal::BlankFirst => Some("blank-first"),
            Goal::Spiral => Some("spiral"),
            Goal::Exactly(_) => None,
        }
    }

    /// The goal as a board of the given size. Fails if it is one board of another size.
    pub fn board(&self, size: Size) -> Result<Board, BoardError> {
        let tiles: Cells = match self {
            Goal::BlankLast => {
                let mut tiles: Cells = (1..size.cells() + 1).map(|tile| tile as Tile).collect();
                tiles[size.cells() - 1] = 0;
                tiles
            }
            Goal::BlankFirst => (0..size.cells()).map(|tile| tile as Tile).collect(),
            Goal::Spiral => spiral(size),
            Goal::Exactly(board) if board.size() == size => return Ok(board.clone()),
            Goal::Exactly(board) => {
                return Err(BoardError::GoalSize { goal: board.size(), board: size });
            }
        };
        Ok(Board::from_permutation(size, tiles))
    }

    /// The first of the [named goals](Goal::NAMED) that equals `board` at its size, if any does.
    pub fn named(board: &Board) -> Option<&'static Goal> {
        Goal::NAMED.iter().find(|goal| goal.board(board.size()).as_ref() == Ok(board))
    }
}

fn spiral(size: Size) -> Cells {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles: Cells = smallvec![0; size.cells()];
    let (mut cell, mut turns): (usize, usize) = (0, 0);
    for tile in 1..size.cells() {
        tiles[cell] = tile as Tile;
        cell = loop {
            match size.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Exactly(board) => board.fmt(f),
            named => f.write_str(named.name().unwrap_or_default()),
        }
    }
}
