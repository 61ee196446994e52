//! Tie-breaking: the order of nodes that have the same priority.

use std::hint::select_unpredictable;

use puzzle_core::Cost;

use super::Order;

/// Orders nodes of equal priority. The least rank goes first.
///
/// Any closure `|g, h| …` is one, and so is each of [`Ties`].
pub trait TieRule {
    /// The rank of a node.
    fn rank(&self, g: Cost, h: Cost) -> Cost;

    /// The order of nodes whose ranks are equal too. By default, the newest goes first.
    fn order(&self) -> Order {
        Order::Newest
    }
}

impl<F: Fn(Cost, Cost) -> Cost> TieRule for F {
    #[inline(always)]
    fn rank(&self, g: Cost, h: Cost) -> Cost {
        self(g, h)
    }
}

/// The built-in tie rules. Where one goes by g or h, the newest node wins any tie that is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The node with the least h, which looks nearest to the goal.
    #[default]
    LowH,
    /// The node with the greatest h.
    HighH,
    /// The newest: last in, first out.
    Newest,
    /// The oldest: first in, first out.
    Oldest,
    /// A pseudorandom order, which is the same in every run.
    Random,
    /// The node with the least g.
    LowG,
}

impl TieRule for Ties {
    #[inline(always)]
    fn rank(&self, g: Cost, h: Cost) -> Cost {
        // A `match` would be a jump through a table, for each node.
        let by_h: Cost = select_unpredictable(*self == Ties::HighH, Cost::MAX - h, h);
        let other: Cost = select_unpredictable(*self == Ties::LowG, g, 0);
        select_unpredictable(matches!(self, Ties::LowH | Ties::HighH), by_h, other)
    }

    fn order(&self) -> Order {
        match self {
            Ties::Oldest => Order::Oldest,
            Ties::Random => Order::Random,
            _ => Order::Newest,
        }
    }
}
