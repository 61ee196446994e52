//! The open and closed states of a search that manages its own queues.

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::closed_set::PackedCost;
use super::cost_counts::CostCounts;
use super::{Budget, ClosedSet, NodeId, Path, Policy, PriorityQueue, Stop};

/// A node as a queue holds it. It goes *stale* once its state is expanded or reached more cheaply,
/// so nothing ever has to be removed from the middle of a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The number of the node's state.
    pub id: NodeId,
    /// The cost of the path to the node.
    pub g: Cost,
    /// The estimated cost from the node to the goal.
    pub h: Cost,
}

impl Entry {
    /// The node's f, which is g + h.
    #[inline(always)]
    pub fn f(self) -> Cost {
        self.g.saturating_add(self.h)
    }
}

/// What a [`SearchGraph`] keeps of a state, beside its cost and its parent.
pub struct StateStatus<D: Domain, H: Heuristic<D>> {
    /// The h with which the state was last opened.
    h: PackedCost,
    memo: H::Memo,
    trail: D::Trail,
    is_open: bool,
    was_expanded: bool,
}

/// A child that has not been looked up yet, with its g and the move to it.
type Unchecked<D, H> = (<D as Domain>::State, Cost, <D as Domain>::Move, StateStatus<D, H>);
type States<D, H> = ClosedSet<<D as Domain>::State, StateStatus<D, H>>;

/// The states that a search has generated, each of them open or closed. It finds duplicates as they
/// are generated, so it always knows the least f and g of the open ones.
///
/// It has no order. An algorithm puts the [entries](Entry) in as many queues as it likes.
/// With one queue in the order of f, this is A\*:
///
/// ```
/// use puzzle_core::{Domain, Heuristic};
/// use puzzle_search::toolkit::{Policy, PriorityQueue, Queue, SearchGraph};
/// use puzzle_search::{Budget, Path, Problem, Stop};
///
/// fn astar<D: Domain, H: Heuristic<D>>(
///     problem: &Problem<'_, D>,
///     heuristic: &H,
///     budget: &mut Budget<'_>,
/// ) -> Result<Path<D::Move>, Stop> {
///     let (mut graph, root) =
///         SearchGraph::new(problem.domain, heuristic, &problem.start, Policy::default());
///     let mut queue = PriorityQueue::new(Queue::Bucket);
///     queue.push((root.f(), root.h), root);
///     while let Some(node) = graph.pop(&mut queue) {
///         graph.prove(budget);
///         if problem.is_goal(graph.states().state(node.id)) {
///             return Ok(graph.path(node));
///         }
///         graph.expand(node, budget)?;
///         for &(child, _) in graph.children() {
///             queue.push((child.f(), child.h), child);
///         }
///         budget.hold(graph.states().len(), graph.bytes() + queue.bytes())?;
///     }
///     Err(budget.exhausted())
/// }
/// # use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides};
/// # let [start, goal] = ["23415x768", "12345678x"].map(|it| it.parse::<puzzle_core::Board>().unwrap());
/// # let puzzle = Slides::new(goal.size(), Pruning::Parent);
/// # let problem = Problem::new(&puzzle, Packed64::pack(&start), Packed64::pack(&goal));
/// # let mut budget = Budget::new(Default::default());
/// # let path = astar(&problem, &puzzle_heuristics::Manhattan::new(&goal), &mut budget).unwrap();
/// # assert_eq!((path.cost, budget.bound()), (19, 19));
/// ```
pub struct SearchGraph<'a, D: Domain, H: Heuristic<D>> {
    domain: &'a D,
    heuristic: &'a H,
    quality: Quality,
    reopens: bool,
    states: States<D, H>,
    open: usize,
    open_f: CostCounts,
    open_g: CostCounts,
    /// Nodes with this f or more are pruned.
    cutoff: Cost,
    /// The least f of the paths that were dropped because reopening is off.
    dropped_f: Cost,
    unchecked: Vec<Unchecked<D, H>>,
    children: Vec<(Entry, D::Move)>,
}

