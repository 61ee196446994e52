//! A multiset of costs that knows its least.

use std::collections::BTreeMap;

use puzzle_core::Cost;

/// Costs below this are counted in an array.
const SMALL: Cost = 1 << 12;

/// How many times each cost is present.
#[derive(Default)]
pub struct CostCounts {
    small: Vec<u32>,
    /// No small cost below this is present.
    first: usize,
    large: BTreeMap<Cost, u32>,
}

impl CostCounts {
    /// Roughly the memory that the multiset takes, in bytes.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.small[..]) + self.large.len() * 2 * size_of::<(Cost, u32)>()
    }

    /// Adds a cost.
    #[inline]
    pub fn insert(&mut self, cost: Cost) {
        if cost >= SMALL {
            return *self.large.entry(cost).or_default() += 1;
        }
        let cost = cost as usize;
        if cost >= self.small.len() {
            self.small.resize(cost + 1, 0);
        }
        self.small[cost] += 1;
        self.first = self.first.min(cost);
    }

    /// Removes one of a cost that is present.
    #[inline]
    pub fn remove(&mut self, cost: Cost) {
        if cost < SMALL {
            self.small[cost as usize] -= 1;
        } else if let Some(count @ 2..) = self.large.get_mut(&cost) {
            *count -= 1;
        } else {
            self.large.remove(&cost);
        }
    }

    /// The least cost, or `Cost::MAX` if there is none.
    #[inline]
    pub fn least(&mut self) -> Cost {
        while let Some(&count) = self.small.get(self.first) {
            if count > 0 {
                return self.first as Cost;
            }
            self.first += 1;
        }
        self.large.first_key_value().map_or(Cost::MAX, |(&cost, _)| cost)
    }
}
