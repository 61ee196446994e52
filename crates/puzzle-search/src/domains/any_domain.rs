//! A domain of any family.

use std::sync::Arc;

use bytemuck::Pod;
use puzzle_core::{Cost, Domain, Reversible};
use smallvec::SmallVec;

use super::any_state::{AnyState, Word, from_word, to_word};

type Edges = SmallVec<[(Word, Cost, Word); 16]>;

/// A [`Reversible`] domain with its types erased. If `keeps_path`, each state knows the path to it,
/// and no move leads back onto that.
trait Erased: Send + Sync {
    fn trail(&self, root: &AnyState) -> Word;
    fn moves(&self, at: &AnyState, trail: Word, keeps_path: bool, edges: &mut Edges);
    fn apply(&self, at: &AnyState, step: Word, keeps_path: bool) -> AnyState;
    fn rank(&self, at: &AnyState) -> Option<usize>;
    fn reversed(&self) -> Arc<dyn Erased>;
}

struct Typed<D>(D);

impl<D: Reversible<State: 'static, Move: Pod, Trail: Pod> + Send + 'static> Erased for Typed<D> {
    fn trail(&self, root: &AnyState) -> Word {
        to_word(self.0.trail(root.get()))
    }

    fn moves(&self, at: &AnyState, trail: Word, keeps_path: bool, edges: &mut Edges) {
        let state: &D::State = at.get();
        let is_open = |step: D::Move| !keeps_path || !at.has_passed(&self.0.apply(state, step));
        for (step, cost, trail) in self.0.moves(state, from_word(trail)) {
            if is_open(step) {
                edges.push((to_word(step), cost, to_word(trail)));
            }
        }
    }

    fn apply(&self, at: &AnyState, step: Word, keeps_path: bool) -> AnyState {
        let child = || self.0.apply(at.get(), from_word(step));
        if keeps_path { at.followed_by(child()) } else { AnyState::new(child()) }
    }

    fn rank(&self, at: &AnyState) -> Option<usize> {
        self.0.rank(at.get())
    }

    fn reversed(&self) -> Arc<dyn Erased> {
        Arc::new(Typed(self.0.reversed()))
    }
}

/// A domain behind a pointer.
#[derive(Clone)]
pub(crate) struct AnyDomain {
    domain: Arc<dyn Erased>,
    least_cost: Cost,
    is_undirected: bool,
    /// What a state takes on the heap if it does not know its path, and if it does.
    heap_bytes: [usize; 2],
    /// Whether it prunes each move to a state that is on the path.
    pub(super) prunes_cycles: bool,
    /// Whether it gives every move, whatever the path so far.
    pub(super) ignores_trail: bool,
    /// Whether every move costs 1, whatever it does in the family.
    pub(super) counts_moves: bool,
}

impl AnyDomain {
    pub(super) fn new<D>(domain: D) -> Self
    where
        D: Reversible<State: 'static, Move: Pod, Trail: Pod> + Send + 'static,
    {
        Self {
            least_cost: domain.least_cost(),
            is_undirected: domain.is_undirected(),
            heap_bytes: [false, true]
                .map(|it| domain.heap_bytes() + AnyState::heap_bytes::<D::State>(it)),
            domain: Arc::new(Typed(domain)),
            prunes_cycles: false,
            ignores_trail: false,
            counts_moves: false,
        }
    }

    /// Every move from a state, with its cost.
    pub(super) fn all_moves(&self, at: &AnyState) -> impl Iterator<Item = (Word, Cost)> {
        self.moves(at, self.trail(at)).map(|(step, cost, _)| (step, cost))
    }
}

impl Domain for AnyDomain {
    type State = AnyState;
    type Move = Word;
    type Trail = Word;

    fn trail(&self, root: &AnyState) -> Word {
        self.domain.trail(root)
    }

    #[inline(always)]
    fn moves(&self, at: &AnyState, trail: Word) -> impl Iterator<Item = (Word, Cost, Word)> {
        let (mut edges, trail) =
            (Edges::new(), if self.ignores_trail { self.trail(at) } else { trail });
        self.domain.moves(at, trail, self.prunes_cycles, &mut edges);
        let edges = edges.into_iter();
        edges.map(|(step, cost, trail)| (step, if self.counts_moves { 1 } else { cost }, trail))
    }

    #[inline(always)]
    fn apply(&self, at: &AnyState, step: Word) -> AnyState {
        self.domain.apply(at, step, self.prunes_cycles)
    }

    #[inline(always)]
    fn rank(&self, at: &AnyState) -> Option<usize> {
        self.domain.rank(at)
    }

    fn least_cost(&self) -> Cost {
        if self.counts_moves { 1 } else { self.least_cost }
    }

    fn is_undirected(&self) -> bool {
        self.is_undirected
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        self.heap_bytes[usize::from(self.prunes_cycles)]
    }
}

impl Reversible for AnyDomain {
    fn reversed(&self) -> Self {
        Self { domain: self.domain.reversed(), ..*self }
    }
}
