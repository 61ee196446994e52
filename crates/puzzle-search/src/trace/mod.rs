//! Shows a search expansion by expansion.
//!
//! The budget tells the [`Tracer`] that an expansion begins, and the [`TracedDomain`] sees whose moves
//! are asked for next. A node's parent and g travel in its trail. The rules that this sets for an
//! algorithm are in [`toolkit`](crate::toolkit).

mod domain;
mod observers;
mod tracer;

pub(crate) use domain::{TracedDomain, TracedHeuristic, View};
pub use observers::Observers;
pub(crate) use observers::SolutionListener;
pub(crate) use tracer::Tracer;
pub use tracer::{Expansion, Visit};
