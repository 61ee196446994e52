//! The `constructive` and `anytime` algorithms.

use puzzle_core::{Cost, Metric, Move};

use super::{Shortener, construct};
use crate::tiles::{TileAlgorithm, TileProblem};
use crate::{Budget, Claims, Guarantee, Stop};

/// [`construct`], and then as much of a [`Shortener`]'s work as is asked for.
pub(crate) struct Anytime {
    pub(crate) widens: bool,
    pub(crate) uses_windows: bool,
}

impl TileAlgorithm for Anytime {
    fn claims(&self) -> Claims {
        Claims {
            is_anytime: self.widens,
            serves_any_size: true,
            usual_heuristic: (self.widens || self.uses_windows).then_some("fitted"),
            ..Claims::new(Guarantee::Solution).blind()
        }
    }

    fn search(
        &self,
        problem: &TileProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        if problem.metric != Metric::Multi && !budget.admits(problem.steps_to_go() as Cost) {
            return Err(Stop::Depth);
        }
        let first: Vec<Move> = construct(problem, budget)?;
        let mut shortener = Shortener::new(problem, first);
        let mut end: Result<bool, Stop> = Ok(self.widens);
        while end == Ok(true) {
            end = shortener.round(self.uses_windows, budget);
        }
        if self.uses_windows && !self.widens {
            end = shortener.polish(Shortener::LEAST_WIDTH, budget).map(|()| false);
        }
        shortener.best(end.err(), budget)
    }
}
