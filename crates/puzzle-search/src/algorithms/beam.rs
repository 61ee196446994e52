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
    h: Cost,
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
        let domain = problem.domain;
        let (state, trail) = (problem.start.clone(), domain.trail(&problem.start));
        let (h, memo) = heuristic.evaluate(&state);
        let mut layer: Vec<Candidate<D, H>> =
            vec![Candidate { state, g: 0, h, parent: NodeId::NONE, trail, memo }];
        let mut closed: ClosedSet<D::State> = ClosedSet::new();
        let mut has_discarded = false;

        while !layer.is_empty() {
            layer.sort_by_key(|node| (node.g.saturating_add(node.h), node.h));
            let (candidates, full) = (layer.len(), closed.len() + self.width.get());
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
                for (step, cost, trail) in domain.moves(at, node.trail) {
                    budget.generate();
                    let (state, g) = (domain.apply(at, step), node.g + cost);
                    let (h, memo) = heuristic.update(&node.memo, step, &state);
                    if budget.admits(g) {
                        layer.push(Candidate { state, g, h, parent: id, trail, memo });
                    }
                }
                let (kept, waiting) = (closed.len(), candidates + layer.len());
                let bytes = kept * ClosedSet::<D::State>::NODE_BYTES
                    + waiting * size_of::<Candidate<D, H>>();
                budget.hold(kept + waiting, bytes + (kept + waiting) * domain.heap_bytes())?;
            }
        }
        Err(match budget.exhausted() {
            Stop::Exhausted if has_discarded => Stop::Discarded,
            stop => stop,
        })
    }
}
