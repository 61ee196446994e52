//! An implicit graph as a state space.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use puzzle_core::{Cost, Domain, Reversible};
use smallvec::SmallVec;

use super::table::{Edge, NO_TAG, Table, Tag, Vertex};
use super::{Neighbours, Rules};

/// An implicit graph: its rules, and what they have given so far.
pub(super) struct Graph<R: Rules> {
    pub(super) rules: R,
    pub(super) table: Mutex<Table<R::State>>,
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The moves of an implicit graph. A move is its place in the list that the [`Rules`] give, and a trail names
/// the state before, which no move leads back to.
pub struct Edges<R: Rules> {
    pub(super) graph: Arc<Graph<R>>,
    pub(super) is_backward: bool,
}

impl<R: Rules> Edges<R> {
    /// Lets `read` see the edges of a vertex. The rules are asked only if the table lacks them, and then
    /// without its lock, so that other threads can go on.
    #[inline]
    fn with_edges<T>(
        &self,
        (before, at): (Tag, &Vertex<R::State>),
        read: impl FnOnce(&Table<R::State>, &[Edge]) -> T,
    ) -> T {
        let Graph { rules, table: shared } = &*self.graph;
        let mut table = lock(shared);
        if table.edges(at, self.is_backward).is_none() {
            table.prefetch(before);
            drop(table);
            let mut neighbours: Neighbours<R::State> = Neighbours::new();
            rules.neighbours(at.state(), self.is_backward, &mut neighbours);
            table = lock(shared);
            table.set_edges(rules, (before, at), self.is_backward, neighbours.drain(..));
        }
        read(&table, table.edges(at, self.is_backward).unwrap_or_default())
    }
}

impl<R: Rules> Domain for Edges<R> {
    type State = Vertex<R::State>;
    type Move = u32;
    type Trail = [u32; 2];

    fn trail(&self, _: &Self::State) -> Self::Trail {
        NO_TAG
    }

    fn moves(
        &self,
        at: &Self::State,
        before: Self::Trail,
    ) -> impl Iterator<Item = (u32, Cost, Self::Trail)> {
        let open = |table: &Table<R::State>, edges: &[Edge]| -> SmallVec<[(u32, Cost); 8]> {
            let back: Option<u32> = table.rank_with(before);
            let onward = (0..).zip(edges).filter(|(_, edge)| Some(edge.to) != back);
            onward.map(|(step, edge)| (step, edge.cost)).collect()
        };
        self.with_edges((before, at), open).into_iter().map(|(step, cost)| (step, cost, at.tag()))
    }

    /// If the rules have changed their answer and lack that move, it leads nowhere. The solver's replay of a
    /// solution then reports the fault.
    fn apply(&self, at: &Self::State, step: u32) -> Self::State {
        self.with_edges((NO_TAG, at), |table, edges| {
            edges.get(step as usize).map_or_else(|| at.clone(), |it| table.end(it))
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
