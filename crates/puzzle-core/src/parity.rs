//! Decides whether a board can reach a goal, without searching.

use std::fmt;

use crate::{Board, Size};

/// Whether a board can reach a goal. It prints as the argument, in words a student can check.
///
/// Read the tiles row by row, skipping the blank; an *inversion* is a pair that the goal has in
/// the other order. A sideways move keeps the reading order. A vertical one carries a tile past
/// `columns - 1` others, so it flips the parity of the inversions exactly when the width is even.
/// Johnson and Story (1879) showed that this is the only obstacle, given two rows and two columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parity {
    size: Size,
    inversions: u64,
    /// How many rows the blank is from its row in the goal.
    blank_rows: u64,
}

impl Parity {
    /// Takes O(n log n) time for n cells.
    ///
    /// # Panics
    /// If the two boards differ in size.
    pub fn of(board: &Board, goal: &Board) -> Parity {
        let size = board.size();
        assert_eq!(size, goal.size(), "a board and its goal have one size");
        let homes = goal.places();
        let tiles = board.tiles().iter().filter(|&&tile| tile != 0);
        let row = |board: &Board| size.locate(board.blank()).0;
        Parity {
            size,
            inversions: inversions(tiles.map(|&tile| homes[usize::from(tile)]), size.cells()),
            blank_rows: row(board).abs_diff(row(goal)) as u64,
        }
    }

    /// Whether some sequence of moves leads from the board to the goal.
    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() { self.inversions == 0 } else { self.invariant().is_multiple_of(2) }
    }

    /// The number whose parity no move changes.
    fn invariant(&self) -> u64 {
        self.inversions + if self.has_even_width() { self.blank_rows } else { 0 }
    }

    fn has_even_width(&self) -> bool {
        self.size.columns().is_multiple_of(2)
    }
}

/// Counts the pairs out of order among distinct values below `limit`, with a Fenwick tree.
fn inversions(values: impl Iterator<Item = usize>, limit: usize) -> u64 {
    if limit <= 64 {
        // A set of bits can stand in for the tree.
        let add = |(seen, total): (u64, u64), value: usize| {
            (seen | 1 << value, total + u64::from((seen >> value).count_ones()))
        };
        return values.fold((0, 0), add).1;
    }
    let mut tree: Vec<u32> = vec![0; limit];
    let mut total: u64 = 0;
    for value in values {
        // The tree is indexed from the largest value down, so a prefix counts larger values.
        let index = limit - 1 - value;
        let mut end = index;
        while end > 0 {
            total += u64::from(tree[end - 1]);
            end &= end - 1;
        }
        let mut node = index;
        while node < limit {
            tree[node] += 1;
            node |= node + 1;
        }
    }
    total
}

impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parity { inversions, blank_rows, .. } = *self;
        let pairs = if inversions == 1 { "pair of tiles is" } else { "pairs of tiles are" };
        write!(
            f,
            "Read row by row without the blank, {inversions} {pairs} out of the goal's order. "
        )?;
        let (parity, can) = if self.is_solvable() { ("even", "can") } else { ("odd", "cannot") };
        if self.size.is_line() {
            write!(f, "In a single line tiles never pass each other, so ")?;
        } else if self.has_even_width() {
            let rows = if blank_rows == 1 { "row" } else { "rows" };
            write!(
                f,
                "The blank is {blank_rows} {rows} from its goal row. On a board of even width, a \
                 move changes both numbers by an odd amount or changes neither, so their sum \
                 ({}) stays {parity}. The goal's sum is 0, so ",
                self.invariant()
            )?;
        } else {
            write!(
                f,
                "On a board of odd width, every move changes that count by an even amount, so it \
                 stays {parity}. The goal's count is 0, so "
            )?;
        }
        write!(f, "the goal {can} be reached.")
    }
}
