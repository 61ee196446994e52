//! What the fitted estimate looks at. No term depends on the size of the board or on tile numbers,
//! so one set of weights serves every goal. There is a term:
//!
//! - for each tile: its offset from home, whether it and its home lie on an edge, and how far both are
//!   from the blank's home;
//! - for each pair of cells that touch: their tiles' offsets, capped at two rows and two columns;
//! - for each pair of tiles that belong side by side: their offsets likewise, and their relative position.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use puzzle_core::{Board, Size, Tile};

/// Rows down and columns right.
pub(super) type Offset = (i32, i32);

/// The ways to a cell's neighbours. The first four are in the order of the moves.
pub(super) const AROUND: [Offset; 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (-1, 1), (1, -1)];

/// A cell's *drift*: the offset from its tile to that tile's home, clamped to two rows and two
/// columns. Two further values stand for cells that hold no tile.
pub(super) type Drift = u8;
pub(super) const BLANK: Drift = 25;
const WALL: Drift = 26;

pub(super) fn drift((rows, columns): Offset) -> Drift {
    (rows.clamp(-2, 2) * 5 + columns.clamp(-2, 2) + 12) as Drift
}

pub(super) fn way_home(drift: Drift) -> Offset {
    (i32::from(drift / 5) - 2, i32::from(drift % 5) - 2)
}

// Where each family of terms starts among the weights.
const FAR: usize = 0;
const WAY: usize = FAR + 1;
const EDGES: usize = WAY + 2 * 36;
const SLOPES: usize = EDGES + 2 * 5 * 9;
const GAPS: usize = SLOPES + 2 * 5 * 2;
const PAIRS: usize = GAPS + (2 * WIDEST_GAP as usize + 1) * (WIDEST_GAP as usize + 1);

/// The largest gap between partners that is told apart, in rows and in columns. A wider one counts
/// as this.
const WIDEST_GAP: i32 = 6;

/// A tile's *partners* are the tiles that are beside it in the goal. The blank has none, and is none.
pub(super) const PARTNERS: usize = 4;

/// The term of two neighbours, by the way from one to the other and their drifts. Pairs that are
/// turns or reflections of each other share a term.
static PAIR_TERMS: LazyLock<[[[usize; 27]; 27]; 8]> = LazyLock::new(|| {
    let turn = |how: u8, (rows, columns): Offset| -> Offset {
        let flip = |bit: u8, steps: i32| if how & bit == 0 { steps } else { -steps };
        let (rows, columns) = (flip(1, rows), flip(2, columns));
        if how & 4 == 0 { (rows, columns) } else { (columns, rows) }
    };
    let mut terms: BTreeMap<(Offset, [Drift; 2]), usize> = BTreeMap::new();
    let mut term = |way: Offset, pair: [Drift; 2]| -> usize {
        let images = (0..8).map(|how| {
            let [here, there] =
                pair.map(|it| if it < BLANK { drift(turn(how, way_home(it))) } else { it });
            let way: Offset = turn(how, way);
            (way, [here, there]).min(((-way.0, -way.1), [there, here]))
        });
        let next: usize = PAIRS + 2 * terms.len();
        *terms.entry(images.fold((way, pair), Ord::min)).or_insert(next)
    };
    AROUND.map(|way| from_fn(|here| from_fn(|there| term(way, [here as Drift, there as Drift]))))
});

pub(super) fn pair(way: usize, here: Drift, there: Drift) -> usize {
    PAIR_TERMS[way][usize::from(here)][usize::from(there)]
}

/// The term of two partners, by the way from one's home to the other's and their drifts. Its weight
/// comes just after that for the same two drifts in neighbouring cells.
pub(super) fn partners(way: usize, here: Drift, there: Drift) -> usize {
    pair(way, here, there) + 1
}

/// The term of two partners, by the way from one's home to the other's and where the other is from
/// the one.
pub(super) fn gap(way: usize, (rows, columns): Offset) -> usize {
    let (down, right): Offset = AROUND[way];
    let ahead: i32 = (rows * down + columns * right).clamp(-WIDEST_GAP, WIDEST_GAP);
    let aside: i32 = (rows * right + columns * down).abs().min(WIDEST_GAP);
    GAPS + (aside * (2 * WIDEST_GAP + 1) + ahead + WIDEST_GAP) as usize
}

pub(super) fn count() -> usize {
    PAIR_TERMS.as_flattened().as_flattened().iter().fold(PAIRS, |most, &term| most.max(term + 2))
}

/// The features of boards for one goal. Its methods call a visitor with the index and the value of
/// each.
#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub(super) size: Size,
    homes: Vec<Offset>,
    /// The partner of each tile in each direction, or the blank where it has none.
    pub(super) partners: Vec<[Tile; PARTNERS]>,
}

impl Terms {
    pub(super) fn new(goal: &Board) -> Self {
        let mut this = Self { size: goal.size(), homes: Vec::new(), partners: Vec::new() };
        for &home in goal.places().iter() {
            let partner =
                |way: usize| this.beside(home, AROUND[way]).map_or(0, |it| goal.tiles()[it]);
            this.partners.push(from_fn(partner));
            this.homes.push(this.locate(home));
        }
        this.partners[0] = [0; _];
        this
    }

