//! Implicit graphs: state spaces that are given by a function from a state to its successors.
//!
//! [`ImplicitProblem`] is all that most programs need. The [`Rules`] and their [`Implicit`] family are for a
//! front end whose states are not Rust's own, such as the Python module.

mod edges;
mod family;
mod problem;
mod rules;
mod table;

pub use edges::Edges;
pub use family::Implicit;
pub use problem::ImplicitProblem;
pub use rules::{Neighbours, Rules};
pub use table::Vertex;
