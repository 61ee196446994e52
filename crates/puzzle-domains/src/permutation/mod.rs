//! Puzzles whose moves permute their pieces: TopSpin, and any that a file defines.
//!
//! Their [`PatternDatabase`] serves pancakes too, and any domain of your own that is such a [`Puzzle`].

mod database;
mod definition;
mod family;
mod group;
mod moves;
mod patterns;
mod ranking;

pub use database::PatternDatabase;
pub use family::Permutations;
pub use moves::{Moves, Permutation, Pieces};
pub use patterns::Puzzle;
