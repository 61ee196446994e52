//! The factor by which a solution may exceed the shortest.

use puzzle_core::Cost;

use super::{Guarantee, WeightedSum};

/// The factor by which a solution may exceed the shortest. It is kept in thousandths, so that
/// comparisons with it are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(Cost);

impl Weight {
    /// The weight 1, which allows only shortest solutions.
    pub const ONE: Self = Self(1000);

    /// The weight `factor`, raised to at least 1 and cut to three decimals.
    pub fn new(factor: f64) -> Self {
        Self((factor.max(1.0) * 1000.0 + 1e-9) as Cost)
    }

    /// The weight as a float.
    pub fn factor(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    /// A cost times the factor, rounded down.
    #[inline]
    pub fn times(self, cost: Cost) -> Cost {
        (cost / 1000)
            .saturating_mul(self.0)
            .saturating_add((cost % 1000).saturating_mul(self.0) / 1000)
    }

    /// The priority g + factor × h, scaled to whole numbers.
    pub fn sum(self) -> WeightedSum {
        let divides = |n: &Cost| 1000 % n == 0 && self.0.is_multiple_of(*n);
        let common: Cost = (1..=1000).rfind(divides).unwrap_or(1);
        WeightedSum { g_weight: 1000 / common, h_weight: self.0 / common }
    }

    /// What a search that keeps within the factor promises.
    pub fn guarantee(self) -> Guarantee {
        if self == Self::ONE { Guarantee::Shortest } else { Guarantee::Within(self.factor()) }
    }
}
