//! The gap heuristic.

use puzzle_core::{Cost, Heuristic, Quality};

use super::flips::{Flip, Flips, PLATE, Stack};

/// The **gap heuristic** (Helmert 2010) counts the pancakes that lie on one that is not next to them in
/// the target, the plate included. A flip changes only one such pair, so it is consistent.
pub struct Gap {
    /// For each two pancakes, 1 if there is a gap between them.
    gaps: Box<[[u8; 256]; 256]>,
}

impl Gap {
    /// The gap heuristic towards `target` that counts no gap beside any of the `ignored` smallest
    /// pancakes. With 0, every gap counts.
    pub fn ignoring(target: &Stack, ignored: usize) -> Self {
        Self::counting(target, |upper, lower| {
            [target.get(upper), target.get(lower)]
                .into_iter()
                .flatten()
                .all(|&pancake| usize::from(pancake) > ignored)
        })
    }

    /// **GAP-K** (Holte, Felner, Sharon and Sturtevant 2016), as hog2 computes it. It counts no gap
    /// between two pancakes if either is among the top `k` of the target. A gap at the plate counts.
    pub fn gap_k(target: &Stack, k: usize) -> Self {
        Self::counting(target, |upper, lower| upper >= k || lower == target.len())
    }

    /// The heuristic for the gaps that `counts` accepts. It is given the two places in the target,
    /// from 0 at the top to the plate's, with the upper one first.
    fn counting(target: &Stack, counts: impl Fn(usize, usize) -> bool) -> Self {
        let mut gaps: Box<[[u8; 256]; 256]> = bytemuck::zeroed_box();
        let places = target.iter().copied().chain([PLATE]).map(usize::from).enumerate();
        for (upper, one) in places.clone() {
            for (lower, other) in places.clone().skip(upper + 2) {
                let gap: u8 = counts(upper, lower).into();
                (gaps[one][other], gaps[other][one]) = (gap, gap);
            }
        }
        Self { gaps }
    }

    #[inline(always)]
    fn between(&self, upper: u8, lower: u8) -> Cost {
        self.gaps[usize::from(upper)][usize::from(lower)].into()
    }

    #[inline(always)]
    fn after(&self, gaps: Cost, Flip { top, bottom, below, .. }: Flip) -> Cost {
        gaps + self.between(top, below) - self.between(bottom, below)
    }
}

impl Heuristic<Flips> for Gap {
    type Memo = Cost;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, stack: &Stack) -> (Cost, Cost) {
        let below = stack.iter().skip(1).chain([&PLATE]);
        let gaps: Cost =
            stack.iter().zip(below).map(|(&upper, &lower)| self.between(upper, lower)).sum();
        (gaps, gaps)
    }

    #[inline(always)]
    fn foresee(&self, &gaps: &Cost, flip: Flip) -> Option<Cost> {
        Some(self.after(gaps, flip))
    }

    #[inline(always)]
    fn finish(&self, gaps: &mut Cost, flip: Flip, _: &Stack) -> Cost {
        *gaps = self.after(*gaps, flip);
        *gaps
    }
}
