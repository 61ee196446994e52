//! Maps specs to algorithms, heuristics and domains. What is built in is added in `built_in/`, by the same
//! methods that add a user's own.

mod algorithms;
mod built_in;
mod contents;
mod families;
mod family_copies;
mod heuristics;

use crate::spec::Entries;
pub use contents::{Registry, Target};
pub(crate) use heuristics::usual_heuristic;

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Registry {
            algorithms: Entries::of("algorithm"),
            specializations: Vec::new(),
            heuristics: Entries::of("heuristic"),
            families: Entries::of("domain"),
            added_heuristics: Vec::new(),
            domain: None,
            estimates: Entries::of("heuristic"),
        };
        built_in::register(&mut registry);
        registry.algorithms.default_to_first_revision();
        registry.heuristics.default_to_first_revision();
        registry
    }
}
