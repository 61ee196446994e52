//! Two best-first searches, each aimed at the other's root.
//!
//! The first meeting of the two is a solution, but not always a shortest one. So the search goes
//! on until the frontiers prove that no cheaper meeting is left.

use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};

use crate::toolkit::{ClosedSet, NodeId, PriorityQueue, Queue};
use crate::{Budget, Path, Route, Stop};

/// What sets one algorithm apart. It asks for 1 estimate of each node, of the way ahead, or for 2,
/// of the way back as well. Pairs are of the forward side and then the backward one.
pub(super) trait Rules<const ESTIMATES: usize> {
    /// A node's priority on its own side.
    fn priority(g: Cost, estimates: [Cost; ESTIMATES]) -> Cost;

    /// What any solution not yet found must cost, given each side's least priority.
    fn lower_bound(least: [Cost; 2]) -> Cost;

    /// Whether the backward side expands next. By default, the side with fewer open nodes does.
    fn goes_backward(_least: [Cost; 2], [forward, backward]: [usize; 2]) -> bool {
        backward < forward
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
    domain: &'a D,
    /// Towards the other root, and back to its own.
    heuristics: [&'a H; 2],
    closed: ClosedSet<D::State>,
    frontier: PriorityQueue<Open<D, H, ESTIMATES>>,
}

/// The cheapest solution so far: a state that both sides have reached, and its cost.
type Meeting<S> = Option<(Cost, S)>;

impl<'a, D: Domain, H: Heuristic<D>, const ESTIMATES: usize> Side<'a, D, H, ESTIMATES> {
    fn new<R: Rules<ESTIMATES>>(domain: &'a D, root: &D::State, heuristics: [&'a H; 2]) -> Self {
        let (closed, id) = ClosedSet::rooted(root.clone());
        let mut side =
            Self { domain, heuristics, closed, frontier: PriorityQueue::new(Queue::Bucket) };
        side.open::<R>(
            id,
            0,
            domain.trail(root),
            std::array::from_fn(|way| heuristics[way].evaluate(root)),
        );
        side
    }

    #[inline(always)]
    fn open<R: Rules<ESTIMATES>>(
        &mut self,
        id: NodeId,
        g: Cost,
        trail: D::Trail,
        guesses: [(Cost, H::Memo); ESTIMATES],
    ) {
        let (estimates, memos) = (guesses.map(|(h, _)| h), guesses.map(|(_, memo)| memo));
        self.frontier.push((R::priority(g, estimates), estimates[0]), Open { id, g, trail, memos });
    }

    fn bytes(&self) -> usize {
        let node_bytes = ClosedSet::<D::State>::NODE_BYTES + self.domain.heap_bytes();
        self.closed.len() * node_bytes + self.frontier.bytes()
    }

    /// Expands the first node, and looks for each child on the other side.
    fn expand<R: Rules<ESTIMATES>>(
        &mut self,
        other: &ClosedSet<D::State>,
        best: &mut Meeting<D::State>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        let Some(node) = self.frontier.pop().filter(|node| node.g == self.closed.cost(node.id))
        else {
            return Ok(());
        };
        budget.expand_with_frontier(self.frontier.len())?;
        let parent = self.closed.state(node.id).clone();
        for (step, ..) in self.domain.moves(&parent, node.trail) {
            let state = self.domain.apply(&parent, step);
            self.closed.prefetch(&state);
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
            if let Some(id) = self.closed.reach(state, g, node.id).improved() {
                self.open::<R>(id, g, trail, guesses);
            }
        }
        Ok(())
    }
}

/// Searches from both ends by the rules `R`, until the cheapest meeting is proven.
pub(super) fn meet<R: Rules<ESTIMATES>, D: Reversible, H: Heuristic<D>, const ESTIMATES: usize>(
    Route { domain, start, goal, to_goal, to_start, .. }: &Route<'_, D, H>,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let reversed = domain.reversed();
    let mut forward: Side<D, H, ESTIMATES> = Side::new::<R>(domain, start, [to_goal, to_start]);
    let mut backward: Side<D, H, ESTIMATES> = Side::new::<R>(&reversed, goal, [to_start, to_goal]);
    let mut best: Meeting<D::State> = (start == goal).then(|| (0, goal.clone()));

    while let (Some(ahead), Some(behind)) = (forward.frontier.least(), backward.frontier.least()) {
        let stored = forward.closed.len() + backward.closed.len();
        budget.hold(stored, forward.bytes() + backward.bytes())?;
        let bound = R::lower_bound([ahead, behind]);
        if best.as_ref().is_some_and(|(cost, _)| *cost <= bound) || !budget.admits(bound) {
            break;
        }
        budget.prove(bound);
        if R::goes_backward([ahead, behind], [forward.frontier.len(), backward.frontier.len()]) {
            backward.expand::<R>(&forward.closed, &mut best, budget)?;
        } else {
            forward.expand::<R>(&backward.closed, &mut best, budget)?;
        }
    }

    let (cost, meeting) = best.ok_or(budget.exhausted())?;
    budget.prove(cost);
    Ok(Path::through(*domain, &forward.closed.joined(&backward.closed, &meeting)))
}
