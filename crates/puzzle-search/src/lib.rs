//! Heuristic search for any state space, and a sliding-tile solver built on it.
//!
//! ```
//! let answer = puzzle_search::solve(&"23415x768".parse()?)?;
//! assert_eq!(answer.cost, Some(19));
//! assert!(answer.is_proven_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | solve problems with any variant, goal, limits and tables | [`Solver`], [`Options`], [`Answer`] |
//! | search a [`Domain`](puzzle_core::Domain) directly | [`algorithms`], [`Problem`] |
//! | give a domain every command of the workbench | [`domains`] |
//! | write an algorithm | [`Algorithm`], [`toolkit`], and [`parallel`] for threads |
//! | give an algorithm or a heuristic a name that specs can use | [`Registry`], [`Check`] |

pub mod algorithms;
mod check;
mod check_region;
mod check_tiles;
pub mod domains;
mod error;
pub mod parallel;
mod registry;
mod solver;
mod spec;
mod state;
mod tiles;
pub mod toolkit;
mod trace;
mod traits;
mod variant;

pub use check::{Check, Counterexample};
pub use error::SolveError;
pub use registry::{Registry, Target};
pub use solver::{Answer, Impossibility, Instance, Moves, Options, ReplayError, Setup};
pub use solver::{Effort, IterationEffort, Solutions, Solver, Status, solve};
pub use spec::{About, Parameter, Parameters, Spec, SpecError};
pub use state::State;
pub use tiles::{Stretch, TileAlgorithm, TileProblem};
pub use toolkit::{Budget, Claims, Counters, Details, Guarantee, Improvement, Limits};
pub use toolkit::{Path, Problem, Progress, Route, Stop};
pub use trace::{Expansion, Observers, Visit};
pub use traits::{Algorithm, Bidirectional, Outcome};
pub use variant::Guide;
