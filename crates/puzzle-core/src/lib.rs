//! Sliding-tile boards, and the two traits that every search runs on.
//!
//! ```
//! use puzzle_core::{Board, Goal, Move, Parity};
//!
//! let board: Board = "1 2 3/0 5 6/4 7 8".parse()?;
//! let goal = Goal::BlankLast.board(board.size())?;
//! assert!(Parity::of(&board, &goal).is_solvable());
//! assert_eq!(board.after(&[Move::Down, Move::Right, Move::Right])?, goal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Board`], [`Move`], [`Goal`], [`GoalPattern`], [`Metric`] and [`Notation`] are the puzzle as people see it.
//! - [`Domain`] and [`Heuristic`] describe any state space, and know nothing of tiles.
//! - [`tiles`] joins the two: the puzzle as a domain over bit-packed states.

mod board;
mod goal;
mod goal_pattern;
#[cfg(target_family = "wasm")]
mod heap_pages;
pub mod lanes;
pub mod machine;
mod metric;
mod move_order;
mod moves;
mod names;
mod notation;
mod parity;
mod parse;
mod random;
mod size;
mod space;
pub mod tiles;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub use goal::Goal;
pub use goal_pattern::GoalPattern;
pub use metric::Metric;
pub use move_order::{MoveOrder, MoveOrderError};
pub use moves::Move;
pub use names::UnknownName;
pub use notation::{MovesError, Notation};
pub use parity::Parity;
pub use random::Shuffler;
pub use size::{Size, SizeError};
pub use space::{Cancel, Cost, Domain, Heuristic, Quality, Reversible, Unit, Zero};
