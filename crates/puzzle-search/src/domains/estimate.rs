//! A heuristic of any family.

use std::any::Any;
use std::sync::Arc;

use puzzle_core::{Cost, Heuristic, Quality, Unit};
use puzzle_heuristics::Scale;

use super::Family;
use super::any_domain::AnyDomain;
use super::any_state::{AnyState, Word, from_word};

/// A node keeps the memo of a heuristic behind a pointer only if that is one cost. Any other heuristic
/// evaluates each state from scratch.
type Memo = Cost;

/// A heuristic of any family, behind a pointer.
#[derive(Clone)]
pub(crate) struct Estimate(Arc<dyn ErasedHeuristic>);

trait ErasedHeuristic: Any + Send + Sync {
    fn quality(&self) -> Quality;
    fn estimate(&self, at: &AnyState) -> Cost;
    fn is_batched(&self) -> bool;
    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost>;
    fn moves_to_go(&self, at: &AnyState) -> Cost;

    /// The estimate and the memo, from scratch.
    fn evaluate(&self, at: &AnyState) -> (Cost, Memo) {
        (self.estimate(at), 0)
    }

    /// The estimate and the memo for a child, from its parent's memo.
    fn update(&self, _parent: Memo, _step: Word, child: &AnyState) -> (Cost, Memo) {
        self.evaluate(child)
    }

    /// The estimate for a child, as a search on the family's own types would get it, whatever its memo.
    fn estimate_by_update(&self, _parent: &AnyState, _step: Word, child: &AnyState) -> Cost {
        self.estimate(child)
    }
}

impl Estimate {
    /// A heuristic that is written for the family's own types.
    pub(crate) fn new<F: Family, H: Heuristic<F::Domain> + Send + 'static>(
        family: &F,
        heuristic: H,
    ) -> Self {
        Self(Arc::new(Typed::<F, H> {
            heuristic,
            unit: family.unit(),
            family: std::marker::PhantomData,
        }))
    }

    /// A heuristic that is one function from many states to their estimates.
    pub(crate) fn from_fn(
        (quality, is_batched): (Quality, bool),
        unit: Unit,
        estimate: impl Fn(&[&AnyState]) -> Vec<Cost> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(FromFn { quality, is_batched, unit, estimate }))
    }

    /// The largest of some estimates, times a factor.
    pub(crate) fn combined(parts: Vec<Self>, scale: Scale, unit: Unit) -> Self {
        Self(Arc::new(Combined { parts, choose: Cost::max, scale, unit }))
    }

    /// The least of the estimates for some goals, which is one for the nearest of them.
    pub(crate) fn least(parts: Vec<Self>, unit: Unit) -> Self {
        match <[Self; 1]>::try_from(parts) {
            Ok([only]) => only,
            Err(parts) => {
                Self(Arc::new(Combined { parts, choose: Cost::min, scale: Scale::new(1.0), unit }))
            }
        }
    }

    /// The heuristic itself, if it has that type.
    pub(super) fn downcast_ref<F: Family, H: 'static>(&self) -> Option<&H> {
        (&*self.0 as &dyn Any).downcast_ref::<Typed<F, H>>().map(|it| &it.heuristic)
    }

    /// The estimate for a child, as a search on the family's own types would get it from its parent's memo.
    pub(super) fn estimate_by_update(
        &self,
        parent: &AnyState,
        step: Word,
        child: &AnyState,
    ) -> Cost {
        self.0.estimate_by_update(parent, step, child)
    }
}

impl Heuristic<AnyDomain> for Estimate {
    type Memo = Memo;

    fn quality(&self) -> Quality {
        self.0.quality()
    }

    fn evaluate(&self, at: &AnyState) -> (Cost, Memo) {
        self.0.evaluate(at)
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Memo, step: Word, child: &AnyState) -> Cost {
        let estimate: Cost;
        (estimate, *memo) = self.0.update(*memo, step, child);
        estimate
    }

    fn is_batched(&self) -> bool {
        self.0.is_batched()
    }

    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost> {
        self.0.estimate_all(states)
    }

    fn moves_to_go(&self, at: &AnyState) -> Option<Cost> {
        Some(self.0.moves_to_go(at))
    }
}

struct Typed<F, H> {
    heuristic: H,
    unit: Unit,
    family: std::marker::PhantomData<F>,
}

