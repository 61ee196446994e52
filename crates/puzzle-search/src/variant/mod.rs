//! Algorithms and heuristics with their types hidden, so that specs can pair any two at run time.
//!
//! Each algorithm is compiled a few times, for heuristics behind a pointer: see `copies.rs`. A pair that
//! is worth more is also compiled for the heuristic's own type, as a *specialization*.

mod algorithm;
mod copies;
mod guide;
mod specialization;

pub(crate) use algorithm::{AnyAlgorithm, End};
pub(crate) use copies::SMALL_CODE;
pub use guide::Guide;
pub(crate) use specialization::Specialization;
