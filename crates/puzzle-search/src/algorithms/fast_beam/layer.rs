//! Chooses the nodes of a layer, makes them, and ranks their children.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::RecentStates;
use crate::{Budget, Problem, Stop};

/// How many nodes are made together, so that their table lookups overlap.
const BATCH: usize = 32;
/// How many ranks are sampled to estimate the cutoff of a layer.
const SAMPLE: usize = 1024;

/// The type in which a candidate keeps its costs. A narrow one is quicker, for a domain whose costs fit it.
pub(crate) trait StoredCost: Copy + Send + Sync + Into<Cost> {
    type Rank: Copy + Ord;
    const LAST_RANK: Self::Rank;

    fn of(cost: Cost) -> Self;
    /// The cost and then the tie-break as one number, which compares without a branch.
    fn rank(self, tie: u32) -> Self::Rank;
}

impl StoredCost for Cost {
    type Rank = u128;
    const LAST_RANK: u128 = u128::MAX;

    #[inline(always)]
    fn of(cost: Cost) -> Self {
        cost
    }

    #[inline(always)]
    fn rank(self, tie: u32) -> u128 {
        u128::from(self) << 64 | u128::from(tie)
    }
}

impl StoredCost for u32 {
    type Rank = u64;
    const LAST_RANK: u64 = u64::MAX;

    #[inline(always)]
    fn of(cost: Cost) -> Self {
        cost.try_into().unwrap_or(u32::MAX)
    }

    #[inline(always)]
    fn rank(self, tie: u32) -> u64 {
        u64::from(self) << 32 | u64::from(tie)
    }
}

/// A child that is not made yet.
#[derive(Clone, Copy)]
pub(super) struct Child<M, T, C> {
    pub(super) f: C,
    pub(super) g: C,
    /// The parent's place in its layer.
    pub(super) parent: u32,
    pub(super) step: M,
    trail: T,
}

/// A [`Child`] in the domain `D`. Domains with the same moves and trails share the code that handles it.
pub(super) type Candidate<D, C> = Child<<D as Domain>::Move, <D as Domain>::Trail, C>;

pub(super) type BeamNode<D, H> = (<D as Domain>::State, <H as Heuristic<D>>::Memo);

/// What the threads that make a layer share.
pub(super) struct Shared<'a, D: Domain, H> {
    pub(super) problem: &'a Problem<'a, D>,
    pub(super) heuristic: &'a H,
    pub(super) recent: RecentStates,
    /// The memory that the search takes apart from the children, and the number of chunks that those are in.
    pub(super) bytes: usize,
    pub(super) chunks: usize,
}

/// Moves about `width` of the best candidates to `chosen`, and says how many there were.
pub(super) fn choose<M: Copy, T: Copy, C: StoredCost>(
    chunks: &mut [Vec<Child<M, T, C>>],
    width: usize,
    chosen: &mut Vec<Child<M, T, C>>,
) -> usize {
    // Ties fall by the parent's place, scrambled, so that no part of the layer is favoured.
    let rank = |it: &Child<M, T, C>| it.f.rank(it.parent.wrapping_mul(0x9e37_79b9));
    let count: usize = chunks.iter().map(Vec::len).sum();
    let cut: C::Rank = if count <= width {
        C::LAST_RANK
    } else {
        let stride: usize = count.div_ceil(SAMPLE);
        let mut sample: Vec<C::Rank> = Vec::with_capacity(SAMPLE + chunks.len());
        for chunk in &*chunks {
            for index in (0..chunk.len()).step_by(stride) {
                sample.push(rank(&chunk[index]));
            }
        }
        let last: usize = (sample.len() * width).div_ceil(count).max(1) - 1;
        *sample.select_nth_unstable(last).1
    };
    chosen.clear();
    for chunk in chunks {
        // Whether a candidate is kept is unpredictable, so no branch depends on it.
        let mut kept: usize = 0;
        for index in 0..chunk.len() {
            let candidate: Child<M, T, C> = chunk[index];
            chunk[kept] = candidate;
            kept += usize::from(rank(&candidate) <= cut);
        }
        chosen.extend_from_slice(&chunk[..kept]);
        chunk.clear();
    }
    count
}

impl<D: Domain, H: Heuristic<D>> Shared<'_, D, H> {
    /// Makes the nodes of one chunk, whose `first` has that place in the layer, and lists the children
    /// of those that are new. It stops at a goal, and gives its place.
    #[inline(always)]
    pub(super) fn expand_chunk<C: StoredCost>(
        &self,
        parents: &[BeamNode<D, H>],
        chosen: &[Candidate<D, C>],
        first: usize,
        nodes: &mut [BeamNode<D, H>],
        children: &mut Vec<Candidate<D, C>>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<usize>, Stop> {
        let (mut place, mut hashes): (usize, [u64; BATCH]) = (first, [0; _]);
        for (chosen, nodes) in chosen.chunks(BATCH).zip(nodes.chunks_mut(BATCH)) {
            for ((it, (state, memo)), hash) in chosen.iter().zip(&mut *nodes).zip(&mut hashes) {
                let parent: &BeamNode<D, H> = &parents[it.parent as usize];
                *state = self.problem.domain.apply(&parent.0, it.step);
                *memo = self.heuristic.update(&parent.1, it.step, state).1;
                *hash = self.recent.prepare(state);
            }
            for ((it, node), &hash) in chosen.iter().zip(&*nodes).zip(&hashes) {
                if self.problem.is_goal(&node.0) {
                    return Ok(Some(place));
                } else if self.recent.insert(hash) {
                    self.expand(node, place, it.g.into(), it.trail, children, budget)?;
                }
                place += 1;
            }
            // The other chunks have about as many children.
            budget.hold(0, self.bytes + self.chunks * size_of_val(&children[..]))?;
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn expand<C: StoredCost>(
        &self,
        (state, memo): &BeamNode<D, H>,
        place: usize,
        g: Cost,
        trail: D::Trail,
        children: &mut Vec<Candidate<D, C>>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.expand()?;
        let (domain, heuristic) = (self.problem.domain, self.heuristic);
        domain.visit_moves(
            state,
            trail,
            #[inline(always)]
            |(step, cost, trail)| {
                budget.generate_at(g + cost);
                let afresh = || heuristic.update(memo, step, &domain.apply(state, step)).0;
                let f: Cost =
                    heuristic.foresee(memo, step).unwrap_or_else(afresh).saturating_add(g + cost);
                if budget.admits(g + cost) {
                    let (f, g) = (C::of(f), C::of(g + cost));
                    children.push(Child { f, g, parent: place as u32, step, trail });
                }
                Ok(())
            },
        )
    }
}
