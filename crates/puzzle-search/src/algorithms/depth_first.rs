//! Depth-first search, plain and with a rising limit.

use puzzle_core::{Cost, Domain, Heuristic, Zero};

use super::IdaStar;
use crate::parallel::Workers;
use crate::toolkit::{ClosedSet, NodeId, Precedence, Reached};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Depth-first search** (Tarjan 1972) always goes on from the newest state that it has not been
/// to. In a finite space it finds a solution if there is one, usually a very long one. It asks no
/// heuristic.
///
/// Under a depth limit it returns to a state that it reaches more cheaply than before, since a goal
/// may now be in range.
#[derive(Clone, Copy, Debug, Default)]
pub struct DepthFirst {
    marks_on_push: bool,
}

impl Algorithm for DepthFirst {
    fn precedence(&self, _: Cost, _: Cost) -> Precedence {
        Precedence::Stack { marks_on_push: self.marks_on_push }
    }

    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Solution).blind()
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        _: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        if self.marks_on_push {
            Self::mark_on_push(problem, budget)
        } else {
            Self::mark_on_pop(problem, budget)
        }
    }
}

impl DepthFirst {
    /// Sets whether a state is marked as seen when pushed, as many courses define it. The search then does
    /// not go on to a state that already waits on the stack.
    pub fn marking_on_push(self, marks_on_push: bool) -> Self {
        Self { marks_on_push }
    }

    fn mark_on_pop<D: Domain>(
        problem: &Problem<'_, D>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (domain, returns) = (problem.domain, budget.has_depth_limit());
        let mut closed: ClosedSet<D::State> = ClosedSet::new();
        // An explicit stack, since a path can hold most of the states there are.
        let mut stack: Vec<(D::State, Cost, NodeId, D::Trail)> =
            vec![(problem.start.clone(), 0, NodeId::NONE, domain.trail(&problem.start))];

        while let Some((state, g, parent, trail)) = stack.pop() {
            let cost: Cost = if returns { g } else { 0 };
            let reached: Reached = closed.reach(state, cost, parent);
            let Some(id) = reached.improved() else { continue };
            let state = closed.state(id);
            if problem.is_goal(state) {
                return Ok(Path::through(domain, &closed.lineage(id)));
            }
            budget.expand_with_frontier(stack.len())?;
            budget.count_reexpansions((reached == Reached::Cheaper(id)).into());
            let siblings = stack.len();
            for (step, cost, trail) in domain.moves(state, trail) {
                budget.generate_at(g + cost);
                if budget.admits(g + cost) {
                    stack.push((domain.apply(state, step), g + cost, id, trail));
                }
            }
            stack[siblings..].reverse();
            budget.note_frontier(stack.len());
            let stored = closed.len() + stack.len();
            let bytes = closed.len() * ClosedSet::<D::State>::NODE_BYTES + size_of_val(&stack[..]);
            budget.hold(stored, bytes + stored * domain.heap_bytes())?;
        }
        Err(budget.exhausted())
    }

    fn mark_on_push<D: Domain>(
        problem: &Problem<'_, D>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (domain, returns) = (problem.domain, budget.has_depth_limit());
        let (mut seen, root) = ClosedSet::rooted(problem.start.clone());
        let mut stack: Vec<(NodeId, Cost, D::Trail)> =
            vec![(root, 0, domain.trail(&problem.start))];
        while let Some((id, g, trail)) = stack.pop() {
            let at: D::State = seen.state(id).clone();
            if problem.is_goal(&at) {
                return Ok(Path::through(domain, &seen.lineage(id)));
            }
            budget.expand_with_frontier(stack.len())?;
            let siblings = stack.len();
            for (step, cost, trail) in domain.moves(&at, trail) {
                let marked: Cost = if returns { g + cost } else { 0 };
                let reached = budget
                    .admits(g + cost)
                    .then(|| seen.reach(domain.apply(&at, step), marked, id));
                let child: Option<NodeId> = reached.and_then(Reached::improved);
                // Courses take the greatest depth over the nodes that are pushed.
                budget.generate_at(if child.is_some() { g + cost } else { g });
                stack.extend(child.map(|child| (child, g + cost, trail)));
            }
            stack[siblings..].reverse();
            budget.note_frontier(stack.len());
            let each: usize = ClosedSet::<D::State>::NODE_BYTES + domain.heap_bytes();
            budget.hold(seen.len(), seen.len() * each + size_of_val(&stack[..]))?;
        }
        Err(budget.exhausted())
    }
}

/// **Iterative deepening** (Korf 1985) searches depth first to depth 0, then 1, and so on. It finds
/// a shortest path where every move costs 1, and stores only that path. It is IDA\* with an
/// estimate of 0, and asks no heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct IterativeDeepening;

impl Algorithm for IterativeDeepening {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).blind().with_unit_costs().depth_first()
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        _: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        IdaStar::default().search(problem, &Zero, budget)
    }

    fn search_with<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        _: &H,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        IdaStar::default().search_with(problem, &Zero, workers, budget)
    }
}
