//! Best-first search in a domain whose states have [ranks](Domain::rank).
//!
//! An array then takes the place of the hash table. A lookup is so cheap that duplicates are dropped
//! as they are generated, which on a map is most of all children.

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::calendar::Calendar;
use super::g_values::{GValue, GValues};
use super::{
    Budget, NodeId, OpenNode, Order, Path, Priority, PriorityQueue, Problem, Queue, Stop, TieRule,
};

/// Either kind of queue. It may hold nodes that are no longer live, since their state has a cheaper one.
trait Open<T> {
    fn push(&mut self, key: (Cost, Cost), item: T);
    /// The first item that `is_live`, with its priority.
    fn pop(&mut self, is_live: impl FnMut(&T) -> bool) -> Option<(Cost, T)>;
    fn bytes(&self) -> usize;
}

impl<T> Open<T> for Calendar<T> {
    #[inline(always)]
    fn push(&mut self, key: (Cost, Cost), item: T) {
        self.push(key, item);
    }

    #[inline(always)]
    fn pop(&mut self, is_live: impl FnMut(&T) -> bool) -> Option<(Cost, T)> {
        self.pop(is_live)
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        self.bytes()
    }
}

impl<T> Open<T> for PriorityQueue<T> {
    fn push(&mut self, key: (Cost, Cost), item: T) {
        self.push(key, item);
    }

    fn pop(&mut self, mut is_live: impl FnMut(&T) -> bool) -> Option<(Cost, T)> {
        std::iter::from_fn(|| self.least().zip(self.pop())).find(|(_, item)| is_live(item))
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }
}

/// How [`BestFirst`](super::BestFirst) is to search.
pub(super) struct Settings<P, T> {
    pub(super) priority: P,
    pub(super) ties: T,
    pub(super) queue: Queue,
    pub(super) reopens: bool,
    /// Whether no child has a lower priority than its parent.
    pub(super) never_falls: bool,
    /// Whether the least priority gives a lower bound.
    pub(super) proves: bool,
}

pub(super) fn search<D: Domain, H: Heuristic<D>>(
    settings: Settings<impl Priority, impl TieRule>,
    problem: &Problem<'_, D>,
    heuristic: &H,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let (queue, order): (Queue, Order) = (settings.queue, settings.ties.order());
    let suits_calendar: bool =
        settings.never_falls && (queue, order) == (Queue::Bucket, Order::Newest);
    // What the cheapest move adds to a priority, near the start.
    let (cost, h): (Cost, Cost) =
        (problem.domain.least_cost(), heuristic.evaluate(&problem.start).0);
    let [before, after]: [Cost; 2] = [1, 2].map(|moves| settings.priority.of(moves * cost, h));
    let step: Cost = after.saturating_sub(before);
    match suits_calendar.then_some(step).and_then(Calendar::new) {
        Some(calendar) => search_on(calendar, settings, problem, heuristic, budget),
        None => {
            search_on(PriorityQueue::with_order(queue, order), settings, problem, heuristic, budget)
        }
    }
}

fn search_on<D: Domain, H: Heuristic<D>>(
    mut open: impl Open<OpenNode<D, H>>,
    Settings { priority, ties, reopens, proves, .. }: Settings<impl Priority, impl TieRule>,
    problem: &Problem<'_, D>,
    heuristic: &H,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let (domain, quality): (&D, Quality) = (problem.domain, heuristic.quality());
    let rank = |state: &D::State| domain.rank(state).expect("every state has a rank if one has");
    // Each expansion's state, and the expansion that generated it.
    let mut expanded: Vec<(D::State, NodeId)> = Vec::new();
    let (mut g_values, mut waiting): (GValues, usize) = (GValues::default(), 1);

    let (root, h) = OpenNode::root(problem, heuristic);
    g_values.of(rank(&root.state)).open(0);
    open.push((priority.of(0, h), ties.rank(0, h)), root);
    budget.count_reexpansions(0);
    budget.note_frontier(waiting);
    while let Some((least, node)) = open.pop(|it| g_values.of(rank(&it.state)).g() == it.g) {
        budget.prove_in_order(if proves { priority.least_f(least) } else { 0 });
        if problem.is_goal(&node.state) {
            return Ok(Path::through(domain, &lineage(&expanded, &node.state, node.parent)));
        }

        waiting -= 1;
        budget.expand_with_frontier(waiting)?;
        if g_values.of(rank(&node.state)).close(reopens) {
            budget.count_reexpansions(1);
        }
        let id: NodeId = NodeId::from_index(expanded.len()).ok_or(Stop::Memory)?;
        for (step, cost, trail) in domain.moves(&node.state, node.trail) {
            let (state, g) = (domain.apply(&node.state, step), node.g + cost);
            budget.generate_at(g);
            let known: &mut GValue = g_values.of(rank(&state));
            if g < known.g() {
                let (h, memo) = heuristic.update(&node.memo, step, &state);
                if budget.is_within_depth(g, h, quality) {
                    waiting += usize::from(known.open(g));
                    let child = OpenNode { state, g, parent: id, trail, memo };
                    open.push((priority.of(g, h), ties.rank(g, h)), child);
                }
            }
        }
        expanded.push((node.state, node.parent));
        budget.note_frontier(waiting);
        let stored: usize = expanded.len() + waiting;
        let tables: usize = size_of_val(&expanded[..]) + g_values.bytes() + open.bytes();
        budget.hold(stored, tables + stored * domain.heap_bytes())?;
    }
    Err(budget.exhausted())
}

/// The states from the start to `last`, whose parent is at that place in `expanded`.
fn lineage<'a, S>(expanded: &'a [(S, NodeId)], last: &'a S, mut parent: NodeId) -> Vec<&'a S> {
    let mut states: Vec<&S> = vec![last];
    while let Some((state, next)) = expanded.get(parent.index()) {
        states.push(state);
        parent = *next;
    }
    states.reverse();
    states
}
