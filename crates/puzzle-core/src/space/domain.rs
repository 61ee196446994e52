//! A state space.

use std::hash::Hash;

/// The cost of a move or of a path.
///
/// A move may cost 0. Searches that store their states handle that like any other cost. Those
/// that store only a path, such as IDA*, circle a cycle of free moves until a limit stops them.
pub type Cost = u64;

/// A state space: states, and the moves between them.
pub trait Domain: Sync {
    /// A position.
    type State: Clone + Eq + Hash + Send + Sync;
    /// A way from one position to the next.
    type Move: Copy + Send + Sync;
    /// What move pruning remembers of the path so far, or `()` for no pruning.
    ///
    /// Remembering enough not to step straight back is safe in every search, and so is skipping any
    /// state that the last one reaches more cheaply in one move. Stronger pruning is safe only in
    /// searches that do not also discard states they have seen before. A trail holds only for the state
    /// at which its path ends.
    type Trail: Copy + Eq + Hash + Send + Sync;

    /// The trail of a path that starts at `root`. It prunes nothing.
    fn trail(&self, root: &Self::State) -> Self::Trail;

    /// A trail that continues `trail`'s path but prunes nothing, for a search that may want any
    /// move from `at`, even the one back. Unlike a new [`trail`](Domain::trail), it keeps the path
    /// whole in a trace.
    fn unpruned(&self, at: &Self::State, _trail: Self::Trail) -> Self::Trail {
        self.trail(at)
    }

    /// The moves worth trying from `at`, each with its cost and the trail after it.
    fn moves(
        &self,
        at: &Self::State,
        trail: Self::Trail,
    ) -> impl Iterator<Item = (Self::Move, Cost, Self::Trail)>;

    /// Calls `visit` with each of the [`moves`](Domain::moves) in order, until it returns an error.
    /// Override it only if that is faster than iterating.
    #[inline(always)]
    fn visit_moves<E>(
        &self,
        at: &Self::State,
        trail: Self::Trail,
        visit: impl FnMut((Self::Move, Cost, Self::Trail)) -> Result<(), E>,
    ) -> Result<(), E> {
        self.moves(at, trail).try_for_each(visit)
    }

    /// The state after one of the [`moves`](Domain::moves) from `at`.
    fn apply(&self, at: &Self::State, step: Self::Move) -> Self::State;

    /// Whether [`rank`](Domain::rank) may give a number. A domain that has no ranks can set it to `false`,
    /// so that the searches on ranks are not compiled for it.
    const MAY_HAVE_RANKS: bool = true;

    /// A number of the state's own, if the domain can number all of its states from 0 with few gaps, as a
    /// map or a graph can. Best-first search then keeps an array in place of a hash table. It is
    /// fastest if neighbours have near ranks.
    #[inline(always)]
    fn rank(&self, _at: &Self::State) -> Option<usize> {
        None
    }

    /// A lower bound on the cost of any move. Bidirectional searches call it ε, and stop sooner if
    /// it is above 0.
    fn least_cost(&self) -> Cost {
        0
    }

    /// Whether each move is known to have one that undoes it at the same cost.
    fn is_undirected(&self) -> bool {
        false
    }

    /// The bytes that a state owns on the heap, which count against a memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A domain that can be searched from the goal as well. A heuristic that keeps a memo may be asked
/// to follow the moves of either direction.
pub trait Reversible: Domain {
    /// The domain with every move reversed, at the same cost. For an undirected domain, that is a
    /// clone.
    fn reversed(&self) -> Self;
}
