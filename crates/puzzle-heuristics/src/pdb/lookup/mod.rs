//! Reads tables during a search. There is one heuristic for each kind of table, and `kernel` is
//! a vectorised IDA* for the tables of `lookahead`.

pub(super) mod additive;
pub(super) mod group;
pub(super) mod heavy;
pub(super) mod kernel;
pub(super) mod library;
pub(super) mod lookahead;
pub(super) mod multi;
pub(super) mod sums;
