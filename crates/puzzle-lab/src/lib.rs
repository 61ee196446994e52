//! Experiments on searches: all that the `puzzle` command does with many boards or many
//! variants, for any front end. Nothing here prints, exits or reads the environment.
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
//! | make boards | [`generate`] |
//! | read or draw the problems of another domain | [`InstanceReader`], [`random_instances`] |

mod any_size;
mod batch;
mod check;
mod checkpoint;
pub mod compare;
mod error;
mod files;
mod fingerprint;
pub mod generate;
mod held;
mod inspect;
mod instances;
mod locked_file;
mod machine;
mod memory;
mod ranks;
mod shard;
mod sync;
mod tables;
mod task;
mod variants;
pub mod verify;

pub use batch::{Batch, CaseResult};
pub use checkpoint::Checkpoint;
pub use error::LabError;
pub use instances::{InstanceReader, random_instances};
pub use memory::{solver_for_batch, spare_memory};
pub use shard::Shard;
pub use task::Task;

/// For the front ends of `puzzle`. Like all that is hidden, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::any_size::AnySize;
    pub use crate::check::{CheckOutcome, check_heuristic};
    pub use crate::files::{destination, write_file};
    pub use crate::held::{held, held_instances};
    pub use crate::inspect::Inspector;
    pub use crate::memory::share_memory;
    pub use crate::ranks::{Ranks, identity};
    pub use crate::sync::lock;
    pub use crate::tables::{choose_tables, has_usual_tables, missing_tables, usual_goals};
    pub use crate::variants::ReadyVariant;
}
