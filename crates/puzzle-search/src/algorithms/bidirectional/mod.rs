//! Best-first search from both ends at once.
//!
//! `sides` is the two searches and their meeting. `best_first` is the loop of the algorithms that
//! order each side by one priority, and `pairs` the lists of those that go by pairs of nodes. Each
//! other file is one algorithm.

mod astar;
mod bae;
mod best_first;
mod dvcbs;
mod mm;
mod nbs;
mod pairs;
mod sides;

pub use astar::BidirectionalAStar;
pub use bae::Bae;
pub use dvcbs::Dvcbs;
pub use mm::MeetInTheMiddle;
pub use nbs::Nbs;
