//! A library: tables of moves that make up dozens of partitions between them.

mod heuristic;
mod sample;
mod selection;

pub use heuristic::Library;
