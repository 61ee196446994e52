//! The fitted estimate as tables, which price a move with a few lookups for the cells around it
//! and for its tile's partners.

use std::array::from_fn;

use puzzle_core::{Board, Cost, Domain, Heuristic, Move, Tile};

use super::Fitted;
use super::bytes::Bytes;
use super::gaps::Gaps;
use super::surroundings::{RING, Surroundings, boxed, kind, ring};
use super::terms::{self, AROUND, BLANK, Drift, Offset, PARTNERS};

/// An offset that keeps every sum positive.
const LIFT: i64 = 1 << 28;

/// The puzzle of up to `N` cells together with its [`Fitted`] estimate, as both the domain and the
/// heuristic of a search. Each move carries the change that it makes to the estimate, so a beam
/// computes the states of only those children that it keeps.
///
/// Its estimates are in a far finer unit than moves, and serve only to rank states of equal depth.
pub struct Tabulated<const N: usize> {
    fitted: Fitted,
    /// The drift of each tile in each cell, indexed by the cell first.
    drifts: Box<[[Drift; N]; N]>,
    /// The blank's next cell, indexed by its cell and direction. At the edge, it stays where it is.
    next_cells: [[u8; 4]; N],
    exits: Box<[[Exit<N>; 4]; N]>,
    /// The partners of each tile.
    partners: [[u8; PARTNERS]; N],
    gaps: Gaps<N>,
    /// What a move adds if the blank goes straight on, and if it turns.
    turns: [i16; 2],
}

#[derive(Clone, Copy)]
struct Exit<const N: usize> {
    /// The blank's own cell, which adds nothing, stands in for those off the board.
    ring: [u8; RING],
    /// By the tile: the kind of move, and what it adds apart from its ring and partners.
    effects: [(u8, i16); N],
}

/// A move of the blank, and what it adds to the sum.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Priced {
    from: u8,
    to: u8,
    change: i16,
}

impl<const N: usize> Tabulated<N> {
    /// Works out the tables.
    ///
    /// # Panics
    /// Unless the goal has at most `N` cells, and `N` is at most 256.
    pub fn new(fitted: &Fitted) -> Self {
        let Fitted { terms, weights, .. } = fitted;
        let cells: usize = terms.size.cells();
        assert!(cells <= N && N <= 256, "the board does not fit");
        let mut drifts: Box<[[Drift; N]; N]> = boxed([0; N]);
        let mut alone: Box<[[i64; N]; N]> = boxed([0; N]);
        for (cell, tile) in (0..cells * cells).map(|index| (index / cells, index % cells)) {
            drifts[cell][tile] = terms.drift(tile as Tile, cell);
            terms.alone(tile as Tile, cell, &mut fitted.adding_to(&mut alone[cell][tile]));
        }

        let mut next_cells: [[u8; 4]; N] = [[0; _]; _];
        let mut exits: Box<[[Exit<N>; 4]; N]> =
            boxed([Exit { ring: [0; _], effects: [(0, 0); N] }; 4]);
        for (from, step) in (0..cells).flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
            let beside = |offset: Offset| terms.beside(from, offset).unwrap_or(from);
            let (exit, to) = (&mut exits[from][step as usize], beside(AROUND[step as usize]));
            next_cells[from][step as usize] = to as u8;
            exit.ring = ring(step).map(|offset| beside(offset) as u8);
            let pair = |here: Drift, there: Drift| -> i64 {
                weights.values[terms::pair(step as usize, here, there)].into()
            };
            for tile in 1..cells {
                let (before, after) = (drifts[to][tile], drifts[from][tile]);
                let change: i64 = (alone[from][tile] + alone[to][0] + pair(after, BLANK))
                    - (alone[to][tile] + alone[from][0] + pair(BLANK, before));
                exit.effects[tile] = (kind(step, before, after), change as i16);
            }
        }

