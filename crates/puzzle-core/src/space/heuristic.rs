//! An estimate of the cost still to go.

use super::{Cost, Domain};

/// What a heuristic promises. Each promise includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Quality {
    /// It may overestimate, so a search cannot prove a bound on the cost with it.
    Inadmissible,
    /// It never overestimates.
    Admissible,
    /// It is 0 at the target, and no move lowers it by more than the move costs.
    Consistent,
}

impl Quality {
    /// The name that messages use, such as `admissible`.
    pub fn name(self) -> &'static str {
        match self {
            Quality::Inadmissible => "not admissible",
            Quality::Admissible => "admissible",
            Quality::Consistent => "consistent",
        }
    }
}

/// An estimate of the cost from a state to the target that the heuristic was built for.
///
/// Only [`evaluate`](Heuristic::evaluate) is needed. A fast heuristic is *incremental*: each node
/// carries a small memo, from which its children's estimates follow with little work.
pub trait Heuristic<D: Domain>: Sync {
    /// What a node carries so that its children's estimates are quick to find, or `()`.
    type Memo: Copy + Send + Sync;

    /// Whether [`evaluate`](Heuristic::evaluate) is so much slower than an incremental update that
    /// every search on boards should keep its memo in each node, however large. Otherwise a memo of more
    /// than eight bytes is kept only by a search that is specialized for it.
    const SLOW_AFRESH: bool = false;

    /// Whether [`prepare`](Heuristic::prepare) prefetches table entries. A heuristic that is called
    /// through a pointer gets `prepare` as a call of its own only if this is set, since that call
    /// would slow down any other. The estimates do not depend on it.
    const PREFETCHES: bool = false;

    /// What the heuristic promises.
    fn quality(&self) -> Quality {
        Quality::Inadmissible
    }

    /// Whether its estimate means nothing for a state that cannot reach the target.
    fn needs_solvable(&self) -> bool {
        false
    }

    /// Builds any tables whose construction was deferred, and returns whether they are complete. It
    /// stops early once `keep_going` returns false, and a later call resumes. A solver for tiles
    /// calls it before each search, so that a limit can interrupt a long build.
    fn build(&self, _keep_going: &dyn Fn() -> bool) -> bool {
        true
    }

    /// The estimate for `at` and its memo, computed from scratch.
    fn evaluate(&self, at: &D::State) -> (Cost, Self::Memo);

    /// The estimates for many states, in their order. Override it where one call for all is faster
    /// than a call for each, as with a neural network.
    fn estimate_all(&self, states: &[&D::State]) -> Vec<Cost> {
        states.iter().map(|at| self.evaluate(at).0).collect()
    }

    /// Whether [`estimate_all`](Heuristic::estimate_all) is so much faster than a call for each state
    /// that a search which works in layers should ask for a whole layer at a time.
    fn is_batched(&self) -> bool {
        false
    }

    /// An estimate of the number of moves that are left, whatever they cost. The literature calls it
    /// *d*, or distance-to-go. Searches that want it take the estimate of the cost if there is none.
    fn moves_to_go(&self, _at: &D::State) -> Option<Cost> {
        None
    }

    /// A lower bound on a child's estimate, if the parent's memo alone gives one. A search can then
    /// prune the child without computing its state.
    #[inline(always)]
    fn foresee(&self, _parent: &Self::Memo, _step: D::Move) -> Option<Cost> {
        None
    }

    /// The first half of an update, for a heuristic that reads a large table: computes the address
    /// of the child's entry and [prefetches](crate::machine::prefetch) it. A search may prepare
    /// many children before it finishes any.
    #[inline(always)]
    fn prepare(&self, _memo: &mut Self::Memo, _step: D::Move, _child: &D::State) {}

    /// Turns the parent's [prepared](Heuristic::prepare) memo into that of `child`, and returns
    /// the child's estimate.
    #[inline(always)]
    fn finish(&self, memo: &mut Self::Memo, _step: D::Move, child: &D::State) -> Cost {
        let (estimate, fresh) = self.evaluate(child);
        *memo = fresh;
        estimate
    }

    /// Both halves of an update at once: the estimate and the memo of `child`.
    #[inline(always)]
    fn update(&self, parent: &Self::Memo, step: D::Move, child: &D::State) -> (Cost, Self::Memo) {
        let mut memo = *parent;
        self.prepare(&mut memo, step, child);
        (self.finish(&mut memo, step, child), memo)
    }
}

/// The blind heuristic, which is 0 in every state of any domain.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<D: Domain> Heuristic<D> for Zero {
    type Memo = ();

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    #[inline(always)]
    fn evaluate(&self, _: &D::State) -> (Cost, ()) {
        (0, ())
    }
}
