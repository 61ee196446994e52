//! A multiset of costs that knows its least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use puzzle_core::Cost;

/// Costs below this are counted in an array.
const SMALL: usize = 1 << 12;

/// How many times each cost is present.
#[derive(Default)]
pub struct CostCounts {
    small: Vec<u32>,
    /// No small cost below this is present.
    first: usize,
    /// The large costs that were inserted, and those of them that were removed. A pair is dropped
    /// when it comes first in both.
    inserted: BinaryHeap<Reverse<Cost>>,
    removed: BinaryHeap<Reverse<Cost>>,
}

impl CostCounts {
    /// Roughly the memory that the multiset takes, in bytes.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.small[..])
            + (self.inserted.len() + self.removed.len()) * size_of::<Cost>()
    }

    /// Adds a cost.
    #[inline(always)]
    pub fn insert(&mut self, cost: Cost) {
        if cost < self.small.len() as Cost {
            self.small[cost as usize] += 1;
            self.first = self.first.min(cost as usize);
        } else {
            self.insert_beyond(cost);
        }
    }

    fn insert_beyond(&mut self, cost: Cost) {
        if cost >= SMALL as Cost {
            return self.inserted.push(Reverse(cost));
        }
        self.small.resize((cost as usize + 1).next_power_of_two(), 0);
        self.insert(cost);
    }

    /// Removes one of a cost that is present.
    #[inline(always)]
    pub fn remove(&mut self, cost: Cost) {
        if cost < SMALL as Cost { self.small[cost as usize] -= 1 } else { self.remove_large(cost) }
    }

    fn remove_large(&mut self, cost: Cost) {
        if self.inserted.peek() != Some(&Reverse(cost)) {
            return self.removed.push(Reverse(cost));
        }
        self.inserted.pop();
        while !self.removed.is_empty() && self.removed.peek() == self.inserted.peek() {
            self.inserted.pop();
            self.removed.pop();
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
        self.inserted.peek().map_or(Cost::MAX, |&Reverse(cost)| cost)
    }
}

impl FromIterator<Cost> for CostCounts {
    fn from_iter<I: IntoIterator<Item = Cost>>(costs: I) -> Self {
        let mut counts = Self::default();
        costs.into_iter().for_each(|cost| counts.insert(cost));
        counts
    }
}
