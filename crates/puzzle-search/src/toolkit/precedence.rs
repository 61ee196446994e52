//! What a trace needs to know to list a search's open nodes in their order.

use puzzle_core::Cost;

use super::Order;

/// Where a node stands among those that wait to be expanded. [`BestFirst::precedence`](super::BestFirst::precedence)
/// gives it for a best-first search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Precedence {
    /// A trace then lists the nodes in the order in which the search went on to expand them, and the rest by f.
    #[default]
    Unknown,
    /// The least `key` comes first, and `ties` orders equal ones. If the search `reopens`, a cheaper path to
    /// a state that it has expanded waits too.
    Sorted { key: [Cost; 2], ties: Order, reopens: bool },
    /// The children of the latest expansion come first, in their order. If the search `marks_on_push`, a state that
    /// waits already keeps its place.
    Stack { marks_on_push: bool },
    /// The search stores only its path, and the children of the nodes on that.
    Path,
}