impl<F: Family, H: Heuristic<F::Domain> + Send + 'static> ErasedHeuristic for Typed<F, H> {
    fn quality(&self) -> Quality {
        self.heuristic.quality()
    }

    fn estimate(&self, at: &AnyState) -> Cost {
        self.heuristic.evaluate(at.get()).0
    }

    fn is_batched(&self) -> bool {
        self.heuristic.is_batched()
    }

    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost> {
        self.heuristic.estimate_all(&states.iter().map(|at| at.get()).collect::<Vec<&F::State>>())
    }

    fn moves_to_go(&self, at: &AnyState) -> Cost {
        let by_cost = || self.estimate(at).div_ceil(self.unit.one());
        self.heuristic.moves_to_go(at.get()).unwrap_or_else(by_cost)
    }

    fn evaluate(&self, at: &AnyState) -> (Cost, Memo) {
        kept(self.heuristic.evaluate(at.get()))
    }

    fn update(&self, parent: Memo, step: Word, child: &AnyState) -> (Cost, Memo) {
        kept(match (&parent as &dyn Any).downcast_ref::<H::Memo>() {
            Some(parent) => self.heuristic.update(parent, from_word(step), child.get()),
            None => self.heuristic.evaluate(child.get()),
        })
    }

    fn estimate_by_update(&self, parent: &AnyState, step: Word, child: &AnyState) -> Cost {
        let (memo, step) = (self.heuristic.evaluate(parent.get()).1, from_word(step));
        let updated: Cost = self.heuristic.update(&memo, step, child.get()).0;
        // Of the two ways to get it, give one that is wrong if either is.
        self.heuristic
            .foresee(&memo, step)
            .filter(|&it| it != self.estimate(child))
            .unwrap_or(updated)
    }
}

/// An estimate, with its memo if a node has room for that.
#[inline(always)]
fn kept((estimate, memo): (Cost, impl Any)) -> (Cost, Memo) {
    (estimate, (&memo as &dyn Any).downcast_ref().copied().unwrap_or(0))
}

struct FromFn<F> {
    quality: Quality,
    is_batched: bool,
    unit: Unit,
    estimate: F,
}

impl<F: Fn(&[&AnyState]) -> Vec<Cost> + Send + Sync + 'static> ErasedHeuristic for FromFn<F> {
    fn quality(&self) -> Quality {
        self.quality
    }

    fn estimate(&self, at: &AnyState) -> Cost {
        self.estimate_all(&[at])[0]
    }

    fn is_batched(&self) -> bool {
        self.is_batched
    }

    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost> {
        (self.estimate)(states)
    }

    fn moves_to_go(&self, at: &AnyState) -> Cost {
        self.estimate(at).div_ceil(self.unit.one())
    }
}

struct Combined {
    parts: Vec<Estimate>,
    /// The larger of two values, or the smaller.
    choose: fn(Cost, Cost) -> Cost,
    scale: Scale,
    unit: Unit,
}

impl Combined {
    fn combine(&self, values: impl Iterator<Item = Cost>) -> Cost {
        match values.reduce(self.choose).unwrap_or(0) {
            dead_end if self.unit.is_infinite(dead_end) && self.scale.apply(dead_end) > 0 => {
                dead_end
            }
            chosen => self.scale.apply(chosen),
        }
    }
}

impl ErasedHeuristic for Combined {
    fn quality(&self) -> Quality {
        self.scale.quality(
            self.parts.iter().map(Estimate::quality).fold(Quality::Consistent, Quality::min),
        )
    }

    fn estimate(&self, at: &AnyState) -> Cost {
        self.combine(self.parts.iter().map(|part| part.0.estimate(at)))
    }

    fn is_batched(&self) -> bool {
        self.parts.iter().any(Estimate::is_batched)
    }

    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost> {
        let lists: Vec<Vec<Cost>> =
            self.parts.iter().map(|part| part.0.estimate_all(states)).collect();
        (0..states.len()).map(|index| self.combine(lists.iter().map(|list| list[index]))).collect()
    }

    fn moves_to_go(&self, at: &AnyState) -> Cost {
        self.combine(self.parts.iter().map(|part| part.0.moves_to_go(at)))
    }

    fn estimate_by_update(&self, parent: &AnyState, step: Word, child: &AnyState) -> Cost {
        self.combine(self.parts.iter().map(|part| part.0.estimate_by_update(parent, step, child)))
    }
}
