//! The algorithms and heuristics that the default registry holds, with their names and parameters.

mod databases;
mod heuristics;
mod parameters;
mod shortest;
mod specializations;
mod suboptimal;

use super::Registry;

pub(super) fn register(registry: &mut Registry) {
    shortest::register(registry);
    suboptimal::register(registry);
    heuristics::register(registry);
    specializations::register(registry);
}
