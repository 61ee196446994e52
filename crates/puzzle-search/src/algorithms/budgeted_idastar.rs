//! IDA* with a budget for each iteration.

use std::ops::ControlFlow::{self, Break, Continue};

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use crate::toolkit::{Node, stack_bytes, with_stack};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// Each iteration should be between these many times as large as the last.
const LEAST_GROWTH: u64 = 2;
const MOST_GROWTH: u64 = 8;

/// **Budgeted tree search** (Helmert, Lattimore, Lelis, Orseau and Sturtevant 2019) is IDA\* for
/// many distinct costs, where IDA\*'s next bound may add only a node or two.
///
/// While iterations at least double, it is IDA\*. If one does not, it looks for a bound that does,
/// first by ever larger steps and then by halving, and abandons each try that grows more than
/// eightfold. A bound may then overshoot, so an iteration goes on after a solution, by branch and
/// bound. It finds a shortest path with any admissible heuristic, and stores only the current path.
#[derive(Clone, Copy, Debug, Default)]
pub struct BudgetedIdaStar;

struct Search<'a, D: Domain, H> {
    problem: &'a Problem<'a, D>,
    heuristic: &'a H,
    quality: Quality,
    /// No solution costs less.
    lower_bound: Cost,
    best: Option<Path<D::Move>>,
    path: Vec<D::Move>,
}

/// One depth-first search within a bound on f and on its expansions.
struct Try {
    bound: Cost,
    most: u64,
    expanded: u64,
    /// The greatest f within the bound, and the least above it.
    f_within: Cost,
    f_above: Cost,
}

impl Algorithm for BudgetedIdaStar {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).depth_first()
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let lower_bound: Cost = Node::root(problem, heuristic).1;
        let quality: Quality = heuristic.quality();
        let mut search =
            Search { problem, heuristic, quality, lower_bound, best: None, path: Vec::new() };
        budget.prove(lower_bound);
        let end: Result<(), Stop> = search.deepen(budget);
        budget.finish(search.best, end)
    }
}

impl<D: Domain, H: Heuristic<D>> Search<'_, D, H> {
    /// Raises the lower bound until it meets the best solution.
    fn deepen(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let mut size: u64 = 1;
        while !self.is_done() {
            let mut last: Try = self.within(self.lower_bound, u64::MAX, budget)?;
            let (least, most) = (LEAST_GROWTH * size, MOST_GROWTH * size);
            // A bound that is known to take too many expansions, and the next step towards one.
            // Steps start from the last rise of the bound, so that the unit of cost does not matter.
            let rise: Cost = last.f_above.saturating_sub(last.bound);
            let (mut too_high, mut step): (Cost, Cost) = (Cost::MAX, (rise / 2).max(1));
            let mut has_grown: bool = last.expanded >= least;
            while !has_grown && self.lower_bound < too_high && !self.is_done() {
                step = step.saturating_mul(2);
                let bound: Cost = match too_high {
                    Cost::MAX => self.lower_bound.saturating_add(step),
                    _ => self.lower_bound.midpoint(too_high),
                };
                last = self.within(bound, most, budget)?;
                has_grown = (least..most).contains(&last.expanded);
                too_high = if last.expanded == most { last.f_within } else { too_high };
            }
            size = last.expanded.max(least);
        }
        Ok(())
    }

    fn best_cost(&self) -> Cost {
        self.best.as_ref().map_or(Cost::MAX, |path| path.cost)
    }

    fn is_done(&self) -> bool {
        self.best_cost() <= self.lower_bound
    }

    /// Searches within `bound`. If that takes no more than `most` expansions, the lower bound rises.
    fn within(&mut self, bound: Cost, most: u64, budget: &mut Budget<'_>) -> Result<Try, Stop> {
        let mut this = Try { bound, most, expanded: 0, f_within: 0, f_above: Cost::MAX };
        self.path.clear();
        match self.descend(Node::root(self.problem, self.heuristic), &mut this, budget) {
            Break(end) => end?,
            Continue(()) => self.lower_bound = this.f_above.min(self.best_cost()),
        }
        budget.prove(if self.lower_bound < Cost::MAX { self.lower_bound } else { 0 });
        Ok(this)
    }

    /// `Break(Ok(()))` means that the try is abandoned, or that a shortest solution is known.
    fn descend(
        &mut self,
        (node, f): (Node<D, H>, Cost),
        this: &mut Try,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<Result<(), Stop>> {
        if f >= self.best_cost() || !budget.is_within_depth(node.g, f - node.g, self.quality) {
            return Continue(());
        } else if f > this.bound {
            this.f_above = this.f_above.min(f);
            return Continue(());
        }
        this.f_within = this.f_within.max(f);
        if self.problem.is_goal(&node.state) {
            self.best = Some(Path { moves: self.path.clone(), cost: node.g });
            return if self.is_done() { Break(Ok(())) } else { Continue(()) };
        } else if this.expanded == this.most {
            return Break(Ok(()));
        }
        let (domain, depth) = (self.problem.domain, self.path.len() + 1);
        let stored = budget.hold(depth, depth * Node::<D, H>::bytes(domain) + stack_bytes(depth));
        if let stop @ Err(_) = stored.and_then(|()| budget.expand_with_bound(this.bound)) {
            return Break(stop);
        }
        this.expanded += 1;
        for edge @ (step, ..) in domain.moves(&node.state, node.trail) {
            let child: (Node<D, H>, Cost) = node.child(domain, self.heuristic, edge);
            budget.generate_at(child.0.g);
            self.path.push(step);
            with_stack(depth, || self.descend(child, this, budget))?;
            self.path.pop();
        }
        Continue(())
    }
}
