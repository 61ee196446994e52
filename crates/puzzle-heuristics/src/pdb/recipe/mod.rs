//! Decides which tables to use: from a user's [`Recipe`](super::Recipe) and a goal to a
//! [`TableSet`](super::TableSet), by way of partitions of the tiles into groups. It touches no table.

pub(super) mod definition;
pub(super) mod other_metrics;
pub(super) mod partition;
pub(super) mod set;
pub(super) mod shapes;
pub(super) mod view;
