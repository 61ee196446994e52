//! Turns and reflections of the board.
//!
//! Tables are built in a *standard orientation*: no wider than tall, with the blank's home in the
//! earliest cell it can be turned to. A square goal with its blank on a diagonal can also be turned to
//! that orientation with rows and columns exchanged, which is the mirrored lookup.

use puzzle_core::{Board, Size};

/// For each cell of a board, its cell once the board is turned.
pub(crate) type Symmetry = Vec<usize>;

pub(crate) struct Orientation {
    pub(crate) size: Size,
    pub(crate) blank: usize,
    /// A symmetry that takes the goal to the standard orientation, followed by the mirrored one if
    /// there is any.
    pub(crate) turns: Vec<Symmetry>,
}

impl Orientation {
    pub(crate) fn of(goal: &Board) -> Self {
        let given = goal.size();
        let size = if given.columns() > given.rows() { given.transposed() } else { given };
        let mut turns: Vec<Symmetry> = turns(given, size);
        let blank = turns.iter().map(|turn| turn[goal.blank()]).min().unwrap_or_default();
        turns.retain(|turn| turn[goal.blank()] == blank);
        let is_transposing = |turn: &Symmetry| turn[0].abs_diff(turn[1]) > 1;
        turns.dedup_by(|later, first| is_transposing(later) == is_transposing(first));
        turns.truncate(2);
        Self { size, blank, turns }
    }
}

/// Every way to turn or reflect a board of the `given` size into one of `size`.
pub(crate) fn turns(given: Size, size: Size) -> Vec<Symmetry> {
    let mut turns: Vec<Symmetry> = Vec::new();
    for (flip_rows, flip_columns) in [(false, false), (true, true), (true, false), (false, true)] {
        for (transpose, shape) in [(false, given), (true, given.transposed())] {
            let turn = |cell: usize| -> usize {
                let (row, column) = given.locate(cell);
                let (row, column) = if transpose { (column, row) } else { (row, column) };
                let row = if flip_rows { size.rows() - 1 - row } else { row };
                let column = if flip_columns { size.columns() - 1 - column } else { column };
                row * size.columns() + column
            };
            if shape == size {
                turns.push((0..size.cells()).map(turn).collect());
            }
        }
    }
    turns
}
