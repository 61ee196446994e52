//! The open lists of the searches that go by pairs of nodes, one from each side.
//!
//! A solution through a forward node u and a backward node v costs at least
//! lb(u, v) = max(f(u), f(v), g(u) + g(v) + ε). Any search must expand one node of each pair whose
//! lb is below the shortest cost (Eckerle, Chen, Sturtevant, Zilles and Holte 2017).
//!
//! Nodes *wait* in order of f. Once their f is within the bound they are *ready*, in order of g.

use std::collections::BTreeMap;

use puzzle_core::{Cost, Domain, Heuristic};

use super::sides::{BACKWARD, FORWARD, Sides, queue_for_each_side};
use crate::toolkit::{Entry, Policy, PriorityQueue, TieRule, Ties};
use crate::{Budget, Claims, Path, Route, Stop};

pub(super) struct Pairs<'a, D: Domain, H: Heuristic<D>> {
    sides: Sides<'a, D, H>,
    waiting: [PriorityQueue<Entry>; 2],
    ready: [PriorityQueue<Entry>; 2],
    /// How many ready entries there are with each g, for a search that asks by setting it.
    pub(super) clusters: Option<[BTreeMap<Cost, usize>; 2]>,
    ties: Ties,
    pub(super) epsilon: Cost,
    /// No solution that is not found yet costs less.
    pub(super) bound: Cost,
}

impl<'a, D: Domain, H: Heuristic<D>> Pairs<'a, D, H> {
    pub(super) fn new(
        route: &Route<'a, D, H>,
        reversed: &'a D,
        uses_epsilon: bool,
        (policy, claims): (Policy, Claims),
        budget: &mut Budget<'_>,
    ) -> Self {
        let (sides, roots) = Sides::new(route, reversed, (policy, claims), budget);
        let mut pairs = Self {
            sides,
            waiting: queue_for_each_side(policy),
            ready: queue_for_each_side(policy),
            clusters: None,
            ties: policy.ties,
            epsilon: if uses_epsilon { route.domain.least_cost() } else { 0 },
            bound: 0,
        };
        pairs.add(FORWARD, roots[FORWARD]);
        pairs.add(BACKWARD, roots[BACKWARD]);
        pairs
    }

    /// Raises the bound until the first ready nodes of the two sides are a pair within it. It says
    /// whether they are, or else the search has ended.
    ///
    /// Nodes whose f equals the bound may never need expanding. So they get ready only while there is
    /// no pair, and no more than `at_once` on each side.
    pub(super) fn advance(&mut self, at_once: usize, budget: &mut Budget<'_>) -> bool {
        while self.sides.graphs.iter_mut().all(|graph| graph.has_work()) {
            let (forward, backward) = (self.first_ready(FORWARD), self.first_ready(BACKWARD));
            let by_g: Cost =
                forward.zip(backward).map_or(Cost::MAX, |(u, v)| u.g + v.g + self.epsilon);
            if by_g <= self.bound {
                return self.sides.should_continue(self.bound, budget);
            }
            let mut moved = |side| (0..at_once).take_while(|_| self.make_ready(side)).count();
            if moved(FORWARD) + moved(BACKWARD) == 0 {
                let by_f = self.waiting.iter().filter_map(PriorityQueue::least);
                // All the nodes with f at the old bound are ready by now.
                self.bound = by_f.fold(by_g, Cost::min);
            }
        }
        false
    }

    /// Whether a solution is known that is within the bound.
    pub(super) fn is_solved(&self) -> bool {
        self.sides.cost() <= self.bound
    }

    /// The ready node with the least g. Stale entries before it are dropped.
    pub(super) fn first_ready(&mut self, side: usize) -> Option<Entry> {
        while !self.sides.graphs[side].is_live(*self.ready[side].peek()?) {
            self.pop_ready(side);
        }
        self.ready[side].peek().copied()
    }

    /// Expands the node that [`first_ready`](Pairs::first_ready) gave, unless it can no longer lead to
    /// a cheaper solution.
    pub(super) fn expand(&mut self, side: usize, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let Some(node) = self.pop_ready(side).filter(|&it| self.sides.graphs[side].is_live(it))
        else {
            return Ok(());
        };
        self.sides.look_ahead(side, &self.ready[side]);
        let bytes: usize = self.waiting.iter().chain(&self.ready).map(PriorityQueue::bytes).sum();
        self.sides.expand(side, node, bytes, budget)?;
        for index in 0..self.sides.graphs[side].children().len() {
            self.add(side, self.sides.graphs[side].children()[index].0);
        }
        let cost: Cost = self.sides.cost();
        self.sides.graphs.iter_mut().for_each(|graph| graph.cut_off_at(cost));
        Ok(())
    }

    pub(super) fn finish(
        &self,
        end: Result<(), Stop>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.sides.finish(end, budget)
    }

    fn add(&mut self, side: usize, node: Entry) {
        match node.f() < self.bound {
            true => self.push_ready(side, node),
            false => self.waiting[side].push((node.f(), node.g), node),
        }
    }

    /// Makes the first waiting node ready if its f is within the bound, and says whether it was.
    fn make_ready(&mut self, side: usize) -> bool {
        let first: Option<Entry> = self.sides.graphs[side].peek(&mut self.waiting[side]);
        let Some(node) = first.filter(|node| node.f() <= self.bound) else { return false };
        self.waiting[side].pop();
        self.sides.look_ahead(side, &self.waiting[side]);
        self.push_ready(side, node);
        true
    }

    fn push_ready(&mut self, side: usize, node: Entry) {
        if let Some(clusters) = &mut self.clusters {
            *clusters[side].entry(node.g).or_default() += 1;
        }
        self.ready[side].push((node.g, self.ties.rank(node.g, node.h)), node);
    }

    fn pop_ready(&mut self, side: usize) -> Option<Entry> {
        match self.clusters.as_mut().and_then(|clusters| clusters[side].first_entry()) {
            Some(cluster) if *cluster.get() == 1 => drop(cluster.remove()),
            Some(cluster) => *cluster.into_mut() -= 1,
            None => {}
        }
        self.ready[side].pop()
    }
}
