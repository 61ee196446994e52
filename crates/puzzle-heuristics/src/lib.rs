//! Heuristics for sliding-tile puzzles. Each is built for one target board.
//!
//! Unless it says otherwise, a heuristic counts single moves. The registry in `puzzle-search` adapts
//! them to the other metrics. Pattern databases have a module of their own, [`pdb`].
//!
//! ```
//! use puzzle_core::Board;
//! use puzzle_heuristics::{AnyHeuristic, LinearConflict, Manhattan};
//!
//! let goal: Board = "1 2 3/4 5 6/7 8 0".parse()?;
//! let board: Board = "0 8 7/6 5 4/3 2 1".parse()?;
//! assert_eq!(AnyHeuristic::new(Manhattan::new(&goal)).estimate(&board), 20);
//! assert_eq!(AnyHeuristic::new(LinearConflict::new(&goal)).estimate(&board), 28);
//! # Ok::<(), puzzle_core::BoardError>(())
//! ```

mod abstraction;
mod any;
mod combined;
mod error;
mod euclidean;
mod exact;
mod fitted;
mod from_fn;
mod gaschnig;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod partial;
pub mod pdb;
mod remembering;
mod run_manhattan;
mod walking_distance;

pub use any::{AnyHeuristic, TileHeuristic};
pub use combined::Scale;
pub use error::{HeuristicError, TableError};
pub use euclidean::Euclidean;
pub use exact::Exact;
pub use fitted::{Fitted, Tabulated};
pub use from_fn::FromFn;
pub use gaschnig::Gaschnig;
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use misplaced::Misplaced;
pub use partial::PartialDatabase;
pub use pdb::Tables;
pub use remembering::Remembering;
pub use run_manhattan::RunManhattan;
pub use walking_distance::WalkingDistance;
