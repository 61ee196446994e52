//! Sets of cells as bits, and how the blank moves among them.

use puzzle_core::Size;

/// A bit for each cell.
pub(crate) type CellSet = u32;

/// The cells of a set, in rising order.
pub(crate) fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// How many cells of a set come before `cell`.
pub(crate) fn position(set: CellSet, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// One of a group's tiles sliding into the blank's region. The blank ends up where the tile was.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    /// The cells that the group occupies afterwards.
    pub(crate) occupied: CellSet,
    pub(crate) blank: usize,
    /// The cell that the tile enters.
    pub(crate) to: usize,
    /// The tile's position among the group, read row by row, before and after.
    pub(crate) positions: (usize, usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    columns: usize,
    all: CellSet,
    first_column: CellSet,
    /// The cells of one colour, were the board a chessboard.
    dark: CellSet,
}

impl Grid {
    pub(crate) fn new(size: Size) -> Self {
        let cells_where = |holds: fn(usize, usize) -> bool| -> CellSet {
            let bit = |cell: usize| CellSet::from(holds(size.locate(cell).0, size.locate(cell).1));
            (0..size.cells()).map(|cell| bit(cell) << cell).sum()
        };
        Self {
            columns: size.columns(),
            all: cells_where(|_, _| true),
            first_column: cells_where(|_, column| column == 0),
            dark: cells_where(|row, column| (row + column) % 2 == 1),
        }
    }

    /// The parity of a placement, which every move of one of its tiles flips.
    pub(crate) fn is_odd(&self, occupied: CellSet) -> bool {
        (occupied & self.dark).count_ones() % 2 == 1
    }

    fn around(&self, cells: CellSet) -> CellSet {
        let sideways = (cells << 1) & !self.first_column | (cells & !self.first_column) >> 1;
        (sideways | cells << self.columns | cells >> self.columns) & self.all
    }

    /// The cells that the blank reaches without moving any of the `occupied` ones.
    pub(crate) fn region(&self, occupied: CellSet, blank: usize) -> CellSet {
        let mut region: CellSet = 1 << blank;
        loop {
            match region | self.around(region) & !occupied {
                grown if grown == region => return region,
                grown => region = grown,
            }
        }
    }

    /// The regions into which `occupied` cuts the other cells, in the order of their first cells.
    pub(crate) fn regions(&self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut free: CellSet = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// Every way for a tile to slide into `region`.
    pub(crate) fn shifts(&self, occupied: CellSet, region: CellSet) -> impl Iterator<Item = Shift> {
        members(occupied & self.around(region)).flat_map(move |from| {
            members(self.around(1 << from) & region).map(move |to| {
                let after: CellSet = occupied ^ 1 << from ^ 1 << to;
                let positions = (position(occupied, from), position(after, to));
                Shift { occupied: after, blank: from, to, positions }
            })
        })
    }
}
