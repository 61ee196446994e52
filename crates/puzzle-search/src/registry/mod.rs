//! Specs, such as `astar:ties=high-h`, and the named entries that they refer to. Nothing here knows
//! about tiles: the solver's own entries are in `tiles/built_in`.

mod about;
mod entries;
mod parameter;
mod spec;

pub use about::About;
pub(crate) use entries::Entries;
pub use parameter::{Parameter, Parameters};
pub use spec::{Spec, SpecError};
