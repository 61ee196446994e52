//! Shows the states of a search as whole boards, also where it searches only a part with tiles renamed.

use puzzle_core::{Board, Cost, Domain, Tile};
use puzzle_heuristics::AnyHeuristic;

use crate::State;
use crate::trace::{TracedDomain, Tracer, View, Visit};

/// A tracer, with the heuristics towards the goal and the start.
pub(crate) struct BoardTracer<'a> {
    pub(crate) tracer: &'a Tracer<'a>,
    pub(crate) heuristics: [&'a AnyHeuristic; 2],
}

pub(crate) struct BoardView<'a> {
    tracer: &'a BoardTracer<'a>,
    /// The whole board at the search's root.
    whole: Board,
    /// These map the cells and the tiles of the part that is searched to those of the whole board.
    cells: Vec<usize>,
    tiles: Vec<Tile>,
}

/// A view, with the way to find the tile in a cell of a state.
pub(crate) struct StateView<'a, S>(pub(crate) &'a BoardView<'a>, pub(crate) fn(&S, usize) -> Tile);

impl<'a> BoardView<'a> {
    /// For a search that starts at `part`, which stands for those `cells` of `whole`.
    pub(crate) fn new(
        tracer: &'a BoardTracer<'a>,
        whole: Board,
        part: &Board,
        cells: Vec<usize>,
    ) -> Self {
        let tiles: Vec<Tile> =
            part.places().iter().map(|&place| whole.tiles()[cells[place]]).collect();
        Self { tracer, whole, cells, tiles }
    }

    /// For a search of the whole board.
    pub(crate) fn plain(tracer: &'a BoardTracer<'a>, start: &Board) -> Self {
        Self::new(tracer, start.clone(), start, (0..start.size().cells()).collect())
    }

    fn board(&self, tile_in: impl Fn(usize) -> Tile) -> Board {
        let mut tiles: Vec<Tile> = self.whole.tiles().to_vec();
        for (part, &whole) in self.cells.iter().enumerate() {
            tiles[whole] = self.tiles[usize::from(tile_in(part))];
        }
        Board::new(self.whole.size(), &tiles).expect("the same tiles")
    }
}

impl<S> StateView<'_, S> {
    /// A puzzle of tiles, which is its own reverse, as one that reports to this view.
    pub(crate) fn trace<'a, D: Domain<State = S>>(
        &'a self,
        domain: &'a D,
        is_backward: bool,
    ) -> TracedDomain<'a, D> {
        TracedDomain { domain, reverse: domain, view: Some(self), is_backward }
    }
}

impl<S> View<S> for StateView<'_, S> {
    fn report(
        &self,
        parent: Option<u64>,
        is_backward: bool,
        nodes: &dyn Fn() -> Vec<(S, Cost)>,
    ) -> u64 {
        let (StateView(view, tile_in), BoardTracer { tracer, heuristics }) = (self, self.0.tracer);
        let visit = |(state, g): (S, Cost)| {
            let board: Board = view.board(|cell| tile_in(&state, cell));
            let h: Cost = heuristics[usize::from(is_backward)].estimate(&board);
            Visit::new(State::Board(board), g, h)
        };
        tracer.report(parent, is_backward, 1, || nodes().into_iter().map(visit).collect())
    }
}
