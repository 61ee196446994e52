//! Walking distance.

use ahash::{AHashMap, RandomState};
use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Board, Cost, Heuristic, Move, Quality};

use crate::HeuristicError;

const MAX_CELLS: usize = 16;
const MAX_SIDE: usize = 5;

/// The vertical moves needed if the tiles within a row could be reordered for free, plus the
/// horizontal moves needed if those within a column could (Ken'ichiro Takahashi's invention).
///
/// Unlike Manhattan distance, it knows that a tile can only ever trade places with the blank. Each
/// half is a puzzle small enough to solve outright: 24,964 states on 4x4, but 65 million on 5x5.
#[derive(Clone, Debug)]
pub struct WalkingDistance {
    cells: usize,
    is_line: bool,
    /// The tables for vertical moves and for horizontal ones.
    axes: [Axis; 2],
}

/// How many tiles of each home line stand in each line, in three bits a count.
type Census = u128;

/// The puzzle as seen along one axis.
#[derive(Clone, Debug)]
struct Axis {
    /// The line of each cell, and the home line of each tile.
    lines: [u8; MAX_CELLS],
    homes: [u8; MAX_CELLS],
    numbers: AHashMap<Census, u32>,
    states: Vec<State>,
}

#[derive(Clone, Copy, Debug)]
struct State {
    /// The state after the blank goes back or forward a line, by the home of the tile that it meets.
    next: [[u32; MAX_SIDE]; 2],
    distance: u32,
}

fn one(line: usize, home: usize) -> Census {
    1 << (3 * (line * MAX_SIDE + home))
}

impl Axis {
    /// Searches breadth first from the goal.
    fn new(goal: &Board, count: usize, line_of: impl Fn(usize) -> usize) -> Self {
        let numbers = AHashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4));
        let mut axis = Self { lines: [0; _], homes: [0; _], numbers, states: Vec::new() };
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            axis.lines[cell] = line_of(cell) as u8;
            axis.homes[usize::from(tile)] = line_of(cell) as u8;
        }
        let start = axis.census(goal.tiles().iter().copied());
        axis.numbers.insert(start, 0);
        let mut queue: Vec<(Census, usize, u32)> = vec![(start, line_of(goal.blank()), 0)];
        while let Some(&(census, blank, distance)) = queue.get(axis.states.len()) {
            let mut state = State { next: [[0; _]; _], distance };
            let ways = [blank.wrapping_sub(1), blank + 1].into_iter().enumerate();
            for (way, line) in ways.filter(|&(_, line)| line < count) {
                for home in (0..count).filter(|&home| census & (7 * one(line, home)) != 0) {
                    let after = census - one(line, home) + one(blank, home);
                    state.next[way][home] = *axis.numbers.entry(after).or_insert_with(|| {
                        queue.push((after, line, distance + 1));
                        queue.len() as u32 - 1
                    });
                }
            }
            axis.states.push(state);
        }
        axis
    }

    fn census(&self, tiles: impl Iterator<Item = u16>) -> Census {
        let placed = tiles.zip(self.lines).filter(|&(tile, _)| tile != 0);
        placed.map(|(tile, line)| one(line.into(), self.homes[usize::from(tile)].into())).sum()
    }
}

impl WalkingDistance {
    /// Computes the tables for `goal`, which may have up to 16 cells and 5 on a side.
    pub fn new(goal: &Board) -> Result<Self, HeuristicError> {
        let size = goal.size();
        if size.cells() > MAX_CELLS || size.rows().max(size.columns()) > MAX_SIDE {
            return Err(HeuristicError::Unsuited(format!(
                "`walking-distance` serves up to {MAX_CELLS} cells and {MAX_SIDE} on a side, which a \
                 {size} board exceeds; `linear-conflict` serves any size"
            )));
        }
        let rows = Axis::new(goal, size.rows(), |cell| size.locate(cell).0);
        let columns = Axis::new(goal, size.columns(), |cell| size.locate(cell).1);
        Ok(Self { cells: size.cells(), is_line: size.is_line(), axes: [rows, columns] })
    }

    #[inline(always)]
    fn total(&self, numbers: [u32; 2]) -> Cost {
        (0..2).map(|axis| Cost::from(self.axes[axis].states[numbers[axis] as usize].distance)).sum()
    }
}

impl<P: Packed> Heuristic<Slides<P>> for WalkingDistance {
    type Memo = [u32; 2];

    const SLOW_AFRESH: bool = true;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn needs_solvable(&self) -> bool {
        self.is_line
    }

    fn evaluate(&self, at: &P) -> (Cost, [u32; 2]) {
        let numbers = self.axes.each_ref().map(|axis| {
            // Only a line that cannot reach the goal can be missing.
            let census = axis.census((0..self.cells).map(|cell| at.tile(cell)));
            axis.numbers.get(&census).copied().unwrap_or(0)
        });
        (self.total(numbers), numbers)
    }

    #[inline(always)]
    fn finish(&self, numbers: &mut [u32; 2], slide: Slide, _: &P) -> Cost {
        let which = usize::from(!slide.step().is_vertical());
        let way = usize::from(matches!(slide.step(), Move::Down | Move::Right));
        let (axis, number) = (&self.axes[which], &mut numbers[which]);
        let home = axis.homes[usize::from(slide.tile()) % MAX_CELLS];
        *number = axis.states[*number as usize].next[way][usize::from(home)];
        self.total(*numbers)
    }
}
