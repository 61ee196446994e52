//! Text in, cases out: reads boards, with their goals and known lengths, from plain text, CSV, JSON
//! and PDDL. `docs/boards.md` describes each layout. For the files of other domains, there are
//! [`read_text`], [`Sheet`] and the names of the [`fields`].
//!
//! ```
//! use puzzle_formats::{Reader, Settings};
//!
//! let mut reader = Reader::new(Settings::default());
//! reader.add("boards.csv", "id,board\neasy,123456708\nbad,1233".as_bytes())?;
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
pub mod fields;
mod goal;
mod layouts;
mod reader;
mod record;
mod settings;
mod sheet;
mod source;
mod text_file;
mod words;

pub use case::{Case, CaseIterator, Cases, Fields, Known};
pub use cell::{
    delimiter_of, escape_formula, is_spreadsheet_error, is_unprintable, plain_cells,
    unescape_formula,
};
pub use drawn::{random, scrambled, solved_by};
pub use error::ReadError;
pub use goal::GoalText;
pub use reader::Reader;
pub use settings::{FieldNames, Settings};
pub use sheet::{Column, Numbers, Sheet};
pub use text_file::{decode_text, read_text};
