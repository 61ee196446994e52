//! A heuristic of any family.

use std::any::Any;
use std::sync::Arc;

use puzzle_core::{Cost, Heuristic, Quality, Unit};
use puzzle_heuristics::internal::Scale;

use super::any_domain::AnyDomain;
use super::any_state::{AnyState, Word};

/// One of a family's own heuristics, with its type erased.
pub(crate) trait ErasedHeuristic: Any + Send + Sync {
    fn quality(&self) -> Quality;
    fn estimate(&self, at: &AnyState) -> Cost;
    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost>;
    fn moves_to_go(&self, at: &AnyState) -> Cost;
    /// The estimate for a child, as a search would get it from its parent's memo.
    fn update(&self, parent: &AnyState, step: Word, child: &AnyState) -> Cost;
}

/// A family's heuristic, or one that is made of those.
#[derive(Clone)]
pub(crate) enum Estimate {
    Zero,
    Own(Arc<dyn ErasedHeuristic>),
    /// One that was added from outside the family.
    OnText(Arc<dyn ErasedHeuristic>),
    Max(Vec<Estimate>),
    Scaled(Box<Estimate>, Scale, Unit),
}

impl Estimate {
    /// Its value, given those of the family's heuristics that it is made of.
    pub(super) fn combine(&self, value: &dyn Fn(&dyn ErasedHeuristic) -> Cost) -> Cost {
        match self {
            Estimate::Zero => 0,
            Estimate::Own(own) | Estimate::OnText(own) => value(&**own),
            Estimate::Max(parts) => parts.iter().map(|it| it.combine(value)).max().unwrap_or(0),
            Estimate::Scaled(part, scale, unit) => match part.combine(value) {
                dead_end if unit.is_infinite(dead_end) && scale.apply(dead_end) > 0 => dead_end,
                estimate => scale.apply(estimate),
            },
        }
    }
}

impl Heuristic<AnyDomain> for Estimate {
    type Memo = ();

    fn quality(&self) -> Quality {
        match self {
            Estimate::Zero => Quality::Consistent,
            Estimate::Own(own) | Estimate::OnText(own) => own.quality(),
            Estimate::Max(parts) => {
                parts.iter().map(Self::quality).fold(Quality::Consistent, Quality::min)
            }
            Estimate::Scaled(part, scale, _) => scale.quality(part.quality()),
        }
    }

    fn evaluate(&self, at: &AnyState) -> (Cost, ()) {
        (self.combine(&|own| own.estimate(at)), ())
    }

    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost> {
        match self {
            Estimate::Own(own) | Estimate::OnText(own) => own.estimate_all(states),
            _ => states.iter().map(|at| self.evaluate(at).0).collect(),
        }
    }

    fn moves_to_go(&self, at: &AnyState) -> Option<Cost> {
        Some(self.combine(&|own| own.moves_to_go(at)))
    }
}