impl<'a, D: Domain, H: Heuristic<D>> SearchGraph<'a, D, H> {
    /// The graph of one open state, and that state's entry.
    pub fn new(domain: &'a D, heuristic: &'a H, root: &D::State, policy: Policy) -> (Self, Entry) {
        let ((h, memo), trail) = (heuristic.evaluate(root), domain.trail(root));
        let status =
            StateStatus { h: PackedCost(h), memo, trail, is_open: true, was_expanded: false };
        let (states, id) = ClosedSet::rooted_with(root.clone(), status);
        let mut graph = Self {
            domain,
            heuristic,
            quality: heuristic.quality(),
            reopens: policy.reopens(),
            states,
            open: 1,
            open_f: CostCounts::default(),
            open_g: CostCounts::default(),
            cutoff: Cost::MAX,
            dropped_f: Cost::MAX,
            unchecked: Vec::new(),
            children: Vec::new(),
        };
        graph.open_f.insert(h);
        graph.open_g.insert(0);
        (graph, Entry { id, g: 0, h })
    }

    /// All of the states, open and closed.
    pub fn states(&self) -> &ClosedSet<D::State, StateStatus<D, H>> {
        &self.states
    }

    /// The cheapest known path to a node's state.
    pub fn path(&self, node: Entry) -> Path<D::Move> {
        Path::through(self.domain, &self.states.lineage(node.id))
    }

    /// A node's [distance to go](Heuristic::moves_to_go), or else its h.
    #[inline]
    pub fn moves_to_go(&self, node: Entry) -> Cost {
        self.heuristic.moves_to_go(self.states.state(node.id)).unwrap_or(node.h)
    }

    /// The number of open states.
    pub fn open_count(&self) -> usize {
        self.open
    }

    /// The memory that the graph takes, in bytes.
    pub fn bytes(&self) -> usize {
        self.states.len() * (States::<D, H>::NODE_BYTES + self.domain.heap_bytes())
            + self.open_f.bytes()
            + self.open_g.bytes()
    }

    /// The least f of the open states, or `Cost::MAX` if there are none.
    #[inline]
    pub fn least_f(&mut self) -> Cost {
        self.open_f.least()
    }

    /// The least g of the open states, or `Cost::MAX` if there are none.
    #[inline]
    pub fn least_g(&mut self) -> Cost {
        self.open_g.least()
    }

    /// Whether any open state is below the [cutoff](SearchGraph::cut_off_at).
    #[inline]
    pub fn has_work(&mut self) -> bool {
        self.least_f() < self.cutoff
    }

    /// [Proves](Budget::prove) the lower bound that the open states give, with reopening or without.
    #[inline]
    pub fn prove(&mut self, budget: &mut Budget<'_>) {
        let bound: Cost = self.least_f().min(self.dropped_f).min(self.cutoff);
        budget.prove(if bound < Cost::MAX { bound } else { 0 });
    }

    /// Says that a solution of this cost is known. No node with as great an f is opened any more.
    pub fn cut_off_at(&mut self, cost: Cost) {
        self.cutoff = cost;
    }

    /// Whether an entry is worth expanding: it is not stale, and is below the cutoff.
    #[inline(always)]
    pub fn is_live(&self, node: Entry) -> bool {
        node.f() < self.cutoff
            && self.states.data(node.id).is_open
            && self.states.cost(node.id) == node.g
    }

    /// The first [live](SearchGraph::is_live) entry of a queue. Those before it are dropped.
    #[inline]
    pub fn peek(&self, queue: &mut PriorityQueue<Entry>) -> Option<Entry> {
        while !self.is_live(*queue.peek()?) {
            queue.pop();
        }
        queue.peek().copied()
    }

