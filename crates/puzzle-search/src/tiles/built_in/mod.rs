//! The algorithms and heuristics that the default registry holds, with their names and parameters.

mod databases;
mod heuristics;
mod parameters;
mod shortest;
mod suboptimal;

use puzzle_core::Metric;
use puzzle_heuristics::pdb::Recipe;

pub(super) use heuristics::manhattan;

use super::Registry;
use crate::SolveError;
use crate::Spec;

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Registry::empty();
        shortest::register(&mut registry);
        suboptimal::register(&mut registry);
        heuristics::register(&mut registry);
        registry.algorithms.default_to_first_revision();
        registry.heuristics.default_to_first_revision();
        registry
    }
}

impl Registry {
    /// The pattern databases that a spec of `pdb`, `heavy-pdb` or `multi-pdb` asks for.
    pub fn recipe(&self, spec: &Spec) -> Result<Recipe, SolveError> {
        let about = &self.heuristics.find(spec)?.0;
        let metric: Metric = match about.name {
            "pdb" => Metric::Single,
            "heavy-pdb" => Metric::Heavy,
            "multi-pdb" => Metric::Multi,
            _ => Err(SolveError::Unsuited(format!("`{spec}` has no tables to store; `pdb` has")))?,
        };
        databases::recipe(&about.read(spec)?, metric)
    }
}
