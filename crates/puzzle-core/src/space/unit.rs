//! Costs with decimals, as whole numbers of a fine unit.

use std::fmt;

use super::Cost;

/// The [`Cost`] that users read as 1. Searches add whole numbers, which is exact. So a domain whose
/// costs have decimals counts in a fine unit, such as millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    one: Cost,
    infinity: Option<Cost>,
}

impl Unit {
    /// The unit of a domain whose costs are whole numbers, which need no scaling.
    pub const WHOLE: Self = Self::new(1);

    /// The unit in which users read the cost `one` as 1.
    ///
    /// # Panics
    /// If that is 0.
    pub const fn new(one: Cost) -> Self {
        assert!(one > 0, "a unit is above 0");
        Self { one, infinity: None }
    }

    /// Makes `least` and every greater cost stand for infinity, as the estimate of a dead end does.
    /// It should be far above any true cost, and leave room to add to it.
    pub const fn with_infinity(self, least: Cost) -> Self {
        Self { infinity: Some(least), ..self }
    }

    /// Whether a cost stands for infinity.
    pub fn is_infinite(self, cost: Cost) -> bool {
        self.infinity.is_some_and(|least| cost >= least)
    }

    /// The cost that users read as 1.
    pub const fn one(self) -> Cost {
        self.one
    }

    /// A cost as users read it, to no more decimals than it takes to tell costs apart.
    pub fn value(self, cost: Cost) -> f64 {
        if self.is_infinite(cost) {
            return f64::INFINITY;
        }
        let (exact, digits): (f64, u32) = (cost as f64 / self.one as f64, self.one.ilog10());
        let scale: f64 = 10_f64.powi(digits as i32 + 2);
        if self.one == Cost::pow(10, digits) { exact } else { (exact * scale).round() / scale }
    }

    /// Formats a cost as users read it. A whole number has no decimal point, and infinity is `inf`.
    pub fn show(self, cost: Cost) -> impl fmt::Display {
        fmt::from_fn(move |f| match cost % self.one {
            0 if !self.is_infinite(cost) => write!(f, "{}", cost / self.one),
            _ => write!(f, "{}", self.value(cost)),
        })
    }

    /// The cost that is nearest to a value.
    pub fn cost(self, value: f64) -> Cost {
        (value * self.one as f64).round() as Cost
    }
}
