//! Beam search.

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{ClosedSet, NodeId, Reached};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Beam search** (Lowerre 1976; Bisiani 1987) goes breadth first, but keeps of each layer only a
/// fixed number of new states: those with the least f. Any heuristic will do.
///
/// A wider beam usually finds a shorter path, but none is promised, and a narrow one can run into a
/// dead end. It then stops with [`Stop::Discarded`].
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: NonZeroUsize,
}

impl Beam {
    /// The search that keeps `width` states of each layer.
    pub fn new(width: NonZeroUsize) -> Self {
        Self { width }
    }
}

struct Candidate<D: Domain, H: Heuristic<D>> {
    state: D::State,
    g: Cost,
    /// What it is ranked by: its distance, its f and its h.
    rank: [Cost; 3],
    parent: NodeId,
    trail: D::Trail,
    memo: H::Memo,
}

impl Algorithm for Beam {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Solution)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        search(problem, heuristic, self.width, &|_, _| 0, budget)
    }
}

/// The beam that goes first by the `distance` of a state with its h, then by f, and then by h.
pub(super) fn search<D: Domain, H: Heuristic<D>>(
    problem: &Problem<'_, D>,
    heuristic: &H,
    width: NonZeroUsize,
    distance: &dyn Fn(&D::State, Cost) -> Cost,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let domain = problem.domain;
    let (state, trail) = (problem.start.clone(), domain.trail(&problem.start));
    let memo: H::Memo = heuristic.evaluate(&state).1;
    let mut layer: Vec<Candidate<D, H>> =
        vec![Candidate { state, g: 0, rank: [0; 3], parent: NodeId::NONE, trail, memo }];
    let mut closed: ClosedSet<D::State> = ClosedSet::new();
    let mut has_discarded = false;

    while !layer.is_empty() {
        layer.sort_by_key(|node| node.rank);
        let (candidates, full) = (layer.len(), closed.len() + width.get());
        let mut nodes = std::mem::take(&mut layer).into_iter();
        while let Some(node) = nodes.next() {
            if closed.len() == full {
                has_discarded = true;
                break;
            }
            // With every cost given as 0, no state is taken twice.
            let Reached::First(id) = closed.reach(node.state, 0, node.parent) else {
                continue;
            };
            let at = closed.state(id);
            if problem.is_goal(at) {
                return Ok(Path::through(domain, &closed.lineage(id)));
            }
            budget.expand_with_frontier(nodes.len() + layer.len())?;
            budget.count_reexpansions(0);
            for (step, cost, trail) in domain.moves(at, node.trail) {
                let (state, g) = (domain.apply(at, step), node.g + cost);
                budget.generate_at(g);
                let (h, memo) = heuristic.update(&node.memo, step, &state);
                if budget.admits(g) {
                    let rank: [Cost; 3] = [distance(&state, h), g.saturating_add(h), h];
                    layer.push(Candidate { state, g, rank, parent: id, trail, memo });
                }
            }
            budget.note_frontier(nodes.len() + layer.len());
            let (kept, waiting) = (closed.len(), candidates + layer.len());
            // Sorting the next layer takes room for half of it again, once this one is dropped.
            let room: usize = layer.len() + candidates.max(layer.len() / 2);
            let bytes =
                kept * ClosedSet::<D::State>::NODE_BYTES + room * size_of::<Candidate<D, H>>();
            budget.hold(kept + waiting, bytes + (kept + waiting) * domain.heap_bytes())?;
        }
    }
    Err(match budget.exhausted() {
        Stop::Exhausted if has_discarded => Stop::Discarded,
        stop => stop,
    })
}
