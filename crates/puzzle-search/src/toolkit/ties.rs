//! Tie-breaking: the order of nodes that have the same priority.

use puzzle_core::Cost;

/// Orders nodes of equal priority. The least rank goes first, and among equal ranks the newest node.
///
/// Any closure `|g, h| …` is one, and so is each of [`Ties`].
pub trait TieRule {
    /// The rank of a node.
    fn rank(&self, g: Cost, h: Cost) -> Cost;
}

impl<F: Fn(Cost, Cost) -> Cost> TieRule for F {
    #[inline(always)]
    fn rank(&self, g: Cost, h: Cost) -> Cost {
        self(g, h)
    }
}

/// The built-in tie rules. The newest node wins any tie that is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The node with the least h, which looks nearest to the goal.
    #[default]
    LowH,
    /// The node with the greatest h.
    HighH,
    /// Simply the newest.
    Newest,
}

impl TieRule for Ties {
    #[inline(always)]
    fn rank(&self, _g: Cost, h: Cost) -> Cost {
        match self {
            Ties::LowH => h,
            Ties::HighH => Cost::MAX - h,
            Ties::Newest => 0,
        }
    }
}
