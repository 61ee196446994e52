//! Any state space through the whole workbench: a [`Family`] of domains, and one line in a
//! [`Registry`](crate::Registry).
//!
//! Algorithms are generic, and so are families. To pair any two at run time, a family is put behind
//! a pointer ([`AnyFamily`]), and each algorithm is compiled once for that.
//!
//! `examples/maze.rs` in `puzzle-cli` is a whole family, and `puzzle-domains` has more.

mod any_domain;
mod any_family;
mod any_state;
mod erased_family;
mod estimate;
mod family;
mod flood;
mod instance;
mod problem;

pub(crate) use any_domain::AnyDomain;
pub use any_family::AnyFamily;
pub(crate) use any_state::{AnyState, Word};
pub(crate) use estimate::Estimate;
pub use family::{Aim, Family, Listing, Marks, Network, OR};
pub(crate) use flood::{FLOODED, Flood};
pub use instance::FamilyInstance;
pub(crate) use problem::FamilyProblem;
