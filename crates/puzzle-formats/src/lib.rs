//! Text in, cases out: reads boards, with their goals and known lengths, from plain text, CSV and JSON.
//!
//! ```
//! use puzzle_formats::Reader;
//!
//! let mut reader = Reader::new(None, None);
//! reader.add_text("boards.csv", "id,board\neasy,123456708\nbad,1234".into())?;
//! let cases: Vec<_> = reader.cases().collect();
//! assert_eq!(cases[0].id, "easy");
//! assert!(cases[1].task.as_ref().is_err_and(|fault| fault.starts_with("boards.csv, line 3")));
//! # Ok::<(), puzzle_formats::ReadError>(())
//! ```

mod case;
mod cell;
mod drawn;
mod entry;
mod error;
mod file;
mod goal;
mod json;
mod plain;
mod sheet;

pub use case::{Case, Cases, Reader};
pub use drawn::{random, scrambled};
pub use entry::{Fields, Known};
pub use error::ReadError;
pub use file::decode;
pub use goal::GoalText;

/// For the other crates of `puzzle`. Like all that is hidden, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cell::{defuse, original};
}
