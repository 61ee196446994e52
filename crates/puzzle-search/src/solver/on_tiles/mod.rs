//! The plan and the job for a board.

mod auto;
mod defaults;
mod ends;
mod job;
mod plan;

pub(super) use auto::Given;
pub(super) use defaults::usual_algorithm;
pub(super) use job::TileJob;
pub(super) use plan::TilePlan;
