//! Shows the states of a search as whole boards, where it searches only a part with tiles renamed.

use puzzle_core::{Board, Tile};

use super::Tracer;

pub(crate) struct BoardView<'a> {
    pub(super) tracer: &'a Tracer<'a>,
    /// The whole board at the search's root.
    whole: Board,
    /// Its cell for each cell of the part, and its tile for each tile.
    cells: Vec<usize>,
    tiles: Vec<Tile>,
}

impl<'a> BoardView<'a> {
    /// For a search that starts at `part`, which stands for those `cells` of `whole`.
    pub(crate) fn new(
        tracer: &'a Tracer<'a>,
        whole: Board,
        part: &Board,
        cells: Vec<usize>,
    ) -> Self {
        let tiles: Vec<Tile> =
            part.places().iter().map(|&place| whole.tiles()[cells[place]]).collect();
        Self { tracer, whole, cells, tiles }
    }

    /// For a search of the whole board.
    pub(crate) fn plain(tracer: &'a Tracer<'a>, start: &Board) -> Self {
        Self::new(tracer, start.clone(), start, (0..start.size().cells()).collect())
    }

    pub(super) fn board(&self, tile_in: impl Fn(usize) -> Tile) -> Board {
        let mut tiles: Vec<Tile> = self.whole.tiles().to_vec();
        for (part, &whole) in self.cells.iter().enumerate() {
            tiles[whole] = self.tiles[usize::from(tile_in(part))];
        }
        Board::new(self.whole.size(), &tiles).expect("the same tiles")
    }
}