        let partners: [[u8; PARTNERS]; N] =
            from_fn(|tile| terms.partners.get(tile).map_or([0; _], |it| it.map(|tile| tile as u8)));
        let gaps: Gaps<N> = Gaps::new(terms, &weights.values);
        Self { fitted: fitted.clone(), drifts, next_cells, exits, partners, gaps, turns: [0; _] }
    }

    /// Adds penalties, so that paths are also ranked by their cost in another metric. `turn` is
    /// added for each change in the blank's direction, and `away` gives what is added when a tile
    /// steps away from its home. Both are measured in moves.
    pub fn with_surcharges(mut self, turn: f32, away: impl Fn(Tile) -> f32) -> Self {
        let (terms, scaled) =
            (&self.fitted.terms, |moves: f32| (moves * Fitted::MOVE as f32) as i16);
        // Only differences matter, and so the sum still falls along a good path.
        self.turns = [scaled(-turn / 2.0), scaled(turn / 2.0)];
        for from in 0..terms.size.cells() {
            for (exit, to) in self.exits[from].iter_mut().zip(self.next_cells[from]) {
                for tile in 1..terms.size.cells() as Tile {
                    if terms.distance(tile, from) > terms.distance(tile, to.into()) {
                        exit.effects[usize::from(tile)].1 += scaled(away(tile));
                    }
                }
            }
        }
        self
    }

    /// Converts a board to a state of this domain.
    pub fn pack(&self, board: &Board) -> Bytes<N> {
        Bytes::new(board)
    }

    #[inline(always)]
    fn open_ways(&self, [from, back]: [u8; 2]) -> impl Iterator<Item = usize> + use<N> {
        let open: &[u8; 4] = &self.next_cells[usize::from(from) % N];
        let is_open = |way: usize| (open[way] != from) & (open[way] != back);
        let mut left: u32 = (0..4).map(|way| u32::from(is_open(way)) << way).sum();
        std::iter::from_fn(move || {
            let way = (left != 0).then(|| left.trailing_zeros() as usize % 4)?;
            left &= left - 1;
            Some(way)
        })
    }

    #[inline(always)]
    fn price(&self, at: &Bytes<N>, [from, back]: [u8; 2], way: usize) -> (Priced, Cost, [u8; 2]) {
        let to: u8 = self.next_cells[usize::from(from) % N][way];
        let Exit { ring, effects } = &self.exits[usize::from(from) % N][way];
        let tile_in = |cell: u8| usize::from(at.tiles[usize::from(cell) % N]) % N;
        let (kind, mut change) = effects[tile_in(to)];
        change += self.turns[usize::from(to.wrapping_sub(from) != from.wrapping_sub(back))];
        let surroundings: &Surroundings = &self.fitted.weights.surroundings[usize::from(kind)];
        for (index, &partner) in self.partners[tile_in(to)].iter().enumerate() {
            let cell: u8 = at.cells[usize::from(partner) % N];
            let drift: Drift = self.drifts[usize::from(cell) % N][usize::from(partner) % N];
            change = change.wrapping_add(surroundings.partners[index][usize::from(drift) % 32]);
            change = change.wrapping_add(self.gaps.change(from, way, index, cell));
        }
        for (&cell, changes) in ring.iter().zip(&surroundings.ring) {
            let drift: Drift = self.drifts[usize::from(cell) % N][tile_in(cell)];
            change = change.wrapping_add(changes[usize::from(drift) % 32]);
        }
        (Priced { from, to, change }, 1, [to, from])
    }

    /// The way that the blank goes in a move.
    pub fn step(&self, Priced { from, to, .. }: Priced) -> Move {
        let is_it = |step: &Move| self.next_cells[usize::from(from)][*step as usize] == to;
        Move::ALL.into_iter().find(is_it).expect("a move of this domain")
    }
}

impl<const N: usize> Domain for Tabulated<N> {
    type State = Bytes<N>;
    type Move = Priced;
    /// The blank's cell, and the one before.
    type Trail = [u8; 2];

    fn trail(&self, root: &Bytes<N>) -> [u8; 2] {
        [root.tiles.iter().take_while(|&&tile| tile != 0).count() as u8; 2]
    }

    #[inline(always)]
    fn moves(
        &self,
        at: &Bytes<N>,
        [from, back]: [u8; 2],
    ) -> impl Iterator<Item = (Priced, Cost, [u8; 2])> {
        self.open_ways([from, back]).map(move |way| self.price(at, [from, back], way))
    }

    /// An iterator would not be inlined, and would hand over each move through memory.
    #[inline(always)]
    fn visit_moves<E>(
        &self,
        at: &Bytes<N>,
        trail: [u8; 2],
        mut visit: impl FnMut((Priced, Cost, [u8; 2])) -> Result<(), E>,
    ) -> Result<(), E> {
        for way in self.open_ways(trail) {
            visit(self.price(at, trail, way))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn apply(&self, at: &Bytes<N>, Priced { from, to, .. }: Priced) -> Bytes<N> {
        at.after(from, to)
    }
}

impl<const N: usize> Heuristic<Self> for Tabulated<N> {
    type Memo = u32;

    fn evaluate(&self, at: &Bytes<N>) -> (Cost, u32) {
        let sum = (self.fitted.sum(|cell| at.tiles[cell].into()) + LIFT) as u32;
        (sum.into(), sum)
    }

    #[inline(always)]
    fn foresee(&self, sum: &u32, step: Priced) -> Option<Cost> {
        Some(sum.wrapping_add_signed(step.change.into()).into())
    }

    #[inline(always)]
    fn finish(&self, sum: &mut u32, step: Priced, _: &Bytes<N>) -> Cost {
        *sum = sum.wrapping_add_signed(step.change.into());
        (*sum).into()
    }
}
