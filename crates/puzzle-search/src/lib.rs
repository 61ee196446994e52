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
//! | solve boards with any variant, goal, limits and tables | [`Solver`], [`Options`], [`Answer`] |
//! | add a heuristic or an algorithm | [`Registry`], [`Algorithm`], [`Budget`], [`Check`] |
//! | search another [`Domain`](puzzle_core::Domain) | [`algorithms`], [`Problem`] |

pub mod algorithms;
mod parts;
mod solver;

pub use parts::{Algorithm, Bidirectional, Budget, Claims, Counters, Guarantee, Limits};
pub use parts::{Outcome, Path, Problem, Progress, Route, Stop};
pub use solver::{About, Guide, Parameter, Parameters, Registry, Spec, SpecError, Target};
pub use solver::{Answer, Options, Solutions, SolveError, Solver, Status, solve};
pub use solver::{Check, Counterexample, Expansion, Visit};

/// For the other crates of `puzzle`. Like all that is hidden, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::parts::{Cluster, Errand, Findings, Ledger, Support};
    pub use crate::solver::Setup;
}
