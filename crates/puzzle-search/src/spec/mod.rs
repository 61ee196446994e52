//! Specs, such as `astar:ties=high-h`, and the named entries that they refer to.

mod about;
mod entries;
mod parameter;
mod text;

pub use about::About;
pub(crate) use entries::Entries;
pub use parameter::{Parameter, Parameters};
pub use text::{Spec, SpecError};
