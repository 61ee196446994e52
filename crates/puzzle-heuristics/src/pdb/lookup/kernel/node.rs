//! The kernel's nodes, laid out for vectors, and their batches.

use puzzle_core::tiles::{Packed, Packed128, Trail};
use puzzle_core::{Move, Size};

use crate::pdb::lookup::lookahead::LookaheadMemo;
use crate::pdb::lookup::sums::{SumSet, Sums};
use crate::pdb::{MAX_GROUPS_PER_VIEW as GROUPS, SLOTS};

pub(super) const LANES: usize = 8;
/// A value for each view. Spare lanes hold 0.
pub(super) type PerView = [u32; LANES];

/// The most nodes in a batch. On average one child of a node is within the bound, so a batch tends
/// to keep its size.
pub(super) const BATCH: usize = 128;
/// A batch, and after it the parents of any children that fill up the next one.
pub(super) type Nodes = [Node; 2 * BATCH];
/// Room for all the children of a batch.
pub(super) type Children = [Child; 4 * BATCH];

/// How many of the moves from the root a node remembers.
const KEPT_MOVES: u32 = u32::BITS / 2;

/// A node that is within the bound. It fills five cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// Each group's place in its table, and the entry there.
    pub(super) offsets: [PerView; GROUPS],
    pub(super) entries: [PerView; GROUPS],
    /// The tile in each cell, apart from the blank's.
    pub(super) tiles: [u8; SLOTS],
    pub(super) sums: Sums,
    pub(super) trail: Trail,
    /// The bound of the iteration minus the node's g.
    pub(super) moves_left: u32,
    /// The first moves from the root, at two bits each from the lowest.
    pub(super) path: u32,
}

/// A child that is not made yet.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Child {
    /// The sums that its move raises.
    pub(super) raised: SumSet,
    /// Its parent's place in a batch.
    pub(super) parent: u16,
    /// The tile that slides.
    pub(super) tile: u16,
    /// The blank's move, as an index into [`Move::ALL`].
    pub(super) way: u16,
}

impl Node {
    pub(super) fn root<const VIEWS: usize>(
        size: Size,
        (state, trail, memo): (&Packed128, Trail, &LookaheadMemo<VIEWS>),
        moves_left: u32,
    ) -> Self {
        let mut node = Self { sums: memo.sums, trail, moves_left, ..Self::default() };
        for (view, group) in (0..VIEWS).flat_map(|view| (0..GROUPS).map(move |it| (view, it))) {
            node.offsets[group][view] = memo.offsets[view][group];
            node.entries[group][view] = memo.entries[view][group];
        }
        (0..size.cells()).for_each(|cell| node.tiles[cell] = state.tile(cell) as u8);
        node
    }

    /// The `path` of a child, if this node is `depth` moves from the root.
    #[inline(always)]
    pub(super) fn path_after(&self, depth: u32, way: usize) -> u32 {
        self.path | ((way as u64) << (2 * depth.min(KEPT_MOVES))) as u32
    }

    /// The moves in `path`, if this node is `depth` moves from the root.
    pub(super) fn first_moves(&self, depth: u32) -> Vec<Move> {
        let step = |index: u32| Move::ALL[(self.path >> (2 * index)) as usize % 4];
        (0..depth.min(KEPT_MOVES)).map(step).collect()
    }
}