    /// Removes the first [live](SearchGraph::is_live) entry of a queue, and drops the stale ones before it.
    #[inline]
    pub fn pop(&self, queue: &mut PriorityQueue<Entry>) -> Option<Entry> {
        loop {
            let node: Entry = queue.pop()?;
            queue.peek().inspect(|&&next| self.prefetch(next));
            if self.is_live(node) {
                return Some(node);
            }
        }
    }

    /// Starts loading a node that may soon be asked about.
    #[inline(always)]
    pub fn prefetch(&self, node: Entry) {
        self.states.prefetch_node(node.id);
    }

    /// Closes a live node, and opens those of its [children](SearchGraph::children) that are new
    /// or cheaper than before.
    #[inline]
    pub fn expand(&mut self, node: Entry, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.expand_and_prefetch(node, None, budget)
    }

    /// [Expands](SearchGraph::expand) a node, and prefetches its children in the `other` graph, in which
    /// a bidirectional search will look them up next.
    pub fn expand_and_prefetch(
        &mut self,
        node: Entry,
        other: Option<&Self>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.expand_with_frontier(self.open - 1)?;
        self.close(node.id);
        let was_expanded = std::mem::replace(&mut self.states.data_mut(node.id).was_expanded, true);
        budget.count_reexpansions(was_expanded.into());

        // Prefetch every child's slot before looking any up, so that the cache misses overlap.
        let mut unchecked: Vec<Unchecked<D, H>> = std::mem::take(&mut self.unchecked);
        let (at, parent) = (self.states.state(node.id), self.states.data(node.id));
        for (step, cost, trail) in self.domain.moves(at, parent.trail) {
            let (state, g) = (self.domain.apply(at, step), node.g + cost);
            budget.generate_at(g);
            self.states.prefetch(&state);
            other.inspect(|other| other.states.prefetch(&state));
            let (h, memo) = self.heuristic.update(&parent.memo, step, &state);
            if g.saturating_add(h) < self.cutoff && budget.is_within_depth(g, h, self.quality) {
                let h = PackedCost(h);
                let status = StateStatus { h, memo, trail, is_open: true, was_expanded: false };
                unchecked.push((state, g, step, status));
            }
        }
        self.children.clear();
        for (state, g, step, status) in unchecked.drain(..) {
            if let Some(child) = self.reach(state, g, status, node.id) {
                self.children.push((child, step));
            }
        }
        self.unchecked = unchecked;
        budget.note_frontier(self.open);
        Ok(())
    }

    /// The nodes that the last expansion opened, each with the move to it.
    #[inline]
    pub fn children(&self) -> &[(Entry, D::Move)] {
        &self.children
    }

    /// Whether a node's state was expanded before, on a costlier path.
    #[inline]
    pub fn is_reopened(&self, node: Entry) -> bool {
        self.states.data(node.id).was_expanded
    }

    #[inline(always)]
    fn close(&mut self, id: NodeId) {
        let (g, status) = (self.states.cost(id), self.states.data_mut(id));
        if std::mem::take(&mut status.is_open) {
            self.open -= 1;
            self.open_f.remove(g.saturating_add(status.h.0));
            self.open_g.remove(g);
        }
    }

    #[inline(always)]
    fn reach(
        &mut self,
        state: D::State,
        g: Cost,
        status: StateStatus<D, H>,
        parent: NodeId,
    ) -> Option<Entry> {
        let h: Cost = status.h.0;
        let id: NodeId = match self.states.find_or_add(state, g, parent, StateStatus { ..status }) {
            Ok(id) => id,
            Err(id) if self.states.cost(id) <= g => return None,
            Err(id) => {
                let was_expanded: bool = self.states.data(id).was_expanded;
                if was_expanded && !self.reopens {
                    self.dropped_f = self.dropped_f.min(g.saturating_add(h));
                    return None;
                }
                self.close(id);
                self.states.set_path(id, g, parent);
                *self.states.data_mut(id) = StateStatus { was_expanded, ..status };
                id
            }
        };
        self.open += 1;
        self.open_f.insert(g.saturating_add(h));
        self.open_g.insert(g);
        Some(Entry { id, g, h })
    }
}
