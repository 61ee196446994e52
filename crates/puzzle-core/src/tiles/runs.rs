//! The puzzle in any metric.

use super::{Packed, Pruning, Slide, Slides, Trail};
use crate::{Cost, Domain, Metric, Move, MoveOrder, Reversible, Size};

/// A move of [`TileRuns`]: adjacent tiles in one row or column that slide together. Only
/// [`Metric::Multi`] has runs of more than one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRun {
    last: Slide,
    length: u16,
}

impl TileRun {
    /// The run as single steps of the blank.
    pub fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.last.step(), usize::from(self.length))
    }

    /// The direction in which the blank moves, and the number of tiles that slide.
    #[inline(always)]
    pub fn step_and_length(self) -> (Move, u16) {
        (self.last.step(), self.length)
    }

    /// Applies the run to `state` one tile at a time, and calls `each` with every slide and the
    /// state after it.
    #[inline(always)]
    pub fn play<P: Packed>(self, state: &mut P, mut each: impl FnMut(Slide, &P)) {
        for before_last in (1..self.length).rev() {
            let slide: Slide =
                self.last.shifted(before_last.wrapping_neg() as i16, |cell| state.tile(cell));
            state.slide(slide);
            each(slide, state);
        }
        state.slide(self.last);
        each(self.last, state);
    }

    /// The run that undoes this one, given the state after it.
    pub fn opposite(self, after: &impl Packed) -> TileRun {
        TileRun {
            last: self.last.opposite().shifted((self.length - 1) as i16, |cell| after.tile(cell)),
            ..self
        }
    }

    /// The last slide of the run.
    #[inline(always)]
    pub fn last_slide(self) -> Slide {
        self.last
    }

    /// Whether it moves only one tile, as every run does outside [`Metric::Multi`].
    #[inline(always)]
    pub fn is_single(self) -> bool {
        self.length == 1
    }
}

/// The sliding-tile puzzle as a [`Domain`] in any [`Metric`]. Its moves are [`TileRun`]s.
#[derive(Clone)]
pub struct TileRuns<P> {
    slides: Slides<P>,
    metric: Metric,
    /// For each set of open moves, those moves in the order in which they are tried.
    ways: [Ways; 16],
}

/// A list of moves, two bits each from the lowest on, below a 1 that marks its end.
type Ways = u16;

fn ways(order: MoveOrder) -> [Ways; 16] {
    std::array::from_fn(|open| {
        let moves = order.moves().into_iter().filter(|&step| open & 1 << step as u8 != 0);
        moves.rfold(1, |later, step| later << 2 | step as Ways)
    })
}

impl<P: Packed> TileRuns<P> {
    /// The puzzle of that size.
    ///
    /// `pruning` applies to [`Metric::Single`]: sequences with the same effect and length can
    /// differ in cost under the others. They prune only what undoes or prolongs the last move.
    pub fn new(size: Size, metric: Metric, pruning: Pruning) -> Self {
        let pruning = match metric {
            Metric::Single => pruning,
            Metric::Multi => Pruning::SameAxis,
            Metric::Heavy => Pruning::Parent,
        };
        Self { slides: Slides::new(size, pruning), metric, ways: ways(MoveOrder::default()) }
    }

    /// Sets the order in which moves are generated.
    pub fn with_order(self, order: MoveOrder) -> Self {
        Self { ways: ways(order), ..self }
    }
}

impl<P: Packed> Domain for TileRuns<P> {
    const MAY_HAVE_RANKS: bool = false;
    type State = P;
    type Move = TileRun;
    type Trail = Trail;

    fn trail(&self, root: &P) -> Trail {
        self.slides.trail(root)
    }

    #[inline(always)]
    fn moves(&self, at: &P, trail: Trail) -> impl Iterator<Item = (TileRun, Cost, Trail)> {
        let (size, metric) = (self.slides.size(), self.metric);
        let mut left: Ways = self.ways[usize::from(self.slides.open_moves(trail)) % 16];
        // The last run if it may yet grow, with its trail and the tiles by which it may.
        let mut growing: Option<(TileRun, Trail, usize)> = None;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if let Some((TileRun { last, length }, after, spare @ 1..)) = &mut growing {
                    (*last, *length, *spare) =
                        (last.shifted(1, |cell| at.tile(cell)), *length + 1, *spare - 1);
                    let run = TileRun { last: *last, length: *length };
                    return Some((run, 1, Trail { blank: last.from() as u16, ..*after }));
                }
                let way: usize = (left > 1).then_some(usize::from(left) % 4)?;
                left >>= 2;
                let (last, _, trail) = self.slides.edge(at, trail, way);
                let run = TileRun { last, length: 1 };
                if metric == Metric::Multi {
                    growing = Some((run, trail, size.room(last.from(), last.step())));
                }
                Some((run, if metric == Metric::Heavy { last.tile().into() } else { 1 }, trail))
            },
        )
    }

    #[inline(always)]
    fn apply(&self, at: &P, run: TileRun) -> P {
        let mut child = at.clone();
        run.play(&mut child, |_, _| {});
        child
    }

    fn least_cost(&self) -> Cost {
        1
    }

    fn is_undirected(&self) -> bool {
        true
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        self.slides.heap_bytes()
    }
}

impl<P: Packed> Reversible for TileRuns<P> {
    fn reversed(&self) -> Self {
        self.clone()
    }
}
