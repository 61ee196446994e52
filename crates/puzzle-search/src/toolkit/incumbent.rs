//! The best solution so far, in a search that goes on after its first.

use puzzle_core::Cost;

use super::{Budget, Path, Stop};

/// The best solution so far, in a search that goes on after its first.
#[derive(Clone, Debug)]
pub struct Incumbent<M>(Option<Path<M>>);

impl<M> Default for Incumbent<M> {
    fn default() -> Self {
        Self(None)
    }
}

impl<M> Incumbent<M> {
    /// The best solution's cost, or `Cost::MAX` while there is none.
    pub fn cost(&self) -> Cost {
        self.0.as_ref().map_or(Cost::MAX, |path| path.cost)
    }

    /// Keeps a solution if it is cheaper, and [reports](Budget::note_solution) it.
    pub fn offer(&mut self, path: Path<M>, budget: &mut Budget<'_>) {
        if path.cost < self.cost() {
            budget.note_solution(path.cost);
            self.0 = Some(path);
        }
    }

    /// The result of a search that has come to its `end`, or has been stopped. A stop is an error
    /// only if there is no solution. This proves nothing: a search that has ruled out all cheaper
    /// solutions first calls [`Budget::prove`] with the [cost](Incumbent::cost).
    pub fn finish(self, end: Result<(), Stop>, budget: &mut Budget<'_>) -> Result<Path<M>, Stop> {
        budget.finish(self.0, end)
    }
}
