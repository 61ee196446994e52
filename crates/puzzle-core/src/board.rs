//! A position of the puzzle.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use crate::{Move, Size, SizeError};

/// A tile's number. The blank is 0.
pub type Tile = u16;

/// Tiles row by row. Boards up to 5x5 need no allocation.
pub(crate) type Cells = SmallVec<[Tile; 28]>;

/// A rectangle that holds the blank and each of the tiles 1, 2, … exactly once.
///
/// It prints as `1 2 3/4 5 6/7 8 0`, and [`Board::parse`] reads that and many other forms.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    size: Size,
    tiles: Cells,
    blank: usize,
}

/// Why some text or list of tiles is not a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum BoardError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("there are no tiles")]
    Empty,
    #[error("`{0}` is neither a tile nor a blank such as x or 0")]
    NotATile(String),
    #[error("the brackets do not match")]
    Brackets,
    #[error("brackets nest deeper than the limit of {}", Board::MAX_NESTING)]
    Nesting,
    #[error("row {row} has {found} cells, but row 1 has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error(
        "{0} cells do not make a square; {hint}separate the rows with `/` or give the size",
        hint = if is_square(.0 + 1) { "add the missing tile or blank, or " } else { "" }
    )]
    NotSquare(usize),
    #[error("there are {found} cells, but a {size} board has {}", size.cells())]
    CellCount { found: usize, size: Size },
    #[error("the rows make a {found} board, but the size is given as {expected}")]
    Shape { found: Size, expected: Size },
    #[error("{} appears twice, {} is missing", name(*tile, "tile "), name(*missing, ""))]
    Repeated { tile: Tile, missing: Tile },
    #[error("tile {tile} is too large for a {size} board, {} is missing", name(*missing, ""))]
    OutOfRange { tile: u32, size: Size, missing: Tile },
    #[error("the goal has {} twice; `?` stands for any tile", name(*.0, "tile "))]
    PlacedTwice(Tile),
    #[error("tile {tile} is too large for a {size} board")]
    NoSuchTile { tile: u32, size: Size },
    #[error("the goal is {goal}, but the board is {board}")]
    GoalSize { goal: Size, board: Size },
}

fn is_square(number: usize) -> bool {
    number.isqrt().pow(2) == number
}

fn name(tile: Tile, prefix: &str) -> String {
    if tile == 0 { "the blank".to_owned() } else { format!("{prefix}{tile}") }
}

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {} is illegal: the blank cannot go {}", index + 1, step.name())]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many moves came before it.
    pub index: usize,
    /// The move.
    pub step: Move,
}

impl Board {
    /// The board with these tiles, row by row, and 0 for the blank.
    pub fn new(size: Size, tiles: &[Tile]) -> Result<Self, BoardError> {
        // Up to 63 cells, a set of bits shows that each tile is there, with no branch to mispredict.
        let note = |(present, blank): (u64, usize), (cell, &tile): (usize, &Tile)| {
            (present | 1 << tile.min(63), blank + cell * usize::from(tile == 0))
        };
        if tiles.len() == size.cells() && tiles.len() < 64 {
            let (present, blank) = tiles.iter().enumerate().fold((0, 0), note);
            if present == (1 << tiles.len()) - 1 {
                return Ok(Self { size, tiles: Cells::from_slice(tiles), blank });
            }
        }
        Self::from_numbers(size, tiles)
    }

    pub(crate) fn from_numbers<N: Copy + Into<u32>>(
        size: Size,
        numbers: &[N],
    ) -> Result<Self, BoardError> {
        if numbers.len() != size.cells() {
            return Err(BoardError::CellCount { found: numbers.len(), size });
        }
        let mut present: SmallVec<[bool; 32]> = smallvec![false; size.cells()];
        let mut fault: Option<u32> = None;
        for number in numbers.iter().map(|&number| number.into()) {
            match present.get_mut(number as usize) {
                Some(seen @ false) => *seen = true,
                _ => fault = fault.or(Some(number)),
            }
        }
        let Some(tile) = fault else {
            let tiles = numbers.iter().map(|&number| number.into() as Tile).collect();
            return Ok(Self::from_permutation(size, tiles));
        };
        let missing = present.iter().take_while(|&&seen| seen).count() as Tile;
        Err(if (tile as usize) < size.cells() {
            BoardError::Repeated { tile: tile as Tile, missing }
        } else {
            BoardError::OutOfRange { tile, size, missing }
        })
    }

    pub(crate) fn from_permutation(size: Size, tiles: Cells) -> Self {
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
        Self { size, tiles, blank }
    }

    /// The board's shape.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.columns())
    }

    /// The cell that holds the blank.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The cell of each tile: the board's inverse. Index 0 is the blank's.
    pub fn places(&self) -> impl std::ops::Deref<Target = [usize]> + use<> {
        let mut places: SmallVec<[usize; 32]> = smallvec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            places[usize::from(tile)] = cell;
        }
        places
    }

    /// Makes a move and returns the tile that slid. At the edge, nothing changes.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Option<Tile> {
        let from = self.size.neighbour(self.blank, step)?;
        let tile = std::mem::take(&mut self.tiles[from]);
        self.tiles[self.blank] = tile;
        self.blank = from;
        Some(tile)
    }

    /// The board after all of `moves`.
    pub fn after(&self, moves: &[Move]) -> Result<Board, IllegalMove> {
        let mut board = self.clone();
        let (size, tiles) = (self.size, board.tiles.as_mut_slice());
        let mut column: usize = size.locate(self.blank).1;
        for (index, &step) in moves.iter().enumerate() {
            let from = board.blank.wrapping_add_signed(size.stride(step));
            column = column.wrapping_add_signed([0, 0, -1, 1][step as usize]);
            if from >= tiles.len() || column >= size.columns() {
                return Err(IllegalMove { index, step });
            }
            tiles[board.blank] = std::mem::take(&mut tiles[from]);
            board.blank = from;
        }
        Ok(board)
    }

    /// The tiles that `moves` slide, in order, up to the first illegal move.
    pub fn tiles_moved(&self, moves: &[Move]) -> impl Iterator<Item = Tile> {
        let mut board = self.clone();
        moves.iter().map_while(move |&step| board.slide(step))
    }

    /// Exchanges the first two tiles, which turns a solvable board unsolvable and back.
    pub(crate) fn swap_two_tiles(&mut self) {
        let mut cells = (0..self.tiles.len()).filter(|&cell| cell != self.blank);
        if let (Some(first), Some(second)) = (cells.next(), cells.next()) {
            self.tiles.swap(first, second);
        }
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        // A derived clone would copy the tiles one at a time.
        Self { tiles: Cells::from_slice(&self.tiles), ..*self }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |_| false)
    }
}

impl Board {
    /// Writes the rows, with `?` for each tile that `is_free`.
    pub(crate) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        is_free: impl Fn(Tile) -> bool,
    ) -> fmt::Result {
        for (cell, &tile) in self.tiles.iter().enumerate() {
            if cell > 0 {
                f.write_str(if cell % self.size.columns() == 0 { "/" } else { " " })?;
            }
            if is_free(tile) { f.write_str("?")? } else { write!(f, "{tile}")? }
        }
        // Without the slash, a single row would read back as a square.
        if self.size.rows() == 1 { f.write_str("/") } else { Ok(()) }
    }
}
