//! The heuristic over tables of distances, which updates each group's entry as tiles slide.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Cost, Heuristic, Metric, Move, Quality, Size};

use crate::HeuristicError;
use crate::pdb::index::grid::CellSet;
use crate::pdb::index::pattern::Kind;
use crate::pdb::index::permutation::{Permutation, passing};
use crate::pdb::index::table::Table;
use crate::pdb::recipe::view::{self, View};
use crate::pdb::{MAX_GROUPS, SLOTS, TableSet, Tables};

/// The most cells that a sliding tile passes in reading order: the standard width less one.
const MAX_PASSED: usize = crate::pdb::MAX_CELLS.isqrt() - 1;

/// The sums that are followed. They are updated together, as one vector.
type SumValues = [i16; crate::pdb::MAX_SUMS];

/// Additive pattern databases: the maximum of several sums of tables, over up to `VIEWS`
/// [views](TableSet::views) of up to `GROUPS` tables each. A move costs one lookup for each view.
/// Each node's memo has room for all the tables, so a search is fastest if the two limits are no
/// larger than needed.
pub struct PatternDatabase<const VIEWS: usize = 2, const GROUPS: usize = MAX_GROUPS> {
    /// What each tile belongs to in each view.
    members: Box<[[Option<Member>; VIEWS]; SLOTS]>,
    /// Each slide, by the cell that the tile enters and the move.
    edges: [[Edge<VIEWS>; 4]; SLOTS],
    /// The change in the rank of a group's order in each view, when one tile passes another on the
    /// plain board or on the mirrored one.
    passing: Box<[[[[u16; VIEWS]; SLOTS]; SLOTS]; 2]>,
    views: Vec<View>,
    cells: usize,
    /// A search asks for it once for each subtree.
    quality: Quality,
}

struct Member {
    table: Arc<Table>,
    group: usize,
    label: u8,
    /// 1 for each sum that the group is part of.
    sums: SumValues,
}

/// A slide as the views see it.
#[derive(Clone, Copy)]
struct Edge<const VIEWS: usize> {
    /// The two cells involved, and the one where the blank ends up.
    ends: [CellSet; VIEWS],
    blanks: [u8; VIEWS],
    /// The board's cells that the tile passes in reading order, which it does either on the plain
    /// board or on the mirrored one. Spare places name the cell that it leaves, which then holds
    /// the blank and so counts for nothing.
    passed: [u8; MAX_PASSED],
    is_mirrored: bool,
    /// 1 if the tile goes forward in that order, else -1.
    sense: i16,
}

/// The memo of a [`PatternDatabase`]: a board's entry in each table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Memo<const VIEWS: usize = 2, const GROUPS: usize = MAX_GROUPS> {
    entries: [[Entry; GROUPS]; VIEWS],
    /// The address in each view that `prepare` computed, for `finish` to read.
    addresses: [usize; VIEWS],
    sums: SumValues,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    occupied: CellSet,
    order: u16,
    distance: u16,
}

impl<const VIEWS: usize> Edge<VIEWS> {
    fn new(size: Size, views: &[View], to: usize, step: Move) -> Self {
        // The array of edges has room for more cells than the board has. The rest is never read.
        let to: usize = to % size.cells();
        let from: usize = size.neighbour(to, step).unwrap_or(0);
        let (passed, is_mirrored, sense) = ([from as u8; _], false, 1);
        let mut edge = Self { ends: [0; _], blanks: [0; _], passed, is_mirrored, sense };
        for (index, View { turn, is_mirrored, .. }) in views.iter().enumerate() {
            let (from, to) = (turn[from], turn[to]);
            (edge.ends[index], edge.blanks[index]) = (1 << from | 1 << to, from as u8);
            let between = from.min(to) + 1..from.max(to);
            let passed = (0..size.cells()).filter(|&cell| between.contains(&turn[cell]));
            for (place, cell) in edge.passed.iter_mut().zip(passed) {
                (*place, edge.is_mirrored) = (cell as u8, *is_mirrored);
                edge.sense = if from < to { 1 } else { -1 };
            }
        }
        edge
    }
}

impl<const VIEWS: usize, const GROUPS: usize> PatternDatabase<VIEWS, GROUPS> {
    /// Opens a set of tables, and first builds any small ones that are missing.
    ///
    /// It fails if the set has more views or more groups than the type has room for, or is one for
    /// a [`Lookahead`](crate::pdb::Lookahead).
    pub fn open(set: &TableSet, store: &Tables) -> Result<Self, HeuristicError> {
        set.check_metric(Metric::Single)?;
        Self::open_in_any_metric(set, store)
    }

