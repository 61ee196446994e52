//! Best-first search: the loop that A* and its relatives share.

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::ranked::{self, Settings};
use super::{Budget, ClosedSet, OpenList, OpenNode, Path, Priority, Problem, Queue, Stop};
use super::{Policy, Precedence, Reached, Reopening, TieRule, Ties};

/// Best-first search: it always expands the open node with the least [`Priority`].
///
/// ```
/// use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides};
/// use puzzle_core::{Board, Cost};
/// use puzzle_heuristics::Manhattan;
/// use puzzle_search::toolkit::{BestFirst, Reopening};
/// use puzzle_search::{Budget, Limits, Problem};
///
/// let (start, goal): (Board, Board) = ("23415x768".parse()?, "12345678x".parse()?);
/// let puzzle = Slides::new(goal.size(), Pruning::Parent);
/// let problem = Problem::new(&puzzle, Packed64::pack(&start), Packed64::pack(&goal));
///
/// let search = BestFirst::new(|g: Cost, h: Cost| g + 2 * h)
///     .with_ties(|g: Cost, _h: Cost| g)
///     .with_reopening(Reopening::Never);
/// let path = search.run(&problem, &Manhattan::new(&goal), &mut Budget::new(Limits::default()))?;
/// assert!((19..=38).contains(&path.cost));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BestFirst<P, T = Ties> {
    priority: P,
    ties: T,
    reopening: Reopening,
    queue: Queue,
}

impl<P: Priority> BestFirst<P> {
    /// The search that expands by least `priority`. It breaks ties towards low h, and reopens states.
    pub fn new(priority: P) -> Self {
        let (ties, reopening, queue) = Default::default();
        Self { priority, ties, reopening, queue }
    }

    /// Sets both the tie rule and the reopening rule.
    pub fn with_policy(self, Policy { ties, reopening }: Policy) -> Self {
        Self { ties, reopening, ..self }
    }
}

impl<P: Priority, T: TieRule> BestFirst<P, T> {
    /// Sets how the search breaks ties between nodes of equal priority.
    pub fn with_ties<U: TieRule>(self, ties: U) -> BestFirst<P, U> {
        BestFirst { priority: self.priority, ties, reopening: self.reopening, queue: self.queue }
    }

    /// Sets the reopening rule. Without reopening, the search proves lower bounds only
    /// with a consistent heuristic and a [monotone](Priority::is_monotone) priority.
    pub fn with_reopening(self, reopening: Reopening) -> Self {
        Self { reopening, ..self }
    }

    /// Sets the data structure of the open list.
    pub fn with_queue(self, queue: Queue) -> Self {
        Self { queue, ..self }
    }

    /// Where a node stands in its open list, for [`Algorithm::precedence`](crate::Algorithm::precedence).
    pub fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        let key: [Cost; 2] = [self.priority.of(g, h), self.ties.rank(g, h)];
        Precedence::Sorted {
            key,
            ties: self.ties.order(),
            reopens: self.reopening != Reopening::Never,
        }
    }

    /// Searches until a goal is taken from the open list.
    #[inline(never)] // so that the algorithms with the same type of priority share it
    pub fn run<D: Domain, H: Heuristic<D>>(
        self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (domain, quality): (&D, Quality) = (problem.domain, heuristic.quality());
        let reopens: bool = self.reopening != Reopening::Never;
        // Whether some node of a shortest path is always open, at its true g.
        let proves: bool = reopens || quality == Quality::Consistent && self.priority.is_monotone();
        if D::MAY_HAVE_RANKS && domain.rank(&problem.start).is_some() {
            let Self { priority, ties, queue, .. } = self;
            let never_falls: bool = quality == Quality::Consistent && priority.is_monotone();
            let settings = Settings { priority, ties, queue, reopens, proves, never_falls };
            return ranked::search(settings, problem, heuristic, budget);
        }
        let mut open = OpenList::new(domain, heuristic, self.priority, self.ties, self.queue);
        let mut closed: ClosedSet<D::State> = ClosedSet::new();

        let (root, h) = OpenNode::root(problem, heuristic);
        open.push(root, h, &closed);
        budget.count_reexpansions(0);
        budget.note_frontier(1);
        let mut priority: Option<Cost> = None;
        while let Some(node) = open.pop(&closed, budget)? {
            if priority != Some(open.last_priority()) {
                priority = Some(open.last_priority());
                budget.prove_in_order(if proves { open.least_f() } else { 0 });
            }
            // Close its state, unless a path as cheap has done so. Duplicates are dropped now and not
            // when they are generated, since half of all nodes never get this far. Without reopening,
            // all paths count as equally cheap.
            let cost: Cost = if reopens { node.g } else { 0 };
            let reached: Reached = closed.reach(node.state, cost, node.parent);
            let Some(id) = reached.improved() else { continue };
            let at: &D::State = closed.state(id);
            if problem.is_goal(at) {
                return Ok(Path::through(domain, &closed.lineage(id)));
            }

            budget.expand_with_frontier(open.len())?;
            if reached == Reached::Cheaper(id) {
                budget.count_reexpansions(1);
            }
            for (step, cost, trail) in domain.moves(at, node.trail) {
                let (state, g) = (domain.apply(at, step), node.g + cost);
                budget.generate_at(g);
                let (h, memo) = heuristic.update(&node.memo, step, &state);
                if budget.is_within_depth(g, h, quality) {
                    open.push(OpenNode { state, g, parent: id, trail, memo }, h, &closed);
                }
            }
            budget.note_frontier(open.len());
        }
        Err(budget.exhausted())
    }
}
