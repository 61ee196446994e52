//! A goal that may leave cells open.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::board::Cells;
use crate::parse::{OPEN, read_cells};
use crate::{Board, BoardError, Goal, Move, Parity, Size, Tile};

/// A goal in which any number of cells may be *open*: any tile may end there. The tiles that it does
/// not place are *free*, and the blank may be one of them. With no open cell it is *whole*.
///
/// ```
/// use puzzle_core::GoalPattern;
///
/// let first_row: GoalPattern = "1 2 3/? ? ?/? ? ?".parse()?;
/// assert!(first_row.matches(&"1 2 3/8 0 4/7 6 5".parse()?));
/// assert_eq!(first_row, GoalPattern::parse("row", "3x3".parse().ok())?);
/// # Ok::<(), puzzle_core::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GoalPattern {
    board: Board,
    /// Whether each tile is free, unless none is.
    free: Option<Arc<Vec<bool>>>,
}

/// Says by its row and column whether a cell is placed.
type Shape = fn((usize, usize)) -> bool;

/// The parts of the blank-last goal that have a name.
const NAMED: [(&str, Shape); 2] =
    [("row", |(row, _)| row == 0), ("fringe", |(row, column)| row == 0 || column == 0)];

fn named(text: &str) -> Option<Shape> {
    NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|it| it.1)
}

impl GoalPattern {
    /// The goal with these cells, row by row: a tile, 0 for the blank, or `None` for an open cell.
    pub fn new(size: Size, cells: &[Option<Tile>]) -> Result<Self, BoardError> {
        let numbers: Vec<u32> = cells.iter().map(|cell| cell.map_or(OPEN, u32::from)).collect();
        Self::from_numbers(size, &numbers)
    }

    fn from_numbers(size: Size, numbers: &[u32]) -> Result<Self, BoardError> {
        let mut free: Vec<bool> = vec![true; size.cells()];
        for &number in numbers {
            free.get_mut(number as usize).into_iter().for_each(|is_free| *is_free = false);
        }
        // The open cells take the free tiles in order, and then the blank.
        let mut spare = (1..size.cells()).chain([0]).filter(|&tile| free[tile]);
        let fill = |&it: &u32| if it == OPEN { spare.next().unwrap_or(0) as u32 } else { it };
        let board = Board::from_numbers(size, &numbers.iter().map(fill).collect::<Vec<u32>>());
        let open: usize = numbers.iter().filter(|&&number| number == OPEN).count();
        // With open cells, no tile is missing.
        let board: Board = board.map_err(|error| match error {
            BoardError::Repeated { tile, .. } if open > 0 || tile == 0 => {
                BoardError::PlacedTwice(tile)
            }
            BoardError::OutOfRange { tile, size, .. } if open > 0 => {
                BoardError::NoSuchTile { tile, size }
            }
            other => other,
        })?;
        // One open cell leaves no choice.
        Ok(Self { board, free: (open > 1).then(|| Arc::new(free)) })
    }

