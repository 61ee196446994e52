//! The loop of the bidirectional searches that order each side by one priority.

use puzzle_core::machine::prefetch;
use puzzle_core::{Cost, Domain, Heuristic, Reversible};

use super::sides::{BACKWARD, FORWARD, Sides, queue_for_each_side};
use crate::toolkit::{Entry, Policy, PriorityQueue, SearchGraph, TieRule};
use crate::{Budget, Claims, Path, Route, Stop};

/// The priority and the stopping rule in which these algorithms differ.
pub(super) trait SidePriority {
    /// Whether its priority needs the estimate of the way back to a node's own root.
    const LOOKS_BACK: bool = false;

    /// A node's priority on its own side. `back` is 0 unless the rules look back.
    fn priority(&self, node: Entry, back: Cost) -> Cost;

    /// What any solution not yet found must cost, given each side's least priority.
    fn lower_bound<D: Domain, H: Heuristic<D>>(
        &self,
        least: [Cost; 2],
        graphs: &mut [SearchGraph<'_, D, H>; 2],
    ) -> Cost;

    /// Whether the backward side expands next. By default, the side with fewer waiting nodes does.
    fn goes_backward(&self, _least: [Cost; 2], [forward, backward]: [usize; 2]) -> bool {
        backward < forward
    }
}

/// Searches from both ends, until the cheapest meeting is proven.
pub(super) fn meet<R: SidePriority, D: Reversible, H: Heuristic<D>>(
    rules: &R,
    (policy, claims): (Policy, Claims),
    route: &Route<'_, D, H>,
    budget: &mut Budget<'_>,
) -> Result<Path<D::Move>, Stop> {
    let reversed: D = route.domain.reversed();
    let (mut sides, roots) = Sides::new(route, &reversed, (policy, claims), budget);
    let key =
        |node: Entry, back: Cost| (rules.priority(node, back), policy.ties.rank(node.g, node.h));
    let mut queues: [PriorityQueue<Entry>; 2] = queue_for_each_side(policy);
    for side in [FORWARD, BACKWARD] {
        queues[side].push(key(roots[side], 0), roots[side]);
    }
    // For rules that look back, each state's memo for that estimate.
    let to_own_root: [&H; 2] = [route.to_start, route.to_goal];
    let mut memos: [Vec<H::Memo>; 2] = [
        vec![route.to_start.evaluate(&route.start).1],
        vec![route.to_goal.evaluate(&route.goal).1],
    ];

    while let (Some(forward), Some(backward)) = (queues[FORWARD].least(), queues[BACKWARD].least())
    {
        let bound: Cost = rules.lower_bound([forward, backward], &mut sides.graphs);
        if !sides.should_continue(bound, budget) {
            break;
        }
        let waiting: [usize; 2] = [queues[FORWARD].len(), queues[BACKWARD].len()];
        let side: usize =
            if rules.goes_backward([forward, backward], waiting) { BACKWARD } else { FORWARD };
        sides.look_ahead(side, &queues[side]);
        let Some(node) = queues[side].pop().filter(|&it| sides.graphs[side].is_live(it)) else {
            continue;
        };
        if R::LOOKS_BACK {
            prefetch(&memos[side], node.id.index());
        }
        let bytes = |side: usize| queues[side].bytes() + size_of_val(&memos[side][..]);
        if let stop @ Err(_) = sides.expand(side, node, bytes(FORWARD) + bytes(BACKWARD), budget) {
            return sides.finish(stop, budget);
        }

        let (graph, memos) = (&sides.graphs[side], &mut memos[side]);
        for &(child, step) in graph.children() {
            let mut back: Cost = 0;
            if R::LOOKS_BACK {
                let state: &D::State = graph.states().state(child.id);
                let (estimate, memo) =
                    to_own_root[side].update(&memos[node.id.index()], step, state);
                memos.resize(memos.len().max(child.id.index() + 1), memo);
                back = estimate;
            }
            queues[side].push(key(child, back), child);
        }
    }
    sides.finish(Ok(()), budget)
}
