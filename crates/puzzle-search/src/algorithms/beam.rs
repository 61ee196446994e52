//! Beam search.

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{BatchEstimates, ClosedSet, NodeId, PriorityQueue, Queue, Reached};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Beam search** (Lowerre 1976; Bisiani 1987) goes breadth first, but keeps of each layer only a
/// fixed number of new states: those with the least f. Any heuristic will do.
///
/// A wider beam usually finds a shorter path, but none is promised, and a narrow one can run into a
/// dead end. It then stops with [`Stop::Discarded`].
///
/// A [batched](Heuristic::is_batched) heuristic is asked for a layer at a time.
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
        search(problem, heuristic, self.width, None, budget)
    }
}

/// The number of moves that seem to be left from a state, given its h.
type Distance<'a, D> = &'a dyn Fn(&<D as Domain>::State, Cost) -> Cost;

/// Moves `nodes` to an empty queue. Those with equal keys will come in their present order.
fn rank<T>(nodes: &mut Vec<T>, queue: &mut PriorityQueue<T>, key: &dyn Fn(&T) -> (Cost, Cost)) {
    nodes.drain(..).rev().for_each(|node| queue.push(key(&node), node));
}

/// The beam that goes first by any `distance`, then by f, and then by h.
pub(super) fn search<D: Domain, H: Heuristic<D>>(
    problem: &Problem<'_, D>,
    heuristic: &H,
    width: NonZeroUsize,
    distance: Option<Distance<'_, D>>,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let domain = problem.domain;
    let (state, trail) = (problem.start.clone(), domain.trail(&problem.start));
    let memo: H::Memo = heuristic.evaluate(&state).1;
    let mut layer: Vec<Candidate<D, H>> =
        vec![Candidate { state, g: 0, h: 0, parent: NodeId::NONE, trail, memo }];
    let mut nodes: PriorityQueue<Candidate<D, H>> = PriorityQueue::new(Queue::Bucket);
    let mut closed: ClosedSet<D::State> = ClosedSet::new();
    let mut estimator = heuristic.is_batched().then(BatchEstimates::default);
    let mut has_discarded = false;

    while !layer.is_empty() {
        if let Some(estimator) = &mut estimator {
            let states: Vec<&D::State> = layer.iter().map(|it| &it.state).collect();
            let estimates: Vec<Cost> = estimator.of(&states, heuristic, budget)?;
            layer.iter_mut().zip(estimates).for_each(|(candidate, h)| candidate.h = h);
        }
        let (candidates, full) = (layer.len(), closed.len() + width.get());
        rank(&mut layer, &mut nodes, &|it| (it.g.saturating_add(it.h), it.h));
        if let Some(distance) = distance {
            layer.extend(std::iter::from_fn(|| nodes.pop()));
            rank(&mut layer, &mut nodes, &|it| (distance(&it.state, it.h), 0));
        }
        while closed.len() < full
            && let Some(node) = nodes.pop()
        {
            nodes.upcoming(8).inspect(|later| closed.prefetch(&later.state));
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
                let (h, memo) = match estimator {
                    Some(_) => (0, node.memo), // its estimate comes with the rest of its layer
                    None => heuristic.update(&node.memo, step, &state),
                };
                if budget.admits(g) {
                    layer.push(Candidate { state, g, h, parent: id, trail, memo });
                }
            }
            budget.note_frontier(nodes.len() + layer.len());
            let (kept, waiting) = (closed.len(), candidates + layer.len());
            // The next layer will need room in the queue too.
            let room: usize = layer.len() * size_of::<Candidate<D, H>>();
            let bytes = kept * ClosedSet::<D::State>::NODE_BYTES + room + room.max(nodes.bytes());
            budget.hold(kept + waiting, bytes + (kept + waiting) * domain.heap_bytes())?;
        }
        has_discarded |= !nodes.is_empty();
        nodes.clear();
    }
    Err(match budget.exhausted() {
        Stop::Exhausted if has_discarded => Stop::Discarded,
        stop => stop,
    })
}
