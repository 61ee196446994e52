//! A graph as a state space.

use std::collections::VecDeque;
use std::sync::Arc;

use puzzle_core::{Cost, Domain, Reversible};

/// A state: a node's number, from 0 in the order in which the file first names the nodes.
pub type Node = u32;
/// A move: the node that it leaves, and the one that it goes to.
pub type Hop = [Node; 2];
/// From, to, and the cost.
pub(super) type Edge = (Node, Node, Cost);

/// The edges that leave each node, side by side.
struct Lists {
    /// The index in `edges` of each node's first edge, and then the number of edges.
    starts: Vec<usize>,
    edges: Vec<(Node, Cost)>,
}

impl Lists {
    /// A node's edges keep their order. No shortest path has a loop or the dearer of two parallel
    /// edges, so those are left out, and a path is determined by its nodes.
    fn new(nodes: usize, edges: impl Iterator<Item = Edge> + Clone) -> Self {
        // A counting sort by the node that an edge leaves.
        let (edges, mut ends) = (edges.filter(|(from, to, _)| from != to), vec![0_u32; nodes]);
        edges.clone().for_each(|(from, ..)| ends[from as usize] += 1);
        let total: u32 = ends.iter_mut().fold(0, |start, it| start + std::mem::replace(it, start));
        let mut sorted: Vec<(Node, Cost)> = vec![(0, 0); total as usize];
        for (from, to, cost) in edges {
            sorted[ends[from as usize] as usize] = (to, cost);
            ends[from as usize] += 1;
        }
        // For each node, one more than the place of the latest edge to it.
        let (mut starts, mut latest, mut kept, mut first) = (vec![0], vec![0_u32; nodes], 0, 0);
        for (node, end) in ends.into_iter().enumerate() {
            for index in std::mem::replace(&mut first, end as usize)..end as usize {
                let (to, cost) = sorted[index];
                match latest[to as usize] as usize {
                    after if after > starts[node] => {
                        sorted[after - 1].1 = sorted[after - 1].1.min(cost)
                    }
                    _ => {
                        (sorted[kept], latest[to as usize], kept) =
                            ((to, cost), kept as u32 + 1, kept + 1)
                    }
                }
            }
            starts.push(kept);
        }
        sorted.truncate(kept);
        Self { starts, edges: sorted }
    }
}

/// The state space of a [`Graph`](super::Graph). It has no loops, and of parallel edges only the cheapest.
/// It is cheap to clone and to [reverse](Reversible::reversed).
#[derive(Clone)]
pub struct Edges {
    forward: Arc<Lists>,
    backward: Arc<Lists>,
    least_cost: Cost,
}

impl Edges {
    pub(super) fn new(nodes: usize, edges: &[Edge], is_directed: bool) -> Self {
        let back = |&(from, to, cost): &Edge| (to, from, cost);
        let [forward, backward]: [Arc<Lists>; 2] = if is_directed {
            [
                Lists::new(nodes, edges.iter().copied()).into(),
                Lists::new(nodes, edges.iter().map(back)).into(),
            ]
        } else {
            let both =
                Arc::new(Lists::new(nodes, edges.iter().flat_map(|edge| [*edge, back(edge)])));
            [both.clone(), both]
        };
        let least_cost: Cost = forward.edges.iter().map(|&(_, cost)| cost).min().unwrap_or(0);
        Self { forward, backward, least_cost }
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.forward.starts.len() - 1
    }

    /// The nodes that a node has an edge to, each with the cost.
    #[inline(always)]
    pub fn successors(&self, node: Node) -> &[(Node, Cost)] {
        let Lists { starts, edges } = &*self.forward;
        &edges[starts[node as usize]..starts[node as usize + 1]]
    }

    /// The nodes that some path leads to, breadth first from the start.
    pub(super) fn reachable(&self, start: Node) -> impl Iterator<Item = Node> {
        let (mut is_seen, mut waiting) = (vec![false; self.node_count()], VecDeque::from([start]));
        is_seen[start as usize] = true;
        std::iter::from_fn(move || {
            let node: Node = waiting.pop_front()?;
            let next = self.successors(node).iter().map(|&(to, _)| to);
            waiting.extend(next.filter(|&to| !std::mem::replace(&mut is_seen[to as usize], true)));
            Some(node)
        })
    }
}

impl Domain for Edges {
    type State = Node;
    type Move = Hop;
    /// The node before, so as not to step straight back.
    type Trail = Node;

    fn trail(&self, &root: &Node) -> Node {
        root
    }

    #[inline(always)]
    fn moves(&self, &at: &Node, before: Node) -> impl Iterator<Item = (Hop, Cost, Node)> {
        self.successors(at)
            .iter()
            .filter(move |&&(to, _)| to != before)
            .map(move |&(to, cost)| ([at, to], cost, at))
    }

    #[inline(always)]
    fn apply(&self, _: &Node, [_, to]: Hop) -> Node {
        to
    }

    #[inline(always)]
    fn rank(&self, &at: &Node) -> Option<usize> {
        Some(at as usize)
    }

    fn least_cost(&self) -> Cost {
        self.least_cost
    }

    fn is_undirected(&self) -> bool {
        Arc::ptr_eq(&self.forward, &self.backward)
    }
}

impl Reversible for Edges {
    fn reversed(&self) -> Self {
        Self { forward: self.backward.clone(), backward: self.forward.clone(), ..*self }
    }
}
