//! Every board of a size.

use puzzle_core::{Board, Size, Tile};

/// Every board of a size, in the order of its tiles.
pub(super) fn arrangements(size: Size) -> impl Iterator<Item = Board> {
    let next = move |board: &Board| {
        let mut tiles: Vec<Tile> = board.tiles().to_vec();
        let rise = tiles.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let larger = tiles.iter().rposition(|&tile| tile > tiles[rise])?;
        tiles.swap(rise, larger);
        tiles[rise + 1..].reverse();
        Board::new(size, &tiles).ok()
    };
    std::iter::successors(puzzle_core::Goal::BlankFirst.board(size).ok(), next)
}
