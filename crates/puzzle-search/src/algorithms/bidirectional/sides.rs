//! Two searches, each aimed at the other's root.
//!
//! The first meeting of the two is a solution, but not always a shortest one. So an algorithm goes
//! on until the open nodes prove that no cheaper meeting is left.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{Entry, Policy, PriorityQueue, Queue, SearchGraph, TieRule};
use crate::{Budget, Claims, Guarantee, Path, Route, Stop};

/// The index of a side, in every pair of values.
pub(super) const FORWARD: usize = 0;
pub(super) const BACKWARD: usize = 1;

/// Two empty queues that break ties as `policy` says.
pub(super) fn queue_for_each_side(policy: Policy) -> [PriorityQueue<Entry>; 2] {
    std::array::from_fn(|_| PriorityQueue::with_order(Queue::Bucket, policy.ties.order()))
}

pub(super) struct Sides<'a, D: Domain, H: Heuristic<D>> {
    domain: &'a D,
    pub(super) graphs: [SearchGraph<'a, D, H>; 2],
    /// The cheapest solution so far: its cost, and a state on it that both sides have reached.
    meeting: Option<(Cost, D::State)>,
    /// Whether the algorithm's lower bounds are true with a good enough heuristic.
    proves: bool,
    /// Whether the heuristics are good enough too. If not, a bound says nothing about the depth limit.
    are_bounds_true: bool,
}

impl<'a, D: Domain, H: Heuristic<D>> Sides<'a, D, H> {
    /// The two searches, and their roots.
    pub(super) fn new(
        Route { domain, start, goal, to_goal, to_start, .. }: &Route<'a, D, H>,
        reversed: &'a D,
        (policy, claims): (Policy, Claims),
        budget: &mut Budget<'_>,
    ) -> (Self, [Entry; 2]) {
        let (forward, first) = SearchGraph::new(*domain, *to_goal, start, policy);
        let (backward, last) = SearchGraph::new(reversed, *to_start, goal, policy);
        let meeting = (start == goal).then(|| (0, goal.clone()));
        budget.count_backward(0);
        let proves: bool = claims.guarantee == Guarantee::Shortest;
        let are_bounds_true: bool =
            proves && claims.hold_with(to_goal.quality().min(to_start.quality()));
        let graphs = [forward, backward];
        (Self { domain, graphs, meeting, proves, are_bounds_true }, [first, last])
    }

    /// The cost of the cheapest solution so far, or `Cost::MAX`.
    pub(super) fn cost(&self) -> Cost {
        self.meeting.as_ref().map_or(Cost::MAX, |&(cost, _)| cost)
    }

    /// Given what any solution that is not found yet must cost, whether the search is to go on.
    pub(super) fn should_continue(&self, bound: Cost, budget: &mut Budget<'_>) -> bool {
        let should_continue: bool =
            bound < self.cost() && (!self.are_bounds_true || budget.admits(bound));
        if should_continue && self.proves {
            budget.prove_in_order(bound);
        }
        should_continue
    }

    /// The graph of that side, and the other.
    #[inline(always)]
    fn near_and_far<'g>(
        graphs: &'g mut [SearchGraph<'a, D, H>; 2],
        side: usize,
    ) -> [&'g mut SearchGraph<'a, D, H>; 2] {
        let [forward, backward] = graphs;
        if side == FORWARD { [forward, backward] } else { [backward, forward] }
    }

    /// Prefetches for the nodes that come next in one side's queue.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, side: usize, queue: &PriorityQueue<Entry>) {
        let [near, far] = Self::near_and_far(&mut self.graphs, side);
        near.look_ahead(|before| queue.upcoming(before).copied(), Some(far));
    }

    /// Expands a node, and looks for its children on the other side. The algorithm's queues take
    /// `queue_bytes`.
    pub(super) fn expand(
        &mut self,
        side: usize,
        node: Entry,
        queue_bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let mut best: Cost = self.cost();
        let [near, far] = Self::near_and_far(&mut self.graphs, side);
        budget.hold(
            near.states().len() + far.states().len(),
            near.bytes() + far.bytes() + queue_bytes,
        )?;
        near.expand_towards(node, Some(far), budget)?;
        budget.count_backward((side == BACKWARD).into());
        budget.note_frontier(near.open_count() + far.open_count());
        for &(id, cost) in near.meetings() {
            if cost < best && budget.admits(cost) {
                (best, self.meeting) = (cost, Some((cost, near.states().state(id).clone())));
            }
        }
        Ok(())
    }

    /// The solution of a search that has come to its `end`, or has been stopped.
    pub(super) fn finish(
        &self,
        end: Result<(), Stop>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (forward, backward) = (self.graphs[FORWARD].states(), self.graphs[BACKWARD].states());
        let through = |state| Path::through(self.domain, &forward.joined(backward, state));
        let best: Option<Path<D::Move>> = self.meeting.as_ref().map(|(_, state)| through(state));
        if let (Some(path), Ok(())) = (&best, end) {
            budget.prove_in_order(if self.proves { path.cost } else { 0 });
        }
        budget.finish(best, end)
    }
}
