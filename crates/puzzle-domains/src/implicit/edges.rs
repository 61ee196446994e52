//! An implicit graph as a state space.

use puzzle_core::{Cost, Domain, Reversible};
use smallvec::SmallVec;

use super::table::{Edge, Table, Vertex};
use super::{Implicit, Rules, lock};

/// The moves of an implicit graph. A move is its place in the list that the [`Rules`] give, and a trail is the
/// serial number of the state before, which no move leads back to.
pub struct Edges<R: Rules> {
    pub(super) graph: Implicit<R>,
    pub(super) is_backward: bool,
}

impl<R: Rules> Edges<R> {
    /// Lets `read` see the edges of a vertex. The rules are asked only if the table lacks them, and then
    /// without its lock, so that other threads can go on.
    #[inline]
    fn with_edges<T>(
        &self,
        at: &Vertex<R::State>,
        read: impl FnOnce(&Table<R::State>, &[Edge]) -> T,
    ) -> T {
        let (rules, shared) = (self.graph.rules(), &self.graph.0.table);
        let mut table = lock(shared);
        if table.edges(at, self.is_backward).is_none() {
            drop(table);
            let neighbours: Vec<(R::State, Cost)> = rules.neighbours(at.state(), self.is_backward);
            table = lock(shared);
            table.set_edges(rules, at, self.is_backward, neighbours);
        }
        read(&table, table.edges(at, self.is_backward).unwrap_or_default())
    }
}

impl<R: Rules> Domain for Edges<R> {
    type State = Vertex<R::State>;
    type Move = u32;
    type Trail = u64;

    fn trail(&self, _: &Self::State) -> u64 {
        u64::MAX
    }

    fn moves(&self, at: &Self::State, before: u64) -> impl Iterator<Item = (u32, Cost, u64)> {
        let open = |table: &Table<R::State>, edges: &[Edge]| -> SmallVec<[(u32, Cost); 8]> {
            let onward = (0..).zip(edges).filter(|(_, edge)| table.end(edge).serial() != before);
            onward.map(|(step, edge)| (step, edge.cost)).collect()
        };
        let serial: u64 = at.serial();
        self.with_edges(at, open).into_iter().map(move |(step, cost)| (step, cost, serial))
    }

    /// If the rules have changed their answer and lack that move, it leads nowhere. The solver's replay of a
    /// solution then reports the fault.
    fn apply(&self, at: &Self::State, step: u32) -> Self::State {
        self.with_edges(at, |table, edges| {
            edges.get(step as usize).map_or(at, |it| table.end(it)).clone()
        })
    }

    fn rank(&self, at: &Self::State) -> Option<usize> {
        Some(at.rank())
    }

    fn heap_bytes(&self) -> usize {
        Table::<R::State>::STATE_BYTES
    }
}

impl<R: Rules> Reversible for Edges<R> {
    fn reversed(&self) -> Self {
        Self { graph: self.graph.clone(), is_backward: !self.is_backward }
    }
}
