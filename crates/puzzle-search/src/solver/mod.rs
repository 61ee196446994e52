//! The one way from a problem to its answer, in every domain.
//!
//! 1. The [`Solver`] answers a problem that is known to be unsolvable, and otherwise gets its goal's `plan`:
//!    the algorithm and the heuristic that the specs name.
//! 2. The plan makes a job of the problem, `on_tiles` or `in_family`.
//! 3. `run` gives the job its budget, has it search, replays the solution and makes the [`Answer`].

mod answer;
mod exploration;
mod in_family;
mod instance;
mod moves;
mod on_tiles;
mod options;
mod plan;
mod plans;
mod proofs;
mod run;
#[allow(clippy::module_inception, reason = "the folder's own file is its guide")]
mod solver;

pub use answer::{Answer, Impossibility, Solutions, Status};
pub use instance::{Instance, ReplayError};
pub use moves::Moves;
pub use on_tiles::{Effort, IterationEffort};
pub use options::Options;
pub use plan::Setup;
pub use solver::{Solver, solve};
