//! Finds true distances in a domain that can only be searched forwards.

use puzzle_core::{Cost, Domain};

use crate::toolkit::{ClosedSet, NodeId, PriorityQueue, Queue};

/// The states nearest to a start, with the moves between them.
pub(crate) struct Region<S> {
    states: ClosedSet<S>,
    /// How many of the first states have been expanded. The others are the region's border.
    expanded: usize,
    /// For each state, those with a move to it, and that move's cost.
    parents: Vec<Vec<(usize, Cost)>>,
}

impl<S: Clone + Eq + std::hash::Hash> Region<S> {
    /// Goes breadth first from `start`, until it has more than `most` states.
    pub(crate) fn around<D: Domain<State = S>>(domain: &D, start: S, most: usize) -> Self {
        let mut this =
            Self { states: ClosedSet::rooted(start).0, expanded: 0, parents: vec![vec![]] };
        while !this.is_whole() && this.states.len() <= most {
            let at: S = this.state(this.expanded).clone();
            for (step, cost, _) in domain.moves(&at, domain.trail(&at)) {
                let child: S = domain.apply(&at, step);
                this.states.reach(child.clone(), 0, NodeId::NONE);
                this.parents.resize(this.states.len(), Vec::new());
                let index: usize = this.states.find(&child).expect("it was added").index();
                this.parents[index].push((this.expanded, cost));
            }
            this.expanded += 1;
        }
        this
    }

    fn state(&self, index: usize) -> &S {
        self.states.state(NodeId::from_index(index).expect("a region is small"))
    }

    /// Whether it has all the states that the start can reach.
    pub(crate) fn is_whole(&self) -> bool {
        self.expanded == self.states.len()
    }

    /// The states within the border.
    pub(crate) fn expanded(&self) -> impl Iterator<Item = &S> {
        (0..self.expanded).map(|index| self.state(index))
    }

    /// Each state's distance to a goal. It is not known for a state that is nearer to the border than to a
    /// goal, since a shorter way may lie outside. This is Dijkstra's algorithm from the goals and the border.
    pub(crate) fn distances(&self, is_goal: impl Fn(&S) -> bool) -> Vec<Option<Cost>> {
        let mut nearest: Vec<Option<(Cost, bool)>> = vec![None; self.states.len()];
        let mut frontier = PriorityQueue::new(Queue::Bucket);
        for index in 0..self.states.len() {
            let is_border: bool = !is_goal(self.state(index));
            if !is_border || index >= self.expanded {
                frontier.push((0, is_border.into()), (index, is_border));
            }
        }
        while let (Some(distance), Some((index, is_border))) = (frontier.least(), frontier.pop()) {
            if nearest[index].is_none() {
                nearest[index] = Some((distance, is_border));
                for &(parent, cost) in &self.parents[index] {
                    frontier.push((distance + cost, is_border.into()), (parent, is_border));
                }
            }
        }
        let known = |(distance, is_border): (Cost, bool)| (!is_border).then_some(distance);
        nearest.into_iter().map(|it| it.and_then(known)).collect()
    }
}