    /// Reads a board as [`Board::parse`] does, with `?`, `null` or `None` for an open cell. Given a size,
    /// `row` and `fringe` are the first row of the blank-last goal, and its first row and column.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, BoardError> {
        if let Some((is_placed, size)) = named(text).zip(size) {
            let whole: Board = Goal::BlankLast.board(size)?;
            let cell = |(cell, &tile): (usize, &Tile)| is_placed(size.locate(cell)).then_some(tile);
            return Self::new(
                size,
                &whole.tiles().iter().enumerate().map(cell).collect::<Vec<_>>(),
            );
        }
        let (size, numbers) = read_cells(text, size, &["?", "null", "None"])?;
        Self::from_numbers(size, &numbers)
    }

    /// Whether `text` is `row` or `fringe`. Those goals have open cells, and [`GoalPattern::parse`]
    /// needs a size to read them.
    pub fn is_name(text: &str) -> bool {
        named(text).is_some()
    }

    /// The size of the boards that the goal is for.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The one board that matches, if no cell is open.
    pub fn whole(&self) -> Option<&Board> {
        self.free.is_none().then_some(&self.board)
    }

    /// One of the boards that match. The open cells have the free tiles in order, and then the blank.
    pub fn example(&self) -> &Board {
        &self.board
    }

    /// Whether a tile, or the blank, may end in any open cell.
    #[inline]
    pub fn is_free(&self, tile: Tile) -> bool {
        self.free.as_ref().is_some_and(|free| free[usize::from(tile)])
    }

    /// What each cell must hold, row by row, or `None` if it is open.
    pub fn cells(&self) -> impl Iterator<Item = Option<Tile>> + Clone {
        self.board.tiles().iter().map(|&tile| (!self.is_free(tile)).then_some(tile))
    }

    /// Each cell that is not open, with its tile.
    pub fn placed(&self) -> impl Iterator<Item = (usize, Tile)> + Clone {
        self.cells().enumerate().filter_map(|(cell, tile)| Some((cell, tile?)))
    }

    /// Whether a board has reached the goal.
    pub fn matches(&self, board: &Board) -> bool {
        match self.whole() {
            Some(whole) => whole == board,
            None => {
                board.size() == self.size()
                    && self.placed().all(|(cell, tile)| board.tiles()[cell] == tile)
            }
        }
    }

    /// Whether some sequence of moves leads from a board of the same size to the goal.
    pub fn is_reachable_from(&self, board: &Board) -> bool {
        match self.whole() {
            Some(whole) => Parity::of(board, whole).is_solvable(),
            None => self.completion_for(board).is_some(),
        }
    }

    /// A board that matches, and that `board` can reach.
    pub fn completion_for(&self, board: &Board) -> Option<Board> {
        if self.size().is_line() {
            return self.completion_in_line(board);
        }
        // Of three open cells, two hold tiles, and exchanging those changes the parity. With only two
        // open cells, this tries both ways to fill them.
        let open = self.cells().enumerate().filter(|(_, tile)| tile.is_none());
        let open: Vec<usize> = open.map(|(cell, _)| cell).take(2).collect();
        let mut tiles = Cells::from_slice(self.board.tiles());
        if let [first, second] = open[..] {
            tiles.swap(first, second);
        }
        let both = [self.board.clone(), Board::from_permutation(self.size(), tiles)];
        both.into_iter().find(|it| Parity::of(board, it).is_solvable())
    }

    /// The tiles of a line keep their order, so only the blank's cell is to be chosen.
    fn completion_in_line(&self, board: &Board) -> Option<Board> {
        let (mut least, mut most): (usize, usize) = (0, self.size().cells() - 1);
        let places = board.places();
        for (cell, tile) in self.placed() {
            let place: usize = places[usize::from(tile)];
            let tiles_before: usize = place - usize::from(board.blank() < place);
            match cell.checked_sub(tiles_before) {
                _ if tile == 0 => (least, most) = (least.max(cell), most.min(cell)),
                Some(0) => least = least.max(cell + 1),
                Some(1) => most = most.min(cell - 1),
                _ => return None,
            }
        }
        let blank: usize = (least <= most).then(|| board.blank().clamp(least, most))?;
        let mut tiles = Cells::from_slice(board.tiles());
        tiles.remove(board.blank());
        tiles.insert(blank, 0);
        Some(Board::from_permutation(self.size(), tiles))
    }

    /// How many of some legal `moves` it takes `board` to match for the first time, if it ever does.
    pub fn first_match(&self, board: &Board, moves: &[Move]) -> Option<usize> {
        let (mut board, wanted): (Board, Vec<Option<Tile>>) =
            (board.clone(), self.cells().collect());
        let fault =
            |cell: usize, tile: Tile| usize::from(wanted[cell].is_some_and(|it| it != tile));
        let mut faults: usize = (0..).zip(board.tiles()).map(|(cell, &it)| fault(cell, it)).sum();
        let mut made: usize = 0;
        while faults > 0 {
            let (to, tile): (usize, Tile) = (board.blank(), board.slide(*moves.get(made)?)?);
            let from: usize = board.blank();
            faults = faults + fault(to, tile) + fault(from, 0) - fault(to, 0) - fault(from, tile);
            made += 1;
        }
        Some(made)
    }
}

impl From<Board> for GoalPattern {
    fn from(board: Board) -> Self {
        Self { board, free: None }
    }
}

impl From<&Board> for GoalPattern {
    fn from(board: &Board) -> Self {
        board.clone().into()
    }
}

impl FromStr for GoalPattern {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::parse(text, None)
    }
}

impl From<&GoalPattern> for GoalPattern {
    fn from(goal: &GoalPattern) -> Self {
        goal.clone()
    }
}

/// It prints as a board does, with `?` for an open cell.
impl fmt::Display for GoalPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.write(f, |tile| self.is_free(tile))
    }
}