    pub(super) fn locate(&self, cell: usize) -> Offset {
        let (row, column) = self.size.locate(cell);
        (row as i32, column as i32)
    }

    pub(super) fn beside(&self, cell: usize, (rows, columns): Offset) -> Option<usize> {
        let (row, column) = self.size.locate(cell);
        let along = |line: usize, by: i32, lines: usize| {
            line.checked_add_signed(by as isize).filter(|&line| line < lines)
        };
        let width: usize = self.size.columns();
        Some(along(row, rows, self.size.rows())? * width + along(column, columns, width)?)
    }

    pub(super) fn drift(&self, tile: Tile, cell: usize) -> Drift {
        let (at, home) = (self.locate(cell), self.homes[usize::from(tile)]);
        if tile == 0 { BLANK } else { drift((home.0 - at.0, home.1 - at.1)) }
    }

    /// The rows and columns between a cell and a tile's home.
    pub(super) fn distance(&self, tile: Tile, cell: usize) -> i32 {
        let (at, home) = (self.locate(cell), self.homes[usize::from(tile)]);
        (home.0 - at.0).abs() + (home.1 - at.1).abs()
    }

    /// The terms that no other tile has a part in.
    pub(super) fn alone(&self, tile: Tile, cell: usize, visit: &mut impl FnMut(usize, i32)) {
        let (at, home) = (self.locate(cell), self.homes[usize::from(tile)]);
        let (rows, columns) = (at.0.abs_diff(home.0) as usize, at.1.abs_diff(home.1) as usize);
        let (is_blank, distance) = (usize::from(tile == 0), rows + columns);
        let kind: usize = is_blank * 5 + distance.min(4);

        // A tile that is left far behind costs more than its steps: the blank must go back for it.
        let to_the_five_fourths = distance as u64 * ((distance as u64) << 32).isqrt().isqrt() / 16;
        visit(FAR, if tile == 0 { 0 } else { to_the_five_fourths as i32 });
        let (short, long) = (rows.min(columns).min(7), rows.max(columns).min(7));
        visit(WAY + is_blank * 36 + long * (long + 1) / 2 + short, 1);

        let edges = |(row, column): Offset| {
            let is_outer = |line: i32, lines: usize| line == 0 || line as usize == lines - 1;
            usize::from(is_outer(row, self.size.rows()))
                + usize::from(is_outer(column, self.size.columns()))
        };
        visit(EDGES + kind * 9 + edges(home) * 3 + edges(at), 1);

        // The last moves are made near the blank's home, so work far from it is the more urgent.
        let end: Offset = self.homes[0];
        for (index, (row, column)) in [home, at].into_iter().enumerate() {
            let remoteness: i32 = (row - end.0).abs() + (column - end.1).abs();
            visit(SLOPES + kind * 2 + index, if distance == 0 { 0 } else { remoteness });
        }

        for way in (0..AROUND.len()).filter(|&way| self.beside(cell, AROUND[way]).is_none()) {
            visit(pair(way, self.drift(tile, cell), WALL), 1);
        }
    }

    /// A cell's own terms, and those that it shares with each neighbour that `is_paired`.
    pub(super) fn of_cell(
        &self,
        cell: usize,
        tile_in: impl Fn(usize) -> Tile,
        is_paired: impl Fn(usize) -> bool,
        visit: &mut impl FnMut(usize, i32),
    ) {
        self.alone(tile_in(cell), cell, visit);
        let here: Drift = self.drift(tile_in(cell), cell);
        for (way, &offset) in AROUND.iter().enumerate() {
            if let Some(other) = self.beside(cell, offset).filter(|&other| is_paired(other)) {
                visit(pair(way, here, self.drift(tile_in(other), other)), 1);
            }
        }
    }

    /// The terms that a tile in a cell shares with each partner for which `cell_of` gives a cell.
    pub(super) fn of_partners(
        &self,
        (tile, cell): (Tile, usize),
        cell_of: impl Fn(Tile) -> Option<usize>,
        visit: &mut impl FnMut(usize, i32),
    ) {
        for (way, &partner) in self.partners[usize::from(tile)].iter().enumerate() {
            if partner != 0
                && let Some(other) = cell_of(partner)
            {
                let (here, there) = (self.locate(cell), self.locate(other));
                visit(partners(way, self.drift(tile, cell), self.drift(partner, other)), 1);
                visit(gap(way, (there.0 - here.0, there.1 - here.1)), 1);
            }
        }
    }

    pub(super) fn all(&self, tile_in: impl Fn(usize) -> Tile, visit: &mut impl FnMut(usize, i32)) {
        let mut cells_so_far: Vec<Option<usize>> = vec![None; self.size.cells()];
        for cell in 0..self.size.cells() {
            let tile: Tile = tile_in(cell);
            self.of_cell(cell, &tile_in, |other| other > cell, visit);
            self.of_partners((tile, cell), |it| cells_so_far[usize::from(it)], visit);
            cells_so_far[usize::from(tile)] = Some(cell);
        }
    }
}
