//! Search algorithms for any [`Domain`](puzzle_core::Domain).
//!
//! Throughout, *g* is the cost of the path to a node, *h* the heuristic's estimate of the rest, and
//! *f* their sum. *d* estimates the [moves that are left](puzzle_core::Heuristic::moves_to_go),
//! whatever they cost. Start with [`AStar`] and [`IdaStar`].

mod anytime;
mod astar;
mod batch_astar;
mod bead;
mod beam;
mod bidirectional;
mod breadth_first;
mod budgeted_idastar;
mod convex;
mod depth_first;
mod dijkstra;
mod dps;
mod ees;
mod every_path;
mod fast_beam;
mod focal;
mod greedy;
mod hdastar;
mod hill_climbing;
mod idastar;
mod monobeam;
mod rbfs;
mod remaining_costs;
mod weighted_astar;

pub use anytime::{AnytimeWeightedAStar, AraStar, Rectangle};
pub use astar::AStar;
pub use batch_astar::BatchAStar;
pub use bead::Bead;
pub use beam::Beam;
pub use bidirectional::{Bae, BidirectionalAStar, Dvcbs, MeetInTheMiddle, Nbs};
pub use breadth_first::{BidirectionalBreadthFirst, BreadthFirst};
pub use budgeted_idastar::BudgetedIdaStar;
pub use convex::ConvexSearch;
pub use depth_first::{DepthFirst, IterativeDeepening};
pub use dijkstra::Dijkstra;
pub use dps::DynamicPotential;
pub use ees::ExplicitEstimation;
pub(crate) use every_path::every_path;
pub use fast_beam::FastBeam;
pub use focal::Focal;
pub use greedy::Greedy;
pub use hdastar::HdaStar;
pub use hill_climbing::HillClimbing;
pub use idastar::IdaStar;
pub use monobeam::Monobeam;
pub use rbfs::RecursiveBestFirst;
pub(crate) use remaining_costs::remaining_costs;
pub use weighted_astar::WeightedAStar;
