//! What the move of one tile does to the tables, in all views at once.

use puzzle_core::lanes::Lanes;

use super::node::{LANES, PerView};
use crate::pdb::MAX_GROUPS_PER_VIEW as GROUPS;
use crate::pdb::lookup::lookahead::Member;
use crate::pdb::lookup::sums::SumSet;

/// A tile is part of one group in each view, its *own* group. Only those change when it moves.
#[repr(C, align(64))]
pub(super) struct TileTables<'a, const VIEWS: usize> {
    /// For each group, all ones in the views where it is the tile's own.
    is_own: [PerView; GROUPS],
    /// For each way, the tile's bit in its group's entry, and what it adds to that entry's offset.
    pub(super) bits: [PerView; 4],
    pub(super) strides: [PerView; 4],
    /// For each set of views in which a move raises the tile's group, the sums that it raises.
    pub(super) raised_sums: [SumSet; 1 << LANES],
    /// The table of its group in each view.
    pub(super) tables: [&'a [u8]; VIEWS],
}

impl<'a, const VIEWS: usize> TileTables<'a, VIEWS> {
    pub(super) fn new(members: &'a [Member; VIEWS]) -> Self {
        const { assert!(VIEWS <= LANES) };
        let per_view = |value: &dyn Fn(&Member) -> u32| -> PerView {
            std::array::from_fn(|view| members.get(view).map_or(0, value))
        };
        let raised_sums = |views: usize| -> SumSet {
            let raised = (0..VIEWS).filter(|view| views >> view & 1 == 1);
            raised.fold(0, |sums, view| sums | members[view].sums)
        };
        let is_own = |group: usize| per_view(&|it| if it.group == group { u32::MAX } else { 0 });
        Self {
            is_own: std::array::from_fn(is_own),
            bits: std::array::from_fn(|way| per_view(&|it| it.ways.bits[way])),
            strides: std::array::from_fn(|way| per_view(&|it| it.ways.strides[way])),
            raised_sums: std::array::from_fn(raised_sums),
            tables: members.each_ref().map(|it| &it.table.entries[..]),
        }
    }

    /// In each view, the value of the tile's own group.
    #[inline(always)]
    pub(super) fn own<L: Lanes>(&self, values: &[PerView; GROUPS]) -> L {
        let mut own: L = [0; _].into();
        for (&values, &is_own) in values.iter().zip(&self.is_own) {
            own = own | (L::from(values) & is_own.into());
        }
        own
    }

    /// Copies the `old` values to `new`, with `own` for those of the tile's own groups.
    #[inline(always)]
    pub(super) fn replace<L: Lanes>(
        &self,
        old: &[PerView; GROUPS],
        own: L,
        new: &mut [PerView; GROUPS],
    ) {
        for group in 0..GROUPS {
            let old: L = old[group].into();
            new[group] = (old ^ ((old ^ own) & self.is_own[group].into())).into();
        }
    }
}
