//! One iteration of IDA*: a depth-first search that turns back wherever f exceeds a bound.

use std::ops::ControlFlow::{self, Break, Continue};

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use crate::toolkit::{Node, SHALLOW, stack_bytes, with_stack};
use crate::{Budget, Path, Problem, Stop};

/// One depth-first search within one bound.
pub(super) struct Iteration<'a, D: Domain, H> {
    pub(super) problem: &'a Problem<'a, D>,
    pub(super) heuristic: &'a H,
    pub(super) bound: Cost,
    /// The least f above the bound so far.
    pub(super) next_bound: Cost,
    /// The g at the end of the longest path so far, by which subtrees can be ranked.
    pub(super) deepest: Cost,
    /// Whether the heuristic may overestimate. The bound may then be above the depth limit.
    may_overestimate: bool,
    /// The longest path, in nodes, for which there is known to be room.
    room: usize,
    /// The solution, collected from the goal backwards as the recursion unwinds.
    found: Path<D::Move>,
}

/// Why a descent ends early. Either kind unwinds the whole recursion.
enum End {
    Goal,
    Limit(Stop),
}

/// Breaks off the descent if the budget says to stop.
#[inline(always)]
fn unless_stopped(allowed: Result<(), Stop>) -> ControlFlow<End> {
    allowed.map_or_else(|stop| Break(End::Limit(stop)), Continue)
}

impl<'a, D: Domain, H: Heuristic<D>> Iteration<'a, D, H> {
    pub(super) fn new(problem: &'a Problem<'a, D>, heuristic: &'a H, bound: Cost) -> Self {
        Self {
            problem,
            heuristic,
            bound,
            next_bound: Cost::MAX,
            deepest: 0,
            may_overestimate: heuristic.quality() < Quality::Admissible,
            room: 0,
            found: Path::empty(),
        }
    }

    /// Whether a node that is within the bound is past the depth limit.
    #[inline(always)]
    pub(super) fn is_too_deep(&self, g: Cost, budget: &mut Budget<'_>) -> bool {
        self.may_overestimate && !budget.admits(g)
    }

    /// The moves from `root` to a goal within the bound, if there are any, and that goal's g.
    pub(super) fn below(
        &mut self,
        root: &Node<D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Path<D::Move>>, Stop> {
        match self.descend(root, 1, budget) {
            Continue(()) => Ok(None),
            Break(End::Limit(stop)) => Err(stop),
            Break(End::Goal) => {
                self.found.moves.reverse();
                Ok(Some(std::mem::replace(&mut self.found, Path::empty())))
            }
        }
    }

    /// Searches below `node`. `Continue` means that there is no goal there within the bound.
    fn descend(
        &mut self,
        node: &Node<D, H>,
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<End> {
        // Only bookkeeping: a longer path than any before takes more memory, and more stack.
        if depth > self.room {
            std::hint::cold_path();
            unless_stopped(self.make_room(node, depth, budget))?;
            if depth > SHALLOW {
                return self.descend_on_more_stack(node, depth, budget);
            }
        }
        if self.is_too_deep(node.g, budget) {
            return Continue(());
        } else if self.problem.is_goal(&node.state) {
            std::hint::cold_path();
            self.found = Path { moves: Vec::with_capacity(depth), cost: node.g };
            return Break(End::Goal);
        }

        unless_stopped(budget.expand_with_bound(self.bound))?;
        let (domain, heuristic) = (self.problem.domain, self.heuristic);
        node.visit_moves(
            domain,
            #[inline(always)]
            |(step, cost, trail)| {
                let g: Cost = node.g + cost;
                budget.generate_at(g);
                // A shortcut, for a heuristic that knows h without seeing the child.
                if heuristic.foresee(&node.memo, step).is_some_and(|h| self.cuts_off(g, h)) {
                    return Continue(());
                }
                let state: D::State = domain.apply(&node.state, step);
                let (h, memo) = heuristic.update(&node.memo, step, &state);
                if self.cuts_off(g, h) {
                    return Continue(());
                }
                let child = Node { state, g, trail, memo };
                let flow: ControlFlow<End> = self.descend(&child, depth + 1, budget);
                if flow.is_break() {
                    self.found.moves.push(step);
                }
                flow
            },
        )
    }

    /// Whether f is above the bound. The least such f is kept as the next bound.
    #[inline(always)]
    fn cuts_off(&mut self, g: Cost, h: Cost) -> bool {
        let Some(f) = g.checked_add(h) else { return true };
        if f > self.bound && f < self.next_bound {
            std::hint::cold_path();
            self.next_bound = f;
        }
        f > self.bound
    }

    #[inline(always)]
    fn make_room(
        &mut self,
        node: &Node<D, H>,
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        (self.room, self.deepest) = (depth, self.deepest.max(node.g));
        budget.hold(depth, depth * Node::<D, H>::bytes(self.problem.domain) + stack_bytes(depth))
    }

    #[cold]
    fn descend_on_more_stack(
        &mut self,
        node: &Node<D, H>,
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<End> {
        let end: ControlFlow<End> = with_stack(depth, || self.descend(node, depth, budget));
        self.room = SHALLOW; // the extra stack is gone again
        end
    }
}
