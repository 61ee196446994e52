//! Tie-breaking: the order of nodes that have the same priority.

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
        match self {
            Ties::LowH => h,
            Ties::HighH => Cost::MAX - h,
            Ties::LowG => g,
            Ties::Newest | Ties::Oldest | Ties::Random => 0,
        }
    }

    fn order(&self) -> Order {
        match self {
            Ties::Oldest => Order::Oldest,
            Ties::Random => Order::Random,
            _ => Order::Newest,
        }
    }
}
