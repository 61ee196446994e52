//! How a beam that counts single moves comes to prefer what is cheap in another metric.

use puzzle_core::{Metric, Tile};

/// A good solution has about two steps to a run, but twice that price did best on random boards.
const TURN: f32 = 4.0;

/// What a move costs beyond the average one, in single moves.
#[derive(Clone, Copy)]
pub(super) struct Surcharge {
    /// For a turn of the blank, which starts a new run.
    pub(super) turn: f32,
    /// Of the tiles, if they are weighed.
    mean_weight: Option<f32>,
}

impl Surcharge {
    /// For a board, or a part of one, with those tiles and the blank.
    pub(super) fn new(metric: Metric, tiles: &[Tile]) -> Self {
        let total = || tiles.iter().map(|&tile| u64::from(tile)).sum::<u64>() as f32;
        Self {
            turn: if metric == Metric::Multi { TURN } else { 0.0 },
            mean_weight: (metric == Metric::Heavy).then(|| total() / (tiles.len() - 1) as f32),
        }
    }

    pub(super) fn weighs_tiles(self) -> bool {
        self.mean_weight.is_some()
    }

    /// For a step of a tile away from its home. That takes two moves more, at the tile's own price.
    #[inline(always)]
    pub(super) fn away(self, tile: Tile) -> f32 {
        self.mean_weight.map_or(0.0, |mean| 2.0 * (f32::from(tile) / mean - 1.0).min(8.0))
    }
}
