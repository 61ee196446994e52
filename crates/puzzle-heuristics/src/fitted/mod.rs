//! An estimate with fitted weights, for guiding a beam.

mod bytes;
mod gaps;
mod surroundings;
mod tabulated;
mod terms;

use std::sync::{Arc, LazyLock};

use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Board, Cost, Heuristic, Tile};

use surroundings::{Surroundings, surroundings};
pub use tabulated::Tabulated;
use terms::Terms;

/// An inadmissible estimate for beam search: a weighted sum of features of single tiles and of
/// pairs. They measure how far each tile has to go, whether the tiles around it are going the same
/// way or are in its way, and where the tiles are that belong beside it.
///
/// The weights are fitted to rank the states of a beam's layer, so that the one that will reach the
/// goal first comes first. The value is of the order of the moves still needed, and no bound.
#[derive(Clone)]
pub struct Fitted {
    terms: Terms,
    weights: Arc<Weights>,
    at_goal: i64,
}

struct Weights {
    values: Vec<i16>,
    surroundings: Box<[Surroundings; 256]>,
}

impl Weights {
    fn new(mut values: Vec<i16>) -> Arc<Self> {
        values.resize(terms::count(), 0);
        Arc::new(Self { surroundings: surroundings(&values), values })
    }
}

/// `cargo xtask fit` writes the file.
static FITTED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
    let words = include_str!("weights.txt").split_whitespace();
    Weights::new(words.map(|word| word.parse().expect("a weight")).collect())
});

impl Fitted {
    /// The estimate for `goal`.
    pub fn new(goal: &Board) -> Self {
        Self::weighted(goal, FITTED.clone())
    }

    fn weighted(goal: &Board, weights: Arc<Weights>) -> Self {
        let mut this = Self { terms: Terms::new(goal), weights, at_goal: 0 };
        this.at_goal = this.sum(|cell| goal.tiles()[cell]);
        this
    }

    fn sum(&self, tile_in: impl Fn(usize) -> Tile) -> i64 {
        let mut sum: i64 = -self.at_goal;
        self.terms.all(tile_in, &mut self.adding_to(&mut sum));
        sum
    }

    fn adding_to(&self, sum: &mut i64) -> impl FnMut(usize, i32) {
        |term, times| *sum += i64::from(self.weights.values[term]) * i64::from(times)
    }
}

/// Access to the features and their weights, for fitting them again as `cargo xtask fit` does.
impl Fitted {
    /// The weight that stands for one move.
    pub const MOVE: i64 = 512;

    /// The estimate for `goal` with the given weights in place of the built-in ones. If there are
    /// too few, the rest are 0.
    pub fn with_weights(goal: &Board, weights: Vec<i16>) -> Self {
        Self::weighted(goal, Weights::new(weights))
    }

    /// The number of weights, which is the number of features.
    pub fn weights() -> usize {
        terms::count()
    }

    /// Calls `visit` with the index and the value of each feature of a board, whose `tiles` are
    /// given row by row. The values of an index that comes more than once add up.
    pub fn terms(&self, tiles: &[u8], mut visit: impl FnMut(usize, i32)) {
        self.terms.all(|cell| tiles[cell].into(), &mut visit);
    }
}

fn in_moves(sum: i64) -> Cost {
    (sum.max(0) / Fitted::MOVE) as Cost
}

impl<P: Packed> Heuristic<Slides<P>> for Fitted {
    type Memo = i64;

    const SLOW_AFRESH: bool = true;

    fn evaluate(&self, at: &P) -> (Cost, i64) {
        let sum: i64 = self.sum(|cell| at.tile(cell));
        (in_moves(sum), sum)
    }

    fn finish(&self, sum: &mut i64, slide: Slide, child: &P) -> Cost {
        let (from, to) = (slide.from(), slide.to());
        let cell_of = |tile: Tile| (0..self.terms.size.cells()).find(|&it| child.tile(it) == tile);
        let with_tile_in = |place: usize| -> i64 {
            let tile_in = |cell: usize| match cell {
                _ if cell == place => slide.tile(),
                _ if cell == from || cell == to => 0,
                _ => child.tile(cell),
            };
            let mut part: i64 = 0;
            self.terms.of_cell(from, tile_in, |_| true, &mut self.adding_to(&mut part));
            self.terms.of_cell(to, tile_in, |other| other != from, &mut self.adding_to(&mut part));
            self.terms.of_partners((slide.tile(), place), cell_of, &mut self.adding_to(&mut part));
            part
        };
        *sum += with_tile_in(to) - with_tile_in(from);
        in_moves(*sum)
    }
}
