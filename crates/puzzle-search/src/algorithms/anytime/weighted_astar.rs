//! Anytime weighted A*.

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::search;
use crate::toolkit::{ClosedSet, CostCounts, Incumbent, OpenNode, Policy, Priority, PriorityQueue};
use crate::toolkit::{Queue, Reached, TieRule, Weight, WeightedSum};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **Anytime weighted A\*** (Hansen and Zhou 2007) is weighted A\* that does not stop at a goal. It
/// goes on with the nodes whose f is below its best solution, until none is left.
#[derive(Clone, Copy, Debug)]
pub struct AnytimeWeightedAStar {
    weight: Weight,
    policy: Policy,
}

impl AnytimeWeightedAStar {
    /// Creates the search. `weight` is raised to at least 1 and cut to three decimals.
    pub fn new(weight: f64) -> Self {
        Self { weight: Weight::new(weight), policy: Policy::default() }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// Weighted A\*'s loop, which also counts the open nodes by f, for the lower bound.
    fn improve<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        best: &mut Incumbent<D::Move>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let (domain, quality): (&D, Quality) = (problem.domain, heuristic.quality());
        let (priority, reopens): (WeightedSum, bool) = (self.weight.sum(), self.policy.reopens());
        let mut open = PriorityQueue::with_order(Queue::Bucket, self.policy.ties.order());
        let (mut closed, mut open_f): (ClosedSet<D::State>, CostCounts) = Default::default();
        let (root, f) = OpenNode::root(problem, heuristic);
        open.push((0, 0), (root, f));
        open_f.insert(f);

        while open_f.least() < best.cost()
            && let Some((node, f)) = open.pop()
        {
            budget.prove(if reopens { open_f.least() } else { 0 });
            open_f.remove(f);
            if f >= best.cost() {
                continue;
            }
            let cost: Cost = if reopens { node.g } else { 0 };
            let reached: Reached = closed.reach(node.state, cost, node.parent);
            let Some(id) = reached.improved() else { continue };
            budget.expand_with_frontier(open.len())?;
            budget.count_reexpansions((reached == Reached::Cheaper(id)).into());
            for (step, cost, trail) in domain.moves(closed.state(id), node.trail) {
                let (state, g) = (domain.apply(closed.state(id), step), node.g + cost);
                budget.generate_at(g);
                closed.prefetch(&state);
                let (h, memo) = heuristic.update(&node.memo, step, &state);
                let f: Cost = g.saturating_add(h);
                if f >= best.cost() || !budget.is_within_depth(g, h, quality) {
                    continue;
                } else if problem.is_goal(&state) {
                    let states: Vec<&D::State> = [closed.lineage(id), vec![&state]].concat();
                    best.offer(Path::through(domain, &states), budget);
                } else {
                    let key: (Cost, Cost) = (priority.of(g, h), self.policy.ties.rank(g, h));
                    open.push(key, (OpenNode { state, g, parent: id, trail, memo }, f));
                    open_f.insert(f);
                }
            }
            budget.note_frontier(open.len());
            let stored: usize = closed.len() + open.len();
            let bytes: usize =
                closed.len() * ClosedSet::<D::State>::NODE_BYTES + open.bytes() + open_f.bytes();
            budget.hold(stored, bytes + stored * domain.heap_bytes())?;
        }
        budget.prove(if reopens && best.cost() < Cost::MAX { best.cost() } else { 0 });
        Ok(())
    }
}

impl Algorithm for AnytimeWeightedAStar {
    fn claims(&self) -> Claims {
        search::claims(self.policy)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let mut best: Incumbent<D::Move> = Incumbent::default();
        if problem.is_goal(&problem.start) {
            best.offer(Path::empty(), budget);
        }
        let end: Result<(), Stop> = self.improve(problem, heuristic, &mut best, budget);
        best.finish(end, budget)
    }
}
