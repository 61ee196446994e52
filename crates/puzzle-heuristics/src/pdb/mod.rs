//! Additive pattern databases (Korf and Felner 2002).
//!
//! A table holds, for every placement of one group of tiles, the fewest moves *of those tiles* that
//! bring them home. No move counts in two groups, so the groups' values add up to a lower bound.
//!
//! The tables are *zero-aware* (Clausecker and Reinefeld 2019): they also know which region,
//! walled off by the group, the blank is in. Then each move of a group's tile changes its value by
//! exactly one, so a single bit an entry tells up from down.
//!
//! | step | with |
//! |---|---|
//! | choose the groups | a [`Recipe`] |
//! | work out the tables that they take for a goal | [`TableSet::new`] |
//! | build and store them | [`Tables::build`], which small tables do not need |
//! | open them as a heuristic | [`PatternDatabase::open`] or [`Lookahead::open`] |
//!
//! A set of another kind opens as a [`Library`], a [`HeavyDatabase`] or a [`MultiDatabase`].
//! Any other domain than tiles gets its tables from an [`Abstraction`].
//!
//! ```
//! use puzzle_core::Board;
//! use puzzle_heuristics::pdb::{Groups, PatternDatabase, Recipe, TableSet};
//! use puzzle_heuristics::{AnyHeuristic, Tables};
//!
//! let goal: Board = "1 2 3/4 5 6/7 8 0".parse()?;
//! let set = TableSet::new(&goal, &Recipe::new(Groups::Sizes(vec![8])))?;
//! let heuristic = AnyHeuristic::new(<PatternDatabase>::open(&set, &Tables::default())?);
//! assert_eq!(heuristic.estimate(&"8 6 7/2 5 4/3 0 1".parse()?), 31);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(target_endian = "big")]
compile_error!("tables are built and read as little-endian words, so they would be wrong here");

mod build;
mod index;
mod lookup;
mod recipe;
mod store;

pub use index::abstraction::{Abstraction, Distances};
pub use lookup::additive::{Memo, PatternDatabase};
pub use lookup::heavy::HeavyDatabase;
pub use lookup::kernel::{Kernel, KernelEnd, KernelWork};
pub use lookup::library::Library;
pub use lookup::lookahead::{Lookahead, LookaheadMemo};
pub use lookup::multi::MultiDatabase;
pub use recipe::definition::{Groups, Recipe};
pub use recipe::set::{Needs, TableSet};
pub use store::folder::StoredTable;
pub use store::tables::{TableEvent, Tables};

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 25;
/// Arrays by tile or by cell have this length, so that a remainder replaces each bounds check.
const SLOTS: usize = MAX_CELLS.next_power_of_two();
/// The most tiles in a group: 8! orders fit 16 bits.
const MAX_TILES: usize = 8;
/// The most groups in a partition.
const MAX_GROUPS: usize = 6;
/// The most views that are looked up for a node, except by a library. A *view* is one partition of
/// the tiles, on the board as it is or mirrored.
const MAX_VIEWS: usize = 6;
/// The most groups in each view, for tables of moves and for sets of more than two views.
const MAX_GROUPS_PER_VIEW: usize = 4;
/// The most sums of groups that an estimate is the maximum of. A sum may mix groups of several
/// views.
const MAX_SUMS: usize = 16;
