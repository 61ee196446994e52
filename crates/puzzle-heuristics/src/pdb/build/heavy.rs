//! Fills a table for the [heavy metric](crate::pdb::lookup::heavy).

use std::ops::ControlFlow;

use crate::abstraction::Abstraction;
use crate::pdb::index::grid::{CellSet, members};
use crate::pdb::index::layout::Layout;
use crate::pdb::index::permutation::Permutation;

/// One group's placements with the blank's region, numbered as their entries are.
struct Placements<'a> {
    layout: &'a Layout,
    /// The moves from each cohort.
    moves: Vec<Vec<CohortMove>>,
    /// Each order, by its rank.
    orders: Vec<Permutation>,
}

struct CohortMove {
    cohort: u32,
    /// The tile's position in the group, before and after.
    positions: [u8; 2],
    /// For each label, the tile's weight if this move takes it towards its home, and else 0. The
    /// search goes backwards, so that is a step away from home in a solution.
    costs: [u8; crate::pdb::MAX_TILES],
}

/// Fills a table.
pub(super) fn build(
    layout: &Layout,
    table: &mut [u8],
    progress: &dyn Fn(f64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Layout { pattern, grid, .. } = layout;
    let moves_from = |(occupied, region): (CellSet, CellSet)| -> Vec<CohortMove> {
        let moves = grid.shifts(occupied, region).map(|shift| {
            let mut costs: [u8; crate::pdb::MAX_TILES] = [0; _];
            for (label, home) in members(pattern.homes).enumerate() {
                let [from, to] = [shift.blank, shift.to].map(|it| pattern.size.distance(it, home));
                costs[label] = if to < from { pattern.weight(label) } else { 0 };
            }
            let cohort = layout.cohort(shift.occupied, shift.blank) as u32;
            CohortMove {
                cohort,
                positions: <[usize; 2]>::from(shift.positions).map(|it| it as u8),
                costs,
            }
        });
        moves.collect()
    };
    let order = |rank: usize| Permutation::with_rank(pattern.tiles(), rank as u16);
    let placements = Placements {
        layout,
        moves: layout.each_cohort().map(moves_from).collect(),
        orders: (0..layout.orders).map(order).collect(),
    };
    placements.fill(table, [layout.cohort(pattern.homes, pattern.blank)], progress)
}

impl Abstraction for Placements<'_> {
    #[inline(always)]
    fn predecessors(&self, state: usize, mut visit: impl FnMut(usize, u8)) {
        let row: usize = self.layout.order_bits / 8;
        let order: &Permutation = &self.orders[state / row];
        for &CohortMove { cohort, positions, costs } in &self.moves[state % row] {
            let [from, to] = positions.map(usize::from);
            let rank: u16 = order.rank_after((from, to));
            let cost: u8 = costs[usize::from(order.labels()[from])];
            visit(usize::from(rank) * row + cohort as usize, cost);
        }
    }
}
