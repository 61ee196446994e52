//! Batch weighted A*.

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use crate::toolkit::{BatchEstimates, Weight, WeightedSum};
use crate::toolkit::{ClosedSet, NodeId, Policy, Priority, PriorityQueue, Queue, TieRule};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **Batch weighted A\*** (Agostinelli, McAleer, Shmakov and Baldi 2019) expands the best few nodes
/// of weighted A\* together, and asks for all of their children's estimates
/// [in one call](Heuristic::estimate_all). That suits a neural network.
///
/// A batch may hold a goal that weighted A\* would not have reached yet. So this one goes on until
/// no open node has g + weight × h below its best goal. With an admissible heuristic and reopening,
/// that goal is then within the weight of the shortest.
#[derive(Clone, Copy, Debug)]
pub struct BatchAStar {
    weight: Weight,
    batch: NonZeroUsize,
    policy: Policy,
}

impl BatchAStar {
    /// The search that expands `batch` nodes at a time. The weight is at least 1, and is cut to three
    /// decimals.
    pub fn new(weight: f64, batch: NonZeroUsize) -> Self {
        Self { weight: Weight::new(weight), batch, policy: Policy::default() }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

/// A state's number, the cost of the path to it, and that path's trail.
type Open<D> = (NodeId, Cost, <D as Domain>::Trail);

/// The memory that a child takes on its way to the open list: in the list of children, in that of the
/// nodes without an estimate, and in the heuristic's argument and result.
const fn waiting_bytes<D: Domain>() -> usize {
    size_of::<(D::State, Open<D>)>() + size_of::<Open<D>>() + size_of::<(&D::State, Cost)>()
}

impl Algorithm for BatchAStar {
    fn claims(&self) -> Claims {
        self.policy.reopening_is_needed(Claims::new(self.weight.guarantee()))
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (domain, quality): (&D, Quality) = (problem.domain, heuristic.quality());
        let (priority, reopens): (WeightedSum, bool) = (self.weight.sum(), self.policy.reopens());
        let (mut states, root) = ClosedSet::rooted(problem.start.clone());
        let mut open = PriorityQueue::with_order(Queue::Bucket, self.policy.ties.order());
        let mut unestimated: Vec<Open<D>> = vec![(root, 0, domain.trail(&problem.start))];
        let mut children: Vec<(D::State, Open<D>)> = Vec::new();
        let mut was_expanded: Vec<bool> = Vec::new();
        let mut goal: Option<NodeId> = None;
        let state_bytes: usize = ClosedSet::<D::State>::NODE_BYTES + domain.heap_bytes() + 1;
        // The lists of a batch keep the memory that the largest one has needed.
        let mut most_children: usize = 0;
        let mut estimator = BatchEstimates::default();
        let mut search = || loop {
            let batch: Vec<&D::State> =
                unestimated.iter().map(|&(id, ..)| states.state(id)).collect();
            let estimates: Vec<Cost> = estimator.of(&batch, heuristic, budget)?;
            for (node @ (_, g, _), h) in unestimated.drain(..).zip(estimates) {
                if budget.is_within_depth(g, h, quality) {
                    open.push((priority.of(g, h), self.policy.ties.rank(g, h)), node);
                }
            }
            was_expanded.resize(states.len(), false);
            budget.note_frontier(open.len());
            let held: usize = states.len() * state_bytes + open.bytes();
            budget.hold(states.len(), held + most_children * waiting_bytes::<D>())?;

            let found: Cost = goal.map_or(Cost::MAX, |id| priority.of(states.cost(id), 0));
            let least: Cost = open.least().map_or(found, |least| least.min(found));
            budget.prove(if reopens && least < Cost::MAX { priority.least_f(least) } else { 0 });
            if least == found {
                return Ok(());
            }

            let mut left: usize = self.batch.get();
            while left > 0
                && let Some((id, g, trail)) = open.pop()
            {
                open.peek().inspect(|next| states.prefetch_node(next.0));
                let at: &D::State = states.state(id);
                if g > states.cost(id) {
                    continue;
                } else if problem.is_goal(at) {
                    goal = goal.filter(|&best| states.cost(best) <= g).or(Some(id));
                    break;
                }
                budget.expand_with_frontier(open.len())?;
                budget.count_reexpansions(
                    std::mem::replace(&mut was_expanded[id.index()], true).into(),
                );
                for (step, cost, trail) in domain.moves(at, trail) {
                    budget.generate_at(g + cost);
                    children.push((domain.apply(at, step), (id, g + cost, trail)));
                }
                left -= 1;
                // Any child may be new, and then needs room among the states and in the open list.
                most_children = most_children.max(children.len());
                let needed: usize = children.len() * (state_bytes + size_of::<Open<D>>())
                    + most_children * waiting_bytes::<D>();
                budget.hold(states.len(), held + needed)?;
            }
            let mut children = children.drain(..);
            while let Some((state, (parent, g, trail))) = children.next() {
                // A lookup reads the index and then a node. Both are asked for some children ahead.
                let ahead = |count: usize| children.as_slice().get(count).map(|child| &child.0);
                ahead(24).inspect(|state| states.prefetch(state));
                ahead(8).inspect(|state| states.prefetch_match(state));
                let is_closed = |id: NodeId| was_expanded.get(id.index()) == Some(&true);
                if reopens || !states.find(&state).is_some_and(is_closed) {
                    unestimated
                        .extend(states.reach(state, g, parent).improved().map(|id| (id, g, trail)));
                }
            }
        };
        let end: Result<(), Stop> = search();
        budget.finish(goal.map(|id| Path::through(domain, &states.lineage(id))), end)
    }
}
