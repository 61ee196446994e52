//! The shape of a board, and its geometry.

use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

use crate::Move;

/// A rectangle of 2 to [`Size::MAX_CELLS`] cells, numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u32,
    columns: u32,
}

/// Why there is no such [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// Fewer than two cells.
    #[error("a board needs at least 2 cells")]
    TooSmall,
    /// More than [`Size::MAX_CELLS`] cells.
    #[error("a board can have at most 65,536 cells")]
    TooLarge,
    /// The text is not a size.
    #[error("`{0}` is not a size; write ROWSxCOLUMNS, such as 3x4, or 4 for 4x4")]
    Unreadable(String),
}

impl Size {
    /// The most cells that a board can have.
    pub const MAX_CELLS: usize = 1 << 16;

    /// The size with that many rows and columns.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        match rows.saturating_mul(columns) {
            0 | 1 => Err(SizeError::TooSmall),
            2..=Self::MAX_CELLS => Ok(Self { rows: rows as u32, columns: columns as u32 }),
            _ => Err(SizeError::TooLarge),
        }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// Whether this is a single row or column, where tiles cannot pass each other.
    pub fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The size with rows and columns exchanged.
    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    /// The row and column of a cell.
    #[inline]
    pub fn locate(self, cell: usize) -> (usize, usize) {
        ((cell as u32 / self.columns) as usize, (cell as u32 % self.columns) as usize)
    }

    /// The number of steps between two cells.
    #[inline]
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.locate(from), self.locate(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The cell one step from `cell`, unless that step leaves the board.
    #[inline]
    pub fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        (self.room(cell, step) > 0).then(|| cell.wrapping_add_signed(self.stride(step)))
    }

    /// How many steps fit between `cell` and the edge.
    #[inline]
    pub(crate) fn room(self, cell: usize, step: Move) -> usize {
        let (row, column) = self.locate(cell);
        [row, self.rows() - 1 - row, column, self.columns() - 1 - column][step as usize]
    }

    /// The change in a cell's index for one step in that direction.
    #[inline]
    pub(crate) fn stride(self, step: Move) -> isize {
        let length: isize = select_unpredictable(step.is_vertical(), self.columns as isize, 1);
        select_unpredictable((step as u8).is_multiple_of(2), -length, length)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| -> Result<usize, SizeError> {
            digits.trim().parse().map_err(|error: std::num::ParseIntError| match error.kind() {
                std::num::IntErrorKind::PosOverflow => SizeError::TooLarge,
                _ => SizeError::Unreadable(text.to_owned()),
            })
        };
        Self::new(side(rows)?, side(columns)?)
    }
}
