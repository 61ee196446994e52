//! The five steps from one batch of nodes to the next, in the order in which they are taken.
//!
//! Indices are in range. Each is still taken modulo its array's length, which is a power of two, since
//! that is cheaper than a bounds check.

use std::hint::select_unpredictable;

use puzzle_core::lanes::Lanes;
use puzzle_core::machine::prefetch;
use puzzle_core::tiles::{Packed128, Slides};

use super::node::{BATCH, Child, Children, Node, Nodes, PerView};
use super::tile_tables::TileTables;
use crate::pdb::SLOTS;
use crate::pdb::lookup::lookahead::Lookahead;
use crate::pdb::lookup::sums::SumSet;

/// All that stays the same during a search.
pub(super) struct Stages<'a, const VIEWS: usize> {
    pub(super) puzzle: &'a Slides<Packed128>,
    tiles: Box<[TileTables<'a, VIEWS>; SLOTS]>,
    /// What each way adds to the blank's cell, wrapping.
    blank_strides: [usize; 4],
}

impl<'a, const VIEWS: usize> Stages<'a, VIEWS> {
    pub(super) fn new(puzzle: &'a Slides<Packed128>, heuristic: &'a Lookahead<VIEWS>) -> Self {
        let columns: usize = puzzle.size().columns();
        let tiles = Box::new(heuristic.members.each_ref().map(TileTables::new));
        Self { puzzle, tiles, blank_strides: [columns.wrapping_neg(), columns, usize::MAX, 1] }
    }

    /// The tables of the tile that a child's move slides, its parent, and the way of that move.
    #[inline(always)]
    fn origin<'n>(
        &self,
        child: &Child,
        parents: &'n Nodes,
    ) -> (&TileTables<'a, VIEWS>, &'n Node, usize) {
        let parent: &Node = &parents[usize::from(child.parent) % parents.len()];
        (&self.tiles[usize::from(child.tile) % SLOTS], parent, usize::from(child.way) % 4)
    }

    /// Lists the children of `nodes`, and returns how many there are.
    #[inline(always)]
    pub(super) fn list(&self, nodes: &[Node], children: &mut Children) -> usize {
        let mut count: usize = 0;
        for (index, node) in nodes.iter().enumerate() {
            let ways: u8 = self.puzzle.open_moves(node.trail);
            // All four are written, and the next overwrites one that is not open.
            for (way, stride) in self.blank_strides.into_iter().enumerate() {
                let tile: u16 = node.tiles[node.trail.blank().wrapping_add(stride) % SLOTS].into();
                children[count % children.len()] =
                    Child { raised: 0, parent: index as u16, tile, way: way as u16 };
                count += usize::from(ways >> way & 1);
            }
        }
        count
    }

    /// Keeps those of the first `count` children that are within the bound, and returns how many.
    /// The parents' entries tell, so this reads no table.
    #[inline(always)]
    pub(super) fn cut<L: Lanes>(
        &self,
        nodes: &[Node],
        children: &mut Children,
        count: usize,
    ) -> usize {
        for child in &mut children[..count] {
            let tile = &self.tiles[usize::from(child.tile) % SLOTS];
            let entries: L = tile.own(&nodes[usize::from(child.parent)].entries);
            let views: u8 = (entries & tile.bits[usize::from(child.way) % 4].into()).nonzero();
            child.raised = tile.raised_sums[usize::from(views)];
        }
        let mut within: usize = 0;
        for index in 0..count {
            let child: Child = children[index % children.len()];
            let Node { sums, moves_left, .. } = &nodes[usize::from(child.parent)];
            // A move that raises a largest sum adds 2 to f, and any other leaves f as it is.
            let is_at_bound: bool = u32::from(sums.largest) + 2 > *moves_left;
            let must_not_rise: SumSet = select_unpredictable(is_at_bound, sums.tight, 0);
            children[within % children.len()] = child;
            within += usize::from(child.raised & must_not_rise == 0);
        }
        within
    }

    /// Works out where the entries are that each child's move changes, and starts loading them.
    #[inline(always)]
    pub(super) fn fetch<L: Lanes>(
        &self,
        parents: &Nodes,
        children: &[Child],
        offsets: &mut [PerView; BATCH],
    ) {
        for (child, offsets) in children.iter().zip(offsets) {
            let (tile, parent, way) = self.origin(child, parents);
            *offsets = (tile.own::<L>(&parent.offsets) + tile.strides[way].into()).into();
            for (table, &offset) in tile.tables.iter().zip(&*offsets) {
                prefetch(table, offset as usize);
            }
        }
    }

    /// Makes the children, all but their entries. The root had `at_root` moves left.
    #[inline(always)]
    pub(super) fn make<L: Lanes>(
        &self,
        parents: &Nodes,
        children: &[Child],
        offsets: &[PerView; BATCH],
        at_root: u32,
        nodes: &mut Nodes,
    ) {
        for ((child, &offsets), node) in children.iter().zip(offsets).zip(nodes) {
            let (tile, parent, way) = self.origin(child, parents);
            let blank: usize = parent.trail.blank();
            tile.replace::<L>(&parent.offsets, offsets.into(), &mut node.offsets);
            node.tiles = parent.tiles;
            node.tiles[blank % SLOTS] = child.tile as u8;
            let next: usize = blank.wrapping_add(self.blank_strides[way]);
            node.trail = self.puzzle.trail_after(parent.trail, way, next);
            node.sums = parent.sums.after(child.raised);
            node.moves_left = parent.moves_left - 1;
            node.path = parent.path_after(at_root - parent.moves_left, way);
        }
    }

    /// Gives the children their entries, which have arrived by now.
    #[inline(always)]
    pub(super) fn read<L: Lanes>(
        &self,
        parents: &Nodes,
        children: &[Child],
        offsets: &[PerView; BATCH],
        nodes: &mut Nodes,
    ) {
        for ((child, offsets), node) in children.iter().zip(offsets).zip(nodes) {
            let (tile, parent, _) = self.origin(child, parents);
            let mut entries: PerView = [0; _];
            for view in 0..VIEWS {
                let offset = offsets[view] as usize;
                entries[view] =
                    bytemuck::pod_read_unaligned(&tile.tables[view][offset..offset + 4]);
            }
            tile.replace::<L>(&parent.entries, entries.into(), &mut node.entries);
        }
    }
}
