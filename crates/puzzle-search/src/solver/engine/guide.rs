//! A heuristic that is ready for any algorithm in the registry.

use std::sync::Arc;

use puzzle_heuristics::{AnyHeuristic, TileHeuristic};

use super::deepening::Compiled;

/// A heuristic that is ready for any algorithm in the registry.
///
/// Most searches spend their time in a hash table, and call the heuristic through a pointer. IDA*
/// spends a few nanoseconds a node, so a guide brings a copy of IDA* compiled for its heuristic.
#[derive(Clone)]
pub struct Guide {
    pub(crate) heuristic: AnyHeuristic,
    pub(crate) compiled: Option<Arc<dyn Compiled>>,
    pub(crate) is_fitted: bool,
}

impl Guide {
    /// The guide for a heuristic.
    pub fn new(heuristic: impl TileHeuristic) -> Self {
        let heuristic = Arc::new(heuristic);
        Self { compiled: Some(heuristic.clone()), ..AnyHeuristic::shared(heuristic).into() }
    }

    /// The heuristic.
    pub fn heuristic(&self) -> &AnyHeuristic {
        &self.heuristic
    }
}

impl From<AnyHeuristic> for Guide {
    fn from(heuristic: AnyHeuristic) -> Self {
        Self { heuristic, compiled: None, is_fitted: false }
    }
}
