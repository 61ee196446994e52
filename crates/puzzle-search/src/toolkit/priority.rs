//! The order in which a best-first search expands its nodes.

use puzzle_core::Cost;

/// A node's priority, from its g and h. The least is expanded first.
///
/// Any closure `|g, h| …` is one. Implement the trait to say more about it, which lets a search
/// prove lower bounds and run faster.
pub trait Priority {
    /// The priority of a node.
    fn of(&self, g: Cost, h: Cost) -> Cost;

    /// The least g + h of any node that has this priority or a greater one. By default 0, which
    /// proves nothing.
    fn least_f(&self, _priority: Cost) -> Cost {
        0
    }

    /// Whether, with a consistent heuristic, no child has a lower priority than its parent.
    fn is_monotone(&self) -> bool {
        false
    }
}

impl<F: Fn(Cost, Cost) -> Cost> Priority for F {
    #[inline(always)]
    fn of(&self, g: Cost, h: Cost) -> Cost {
        self(g, h)
    }
}

/// The priority `g_weight` × g + `h_weight` × h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeightedSum {
    /// The weight of the cost so far.
    pub g_weight: Cost,
    /// The weight of the estimate.
    pub h_weight: Cost,
}

impl WeightedSum {
    /// A*'s priority, f = g + h.
    pub const F: Self = Self { g_weight: 1, h_weight: 1 };
}

impl Priority for WeightedSum {
    #[inline(always)]
    fn of(&self, g: Cost, h: Cost) -> Cost {
        self.g_weight.saturating_mul(g).saturating_add(self.h_weight.saturating_mul(h))
    }

    #[inline(always)]
    fn least_f(&self, priority: Cost) -> Cost {
        match (self.g_weight, self.g_weight.max(self.h_weight)) {
            (0, _) => 0,
            (_, 1) => priority,
            (_, weight) => priority.div_ceil(weight),
        }
    }

    fn is_monotone(&self) -> bool {
        self.g_weight >= self.h_weight
    }
}
