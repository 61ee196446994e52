//! Sliding tiles below the solver: a board as a [`TileProblem`], and the searches that are written for
//! boards alone.

pub(crate) mod board_view;
pub(crate) mod kernel;
pub(crate) mod packing;
pub(crate) mod problem;
pub(crate) mod suboptimal;

pub use problem::{TileAlgorithm, TileProblem};
pub use suboptimal::Stretch;
