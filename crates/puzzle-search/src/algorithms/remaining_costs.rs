//! Finds the states that lie on shortest paths, once the cost of those is known.

use ahash::AHashMap;
use puzzle_core::{Cost, Domain, Heuristic, Quality};

use crate::toolkit::{ClosedSet, NodeId, PriorityQueue, Queue};
use crate::{Budget, Problem, Stop};

/// The true cost to the goal from each state on a shortest path. Any other state counts as a dead end.
pub(crate) struct RemainingCosts<S>(AHashMap<S, Cost>);

impl<D: Domain> Heuristic<D> for RemainingCosts<D::State> {
    type Memo = ();

    fn quality(&self) -> Quality {
        Quality::Inadmissible
    }

    fn evaluate(&self, at: &D::State) -> (Cost, ()) {
        (self.0.get(at).copied().unwrap_or(Cost::MAX), ())
    }
}

/// Runs A* with an admissible heuristic until no node is left with an f up to `shortest`. Then it goes back
/// from the goal along the moves that arrive at a state's least g.
pub(crate) fn remaining_costs<D: Domain, H: Heuristic<D>>(
    problem: &Problem<'_, D>,
    heuristic: &H,
    shortest: Cost,
    budget: &mut Budget<'_>,
) -> Result<RemainingCosts<D::State>, Stop> {
    let (domain, (mut states, root)) = (problem.domain, ClosedSet::rooted(problem.start.clone()));
    // For each state, those from which a move reaches it at its least g.
    let (mut parents, mut links): (Vec<Vec<NodeId>>, usize) = (vec![Vec::new()], 0);
    let (mut open, mut waiting): (PriorityQueue<(NodeId, Cost)>, Vec<NodeId>) =
        (PriorityQueue::new(Queue::Bucket), Vec::new());
    open.push((0, 0), (root, 0));
    while let Some((id, g)) = open.pop() {
        let at: D::State = states.state(id).clone();
        if g > states.cost(id) {
            continue;
        } else if problem.is_goal(&at) {
            waiting.push(id);
            continue;
        }
        budget.expand()?;
        for (step, cost, _) in domain.moves(&at, domain.trail(&at)) {
            budget.generate();
            let (child, g) = (domain.apply(&at, step), g + cost);
            let f: Cost = g.saturating_add(heuristic.evaluate(&child).0);
            if f > shortest {
                continue;
            }
            if let Some(cheaper) = states.reach(child.clone(), g, id).improved() {
                parents.resize(states.len(), Vec::new());
                parents[cheaper.index()].clear();
                open.push((f, g), (cheaper, g));
            }
            if let Some(child) = states.find(&child).filter(|&it| states.cost(it) == g) {
                parents[child.index()].push(id);
                links += 1;
            }
        }
        let each: usize = 2 * (ClosedSet::<D::State>::NODE_BYTES + size_of::<Vec<NodeId>>())
            + domain.heap_bytes();
        budget.hold(
            states.len(),
            states.len() * each + 2 * links * size_of::<NodeId>() + open.bytes(),
        )?;
    }
    let mut remaining: AHashMap<D::State, Cost> =
        AHashMap::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4));
    while let Some(id) = waiting.pop() {
        if remaining.insert(states.state(id).clone(), shortest - states.cost(id)).is_none() {
            waiting.append(&mut parents[id.index()]);
        }
    }
    Ok(RemainingCosts(remaining))
}
