//! Shows a search expansion by expansion.
//!
//! The budget tells the [`Tracer`] that an expansion begins, and the [`TracedDomain`] sees whose moves
//! are asked for next. A node's parent and g travel in its trail. The rules that this sets for an
//! algorithm are in [`toolkit`](crate::toolkit). A search that is not traced is compiled without any of it.

mod board_view;
mod domain;
mod tracer;

pub(super) use board_view::BoardView;
pub(super) use domain::{TracedDomain, TracedHeuristic};
pub use tracer::{Expansion, Visit};
pub(super) use tracer::{Listener, Tracer};
