//! Pattern databases for the heavy metric.
//!
//! Costs add up over groups as moves do. Each step that a tile takes away from its home must be made
//! good by another, so a group's cost is its heavy Manhattan distance plus twice the weight of those
//! steps. An entry holds that weight, the *excess*, which fits a byte.

use bytemuck::{Pod, Zeroable};
use puzzle_core::tiles::{Packed, Slide, Slides, TileRun, TileRuns};
use puzzle_core::{Cost, Heuristic, Metric, Quality};

use crate::pdb::{MAX_GROUPS_PER_VIEW, Memo, PatternDatabase, TableSet, Tables};
use crate::{HeuristicError, Manhattan};

/// The heavy Manhattan distance, plus twice the largest excess of up to two partitions.
pub struct HeavyDatabase {
    manhattan: Manhattan,
    excess: PatternDatabase<2, MAX_GROUPS_PER_VIEW>,
}

/// The memo of a [`HeavyDatabase`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct HeavyMemo {
    manhattan: Cost,
    excess: Memo<2, MAX_GROUPS_PER_VIEW>,
}

impl HeavyDatabase {
    /// Opens a set of tables for [`Metric::Heavy`], and first builds any small ones that are missing.
    pub fn open(set: &TableSet, store: &Tables) -> Result<Self, HeuristicError> {
        set.check_metric(Metric::Heavy)?;
        let excess = PatternDatabase::open_in_any_metric(set, store)?;
        Ok(Self { manhattan: Manhattan::new(&set.goal).in_metric(Metric::Heavy), excess })
    }
}

impl<P: Packed> Heuristic<Slides<P>> for HeavyDatabase {
    type Memo = HeavyMemo;

    const SLOW_AFRESH: bool = true;
    const PREFETCHES: bool = true;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn needs_solvable(&self) -> bool {
        Heuristic::<Slides<P>>::needs_solvable(&self.excess)
    }

    fn moves_to_go(&self, at: &P) -> Option<Cost> {
        self.manhattan.moves_to_go(at)
    }

    fn evaluate(&self, at: &P) -> (Cost, HeavyMemo) {
        let (manhattan, (weight, excess)) =
            (self.manhattan.evaluate(at).0, self.excess.evaluate(at));
        (manhattan + 2 * weight, HeavyMemo { manhattan, excess })
    }

    #[inline(always)]
    fn prepare(&self, memo: &mut HeavyMemo, slide: Slide, child: &P) {
        self.excess.prepare(&mut memo.excess, slide, child);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut HeavyMemo, slide: Slide, child: &P) -> Cost {
        self.manhattan.finish(&mut memo.manhattan, slide, child)
            + 2 * self.excess.finish(&mut memo.excess, slide, child)
    }
}

/// In this metric a run is one slide.
impl<P: Packed> Heuristic<TileRuns<P>> for HeavyDatabase {
    type Memo = HeavyMemo;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, HeavyMemo) {
        Heuristic::<Slides<P>>::evaluate(self, at)
    }

    #[inline(always)]
    fn prepare(&self, memo: &mut HeavyMemo, run: TileRun, child: &P) {
        Heuristic::<Slides<P>>::prepare(self, memo, run.last_slide(), child);
    }

    #[inline(always)]
    fn finish(&self, memo: &mut HeavyMemo, run: TileRun, child: &P) -> Cost {
        Heuristic::<Slides<P>>::finish(self, memo, run.last_slide(), child)
    }
}
