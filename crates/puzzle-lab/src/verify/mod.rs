//! Checks moves and recorded results by replaying them. It does not search, so it cannot confirm
//! that a solution is shortest.
//!
//! ```
//! use puzzle_core::Board;
//! use puzzle_formats::Case;
//! use puzzle_lab::verify::{self, Rules};
//!
//! let (board, goal): (Board, Board) = ("123056478".parse()?, "123456780".parse()?);
//! let mut rules = Rules::default();
//! rules.moves = Some("drr".to_owned());
//! assert_eq!(verify::check(&Case::new("a".into(), board, goal).map(Into::into), &rules).cost, Some(3));
//! # Ok::<(), puzzle_core::BoardError>(())
//! ```

mod claims;
mod grade;
mod replay;

pub use claims::Rules;
pub(crate) use claims::contradiction;
pub use grade::check;
pub use puzzle_report::{Grade, Verdict};
pub(crate) use replay::given;
