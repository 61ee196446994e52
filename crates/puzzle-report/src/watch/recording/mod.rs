//! The beginning of a search: its tree, its open lists and its solution.

mod columns;
mod ending;
mod open_lists;
mod recorder;
mod solution;

pub(crate) use columns::Tree;
pub use ending::OpenNodes;
pub use recorder::Recording;
