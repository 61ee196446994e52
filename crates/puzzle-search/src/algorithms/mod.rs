//! Search algorithms for any [`Domain`](puzzle_core::Domain).
//!
//! Throughout, *g* is the cost of the path to a node, *h* the heuristic's estimate of the rest, and
//! *f* their sum. Start with [`AStar`] and [`IdaStar`].

mod astar;
mod beam;
mod bidirectional;
mod breadth_first;
mod depth_first;
mod dijkstra;
mod every_path;
mod fast_beam;
mod fast_idastar;
mod greedy;
mod idastar;
mod rbfs;
mod weighted_astar;

pub use astar::AStar;
pub use beam::Beam;
pub use bidirectional::{Bae, BidirectionalAStar, BidirectionalBestFirst, MeetInTheMiddle};
pub use breadth_first::{BidirectionalBreadthFirst, BreadthFirst};
pub use depth_first::{DepthFirst, IterativeDeepening};
pub use dijkstra::Dijkstra;
pub(crate) use every_path::every_path;
pub use fast_beam::FastBeam;
pub use fast_idastar::{AStarIdaStar, FastIdaStar};
pub use greedy::Greedy;
pub use idastar::IdaStar;
pub use rbfs::RecursiveBestFirst;
pub use weighted_astar::WeightedAStar;

pub use crate::toolkit::{Queue, Ties};
