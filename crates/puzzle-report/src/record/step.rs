//! The positions along a solution.

use puzzle_core::{Cost, Notation, Tile, Unit};
use puzzle_search::{Instance, Moves, SolveError, Solver, State};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::json::{Amount, JsonState};

/// A position along a solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The move that led here, in the record's notation. The start has none.
    pub step: Option<String>,
    /// The tile that it slid, on a board.
    pub tile: Option<Tile>,
    /// The position.
    pub state: State,
    /// The cost so far.
    pub g: Cost,
    /// The heuristic's estimate of the rest.
    pub h: Cost,
    /// The cost that users read as 1.
    pub unit: Unit,
}

impl Step {
    /// The sum of g and h.
    pub fn f(&self) -> Cost {
        self.g.saturating_add(self.h)
    }
}

/// The start, and the position after each move of a solution.
pub(super) fn along(
    start: &Instance,
    moves: &Moves,
    solver: &Solver,
    notation: Notation,
) -> Result<Vec<Step>, SolveError> {
    let step = |at: &Instance, g: Cost, step: Option<String>, tile: Option<Tile>| {
        let (h, unit) = (solver.estimate(at)?, solver.registry().unit());
        Ok(Step { step, tile, state: at.start(), g, h, unit })
    };
    let (mut steps, mut before) = (vec![step(start, 0, None, None)], start.clone());
    let visit = |at: &Instance, g: Cost| {
        let tile: Option<Tile> = match (&before, at) {
            (Instance::Tiles(before, _), Instance::Tiles(board, _)) => {
                Some(board.tiles()[before.blank()])
            }
            _ => None,
        };
        let name: String = before.write_moves(&moves.only(steps.len() - 1), notation);
        steps.push(step(at, g, Some(name), tile));
        before = at.clone();
    };
    let replayed = start.replay(moves, solver.options().metric, visit);
    replayed.map_err(|error| SolveError::Refuted(error.to_string()))?;
    steps.into_iter().collect()
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut fields = out.serialize_struct("Step", 6)?;
        fields.serialize_field("move", &self.step)?;
        fields.serialize_field("tile", &self.tile)?;
        fields.serialize_field("board", &JsonState(self.state.clone()))?;
        for (name, cost) in [("g", self.g), ("h", self.h), ("f", self.f())] {
            fields.serialize_field(name, &Amount(cost, self.unit))?;
        }
        fields.end()
    }
}
