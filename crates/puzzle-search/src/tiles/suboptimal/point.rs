//! Cells by row and column, and rectangles of them.

use std::ops::{Add, Mul, Sub};

use puzzle_core::{Board, Move, Size, Tile};

use crate::tiles::TileProblem;
use crate::tiles::board_view::BoardView;

/// A row and a column, or a difference of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Point(pub(super) i32, pub(super) i32);

impl Point {
    pub(super) fn of(size: Size, cell: usize) -> Self {
        let (row, column) = size.locate(cell);
        Self(row as i32, column as i32)
    }

    pub(super) fn cell(self, size: Size) -> usize {
        self.0 as usize * size.columns() + self.1 as usize
    }

    pub(super) fn nearest_corner(self, size: Size) -> Self {
        let edge = |line: i32, lines: usize| {
            if 2 * line < lines as i32 - 1 { 0 } else { lines as i32 - 1 }
        };
        Self(edge(self.0, size.rows()), edge(self.1, size.columns()))
    }

    #[inline]
    pub(super) fn distance(self, other: Self) -> i32 {
        (self.0 - other.0).abs() + (self.1 - other.1).abs()
    }

    /// The move that a difference of one step is.
    #[inline]
    pub(super) fn to_move(self) -> Move {
        Move::ALL[2 * usize::from(self.0 == 0) + usize::from(self.0 + self.1 > 0)]
    }
}

impl From<Move> for Point {
    #[inline]
    fn from(step: Move) -> Self {
        [Self(-1, 0), Self(1, 0), Self(0, -1), Self(0, 1)][step as usize]
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

/// A rectangle, by its first cell and its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) first: Point,
    pub(super) last: Point,
}

impl Area {
    pub(super) fn whole(size: Size) -> Self {
        Self { first: Point(0, 0), last: Point::of(size, size.cells() - 1) }
    }

    /// Its rows and columns.
    pub(super) fn extent(self) -> Point {
        self.last - self.first + Point(1, 1)
    }

    pub(super) fn cells(self) -> usize {
        (self.extent().0 * self.extent().1) as usize
    }

    /// As a board of its own, which takes at least two cells.
    pub(super) fn size(self) -> Size {
        Size::new(self.extent().0 as usize, self.extent().1 as usize).expect("at least two cells")
    }

    /// The area as a goal of its own, with the blank at `end` and the tiles in order after it.
    pub(super) fn goal(self, end: Point) -> Board {
        let (cells, blank) = (self.cells(), self.cell(end));
        let tiles: Vec<Tile> =
            (0..cells).map(|cell| ((cell + cells - blank) % cells) as Tile).collect();
        Board::new(self.size(), &tiles).expect("each tile once")
    }

    /// The number that a cell of the whole board has within the area.
    pub(super) fn cell(self, point: Point) -> usize {
        (point - self.first).cell(self.size())
    }

    /// A view for a traced search of this area, which starts at `part`, after `moves` on the problem's board.
    pub(super) fn view<'a>(
        self,
        problem: &TileProblem<'a>,
        moves: &[Move],
        part: &Board,
    ) -> Option<BoardView<'a>> {
        let tracer = problem.tracer.filter(|it| it.tracer.is_listened_to())?;
        let in_whole =
            |cell: usize| (self.first + Point::of(part.size(), cell)).cell(problem.start.size());
        Some(BoardView::new(
            tracer,
            problem.start.after(moves).ok()?,
            part,
            (0..self.cells()).map(in_whole).collect(),
        ))
    }

    /// The smallest rectangle that also holds `point`.
    #[inline]
    pub(super) fn with(self, Point(row, column): Point) -> Self {
        let Self { first, last } = self;
        Self {
            first: Point(first.0.min(row), first.1.min(column)),
            last: Point(last.0.max(row), last.1.max(column)),
        }
    }
}
