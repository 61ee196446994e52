//! Computes the entries of a table in memory, by searching backward from the goal.
//! `breadth_first` is the entry point for tiles, and passes the other kinds of table to the modules beside it.
//! `dijkstra` serves every other domain.

pub(super) mod breadth_first;
pub(super) mod dijkstra;
mod heavy;
mod multi;
