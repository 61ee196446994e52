//! The heuristic over [tables of moves](super::moves).
//!
//! A node's memo holds its groups' entries, and so knows each child's estimate. More than half of all
//! children are cut off, and those cost no lookup at all.

use std::hint::select_unpredictable;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Board, Cost, Heuristic, Move, Quality, Tile, prefetch};

use super::grid::position;
use super::pattern::Pattern;
use super::sums::{SumSet, Sums};
use super::symmetry::Symmetry;
use super::table::Table;
use super::view::{self, Term, View};
use super::{MAX_GROUPS_OF_MANY as GROUPS, SLOTS, TableError, TableSet, Tables, layout, moves};
use crate::HeuristicError;

/// The same estimates as a [`PatternDatabase`](super::PatternDatabase) of up to `VIEWS` views, several
/// times as fast, from tables 30 times as large.
pub struct Lookahead<const VIEWS: usize> {
    /// What each tile belongs to in each view.
    pub(super) members: Box<[[Member; VIEWS]; SLOTS]>,
    groups: Vec<Group>,
    sums: Vec<Vec<Term>>,
    cells: usize,
}

/// One table as one view uses it.
struct Group {
    term: Term,
    table: Arc<Table>,
    turn: Symmetry,
    /// The tile that has each label.
    tiles: Vec<Tile>,
}

#[repr(align(64))]
pub(super) struct Member {
    pub(super) table: Arc<Table>,
    pub(super) group: usize,
    /// The sums that the group is part of.
    pub(super) sums: SumSet,
    /// For each move of the tile, its bit in an entry, and what it adds to the entry's offset.
    pub(super) bits: [u32; 4],
    pub(super) strides: [u32; 4],
}

/// The memo of a [`Lookahead`]: a board's entry in each table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct LookaheadMemo<const VIEWS: usize> {
    pub(super) offsets: [[u32; GROUPS]; VIEWS],
    pub(super) entries: [[u32; GROUPS]; VIEWS],
    pub(super) sums: Sums,
}

impl<const VIEWS: usize> LookaheadMemo<VIEWS> {
    /// The board's estimate.
    #[doc(hidden)]
    pub fn estimate(&self) -> Cost {
        self.sums.largest.into()
    }
}

impl Group {
    fn open(goal: &Board, view: &View, term: Term, store: &Tables) -> Result<Self, TableError> {
        let (pattern, further) = moves::stand_in(view.patterns[term.1]);
        let turn: Symmetry = view.turn.iter().map(|&cell| further[cell]).collect();
        let mut tiles: Vec<Tile> = vec![0; pattern.tiles()];
        for (&home, &tile) in turn.iter().zip(goal.tiles()) {
            if pattern.homes >> home & 1 == 1 {
                tiles[position(pattern.homes, home)] = tile;
            }
        }
        Ok(Self { term, table: store.open(pattern)?, turn, tiles })
    }

    fn member(&self, label: usize, goal: &Board, sums: &[Vec<Term>]) -> Member {
        let (size, pattern): (_, &Pattern) = (goal.size(), &self.table.layout.pattern);
        // A turn maps all parallel edges alike, so any one will do.
        let edges = Move::ALL.map(|step| {
            let edge = (0..size.cells()).find_map(|to| Some((size.neighbour(to, step)?, to)));
            edge.map_or((0, 0), |(from, to)| (self.turn[from], self.turn[to]))
        });
        let stride: usize = layout::stride(pattern, label);
        Member {
            table: self.table.clone(),
            group: self.term.1,
            sums: (0..Sums::COUNT)
                .map(|sum| u16::from(sums[sum].contains(&self.term)) << sum)
                .sum(),
            bits: edges.map(|(from, to)| moves::bit(pattern, label, from, to)),
            strides: edges.map(|(from, to)| stride.wrapping_mul(to.wrapping_sub(from)) as u32),
        }
    }
}

