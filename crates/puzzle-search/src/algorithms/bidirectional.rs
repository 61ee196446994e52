//! Best-first search from both ends at once.

use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};

use crate::parts::{Explored, Frontier, NodeId, Queue};
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// Two best-first searches, each aimed at the other's root.
///
/// The first meeting of the two is a solution, but not always a shortest one. So the search goes
/// on until the frontiers prove that no cheaper meeting is left.
#[derive(Clone, Copy, Debug)]
pub struct BidirectionalBestFirst {
    rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    AStar,
    MeetInTheMiddle,
    Bae,
}

impl BidirectionalBestFirst {
    /// **Bidirectional A\*** (Pohl 1971) runs A* from each end, always on the side with the smaller
    /// frontier. A cheaper path would have a node waiting on *each* side with f no greater than its
    /// cost, so the larger of the two least f values is a lower bound. It finds a shortest path with
    /// any admissible heuristic.
    pub fn astar() -> Self {
        Self { rule: Rule::AStar }
    }

    /// **MM** (Holte, Felner, Sharon and Sturtevant 2016) expands, on either side, the node with the
    /// least max(f, 2g), so neither side goes past the middle. One of the two nodes that wait on a
    /// cheaper path is no further than halfway, so the least priority is a lower bound. It finds a
    /// shortest path with any admissible heuristic.
    pub fn mm() -> Self {
        Self { rule: Rule::MeetInTheMiddle }
    }

    /// **BAE\*** (Sadhukhan 2013) adds to f the error that the *other* side's heuristic is known to
    /// make at the node: g less its estimate of the way back. Along a path, a consistent heuristic's
    /// errors only grow, which makes the mean of the two least priorities a lower bound. It finds a
    /// shortest path with a consistent heuristic.
    pub fn bae() -> Self {
        Self { rule: Rule::Bae }
    }
}

impl Rule {
    /// `estimates` are of the way ahead and, for BAE*, of the way back.
    #[inline(always)]
    fn priority(self, g: Cost, estimates: &[Cost]) -> Cost {
        let f = g.saturating_add(estimates[0]);
        match self {
            Rule::AStar => f,
            Rule::MeetInTheMiddle => f.max(2 * g),
            Rule::Bae => f.saturating_add(g.saturating_sub(estimates[estimates.len() - 1])),
        }
    }

    /// What any solution not yet found must cost, given each side's least priority.
    fn bound(self, [forward, backward]: [Cost; 2]) -> Cost {
        match self {
            Rule::AStar => forward.max(backward),
            Rule::MeetInTheMiddle => forward.min(backward),
            Rule::Bae => forward.saturating_add(backward).div_ceil(2),
        }
    }

    fn goes_backward(self, least: [Cost; 2], waiting: [usize; 2]) -> bool {
        match self {
            Rule::MeetInTheMiddle => least[1] < least[0],
            Rule::AStar | Rule::Bae => waiting[1] < waiting[0],
        }
    }
}

/// A node that waits in a frontier. It is stale if its state has since been reached more cheaply.
struct Open<D: Domain, H: Heuristic<D>, const ESTIMATES: usize> {
    id: NodeId,
    g: Cost,
    trail: D::Trail,
    memos: [H::Memo; ESTIMATES],
}

/// One of the two searches. It asks the first `ESTIMATES` of its heuristics.
struct Side<'a, D: Domain, H: Heuristic<D>, const ESTIMATES: usize> {
    rule: Rule,
    domain: &'a D,
    /// Towards the other root, and back to its own.
    heuristics: [&'a H; 2],
    explored: Explored<D::State>,
    frontier: Frontier<Open<D, H, ESTIMATES>>,
}

/// The cheapest solution so far: a state that both sides have reached, and its cost.
type Meeting<S> = Option<(Cost, S)>;

