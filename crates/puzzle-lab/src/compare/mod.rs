//! Runs several variants on the same boards, and reports how they differ.
//!
//! ```
//! use puzzle_formats::Case;
//! use puzzle_lab::compare::{Experiment, Markup, Selection};
//! use puzzle_search::{Options, Registry};
//!
//! let registry = Registry::default();
//! let mut variants = Selection::new(&registry);
//! variants.add("astar/manhattan".parse()?)?;
//! variants.add("idastar/manhattan".parse()?)?;
//! let cases: Vec<Case> = puzzle_formats::random(&"12345678x".parse()?, 5, 1).collect();
//!
//! let results = Experiment::new(variants, Options::default()).run(&cases)?;
//! assert_eq!(results.runs().count(), 10);
//! assert!(results.summary(Markup::Markdown, false).contains("idastar/manhattan"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod conditions;
mod event;
mod experiment;
mod folder;
mod given;
mod manifest;
mod report;
mod results;
mod runs;
mod stored;

pub use crate::sweep::Sweep;
pub use crate::variants::{Pair, Selection};
pub use event::Event;
pub use experiment::Experiment;
pub use puzzle_report::{Markup, Statistic, VariantRun};
pub use report::Report;
pub use results::Results;
