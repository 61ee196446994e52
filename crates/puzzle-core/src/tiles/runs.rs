//! The puzzle in any metric.

use super::{Packed, Pruning, Slide, Slides, Trail};
use crate::{Cost, Domain, Metric, Move, MoveOrder, Reversible, Size};

/// A move of [`TileRuns`]: adjacent tiles in one row or column that slide together. Only
/// [`Metric::Multi`] has runs of more than one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRun {
    size: Size,
    blank: u16,
    length: u16,
    step: Move,
}

impl TileRun {
    /// The run as single steps of the blank.
    pub fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.step, usize::from(self.length))
    }

    /// The direction in which the blank moves, and the number of tiles that slide.
    #[inline(always)]
    pub fn step_and_length(self) -> (Move, u16) {
        (self.step, self.length)
    }

    /// Applies the run to `state` one tile at a time, and calls `each` with every slide and the
    /// state after it.
    #[inline(always)]
    pub fn play<P: Packed>(self, state: &mut P, mut each: impl FnMut(Slide, &P)) {
        let mut blank = self.blank;
        for step in self.steps() {
            let slide = Slide::new(self.size, blank, step, |cell| state.tile(cell));
            state.slide(slide);
            each(slide, state);
            blank = slide.from() as u16;
        }
    }

    /// The last slide of the run, given the state after it.
    #[inline(always)]
    pub fn last_slide(self, after: &impl Packed) -> Slide {
        let blank: u16 = TileRun { length: self.length - 1, ..self }.end();
        Slide::new(self.size, blank, self.step, |_| after.tile(blank.into()))
    }

    /// Whether it moves only one tile, as every run does outside [`Metric::Multi`].
    #[inline(always)]
    pub fn is_single(self) -> bool {
        self.length == 1
    }

    /// The run that undoes this one.
    pub fn opposite(self) -> TileRun {
        TileRun { blank: self.end(), step: self.step.opposite(), ..self }
    }

    /// Where the blank ends up.
    #[inline(always)]
    fn end(self) -> u16 {
        self.blank.wrapping_add(self.length.wrapping_mul(self.size.stride(self.step) as u16))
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
        // The last run, and how many tiles longer it may yet grow.
        let mut last: (TileRun, Trail, usize) =
            (TileRun { size, blank: trail.blank, length: 0, step: Move::Up }, trail, 0);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (run, after, spare) = &mut last;
                if *spare > 0 {
                    (run.length, *spare) = (run.length + 1, *spare - 1);
                    return Some((*run, 1, Trail { blank: run.end(), ..*after }));
                }
                let way: usize = (left > 1).then_some(usize::from(left) % 4)?;
                left >>= 2;
                let (first, _, trail) = self.slides.edge(at, trail, way);
                (run.length, run.step, *after) = (1, first.step(), trail);
                if metric == Metric::Multi {
                    *spare = size.room(first.from(), first.step());
                }
                Some((*run, if metric == Metric::Heavy { first.tile().into() } else { 1 }, trail))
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

    fn heap_bytes(&self) -> usize {
        self.slides.heap_bytes()
    }
}

impl<P: Packed> Reversible for TileRuns<P> {
    fn reversed(&self) -> Self {
        self.clone()
    }
}
