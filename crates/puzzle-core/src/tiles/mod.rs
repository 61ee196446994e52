//! The puzzle as a [`Domain`](crate::Domain), over bit-packed states.
//!
//! [`Slides`] moves one tile at a time at cost 1. It is the tuned path, and the domain that tile
//! heuristics are written for. [`TileRuns`] builds on it to serve every [`Metric`](crate::Metric).

mod automaton;
mod packed;
mod runs;
mod slide;
mod slides;

pub use automaton::Pruning;
pub use packed::{AnyPacked, Packed, Packed64, Packed128, PackedWide};
pub use runs::{TileRun, TileRuns};
pub use slide::Slide;
pub use slides::{Slides, Trail};