    pub(crate) fn open_in_any_metric(
        set: &TableSet,
        store: &Tables,
    ) -> Result<Self, HeuristicError> {
        set.check_fit(VIEWS, GROUPS, false)?;
        let (TableSet { goal, views, .. }, size) = (set, set.goal.size());
        let is_plain: bool =
            views.iter().flat_map(|view| &view.patterns).any(|it| it.kind == Kind::Plain);
        let mut this = Self {
            members: Box::new(std::array::from_fn(|_| [const { None }; _])),
            edges: std::array::from_fn(|to| Move::ALL.map(|step| Edge::new(size, views, to, step))),
            passing: Box::new([[[[0; _]; _]; _]; _]),
            views: views.clone(),
            cells: size.cells(),
            quality: if is_plain { Quality::Admissible } else { Quality::Consistent },
        };
        let sums = view::sums(goal, views);
        for (index, view) in views.iter().enumerate() {
            let tiles = goal.tiles().iter().map(|&tile| usize::from(tile)).enumerate();
            let placed = tiles.filter_map(|(cell, tile)| Some((tile, view.place(cell)?)));
            for (tile, (group, label)) in placed.clone() {
                let is_in =
                    |sum: usize| sums.get(sum).is_some_and(|it| it.contains(&(index, group)));
                let (table, sums) =
                    (store.open(view.patterns[group])?, std::array::from_fn(|it| is_in(it).into()));
                this.members[tile][index] = Some(Member { table, group, label, sums });
                for (other, (_, other_label)) in placed.clone().filter(|(_, it)| it.0 == group) {
                    this.passing[usize::from(view.is_mirrored)][tile][other][index] =
                        passing(label, other_label);
                }
            }
        }
        Ok(this)
    }

    fn tables(&self) -> impl Iterator<Item = &Table> {
        self.members.iter().flatten().flatten().map(|member| &*member.table)
    }

    /// What a slide adds to the rank of the sliding tile's group in each view.
    #[inline(always)]
    fn reorderings<P: Packed>(&self, slide: Slide, edge: &Edge<VIEWS>, child: &P) -> [u16; VIEWS] {
        let passing =
            &self.passing[usize::from(edge.is_mirrored)][usize::from(slide.tile()) % SLOTS];
        let mut forward: [u16; VIEWS] = [0; _];
        for &cell in edge.passed.iter().take(const { P::CELLS.isqrt() - 1 }) {
            let gains = &passing[usize::from(child.tile(cell.into())) % SLOTS];
            for view in 0..VIEWS {
                forward[view] =
                    forward[view].wrapping_add(gains[view].wrapping_mul(edge.sense as u16));
            }
        }
        forward
    }
}

#[inline(always)]
fn add(sums: &mut SumValues, member: &Member, change: i16) {
    sums.iter_mut().zip(member.sums).for_each(|(sum, share)| *sum += share * change);
}

#[inline(always)]
fn largest(sums: SumValues) -> Cost {
    sums.into_iter().fold(0, i16::max) as Cost
}

impl<P: Packed, const VIEWS: usize, const GROUPS: usize> Heuristic<Slides<P>>
    for PatternDatabase<VIEWS, GROUPS>
{
    type Memo = Memo<VIEWS, GROUPS>;

    const SLOW_AFRESH: bool = true;
    const PREFETCHES: bool = true;

    fn quality(&self) -> Quality {
        self.quality
    }

    fn needs_solvable(&self) -> bool {
        self.tables().any(|table| table.layout.pattern.has_gaps())
    }

    fn evaluate(&self, at: &P) -> (Cost, Self::Memo) {
        let (mut memo, mut sums): (Self::Memo, SumValues) =
            (Zeroable::zeroed(), SumValues::default());
        for (index, View { turn, .. }) in self.views.iter().enumerate() {
            let mut turned: [usize; SLOTS] = [0; _];
            (0..self.cells).for_each(|cell| turned[turn[cell]] = at.tile(cell).into());
            let mut groups: [(CellSet, Permutation, Option<&Member>); GROUPS] =
                [Default::default(); _];
            for (cell, &tile) in turned[..self.cells].iter().enumerate() {
                let Some(member) = &self.members[tile][index] else { continue };
                let (occupied, order, any_member) = &mut groups[member.group];
                (*occupied, *any_member) = (*occupied | 1 << cell, Some(member));
                order.push(member.label);
            }
            for (occupied, order, member) in groups {
                let Some(member) = member else { continue };
                let distance: u16 = member.table.distance(occupied, turn[at.blank()], order).into();
                memo.entries[index][member.group] =
                    Entry { occupied, order: order.rank(), distance };
                add(&mut sums, member, distance as i16);
            }
        }
        (largest(sums), Memo { sums, ..memo })
    }

    #[inline(always)]
    fn prepare(&self, memo: &mut Self::Memo, slide: Slide, child: &P) {
        let edge = &self.edges[slide.to() % SLOTS][slide.step() as usize];
        let reorderings: [u16; VIEWS] = self.reorderings(slide, edge, child);
        for (view, member) in self.members[usize::from(slide.tile()) % SLOTS].iter().enumerate() {
            let Some(Member { table, group, .. }) = member else { continue };
            let Entry { occupied, order, distance } = memo.entries[view][group % GROUPS];
            let (occupied, order) =
                (occupied ^ edge.ends[view], order.wrapping_add(reorderings[view]));
            memo.entries[view][group % GROUPS] = Entry { occupied, order, distance };
            let address = table.layout.address(occupied, edge.blanks[view].into(), order);
            memo.addresses[view] = address;
            table.prefetch(address);
        }
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Self::Memo, slide: Slide, _: &P) -> Cost {
        let mut sums: SumValues = memo.sums;
        for (view, member) in self.members[usize::from(slide.tile()) % SLOTS].iter().enumerate() {
            let Some(member) = member else { continue };
            let before: u16 = memo.entries[view][member.group % GROUPS].distance;
            let after: u16 =
                member.table.distance_from_neighbour(memo.addresses[view], before as u8).into();
            memo.entries[view][member.group % GROUPS].distance = after;
            add(&mut sums, member, after as i16 - before as i16);
        }
        memo.sums = sums;
        largest(sums)
    }
}
