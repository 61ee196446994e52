//! A*.

use puzzle_core::{Domain, Heuristic, Quality};

use crate::parts::{Explored, NodeId, Open, OpenList, Order, Queue, Ties};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **A\*** (Hart, Nilsson and Raphael 1968) always expands the open node with the least g + h.
///
/// With an admissible heuristic, some node of a shortest path is always open with f no greater than
/// that path's cost. So the first goal to be *taken from* the open list is a cheapest one. If the
/// heuristic is not consistent, a closed state can be reached more cheaply, and is expanded again.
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
    ties: Ties,
}

/// The search itself. With another `order` than by f = g + h, it is one of A*'s relatives.
///
/// Beside its state and g, a node has the domain's `trail`, which keeps it from stepping straight
/// back, and the heuristic's `memo`, which makes its children's h quick to find. The `budget` counts
/// the work, and ends the search at a limit.
pub(super) fn best_first<D: Domain, H: Heuristic<D>>(
    order: Order,
    problem: &Problem<'_, D>,
    heuristic: &H,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let (domain, quality): (&D, Quality) = (problem.domain, heuristic.quality());
    let mut open: OpenList<D, H> = OpenList::new(order, domain, quality);
    let mut closed: Explored<D::State> = Explored::new();

    let (state, trail) = (problem.start.clone(), domain.trail(&problem.start));
    let (h, memo) = heuristic.evaluate(&state);
    open.push(Open { state, g: 0, parent: NodeId::NONE, trail, memo }, h, &closed);

    while let Some(node) = open.pop(&closed, budget)? {
        budget.prove(open.popped_f());
        // Close its state, unless a path as cheap has done so. Duplicates are dropped now and not
        // when they are generated, since half of all nodes never get this far.
        let Some(id) = closed.reach(node.state, order.cost(node.g), node.parent).improved() else {
            continue;
        };
        let at: &D::State = closed.state(id);
        if problem.is_goal(at) {
            return Ok(Path::through(domain, &closed.lineage(id)));
        }

        budget.expand_with_frontier(open.len())?;
        for (step, cost, trail) in domain.moves(at, node.trail) {
            budget.generate();
            let (state, g) = (domain.apply(at, step), node.g + cost);
            let (h, memo) = heuristic.update(&node.memo, step, &state);
            if budget.is_within_depth(g, h, quality) {
                open.push(Open { state, g, parent: id, trail, memo }, h, &closed);
            }
        }
    }
    Err(budget.exhausted())
}

impl AStar {
    /// The same search on another kind of queue.
    pub fn with_queue(self, queue: Queue) -> Self {
        Self { queue, ..self }
    }

    /// The same search with other tie-breaking.
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }
}

impl Algorithm for AStar {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let order = Order { g_weight: 1, h_weight: 1, ties: self.ties, queue: self.queue };
        best_first(order, problem, heuristic, budget)
    }
}
