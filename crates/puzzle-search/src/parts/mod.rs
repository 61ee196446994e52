//! What the algorithms share. Like them, nothing here knows about tiles.

// What a search is asked, what it promises, and its account.
mod algorithm;
mod budget;
mod claims;
mod limits;
mod problem;

// Where it keeps its nodes.
mod explored;
mod frontier;
pub(crate) mod history;
mod node;
mod open_list;
mod recent;
mod stack;

pub use algorithm::{Algorithm, Bidirectional, Outcome};
pub use budget::{Budget, Cluster, Counters, Errand, Findings, Ledger, Progress, Support};
pub(crate) use budget::{Crew, Observer, Standing, Subtree, Survey, Turns, Worker};
pub use claims::{Claims, Guarantee};
pub(crate) use explored::{Explored, NodeId, Reached};
pub(crate) use frontier::Frontier;
pub use frontier::Queue;
pub use limits::{Limits, Stop};
pub(crate) use node::Node;
pub use open_list::Ties;
pub(crate) use open_list::{Open, OpenList, Order};
pub use problem::{Path, Problem, Route};
pub(crate) use recent::Recent;
pub(crate) use stack::{SHALLOW, with_stack};
