//! Heuristics made of other heuristics.

use std::sync::Arc;

use puzzle_core::tiles::{AnyPacked, Slide};
use puzzle_core::{Cost, Quality, Size};

use crate::AnyHeuristic;
use crate::any::Erased;

/// A factor for estimates. It is kept in millionths, so that rounding cannot break consistency.
#[derive(Clone, Copy)]
pub struct Scale(Cost);

impl Scale {
    const ONE: Cost = 1_000_000;

    /// The scale for `factor`, rounded to the nearest millionth.
    pub fn new(factor: f64) -> Self {
        Self((factor * Self::ONE as f64).round() as Cost)
    }

    /// An estimate times the factor, rounded down.
    #[inline]
    pub fn apply(self, estimate: Cost) -> Cost {
        let (high, low) = (estimate / Self::ONE, estimate % Self::ONE);
        high.saturating_mul(self.0).saturating_add(low.saturating_mul(self.0) / Self::ONE)
    }

    /// The quality of a heuristic once it is scaled: unchanged for a factor of up to 1, and
    /// otherwise inadmissible.
    pub fn quality(self, unscaled: Quality) -> Quality {
        if self.0 <= Self::ONE { unscaled } else { Quality::Inadmissible }
    }
}

impl AnyHeuristic {
    /// The maximum of several heuristics. Its quality is the weakest of theirs.
    pub fn max(parts: Vec<AnyHeuristic>) -> Self {
        let quality = parts.iter().map(Self::quality).fold(Quality::Consistent, Quality::min);
        Self::combine(parts, quality, |largest: Cost| largest)
    }

    /// Multiplies the estimate by `factor`, and rounds down. A factor above 1 makes it
    /// inadmissible.
    pub fn scaled(self, factor: f64) -> Self {
        let scale = Scale::new(factor);
        let (quality, adjust) = (scale.quality(self.quality()), move |h: Cost| scale.apply(h));
        Self::combine(vec![self], quality, adjust)
    }

    /// Turns a count of single moves into a bound for [`Metric::Multi`](puzzle_core::Metric::Multi),
    /// by dividing it by the longest run that fits the board.
    pub fn per_run(self, size: Size) -> Self {
        let longest = size.rows().max(size.columns()) as Cost - 1;
        let adjust = move |moves: Cost| moves.div_ceil(longest);
        let quality: Quality = self.quality();
        Self::combine(vec![self], quality, adjust)
    }

    fn combine(
        parts: Vec<AnyHeuristic>,
        quality: Quality,
        adjust: impl Fn(Cost) -> Cost + Send + Sync + 'static,
    ) -> Self {
        let parts = parts.into_iter().map(|AnyHeuristic(heuristic)| Part {
            memo_bytes: heuristic.memo_bytes(),
            prefetches: heuristic.prefetches(),
            heuristic,
        });
        Self(Arc::new(Combined { parts: parts.collect(), quality, adjust }))
    }
}

/// One heuristic of a combination, with the facts that would otherwise cost a call for each node.
struct Part {
    heuristic: Arc<dyn Erased>,
    memo_bytes: usize,
    prefetches: bool,
}

/// A function of the largest of some estimates. Their memos lie side by side.
struct Combined<F> {
    parts: Vec<Part>,
    quality: Quality,
    adjust: F,
}

impl<F: Fn(Cost) -> Cost + Send + Sync + 'static> Erased for Combined<F> {
    fn quality(&self) -> Quality {
        self.quality
    }

    fn slow_afresh(&self) -> bool {
        self.parts.iter().any(|part| part.heuristic.slow_afresh())
    }

    fn prefetches(&self) -> bool {
        self.parts.iter().any(|part| part.prefetches)
    }

    fn is_batched(&self) -> bool {
        self.parts.iter().any(|part| part.heuristic.is_batched())
    }

    fn needs_solvable(&self) -> bool {
        self.parts.iter().any(|part| part.heuristic.needs_solvable())
    }

    fn build(&self, keep_going: &dyn Fn() -> bool) -> bool {
        self.parts.iter().all(|part| part.heuristic.build(keep_going))
    }

    fn memo_bytes(&self) -> usize {
        self.parts.iter().map(|part| part.memo_bytes).sum()
    }

    fn evaluate(&self, at: AnyPacked<'_>, memo: &mut [u8]) -> Cost {
        self.largest(memo, |part, memo| part.heuristic.evaluate(at, memo))
    }

    fn update(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) -> Cost {
        self.largest(memo, |part, memo| part.heuristic.update(memo, slide, child))
    }

    fn prepare(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) {
        for (part, memo) in self.with_memos(memo).filter(|(part, _)| part.prefetches) {
            part.heuristic.prepare(memo, slide, child);
        }
    }

    fn finish(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) -> Cost {
        self.largest(memo, |part, memo| part.heuristic.finish(memo, slide, child))
    }

    fn estimate_all(&self, states: &[AnyPacked<'_>]) -> Vec<Cost> {
        let lists: Vec<Vec<Cost>> =
            self.parts.iter().map(|it| it.heuristic.estimate_all(states)).collect();
        let largest = |index: usize| lists.iter().map(|list| list[index]).max().unwrap_or(0);
        (0..states.len()).map(largest).map(&self.adjust).collect()
    }

    fn moves_to_go(&self, at: AnyPacked<'_>) -> Option<Cost> {
        self.parts.iter().filter_map(|part| part.heuristic.moves_to_go(at)).max()
    }
}

impl<F: Fn(Cost) -> Cost> Combined<F> {
    /// Each part with its own memo, which is empty if the caller keeps none.
    #[inline(always)]
    fn with_memos<'m>(
        &self,
        mut memos: &'m mut [u8],
    ) -> impl Iterator<Item = (&Part, &'m mut [u8])> {
        self.parts
            .iter()
            .map(move |part| (part, memos.split_off_mut(..part.memo_bytes).unwrap_or_default()))
    }

    /// The largest of the estimates that `ask` gets from the parts, adjusted.
    #[inline(always)]
    fn largest(&self, memos: &mut [u8], ask: impl Fn(&Part, &mut [u8]) -> Cost) -> Cost {
        let estimates = self.with_memos(memos).map(|(part, memo)| ask(part, memo));
        (self.adjust)(estimates.fold(0, Cost::max))
    }
}
