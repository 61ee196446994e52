//! The open and closed states of a search that manages its own queues.

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use super::closed_set::{PackedCost, hash_of};
use super::cost_counts::CostCounts;
use super::{Budget, ClosedSet, NodeId, Path, Policy, Prefetcher, PriorityQueue, Stop};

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

/// A child that has not been looked up yet.
struct Unchecked<D: Domain, H: Heuristic<D>> {
    state: D::State,
    hash: u64,
    g: Cost,
    h: Cost,
    memo: H::Memo,
    step: D::Move,
    trail: D::Trail,
}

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
    /// The f and the g of the open states. Each is counted only once the algorithm has asked for its least.
    open_f: Option<CostCounts>,
    open_g: Option<CostCounts>,
    /// Nodes with this f or more are pruned.
    cutoff: Cost,
    /// The least f of the paths that were dropped because reopening is off.
    dropped_f: Cost,
    unchecked: Vec<Unchecked<D, H>>,
    children: Vec<(Entry, D::Move)>,
    meetings: Vec<(NodeId, Cost)>,
    prefetcher: Prefetcher,
    /// A bit for each of the last expansions that was of a child of the one before it.
    dives: u8,
}

impl<'a, D: Domain, H: Heuristic<D>> SearchGraph<'a, D, H> {
    /// The graph of one open state, and that state's entry.
    pub fn new(domain: &'a D, heuristic: &'a H, root: &D::State, policy: Policy) -> (Self, Entry) {
        let ((h, memo), trail) = (heuristic.evaluate(root), domain.trail(root));
        let status =
            StateStatus { h: PackedCost(h), memo, trail, is_open: true, was_expanded: false };
        let (states, id) = ClosedSet::rooted_with(root.clone(), status);
        let graph = Self {
            domain,
            heuristic,
            quality: heuristic.quality(),
            reopens: policy.reopens(),
            states,
            open: 1,
            open_f: None,
            open_g: None,
            cutoff: Cost::MAX,
            dropped_f: Cost::MAX,
            unchecked: Vec::new(),
            children: Vec::new(),
            meetings: Vec::new(),
            prefetcher: Prefetcher::default(),
            dives: 0,
        };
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
    #[inline]
    pub fn bytes(&self) -> usize {
        self.states.len() * (States::<D, H>::NODE_BYTES + self.domain.heap_bytes())
            + self.open_f.as_ref().map_or(0, CostCounts::bytes)
            + self.open_g.as_ref().map_or(0, CostCounts::bytes)
    }

    /// The least f of the open states, or `Cost::MAX` if there are none.
    #[inline]
    pub fn least_f(&mut self) -> Cost {
        self.open_f.get_or_insert_with(|| count_open(&self.states, Entry::f)).least()
    }

    /// The least g of the open states, or `Cost::MAX` if there are none.
    #[inline]
    pub fn least_g(&mut self) -> Cost {
        self.open_g.get_or_insert_with(|| count_open(&self.states, |node| node.g)).least()
    }

    /// Whether any open state is below the [cutoff](SearchGraph::cut_off_at).
    #[inline]
    pub fn has_work(&mut self) -> bool {
        self.open > 0 && (self.cutoff == Cost::MAX || self.least_f() < self.cutoff)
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
    pub fn pop(&mut self, queue: &mut PriorityQueue<Entry>) -> Option<Entry> {
        loop {
            let node: Entry = queue.pop()?;
            self.look_ahead(|before| queue.upcoming(before).copied(), None);
            if self.is_live(node) {
                return Some(node);
            }
        }
    }

    /// Prefetches for the nodes that come next, which makes a large search faster and changes no result.
    /// Call it once for each node that is taken from a queue. `upcoming` gives the entry that has so many
    /// others before it, if it can. A bidirectional search passes its `other` graph.
    #[inline(always)]
    pub fn look_ahead(&mut self, upcoming: impl Fn(usize) -> Option<Entry>, other: Option<&Self>) {
        if self.states.is_large() {
            // First a node's own entry in the table is loaded, and some expansions later its children's.
            let soon: Option<Entry> = upcoming(4);
            let later: Option<Entry> = if soon.is_some() { upcoming(10) } else { upcoming(0) };
            later.inspect(|node| self.states.prefetch_node(node.id));
            soon.inspect(|node| self.prefetch_children(node.id, other));
        }
    }

    #[inline(never)]
    fn prefetch_children(&mut self, id: NodeId, other: Option<&Self>) {
        let node = (self.states.state(id), self.states.data(id).trail);
        self.prefetcher.children(self.domain, node, &self.states, other.map(Self::states));
    }

    /// Closes a live node, and opens those of its [children](SearchGraph::children) that are new
    /// or cheaper than before.
    #[inline]
    pub fn expand(&mut self, node: Entry, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.expand_towards(node, None, budget)
    }

    /// [Expands](SearchGraph::expand) a node, and looks for its children in the `other` graph of a
    /// bidirectional search. Those that are in it are the [meetings](SearchGraph::meetings).
    #[inline(never)] // so that all algorithms share it
    pub fn expand_towards(
        &mut self,
        node: Entry,
        other: Option<&Self>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.expand_with_frontier(self.open - 1)?;
        self.close(node.id);
        let parent: &mut StateStatus<D, H> = self.states.data_mut(node.id);
        budget.count_reexpansions(std::mem::replace(&mut parent.was_expanded, true).into());
        let (memo, trail, other) = (parent.memo, parent.trail, other.map(Self::states));

        // Prefetch for every child before looking any up, so that the cache misses overlap.
        let mut unchecked: Vec<Unchecked<D, H>> = std::mem::take(&mut self.unchecked);
        let at: &D::State = self.states.state(node.id);
        for (step, cost, trail) in self.domain.moves(at, trail) {
            let (state, g) = (self.domain.apply(at, step), node.g + cost);
            budget.generate_at(g);
            let hash: u64 = hash_of(&state);
            self.states.prefetch_hash(hash);
            other.inspect(|other| other.prefetch_hash(hash));
            let (h, memo) = self.heuristic.update(&memo, step, &state);
            if g.saturating_add(h) < self.cutoff && budget.is_within_depth(g, h, self.quality) {
                unchecked.push(Unchecked { state, hash, g, h, memo, step, trail });
            }
        }
        if Prefetcher::serves(self.domain, &self.states) {
            unchecked.iter().for_each(|child| self.states.prefetch_match_of(child.hash));
            // A search that dives will soon expand the children that are nearer to the goal.
            let is_dive: bool = self.children.iter().any(|(child, _)| child.id == node.id);
            self.dives = self.dives << 1 | u8::from(is_dive);
            for child in unchecked.iter().filter(|child| self.dives != 0 && child.h < node.h) {
                let child = (&child.state, child.trail);
                self.prefetcher.children(self.domain, child, &self.states, other);
            }
        }
        self.children.clear();
        self.meetings.clear();
        for child @ Unchecked { hash, g, step, .. } in unchecked.drain(..) {
            let Some(child) = self.reach(child, node.id) else { continue };
            self.children.push((child, step));
            if let Some(other) = other
                && let Ok(there) = other.probe(self.states.state(child.id), hash)
            {
                self.meetings.push((child.id, g + other.cost(there)));
            }
        }
        self.unchecked = unchecked;
        budget.note_frontier(self.open);
        Ok(())
    }

    /// The children of the last expansion that the other graph has reached too, each with the cost of the
    /// path through it.
    #[inline]
    pub fn meetings(&self) -> &[(NodeId, Cost)] {
        &self.meetings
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
            self.open_f.iter_mut().for_each(|it| it.remove(g.saturating_add(status.h.0)));
            self.open_g.iter_mut().for_each(|it| it.remove(g));
        }
    }

    /// Opens a child's state, if it is new or cheaper than before.
    #[inline(always)]
    fn reach(&mut self, child: Unchecked<D, H>, parent: NodeId) -> Option<Entry> {
        let Unchecked { state, hash, g, h, memo, trail, .. } = child;
        let (known, f) = (self.states.probe(&state, hash), g.saturating_add(h));
        if known.is_ok_and(|id| self.states.cost(id) <= g) {
            return None;
        }
        let was_expanded: bool = known.is_ok_and(|id| self.states.data(id).was_expanded);
        let status = StateStatus { h: PackedCost(h), memo, trail, is_open: true, was_expanded };
        let id: NodeId = match known {
            Err(vacancy) => self.states.add(vacancy, state, g, parent, status),
            Ok(_) if was_expanded && !self.reopens => {
                self.dropped_f = self.dropped_f.min(f);
                return None;
            }
            Ok(id) => {
                self.close(id);
                self.states.set_path(id, g, parent);
                *self.states.data_mut(id) = status;
                id
            }
        };
        self.open += 1;
        self.open_f.iter_mut().for_each(|it| it.insert(f));
        self.open_g.iter_mut().for_each(|it| it.insert(g));
        Some(Entry { id, g, h })
    }
}

/// Counts some cost of each open state.
#[cold]
fn count_open<D: Domain, H: Heuristic<D>>(
    states: &States<D, H>,
    cost: fn(Entry) -> Cost,
) -> CostCounts {
    let ids = (0..states.len()).filter_map(NodeId::from_index);
    let open = ids.filter(|&id| states.data(id).is_open);
    open.map(|id| cost(Entry { id, g: states.cost(id), h: states.data(id).h.0 })).collect()
}
