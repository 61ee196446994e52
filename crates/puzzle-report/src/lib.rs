//! Records in; text, JSON, CSV, plots and pages out. Nothing here searches or prints.
//!
//! The tables, plots and pages come through `puzzle-lab`. A program of your own can write a
//! [`Record`], which the `puzzle` command reads and verifies like one of its own.
//!
//! ```
//! use puzzle_core::{Board, Goal, Notation};
//! use puzzle_report::Record;
//! use puzzle_search::{Instance, Options, Solver};
//!
//! let board: Board = "123056478".parse()?;
//! let goal: Board = Goal::BlankLast.board(board.size())?;
//! let (instance, solver) = (Instance::Tiles(board, goal.into()), Solver::new(Options::default())?);
//! let answer = solver.solve_instance(&instance, |_| {})?;
//! let record = Record::new("a".into(), &solver, Notation::Tile).answered(instance, answer);
//! assert!(record.to_json().contains(r#""moves":"UL2""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod check;
mod comparison;
mod grade;
mod hint;
mod inspection;
mod json;
mod numbers;
mod record;
mod review;
mod solvability;
mod spreadsheet;
mod terms;
pub mod text;
mod watch;

pub use check::CheckReport;
pub use comparison::{Comparison, Given, Markup, Statistic, Variant, VariantRun};
pub use grade::{Grade, Verdict};
pub use hint::{Distance, Hint, LegalMove, Mistake, MoveName};
pub use inspection::{Estimate, Inspection};
pub use json::JsonState;
pub use record::{Record, Status, Step};
pub use review::{Review, WastefulStretch};
pub use solvability::{argument, other_goals, reachable_goals};
pub use spreadsheet::CsvColumns;
pub use terms::Terms;
pub use watch::{OpenNodes, Page, Recording, SCRIPT, STYLE, expansion_json, expansion_text};
