//! The parts that search algorithms are made of. The built-in [`algorithms`](crate::algorithms) use
//! these and [`parallel`](crate::parallel), and nothing private. No part knows about tiles.
//!
//! | part | what it is |
//! |---|---|
//! | [`Problem`], [`Route`], [`Path`] | what a search is asked, and what it finds |
//! | [`Budget`] | counts a search's work, and stops it at a limit |
//! | [`BestFirst`] | best-first search with your [`Priority`], [`TieRule`] and [`Reopening`] rule |
//! | [`OpenList`], [`ClosedSet`] | the two lists, for a best-first loop of your own |
//! | [`SearchGraph`] | the open and closed states of a search with queues of its own |
//! | [`Prefetcher`] | hides the waits for memory in a large closed set |
//! | [`PriorityQueue`] | the queue under the open list, for items of any type |
//! | [`FocalList`], [`RekeyedList`] | queues with a second order, or with a priority that changes |
//! | [`Policy`], [`Weight`] | the settings that best-first and bounded searches share |
//! | [`Incumbent`], [`CostCounts`] | the best solution so far, and the least f of a list in another order |
//! | [`Node`], [`PathTree`], [`with_stack`], [`stack_bytes`] | for searches that keep paths and not states |
//! | [`BatchEstimates`] | asks a heuristic for many estimates at once |
//! | [`RecentStates`] | approximate duplicate detection in fixed memory |
//!
//! # Tracing
//!
//! A search needs no code of its own to be traced, if it keeps two rules. [`BestFirst`] and
//! [`SearchGraph`] keep both.
//!
//! 1. To expand a node, call [`Budget::expand`] or one of its variants, and then ask the domain for
//!    that node's moves before those of any other.
//! 2. Ask with the trail that came with the move to the node. In a traced search, the trail holds
//!    the node's parent and g. A search that wants every move, even the one back, passes the trail
//!    through [`Domain::unpruned`](puzzle_core::Domain::unpruned). A new
//!    [`Domain::trail`](puzzle_core::Domain::trail) starts a new tree.

mod batch_estimates;
mod best_first;
mod budget;
mod calendar;
mod claims;
mod closed_set;
mod cost_counts;
mod details;
mod focal_list;
mod g_values;
mod hash_index;
mod incumbent;
mod key;
mod limits;
mod node;
mod open_list;
mod path_tree;
mod policy;
mod precedence;
mod prefetcher;
mod priority;
mod problem;
mod queue;
mod ranked;
mod recent;
mod rekeyed_list;
mod search_graph;
mod sorted_map;
mod stack;
mod ties;
mod weight;

pub use batch_estimates::BatchEstimates;
pub use best_first::BestFirst;
pub use budget::{Budget, Counters, Progress};
pub(crate) use budget::{Hooks, SearchStatus};
pub use claims::{Claims, Guarantee};
pub use closed_set::{ClosedSet, NodeId, Reached};
pub use cost_counts::CostCounts;
pub use details::{Details, Improvement};
pub use focal_list::FocalList;
pub use incumbent::Incumbent;
pub use limits::{Limits, Stop};
pub use node::Node;
pub use open_list::{OpenList, OpenNode};
pub use path_tree::{Link, PathTree};
pub use policy::{Policy, Reopening};
pub use precedence::Precedence;
pub use prefetcher::Prefetcher;
pub use priority::{Priority, WeightedSum};
pub use problem::{Path, Problem, Route};
pub use queue::{Order, PriorityQueue, Queue};
pub use recent::RecentStates;
pub use rekeyed_list::RekeyedList;
pub use search_graph::{Entry, SearchGraph, StateStatus};
pub use stack::{SHALLOW, stack_bytes, with_stack};
pub use ties::{TieRule, Ties};
pub use weight::Weight;
