//! Looks through the states that a start can reach, to learn what a search cannot tell.

use puzzle_core::{Cost, Domain};

use crate::toolkit::{ClosedSet, NodeId, Reached};

/// The most states that are looked through for what a search cannot tell. It covers the 8-puzzle.
pub(crate) const FLOODED: usize = 250_000;

/// A breadth-first search that goes on a little at a time, and keeps no counts.
pub(crate) struct Flood<D: Domain> {
    domain: D,
    /// The states in the order in which they were met, each with its depth as its cost.
    seen: ClosedSet<D::State>,
    /// How many of them have been expanded.
    expanded: usize,
    /// The depth of the first goal.
    goal_depth: Option<Cost>,
    /// The least cost of the moves so far.
    least_cost: Cost,
}

impl<D: Domain> Flood<D> {
    pub(crate) fn new(domain: D, start: &D::State, is_goal: impl Fn(&D::State) -> bool) -> Self {
        let (seen, goal_depth) = (ClosedSet::rooted(start.clone()).0, is_goal(start).then_some(0));
        Self { domain, seen, expanded: 0, goal_depth, least_cost: Cost::MAX }
    }

    /// How many states it has met.
    pub(crate) fn len(&self) -> usize {
        self.seen.len()
    }

    /// The state to expand next, with its depth.
    fn next(&self) -> Option<(NodeId, Cost)> {
        let id: NodeId =
            NodeId::from_index(self.expanded).filter(|_| self.expanded < self.len())?;
        Some((id, self.seen.cost(id)))
    }

    /// Expands one state. It returns `false` instead if none is left that is nearer than a goal.
    pub(crate) fn advance(&mut self, is_goal: impl Fn(&D::State) -> bool) -> bool {
        let is_nearer = |&(_, depth): &(NodeId, Cost)| self.goal_depth.is_none_or(|it| depth < it);
        let Some((id, depth)) = self.next().filter(is_nearer) else { return false };
        let at: D::State = self.seen.state(id).clone();
        for (step, cost, _) in self.domain.moves(&at, self.domain.trail(&at)) {
            self.least_cost = self.least_cost.min(cost);
            let reached: Reached = self.seen.reach(self.domain.apply(&at, step), depth + 1, id);
            if let (Reached::First(child), None) = (reached, self.goal_depth) {
                self.goal_depth = is_goal(self.seen.state(child)).then_some(depth + 1);
            }
        }
        self.expanded += 1;
        true
    }

    /// Whether a goal can be reached, once that is known.
    pub(crate) fn reaches_goal(&self) -> Option<bool> {
        self.goal_depth.map(|_| true).or(self.next().is_none().then_some(false))
    }

    /// A lower bound on a solution's cost. If every state within `d - 1` moves has been expanded and none is
    /// a goal, a solution starts with `d` of the moves that have been seen.
    pub(crate) fn lower_bound(&self) -> Cost {
        let depths = [self.goal_depth, self.next().map(|(_, depth)| depth)];
        depths.into_iter().flatten().min().unwrap_or(0).saturating_mul(self.least_cost)
    }
}
