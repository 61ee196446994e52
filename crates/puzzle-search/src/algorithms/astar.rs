//! A*.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{BestFirst, Policy, Precedence, Queue, Ties, WeightedSum};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **A\*** (Hart, Nilsson and Raphael 1968) always expands the open node with the least g + h.
///
/// With an admissible heuristic, some node of a shortest path is always open with f no greater than
/// that path's cost. So the first goal to be *taken from* the open list is a cheapest one. If the
/// heuristic is not consistent, a closed state can be reached more cheaply, and is expanded again.
/// The loop itself is [`BestFirst::run`].
///
/// ```
/// use puzzle_core::Board;
/// use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides};
/// use puzzle_heuristics::Manhattan;
/// use puzzle_search::algorithms::AStar;
/// use puzzle_search::{Algorithm, Limits, Problem};
///
/// let (start, goal): (Board, Board) = ("23415x768".parse()?, "12345678x".parse()?);
/// let puzzle = Slides::new(goal.size(), Pruning::Parent);
/// let problem = Problem::new(&puzzle, Packed64::pack(&start), Packed64::pack(&goal));
/// let outcome = AStar::default().solve(&problem, &Manhattan::new(&goal), Limits::default());
/// assert_eq!(outcome.path?.cost, 19);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar {
    queue: Queue,
    policy: Policy,
}

impl AStar {
    /// Sets the data structure of the open list.
    pub fn with_queue(self, queue: Queue) -> Self {
        Self { queue, ..self }
    }

    /// Sets how the search breaks ties between nodes of equal priority.
    pub fn with_ties(self, ties: Ties) -> Self {
        self.with_policy(Policy::new(ties, self.policy.reopening))
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    fn best_first(&self) -> BestFirst<WeightedSum> {
        BestFirst::new(WeightedSum::F).with_policy(self.policy).with_queue(self.queue)
    }
}

impl Algorithm for AStar {
    fn claims(&self) -> Claims {
        self.policy.consistency_suffices(Claims::new(Guarantee::Shortest))
    }

    fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        self.best_first().precedence(g, h)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.best_first().run(problem, heuristic, budget)
    }
}
