//! The gap heuristic.

use puzzle_core::{Cost, Heuristic, Quality};

use super::flips::{Flip, Flips, PLATE, Stack};

/// The **gap heuristic** (Helmert 2010) counts the pancakes that lie on one that is not next to them in
/// the target, the plate included. A flip changes only one such pair, so it is consistent.
pub struct Gap {
    /// For each two pancakes, what it adds to the estimate if one lies on the other.
    terms: Box<[[i16; 256]; 256]>,
    /// The estimate before those are added.
    base: Cost,
    /// For a weighted one, the same gaps each counted as 1.
    unweighted: Option<Box<Gap>>,
}

/// The size of the smaller of two neighbours. The plate is larger than any pancake.
fn smaller(one: u8, other: u8) -> i16 {
    [one, other].into_iter().filter(|&it| it != PLATE).min().unwrap_or(0).into()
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
        let mut terms: Box<[[i16; 256]; 256]> = bytemuck::zeroed_box();
        let places = target.iter().copied().chain([PLATE]).map(usize::from).enumerate();
        for (upper, one) in places.clone() {
            for (lower, other) in places.clone().skip(upper + 2) {
                let gap: i16 = counts(upper, lower).into();
                (terms[one][other], terms[other][one]) = (gap, gap);
            }
        }
        Self { terms, base: 0, unweighted: None }
    }

    /// The form for heavy pancakes (Hatem, Stern and Ruml 2013). Parting two neighbours takes a flip that ends at one of
    /// them, so each of this heuristic's gaps counts the size of the smaller.
    pub fn weighted(self) -> Self {
        let mut terms: Box<[[i16; 256]; 256]> = bytemuck::zeroed_box();
        for (one, other) in (0..=u8::MAX).flat_map(|one| (0..=u8::MAX).map(move |it| (one, it))) {
            terms[usize::from(one)][usize::from(other)] =
                self.between(one, other) as i16 * smaller(one, other);
        }
        Self { terms, base: 0, unweighted: Some(Box::new(self)) }
    }

    /// The weighted form for the cost *from* its target, which is a search's start. The neighbours that must be parted
    /// are then the start's: all of them, less those that a stack still has. A pair is left out unless the place of its
    /// upper pancake `counts`.
    pub(super) fn weighted_from(self, start: &Stack, counts: impl Fn(usize) -> bool) -> Self {
        let (mut terms, mut base): (Box<[[i16; 256]; 256]>, Cost) = (bytemuck::zeroed_box(), 0);
        let pairs = start.iter().zip(start.iter().skip(1).chain([&PLATE])).enumerate();
        for (_, (&one, &other)) in pairs.filter(|&(upper, _)| counts(upper)) {
            let (weight, [one, other]) = (smaller(one, other), [one, other].map(usize::from));
            (terms[one][other], terms[other][one], base) =
                (-weight, -weight, base + weight as Cost);
        }
        Self { terms, base, unweighted: Some(Box::new(self)) }
    }

    #[inline(always)]
    fn between(&self, upper: u8, lower: u8) -> i64 {
        self.terms[usize::from(upper)][usize::from(lower)].into()
    }

    #[inline(always)]
    fn after(&self, gaps: Cost, Flip { top, bottom, below, .. }: Flip) -> Cost {
        gaps.wrapping_add_signed(self.between(top, below) - self.between(bottom, below))
    }
}

impl Heuristic<Flips> for Gap {
    type Memo = Cost;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, stack: &Stack) -> (Cost, Cost) {
        let below = stack.iter().skip(1).chain([&PLATE]);
        let terms = stack.iter().zip(below).map(|(&upper, &lower)| self.between(upper, lower));
        let gaps: Cost = self.base.wrapping_add_signed(terms.sum());
        (gaps, gaps)
    }

    fn moves_to_go(&self, stack: &Stack) -> Option<Cost> {
        Some(self.unweighted.as_ref()?.evaluate(stack).0)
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
