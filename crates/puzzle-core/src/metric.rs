//! What a solution costs.

use std::str::FromStr;

use crate::{Board, Cost, Move, Tile, UnknownName};

/// What a solution costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile moved costs 1.
    #[default]
    Single,
    /// Sliding a run of tiles in one line costs 1.
    Multi,
    /// Moving a tile costs its number.
    Heavy,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Metric] = &[Metric::Single, Metric::Multi, Metric::Heavy];

    /// The metric's name, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Metric::Single => "single",
            Metric::Multi => "multi",
            Metric::Heavy => "heavy",
        }
    }

    /// What a `step` that slides that `tile` adds to the cost, after the `previous` one.
    pub fn step_cost(self, previous: Option<Move>, step: Move, tile: Tile) -> Cost {
        match self {
            Metric::Single => 1,
            Metric::Multi => Cost::from(previous != Some(step)),
            Metric::Heavy => tile.into(),
        }
    }

    /// The cost of playing `moves` on `board`.
    pub fn cost(self, board: &Board, moves: &[Move]) -> Cost {
        match self {
            Metric::Single => moves.len() as Cost,
            Metric::Multi => moves.chunk_by(Move::eq).count() as Cost,
            Metric::Heavy => board.tiles_moved(moves).map(Cost::from).sum(),
        }
    }
}

impl FromStr for Metric {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::choose("metric", name, Self::ALL.iter().map(|&each| (each.name(), each)))
    }
}