impl<'a, D: Domain, H: Heuristic<D>, const ESTIMATES: usize> Side<'a, D, H, ESTIMATES> {
    fn new(rule: Rule, domain: &'a D, root: &D::State, heuristics: [&'a H; 2]) -> Self {
        let (explored, id) = Explored::rooted(root.clone());
        let mut side =
            Self { rule, domain, heuristics, explored, frontier: Frontier::new(Queue::Bucket) };
        side.open(
            id,
            0,
            domain.trail(root),
            std::array::from_fn(|way| heuristics[way].evaluate(root)),
        );
        side
    }

    #[inline(always)]
    fn open(
        &mut self,
        id: NodeId,
        g: Cost,
        trail: D::Trail,
        guesses: [(Cost, H::Memo); ESTIMATES],
    ) {
        let (estimates, memos) = (guesses.map(|(h, _)| h), guesses.map(|(_, memo)| memo));
        self.frontier
            .push((self.rule.priority(g, &estimates), estimates[0]), Open { id, g, trail, memos });
    }

    fn bytes(&self) -> usize {
        let node_bytes = Explored::<D::State>::NODE_BYTES + self.domain.heap_bytes();
        self.explored.len() * node_bytes + self.frontier.bytes()
    }

    /// Expands the first node, and looks for each child on the other side.
    fn expand(
        &mut self,
        other: &Explored<D::State>,
        best: &mut Meeting<D::State>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let Some(node) = self.frontier.pop().filter(|node| node.g == self.explored.cost(node.id))
        else {
            return Ok(());
        };
        budget.expand_with_frontier(self.frontier.len())?;
        let parent = self.explored.state(node.id).clone();
        for (step, ..) in self.domain.moves(&parent, node.trail) {
            let state = self.domain.apply(&parent, step);
            self.explored.prefetch(&state);
            other.prefetch(&state);
        }
        let quality: Quality = self.heuristics[0].quality();
        for (step, cost, trail) in self.domain.moves(&parent, node.trail) {
            budget.generate();
            let (state, g) = (self.domain.apply(&parent, step), node.g + cost);
            let guesses: [(Cost, H::Memo); ESTIMATES] = std::array::from_fn(|way| {
                self.heuristics[way].update(&node.memos[way], step, &state)
            });
            if !budget.is_within_depth(g, guesses[0].0, quality) {
                continue;
            }
            if let Some(total) = other.find(&state).map(|there| g + other.cost(there))
                && best.as_ref().is_none_or(|(cost, _)| total < *cost)
                && budget.admits(total)
            {
                *best = Some((total, state.clone()));
            }
            if let Some(id) = self.explored.reach(state, g, node.id).improved() {
                self.open(id, g, trail, guesses);
            }
        }
        Ok(())
    }
}

impl Bidirectional for BidirectionalBestFirst {
    fn claims(&self) -> Claims {
        let claims = Claims::new(Guarantee::Shortest);
        if self.rule == Rule::Bae { claims.with_consistency() } else { claims }
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        match self.rule {
            Rule::Bae => meet::<D, H, 2>(self.rule, route, budget),
            Rule::AStar | Rule::MeetInTheMiddle => meet::<D, H, 1>(self.rule, route, budget),
        }
    }
}

fn meet<D: Reversible, H: Heuristic<D>, const ESTIMATES: usize>(
    rule: Rule,
    Route { domain, start, goal, to_goal, to_start }: &Route<'_, D, H>,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let reversed = domain.reversed();
    let mut forward: Side<D, H, ESTIMATES> = Side::new(rule, domain, start, [to_goal, to_start]);
    let mut backward: Side<D, H, ESTIMATES> = Side::new(rule, &reversed, goal, [to_start, to_goal]);
    let mut best: Meeting<D::State> = (start == goal).then(|| (0, goal.clone()));

    while let (Some(ahead), Some(behind)) = (forward.frontier.least(), backward.frontier.least()) {
        let stored = forward.explored.len() + backward.explored.len();
        budget.hold(stored, forward.bytes() + backward.bytes())?;
        let bound = rule.bound([ahead, behind]);
        if best.as_ref().is_some_and(|(cost, _)| *cost <= bound) || !budget.admits(bound) {
            break;
        }
        budget.prove(bound);
        if rule.goes_backward([ahead, behind], [forward.frontier.len(), backward.frontier.len()]) {
            backward.expand(&forward.explored, &mut best, budget)?;
        } else {
            forward.expand(&backward.explored, &mut best, budget)?;
        }
    }

    let (cost, meeting) = best.ok_or(budget.exhausted())?;
    budget.prove(cost);
    Ok(Path::through(*domain, &forward.explored.joined(&backward.explored, &meeting)))
}
