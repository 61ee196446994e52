//! Says what a table covers (its pattern), and where the entry for each placement of its tiles lies.
//! Building and lookup share this numbering.

pub(super) mod abstraction;
pub(super) mod classes;
pub(super) mod grid;
pub(super) mod layout;
pub(super) mod move_tables;
pub(super) mod moves;
pub(super) mod neighbours;
pub(super) mod pattern;
pub(super) mod permutation;
pub(super) mod symmetry;
pub(super) mod table;
