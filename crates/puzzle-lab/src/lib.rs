//! Experiments on searches: all that the `puzzle` command does with many boards or many
//! variants, for any front end. Nothing here prints or exits.
//!
//! ```
//! use puzzle_formats::{Reader, Settings};
//! use puzzle_lab::Batch;
//! use puzzle_search::{Options, Solver};
//!
//! let mut reader = Reader::new(Settings::default());
//! reader.add("boards.txt", "123456708\n23415x768\n".as_bytes())?;
//! let solver = Solver::new(Options::default())?;
//! let results = Batch::new(&solver).solve_all(reader.cases())?;
//! assert_eq!(results[1].record.length, Some(19));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | solve many boards on all cores | [`Batch`], with a [`Checkpoint`] or a [`Shard`] for long runs |
//! | run several variants on the same boards | [`compare`] |
//! | check moves, or a file of results | [`verify`] |
//! | advise a player | [`hint`] |
//! | make boards | [`generate`] |
//! | read or draw the problems of any domain | [`Input`], [`ProblemReader`] |
//! | write another front end | [`values`], [`tables`], [`ErrorKind`], [`refuse_clashes`] |

mod batch;
mod cases;
mod check;
mod checkpoint;
mod clash;
pub mod compare;
mod error;
mod files;
mod fingerprint;
pub mod generate;
mod hint;
mod input;
mod inspect;
mod locked_file;
mod machine;
mod memory;
mod ranks;
mod shard;
mod span;
mod sweep;
mod sync;
#[cfg(not(target_family = "wasm"))]
pub mod tables;
pub mod values;
mod variants;
pub mod verify;

pub use batch::{Batch, CaseResult};
pub use cases::held;
pub use check::check_heuristic;
pub use checkpoint::Checkpoint;
pub use clash::refuse_clashes;
pub use error::{ErrorKind, LabError};
pub use files::write_file;
pub use hint::hint;
pub use input::{AnySize, Input, ProblemReader, of_boards, refuse_tile_flags};
pub use inspect::Inspector;
pub use memory::{solver_for_batch, spare_memory};
pub use ranks::{Ranks, identity};
pub use shard::Shard;
pub use span::{Depths, Span};
pub use sync::{lock, with_ticks};
pub use variants::ReadyVariant;
