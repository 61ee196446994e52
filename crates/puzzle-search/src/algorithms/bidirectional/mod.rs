//! Best-first search from both ends at once. `search` is the loop, and each other file is one
//! algorithm's rules for it.

mod any;
mod astar;
mod bae;
mod mm;
mod search;

pub use any::BidirectionalBestFirst;
pub use astar::BidirectionalAStar;
pub use bae::Bae;
pub use mm::MeetInTheMiddle;
