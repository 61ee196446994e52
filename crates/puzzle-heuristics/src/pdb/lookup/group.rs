//! A group of tiles, and the [table of moves](crate::pdb::index::moves) that serves it once the board is turned.

use std::sync::Arc;

use puzzle_core::tiles::Packed;
use puzzle_core::{Board, Move, Size, Tile};

use crate::TableError;
use crate::pdb::index::grid::position;
use crate::pdb::index::symmetry::Symmetry;
use crate::pdb::index::table::Table;
use crate::pdb::index::{layout, moves};
use crate::pdb::recipe::view::View;
use crate::pdb::{SLOTS, Tables};

#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) table: Arc<Table>,
    turn: Symmetry,
    /// The tile that has each label, and what its moves do.
    pub(crate) tiles: Vec<(Tile, Ways)>,
}

/// For each move of a tile, its bit in its group's entry, and what it adds to the entry's offset.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ways {
    pub(crate) bits: [u32; 4],
    pub(crate) strides: [u32; 4],
}

impl Group {
    /// Opens the table of the group with that index in a view.
    pub(crate) fn open(
        goal: &Board,
        view: &View,
        group: usize,
        store: &Tables,
    ) -> Result<Self, TableError> {
        let (pattern, further) = moves::canonical_pattern(view.patterns[group]);
        let turn: Symmetry = view.turn.iter().map(|&cell| further[cell]).collect();
        // A turn maps all parallel edges alike, so any one will do.
        let size: Size = goal.size();
        let edges = Move::ALL.map(|step| {
            let edge = (0..size.cells()).find_map(|to| Some((size.neighbour(to, step)?, to)));
            edge.map_or((0, 0), |(from, to)| (turn[from], turn[to]))
        });
        let mut tiles: Vec<(Tile, Ways)> = vec![Default::default(); pattern.tiles()];
        for (&home, &tile) in turn.iter().zip(goal.tiles()) {
            if pattern.homes >> home & 1 == 1 {
                let label: usize = position(pattern.homes, home);
                let stride: usize = layout::stride(&pattern, label);
                let bits = edges.map(|(from, to)| moves::bit(&pattern, label, from, to));
                let strides =
                    edges.map(|(from, to)| stride.wrapping_mul(to.wrapping_sub(from)) as u32);
                tiles[label] = (tile, Ways { bits, strides });
            }
        }
        Ok(Self { table: store.open(pattern)?, turn, tiles })
    }

    /// The offset of a board's entry, and the group's distance there.
    pub(crate) fn look_up(&self, at: &impl Packed) -> (u32, u8) {
        let mut places: [usize; SLOTS] = [0; _];
        for (cell, &turned) in self.turn.iter().enumerate() {
            places[usize::from(at.tile(cell))] = turned;
        }
        let cells: Vec<usize> =
            self.tiles.iter().map(|&(tile, _)| places[usize::from(tile)]).collect();
        (self.table.offset(&cells), self.table.walk(cells, self.turn[at.blank()]))
    }
}
