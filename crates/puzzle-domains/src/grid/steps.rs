//! A map as a state space.

use std::sync::{Arc, LazyLock};

use puzzle_core::{Cost, Domain, Reversible};

use super::map_file::{Map, Terrain};

/// The cost of a straight step, which users read as 1.
pub const STRAIGHT: Cost = 2_744_210;
/// The cost of a diagonal step. Its ratio to [`STRAIGHT`] is √2 to within 10⁻¹³, so paths come in their
/// true order unless they differ by millions of diagonal steps.
pub const DIAGONAL: Cost = 3_880_899;

/// Each direction's name and what it adds to x and y. A move is an index into this array, whose first
/// four are the straight steps.
pub const DIRECTIONS: [(&str, i16, i16); 8] = [
    ("N", 0, -1),
    ("S", 0, 1),
    ("W", -1, 0),
    ("E", 1, 0),
    ("NW", -1, -1),
    ("SE", 1, 1),
    ("NE", 1, -1),
    ("SW", -1, 1),
];

/// For each direction of arrival, and each set of a cell's exits, the exits that are worth trying. It
/// prunes the parent and any cell that the parent reaches in one step, since one step is cheaper than two.
static ONWARD: LazyLock<[[u8; 256]; 8]> = LazyLock::new(|| {
    let onward = |arrival: usize, exits: usize| -> u8 {
        let (_, x, y) = DIRECTIONS[arrival];
        let is_exit = |step: (i16, i16)| {
            (0..8).any(|it| exits >> it & 1 == 1 && (DIRECTIONS[it].1, DIRECTIONS[it].2) == step)
        };
        let is_onward = |&(_, next_x, next_y): &(&str, i16, i16)| match x * next_x + y * next_y {
            // A right angle after a straight step, unless the diagonal would cut a corner.
            0 if arrival < 4 => !is_exit((next_x - x, next_y - y)),
            turn => turn >= 0,
        };
        exits as u8 & DIRECTIONS.iter().rfold(0, |bits, next| bits << 1 | u8::from(is_onward(next)))
    };
    std::array::from_fn(|arrival| std::array::from_fn(|exits| onward(arrival, exits)))
});

/// Cells are ranked square by square, with sides of this length, so that neighbours have near ranks.
const BLOCK: usize = 16;

/// A state: a position on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: u16,
    /// The row, from 0 at the top.
    pub y: u16,
}

/// The state space of a [`Grid`](super::Grid). Its states must be cells of that map. It is cheap to clone.
#[derive(Clone)]
pub struct Steps {
    /// For each cell, a bit for each direction in which it can be left.
    exits: Arc<[u8]>,
    /// The width of the map in squares of [`BLOCK`] cells a side.
    blocks: usize,
    onward: &'static [[u8; 256]; 8],
    width: usize,
    pub(super) has_diagonals: bool,
    pub(super) cuts_corners: bool,
}

impl Steps {
    /// Unless it `cuts_corners`, a diagonal step needs both of the cells beside it to be open too.
    pub(super) fn new(map: &Map, has_diagonals: bool, cuts_corners: bool) -> Self {
        let directions: &[(&str, i16, i16)] = &DIRECTIONS[..if has_diagonals { 8 } else { 4 }];
        let exits = |(index, &terrain): (usize, &Terrain)| -> u8 {
            let (x, y) = (index % map.width, index / map.width);
            let is_open = |right: i16, down: i16| {
                map.at(x.wrapping_add_signed(right.into()), y.wrapping_add_signed(down.into()))
                    == Some(terrain)
            };
            let is_exit = |&(_, right, down): &(&str, i16, i16)| {
                terrain != Terrain::Wall
                    && is_open(right, down)
                    && (cuts_corners || is_open(right, 0) && is_open(0, down))
            };
            directions.iter().rfold(0, |bits, direction| bits << 1 | u8::from(is_exit(direction)))
        };
        Self {
            exits: map.cells.iter().enumerate().map(exits).collect(),
            blocks: map.width.div_ceil(BLOCK),
            onward: &ONWARD,
            width: map.width,
            has_diagonals,
            cuts_corners,
        }
    }

    /// Whether a cell has eight neighbours, and not four.
    pub fn has_diagonals(&self) -> bool {
        self.has_diagonals
    }
}

impl Domain for Steps {
    type State = Cell;
    /// An index into [`DIRECTIONS`].
    type Move = u8;
    /// A bit for each exit that is worth trying. With it in the node, an expansion need not wait for the map.
    type Trail = u8;

    #[inline(always)]
    fn trail(&self, at: &Cell) -> u8 {
        self.exits[usize::from(at.y) * self.width + usize::from(at.x)]
    }

    #[inline(always)]
    fn moves(&self, at: &Cell, mut left: u8) -> impl Iterator<Item = (u8, Cost, u8)> {
        let at: Cell = *at;
        std::iter::from_fn(move || {
            let direction = (left != 0).then(|| left.trailing_zeros() as u8)?;
            left &= left - 1;
            let exits: u8 = self.trail(&self.apply(&at, direction));
            let onward: u8 = self.onward[usize::from(direction)][usize::from(exits)];
            Some((direction, if direction < 4 { STRAIGHT } else { DIAGONAL }, onward))
        })
    }

    #[inline(always)]
    fn apply(&self, at: &Cell, direction: u8) -> Cell {
        let (_, right, down) = DIRECTIONS[usize::from(direction) % 8];
        Cell { x: at.x.wrapping_add_signed(right), y: at.y.wrapping_add_signed(down) }
    }

    #[inline(always)]
    fn rank(&self, at: &Cell) -> Option<usize> {
        let (x, y) = (usize::from(at.x), usize::from(at.y));
        let block: usize = y / BLOCK * self.blocks + x / BLOCK;
        Some((block * BLOCK + y % BLOCK) * BLOCK + x % BLOCK)
    }

    fn least_cost(&self) -> Cost {
        STRAIGHT
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl Reversible for Steps {
    fn reversed(&self) -> Self {
        self.clone()
    }
}
