//! A domain that reports to a tracer, and is otherwise the same to any search.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;

use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};

/// Turns the states of a search into what a trace shows.
pub(crate) trait View<S>: Sync {
    /// [Reports](super::Tracer::report) an expansion, and returns its step. `nodes` gives the state and
    /// the g of the node, and then of its children.
    fn report(
        &self,
        parent: Option<u64>,
        is_backward: bool,
        nodes: &dyn Fn() -> Vec<(S, Cost)>,
    ) -> u64;
}

pub(crate) struct TracedDomain<'a, D: Domain> {
    pub(crate) domain: &'a D,
    pub(crate) reverse: &'a D,
    pub(crate) view: Option<&'a dyn View<D::State>>,
    pub(crate) is_backward: bool,
}

/// A trail that also tells where its node came from. No comparison sees that.
#[derive(Clone, Copy)]
pub(crate) struct TracedTrail<T> {
    trail: T,
    parent: Option<NonZeroU64>,
    g: Cost,
}

impl<T: Eq> Eq for TracedTrail<T> {}

impl<T: Eq> PartialEq for TracedTrail<T> {
    fn eq(&self, other: &Self) -> bool {
        self.trail == other.trail
    }
}

impl<T: Hash> Hash for TracedTrail<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.trail.hash(hasher);
    }
}

impl<D: Domain> TracedDomain<'_, D> {
    /// Reports the expansion of a node, and returns its step.
    #[cold]
    fn report(
        &self,
        view: &dyn View<D::State>,
        at: &D::State,
        TracedTrail { trail, parent, g }: TracedTrail<D::Trail>,
    ) -> Option<NonZeroU64> {
        let nodes = || {
            let children = self.domain.moves(at, trail);
            let children = children.map(|(step, cost, _)| (self.apply(at, step), g + cost));
            [(at.clone(), g)].into_iter().chain(children).collect()
        };
        NonZeroU64::new(view.report(parent.map(NonZeroU64::get), self.is_backward, &nodes))
    }
}

impl<D: Domain> Domain for TracedDomain<'_, D> {
    const MAY_HAVE_RANKS: bool = D::MAY_HAVE_RANKS;
    type State = D::State;
    type Move = D::Move;
    type Trail = TracedTrail<D::Trail>;

    fn trail(&self, root: &D::State) -> Self::Trail {
        TracedTrail { trail: self.domain.trail(root), parent: None, g: 0 }
    }

    fn unpruned(&self, at: &D::State, trail: Self::Trail) -> Self::Trail {
        TracedTrail { trail: self.domain.unpruned(at, trail.trail), ..trail }
    }

    #[inline(always)]
    fn moves(
        &self,
        at: &D::State,
        TracedTrail { trail, parent, g }: Self::Trail,
    ) -> impl Iterator<Item = (D::Move, Cost, Self::Trail)> {
        let parent: Option<NonZeroU64> =
            self.view.and_then(|view| self.report(view, at, TracedTrail { trail, parent, g }));
        self.domain.moves(at, trail).map(move |(step, cost, trail)| {
            (step, cost, TracedTrail { trail, parent, g: g + cost })
        })
    }

    #[inline(always)]
    fn apply(&self, at: &D::State, step: D::Move) -> D::State {
        self.domain.apply(at, step)
    }

    #[inline(always)]
    fn rank(&self, at: &D::State) -> Option<usize> {
        self.domain.rank(at)
    }

    fn least_cost(&self) -> Cost {
        self.domain.least_cost()
    }

    fn is_undirected(&self) -> bool {
        self.domain.is_undirected()
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        self.domain.heap_bytes()
    }
}

impl<D: Domain> Reversible for TracedDomain<'_, D> {
    fn reversed(&self) -> Self {
        Self { domain: self.reverse, reverse: self.domain, is_backward: !self.is_backward, ..*self }
    }
}

/// A heuristic for a domain, as one for the same domain traced.
pub(crate) struct TracedHeuristic<'a, H>(pub(crate) &'a H);

impl<D: Domain, H: Heuristic<D>> Heuristic<TracedDomain<'_, D>> for TracedHeuristic<'_, H> {
    type Memo = H::Memo;

    fn quality(&self) -> Quality {
        self.0.quality()
    }

    fn evaluate(&self, at: &D::State) -> (Cost, H::Memo) {
        self.0.evaluate(at)
    }

    fn is_batched(&self) -> bool {
        self.0.is_batched()
    }

    fn estimate_all(&self, states: &[&D::State]) -> Vec<Cost> {
        self.0.estimate_all(states)
    }

    fn moves_to_go(&self, at: &D::State) -> Option<Cost> {
        self.0.moves_to_go(at)
    }

    #[inline(always)]
    fn finish(&self, memo: &mut H::Memo, step: D::Move, child: &D::State) -> Cost {
        self.0.prepare(memo, step, child);
        self.0.finish(memo, step, child)
    }
}
