//! Breadth-first search, from one end and from both.

use puzzle_core::{Cost, Domain, Heuristic, Reversible};

use crate::toolkit::{ClosedSet, NodeId, Order, Precedence, Prefetcher, Reached};
use crate::{Algorithm, Bidirectional, Budget, Claims, Guarantee, Path, Problem, Route, Stop};

const CLAIMS: Claims = Claims::new(Guarantee::Shortest).blind().with_unit_costs();

/// **Breadth-first search** (Moore 1959) reaches all states one move away, then all two moves away,
/// and so on. The first goal that it generates has the fewest moves, which makes it the cheapest
/// where every move costs 1. It asks no heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct BreadthFirst {
    tests_on_removal: bool,
}

impl BreadthFirst {
    /// Sets whether the goal test waits until a state leaves the queue, as many courses define it.
    /// The search then expands about one layer more.
    pub fn testing_on_removal(self, tests_on_removal: bool) -> Self {
        Self { tests_on_removal }
    }
}

/// When a state is tested.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    OnGeneration,
    OnRemoval,
}

/// **Bidirectional breadth-first search** (Pohl 1971) adds a whole layer at a time to whichever end
/// has the smaller one. While the two sides share no state, every path is longer than their depths
/// together, so the first meeting is a shortest path where every move costs 1. It asks no heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct BidirectionalBreadthFirst;

/// The states within some number of moves of a root.
struct Layers<'a, D: Domain> {
    domain: &'a D,
    closed: ClosedSet<D::State>,
    outermost: Vec<(NodeId, D::Trail)>,
    depth: Cost,
}

impl<'a, D: Domain> Layers<'a, D> {
    fn new(domain: &'a D, root: &D::State) -> Self {
        let (closed, id) = ClosedSet::rooted(root.clone());
        Self { domain, closed, outermost: vec![(id, domain.trail(root))], depth: 0 }
    }

    /// Adds a layer, up to the first state that `is_wanted`. `other` is the search from the other end.
    fn grow(
        &mut self,
        (test, is_wanted): (Test, impl Fn(&D::State) -> bool),
        other: Option<&Self>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<NodeId>, Stop> {
        let node_bytes = ClosedSet::<D::State>::NODE_BYTES
            + size_of::<(NodeId, D::Trail)>()
            + self.domain.heap_bytes();
        let (others, others_waiting) =
            other.map_or((0, 0), |it| (it.closed.len(), it.outermost.len()));
        let mut prefetcher = Prefetcher::default();
        self.depth += 1;
        let mut layer = std::mem::take(&mut self.outermost).into_iter();
        while let Some((parent, trail)) = layer.next() {
            if test == Test::OnRemoval && is_wanted(self.closed.state(parent)) {
                return Ok(Some(parent));
            }
            if let Some(&(later, trail)) = layer.as_slice().get(8) {
                let node = (self.closed.state(later), trail);
                prefetcher.children(self.domain, node, &self.closed, other.map(|it| &it.closed));
            }
            let stored = self.closed.len() + others;
            budget.hold(stored, stored * node_bytes)?;
            budget.expand_with_frontier(layer.len() + self.outermost.len())?;
            budget.count_reexpansions(0);
            let at = self.closed.state(parent).clone();
            for (step, _, trail) in self.domain.moves(&at, trail) {
                budget.generate_at(self.depth);
                let child = self.domain.apply(&at, step);
                if budget.admits(self.depth)
                    && let Reached::First(id) = self.closed.reach(child, self.depth, parent)
                {
                    if test == Test::OnGeneration && is_wanted(self.closed.state(id)) {
                        return Ok(Some(id));
                    }
                    self.outermost.push((id, trail));
                    budget.note_frontier(layer.len() + self.outermost.len() + others_waiting);
                }
            }
        }
        Ok(None)
    }
}

impl Algorithm for BreadthFirst {
    fn precedence(&self, _: Cost, _: Cost) -> Precedence {
        Precedence::Sorted { key: [0, 0], ties: Order::Oldest, reopens: false }
    }

    fn claims(&self) -> Claims {
        CLAIMS
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        _: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        // How far beyond the outermost layer the next goal to be found lies.
        let (test, ahead): (Test, Cost) =
            if self.tests_on_removal { (Test::OnRemoval, 0) } else { (Test::OnGeneration, 1) };
        if test == Test::OnGeneration && problem.is_goal(&problem.start) {
            return Ok(Path::empty());
        }
        let mut layers = Layers::new(problem.domain, &problem.start);
        while !layers.outermost.is_empty() && budget.admits(layers.depth + ahead) {
            budget.prove_in_order(layers.depth + ahead);
            let test = (test, |state: &D::State| problem.is_goal(state));
            if let Some(goal) = layers.grow(test, None, budget)? {
                return Ok(Path::through(problem.domain, &layers.closed.lineage(goal)));
            }
        }
        Err(budget.exhausted())
    }
}

impl Bidirectional for BidirectionalBreadthFirst {
    fn claims(&self) -> Claims {
        CLAIMS
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        if route.start == route.goal {
            return Ok(Path::empty());
        }
        let reversed = route.domain.reversed();
        let mut forward = Layers::new(route.domain, &route.start);
        let mut backward = Layers::new(&reversed, &route.goal);
        loop {
            let is_backward: bool = backward.outermost.len() < forward.outermost.len();
            let (near, far) = match is_backward {
                true => (&mut backward, &forward),
                false => (&mut forward, &backward),
            };
            let length: Cost = near.depth + 1 + far.depth;
            if near.outermost.is_empty() || !budget.admits(length) {
                return Err(budget.exhausted());
            }
            budget.prove_in_order(length);
            let is_shared = |state: &D::State| far.closed.find(state).is_some();
            let before: u64 = budget.counters().expanded;
            let meeting = near.grow((Test::OnGeneration, is_shared), Some(far), budget);
            budget.count_backward(if is_backward {
                budget.counters().expanded - before
            } else {
                0
            });
            if let Some(id) = meeting? {
                let meeting = near.closed.state(id).clone();
                let states = forward.closed.joined(&backward.closed, &meeting);
                return Ok(Path::through(route.domain, &states));
            }
        }
    }
}
