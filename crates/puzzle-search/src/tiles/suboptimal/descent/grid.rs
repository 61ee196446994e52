//! The one board that a whole beam shares.

use puzzle_core::{Move, Size, Tile};

use crate::tiles::TileProblem;
use crate::tiles::suboptimal::point::Point;

/// A cell's index. A tile goes by the index of its home.
pub(super) type Cell = u32;

/// What the cells around the board hold. It is itself one of them.
pub(super) const WALL: Cell = 0;

/// A board within walls. Its rows are twice as long as they need be, so that the difference of two
/// cells' indices tells the rows and the columns between them.
pub(super) struct Grid {
    pub(super) size: Size,
    /// The tile in each cell. The blank's cell holds whatever was last there.
    pub(super) tiles: Vec<Cell>,
    /// The cell of each tile.
    pub(super) places: Vec<Cell>,
    /// The number that each tile has in the puzzle.
    pub(super) numbers: Vec<Tile>,
    pub(super) points: Vec<Point>,
    pub(super) blank: Cell,
    /// What each move adds to the blank's index.
    strides: [i32; 4],
}

impl Grid {
    pub(super) fn new(TileProblem { start, goal, .. }: &TileProblem<'_>) -> Self {
        let (size, homes) = (start.size(), goal.places());
        let stride: i32 = 2 * size.columns() as i32 + 1;
        let length: usize = (size.rows() + 2) * stride as usize;
        let mut this = Self {
            size,
            tiles: vec![WALL; length],
            places: vec![WALL; length],
            numbers: vec![0; length],
            points: (0..length as i32).map(|it| Point(it / stride - 1, it % stride - 1)).collect(),
            blank: WALL,
            strides: [-stride, stride, -1, 1],
        };
        for (cell, &number) in start.tiles().iter().enumerate() {
            let [cell, tile] = [cell, homes[usize::from(number)]].map(|it| this.cell(it));
            (this.tiles[cell as usize], this.places[tile as usize]) = (tile, cell);
            this.numbers[tile as usize] = number;
        }
        this.blank = this.cell(start.blank());
        this
    }

    /// The index of the board's cell with that number.
    pub(super) fn cell(&self, number: usize) -> Cell {
        let Point(row, column) = Point::of(self.size, number);
        ((row + 1) * self.strides[1] + column + 1) as Cell
    }

    /// The board's cells, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.size.cells()).map(|number| self.cell(number))
    }

    #[inline(always)]
    pub(super) fn beside(&self, cell: Cell, step: Move) -> Cell {
        cell.wrapping_add_signed(self.strides[step as usize])
    }

    #[inline(always)]
    pub(super) fn tile(&self, cell: Cell) -> Cell {
        self.tiles[cell as usize]
    }

    #[inline(always)]
    pub(super) fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.points[from as usize].distance(self.points[to as usize])
    }

    #[inline(always)]
    pub(super) fn slide(&mut self, step: Move) {
        let from: Cell = self.beside(self.blank, step);
        let tile: Cell = self.tile(from);
        (self.tiles[self.blank as usize], self.places[tile as usize]) = (tile, self.blank);
        self.blank = from;
    }
}

/// A function of the straight line from a tile to its home.
pub(super) struct ByOffset {
    values: Vec<f32>,
    centre: Cell,
}

impl ByOffset {
    /// `of_length` should use only arithmetic and square roots, which give the same on every machine.
    pub(super) fn new(grid: &Grid, of_length: impl Fn(f32) -> f32) -> Self {
        let (stride, columns) = (grid.strides[1], grid.size.columns() as i32);
        let centre: i32 = grid.size.rows() as i32 * stride + columns;
        let value = |index: i32| {
            let (rows, columns) = (index / stride - centre / stride, index % stride - columns);
            of_length((rows as f32 * rows as f32 + columns as f32 * columns as f32).sqrt())
        };
        Self { values: (0..=2 * centre).map(value).collect(), centre: centre as Cell }
    }

    /// What it gains when `tile` goes from one cell to another.
    #[inline(always)]
    pub(super) fn change(&self, tile: Cell, from: Cell, to: Cell) -> f32 {
        let value = |cell: Cell| self.values[(self.centre + tile - cell) as usize];
        value(to) - value(from)
    }
}