impl<const VIEWS: usize> Lookahead<VIEWS> {
    /// Opens a set of tables, and first builds any small ones that are missing.
    ///
    /// It fails unless the set [looks ahead](TableSet::looks_ahead) and has no more than `VIEWS` views.
    pub fn open(set: &TableSet, store: &Tables) -> Result<Self, HeuristicError> {
        set.check_fit(VIEWS, GROUPS, true)?;
        // Spare views and spare sums repeat the first few. A spare view is part of no sum.
        let mut groups: Vec<Group> = Vec::new();
        for (index, view) in set.views.iter().cycle().take(VIEWS).enumerate() {
            for group in 0..view.patterns.len() {
                groups.push(Group::open(&set.goal, view, (index, group), store)?);
            }
        }
        let sums: Vec<Vec<Term>> =
            view::sums(&set.goal, &set.views).into_iter().cycle().take(Sums::COUNT).collect();
        let cells: usize = set.goal.size().cells();
        let member = |tile: usize, view: usize| -> Member {
            let tile = tile.clamp(1, cells - 1) as Tile;
            let mut groups = groups.iter().filter(|group| group.term.0 == view);
            let found =
                groups.find_map(|it| Some((it, it.tiles.iter().position(|&each| each == tile)?)));
            let (group, label) = found.expect("every tile is in a group");
            group.member(label, &set.goal, &sums)
        };
        let members =
            Box::new(std::array::from_fn(|tile| std::array::from_fn(|view| member(tile, view))));
        Ok(Self { members, groups, sums, cells })
    }

    #[inline(always)]
    fn members(&self, slide: Slide) -> impl Iterator<Item = (usize, &Member)> {
        self.members[usize::from(slide.tile()) % SLOTS].iter().enumerate()
    }

    /// The sums that a slide raises. It lowers all the others.
    #[inline(always)]
    fn raised(&self, memo: &LookaheadMemo<VIEWS>, slide: Slide) -> SumSet {
        self.members(slide).fold(0, |raised, (view, member)| {
            let bit =
                memo.entries[view][member.group % GROUPS] & member.bits[slide.step() as usize];
            raised | select_unpredictable(bit != 0, member.sums, 0)
        })
    }
}

impl<P: Packed, const VIEWS: usize> Heuristic<Slides<P>> for Lookahead<VIEWS> {
    type Memo = LookaheadMemo<VIEWS>;

    const SLOW_AFRESH: bool = true;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn needs_solvable(&self) -> bool {
        self.groups.iter().any(|group| group.table.layout.pattern.has_gaps())
    }

    fn evaluate(&self, at: &P) -> (Cost, Self::Memo) {
        let (mut memo, mut places): (Self::Memo, [usize; SLOTS]) = Zeroable::zeroed();
        (0..self.cells).for_each(|cell| places[usize::from(at.tile(cell))] = cell);
        let mut distances: [[u16; GROUPS]; VIEWS] = [[0; _]; _];
        for &Group { term: (view, group), ref table, ref turn, ref tiles } in &self.groups {
            let cells: Vec<usize> =
                tiles.iter().map(|&tile| turn[places[usize::from(tile)]]).collect();
            memo.offsets[view][group] = table.offset(&cells);
            memo.entries[view][group] = table.moves(table.offset(&cells));
            distances[view][group] = table.walk(cells, turn[at.blank()]).into();
        }
        let total =
            |sum: usize| self.sums[sum].iter().map(|&(view, group)| distances[view][group]).sum();
        memo.sums = Sums::new(std::array::from_fn(total));
        (memo.sums.largest.into(), memo)
    }

    #[inline(always)]
    fn foresee(&self, parent: &Self::Memo, slide: Slide) -> Option<Cost> {
        Some(parent.sums.largest_after(self.raised(parent, slide)).into())
    }

    #[inline(always)]
    fn prepare(&self, memo: &mut Self::Memo, slide: Slide, _: &P) {
        memo.sums = memo.sums.after(self.raised(memo, slide));
        for (view, Member { table, group, strides, .. }) in self.members(slide) {
            let offset: u32 =
                memo.offsets[view][group % GROUPS].wrapping_add(strides[slide.step() as usize]);
            memo.offsets[view][group % GROUPS] = offset;
            prefetch(&table.entries, offset as usize);
        }
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Self::Memo, slide: Slide, _: &P) -> Cost {
        for (view, Member { table, group, .. }) in self.members(slide) {
            memo.entries[view][group % GROUPS] = table.moves(memo.offsets[view][group % GROUPS]);
        }
        memo.sums.largest.into()
    }
}
