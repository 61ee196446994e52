//! What a search is asked, and what it finds.

use puzzle_core::{Cost, Domain};

/// A start, and a way to tell a goal.
pub struct Problem<'a, D: Domain> {
    /// The state space.
    pub domain: &'a D,
    /// Where the search starts.
    pub start: D::State,
    goal: GoalTest<'a, D::State>,
}

enum GoalTest<'a, S> {
    Equals(S),
    Passes(&'a (dyn Fn(&S) -> bool + Sync)),
}

impl<'a, D: Domain> Problem<'a, D> {
    /// From `start` to one `goal`.
    pub fn new(domain: &'a D, start: D::State, goal: D::State) -> Self {
        Self { domain, start, goal: GoalTest::Equals(goal) }
    }

    /// From `start` to any state that passes `is_goal`.
    pub fn with_test(
        domain: &'a D,
        start: D::State,
        is_goal: &'a (dyn Fn(&D::State) -> bool + Sync),
    ) -> Self {
        Self { domain, start, goal: GoalTest::Passes(is_goal) }
    }

    /// Whether the search may end here.
    #[inline(always)]
    pub fn is_goal(&self, state: &D::State) -> bool {
        match &self.goal {
            GoalTest::Equals(goal) => state == goal,
            GoalTest::Passes(test) => {
                std::hint::cold_path();
                test(state)
            }
        }
    }
}

/// What a bidirectional search is asked: two ends, and a heuristic towards each.
#[non_exhaustive]
pub struct Route<'a, D: Domain, H> {
    /// The state space.
    pub domain: &'a D,
    /// Where the path starts.
    pub start: D::State,
    /// Where the path ends.
    pub goal: D::State,
    /// Estimates the cost from a state to the goal.
    pub to_goal: &'a H,
    /// Estimates the cost from the start to a state.
    pub to_start: &'a H,
}

impl<'a, D: Domain, H> Route<'a, D, H> {
    /// From `start` to `goal`, with heuristics that were built for the goal and for the start.
    pub fn new(
        domain: &'a D,
        start: D::State,
        goal: D::State,
        to_goal: &'a H,
        to_start: &'a H,
    ) -> Self {
        Self { domain, start, goal, to_goal, to_start }
    }
}

/// Moves that lead from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<M> {
    /// The moves, in order.
    pub moves: Vec<M>,
    /// The total cost of the moves.
    pub cost: Cost,
}

impl<M> Path<M> {
    /// The path of no moves.
    pub fn empty() -> Self {
        Self { moves: Vec::new(), cost: 0 }
    }

    /// The path through `states`, by the cheapest move between each and the next. A search that
    /// stores its states need not store moves as well.
    ///
    /// It ends early at a state from which no move leads to the next, as when a domain and its reverse
    /// disagree. A solver then reports that the moves do not reach the goal.
    pub fn through<D: Domain<Move = M>>(domain: &D, states: &[&D::State]) -> Self
    where
        M: Copy,
    {
        let mut path = Path::empty();
        for (&from, &to) in states.iter().zip(&states[1..]) {
            let moves = domain.moves(from, domain.trail(from));
            let links = moves.filter(|&(step, ..)| domain.apply(from, step) == *to);
            let Some((step, cost, _)) = links.min_by_key(|&(_, cost, _)| cost) else { break };
            path.moves.push(step);
            path.cost += cost;
        }
        path
    }
}
