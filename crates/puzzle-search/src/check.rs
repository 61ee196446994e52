//! Tests a heuristic against true distances, in any domain.

use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};

use crate::State;
use crate::check_region::Region;
use crate::toolkit::{ClosedSet, NodeId, PriorityQueue, Queue, Reached};

/// A state on which a heuristic fails. In a domain other than tiles, it is given as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The state.
    pub board: State,
    /// Its estimate.
    pub estimate: Cost,
    /// Its true distance, if that is known.
    pub distance: Option<Cost>,
    /// Where the fault lies in a move: the state after it, its estimate, and the move's cost.
    pub neighbour: Option<(State, Cost, Cost)>,
}

/// What testing a heuristic showed. Each counterexample is the nearest to the goal that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// What the heuristic promises.
    pub declared: Quality,
    /// The states tested.
    pub states: u64,
    /// Whether those are all that can reach the goal, or all that a given start can reach.
    pub is_exhaustive: bool,
    /// The mean estimate over all states, or else over uniformly random ones.
    pub mean_estimate: f64,
    /// The estimates as a share of the true distances: over all states, or else over random ones
    /// that were solved, or else over those nearest the goal.
    pub closeness: f64,
    /// The mean distance of the states that `closeness` is over.
    pub mean_distance: f64,
    /// The mean difference, in either direction, between the estimates and the distances of those states.
    pub mean_error: f64,
    /// The share of those states whose estimate is above their distance.
    pub overestimated: f64,
    /// The largest estimate among those states.
    pub largest_estimate: Cost,
    /// A state whose estimate is above its distance.
    pub overestimate: Option<Counterexample>,
    /// A move that lowers the estimate by more than it costs, or a goal that is not estimated at 0.
    pub inconsistency: Option<Counterexample>,
    /// A move after which the updated estimate, given with the neighbour, is not the fresh one.
    pub wrong_update: Option<Counterexample>,
}

impl Check {
    /// Whether it never overestimated, and kept every promise that it makes.
    pub fn passed(&self) -> bool {
        let keeps_promise = self.declared < Quality::Consistent || self.inconsistency.is_none();
        self.overestimate.is_none() && self.wrong_update.is_none() && keeps_promise
    }
}

/// Totals over some states of known distance.
#[derive(Default)]
pub(crate) struct Totals {
    states: usize,
    estimates: f64,
    distances: f64,
    errors: f64,
    overestimates: usize,
    largest: Cost,
}

impl Totals {
    pub(crate) fn add(&mut self, estimate: Cost, distance: Cost) {
        self.states += 1;
        self.largest = self.largest.max(estimate);
        self.estimates += estimate as f64;
        self.distances += distance as f64;
        self.errors += estimate.abs_diff(distance) as f64;
        self.overestimates += usize::from(estimate > distance);
    }
}

/// Given a state, a move and the state after it, the estimates that updates give for the two.
type Updates<'a, D> =
    &'a dyn Fn(&<D as Domain>::State, <D as Domain>::Move, &<D as Domain>::State) -> [Cost; 2];

/// Tests one state after another, and keeps the faults that it finds.
pub(crate) struct Tester<'a, D: Domain, H> {
    domain: &'a D,
    heuristic: &'a H,
    updates: Updates<'a, D>,
    show: &'a dyn Fn(&D::State) -> State,
    tested: ClosedSet<D::State>,
    check: Check,
}

impl<'a, D: Reversible, H: Heuristic<D>> Tester<'a, D, H> {
    pub(crate) fn new(
        domain: &'a D,
        heuristic: &'a H,
        updates: Updates<'a, D>,
        show: &'a dyn Fn(&D::State) -> State,
    ) -> Self {
        let check = Check {
            declared: heuristic.quality(),
            states: 0,
            is_exhaustive: false,
            mean_estimate: 0.0,
            closeness: 0.0,
            mean_distance: 0.0,
            mean_error: 0.0,
            overestimated: 0.0,
            largest_estimate: 0,
            overestimate: None,
            inconsistency: None,
            wrong_update: None,
        };
        Self { domain, heuristic, updates, show, tested: ClosedSet::new(), check }
    }

    /// Tests up to `most` states in order of distance, by Dijkstra's algorithm from the goal.
    pub(crate) fn outwards(&mut self, goal: D::State, most: usize) -> Totals {
        let (mut frontier, mut sums) = (PriorityQueue::new(Queue::Bucket), Totals::default());
        let backward: D = self.domain.reversed();
        frontier.push((0, 0), goal);
        while let (Some(distance), Some(state)) = (frontier.least(), frontier.pop()) {
            if self.tested.find(&state).is_some() {
                continue;
            } else if sums.states == most {
                return sums;
            }
            sums.add(self.test(&state, Some(distance)), distance);
            for (step, cost, _) in backward.moves(&state, backward.trail(&state)) {
                frontier.push((distance + cost, 0), backward.apply(&state, step));
            }
        }
        self.check.is_exhaustive = true;
        sums
    }

    /// Tests about `most` of the states nearest to `start`. It gives no totals if no distance is known.
    pub(crate) fn around(
        &mut self,
        start: D::State,
        is_goal: impl Fn(&D::State) -> bool,
        most: usize,
    ) -> Option<Totals> {
        let region: Region<D::State> = Region::around(self.domain, start, most);
        let (mut sums, distances) = (Totals::default(), region.distances(is_goal));
        for (state, distance) in region.expanded().zip(distances) {
            let estimate: Cost = self.test(state, distance);
            distance.inspect(|&distance| sums.add(estimate, distance));
        }
        self.check.is_exhaustive = region.is_whole();
        (sums.states > 0).then_some(sums)
    }

    /// Whether [`Tester::outwards`] has tested all the states that can reach the goal.
    pub(crate) fn is_exhaustive(&self) -> bool {
        self.check.is_exhaustive
    }

    /// Tests a `sample` of states whose distances are not known, and ends. Closeness is by `sums`.
    pub(crate) fn finish(mut self, sums: &Totals, sample: &[D::State]) -> Check {
        let total: f64 = sample.iter().map(|state| self.test(state, None) as f64).sum();
        let mean_estimate: f64 = match self.check.is_exhaustive || sample.is_empty() {
            true => sums.estimates / sums.states as f64,
            false => total / sample.len() as f64,
        };
        Check {
            mean_estimate,
            closeness: if sums.distances > 0.0 { sums.estimates / sums.distances } else { 1.0 },
            mean_distance: sums.distances / sums.states as f64,
            mean_error: sums.errors / sums.states as f64,
            overestimated: sums.overestimates as f64 / sums.states as f64,
            largest_estimate: sums.largest,
            states: self.tested.len() as u64,
            ..self.check
        }
    }

    /// Tests a state and the moves from it, and returns its estimate.
    pub(crate) fn test(&mut self, state: &D::State, distance: Option<Cost>) -> Cost {
        let estimate: Cost = self.heuristic.evaluate(state).0;
        if !matches!(self.tested.reach(state.clone(), 0, NodeId::NONE), Reached::First(_)) {
            return estimate;
        }
        let show = self.show;
        let note = |fault: &mut Option<Counterexample>, next: Option<(&D::State, Cost, Cost)>| {
            let rank = |distance: Option<Cost>| distance.unwrap_or(Cost::MAX);
            if fault.as_ref().is_none_or(|known| rank(distance) < rank(known.distance)) {
                let neighbour = next.map(|(at, estimate, cost)| (show(at), estimate, cost));
                *fault = Some(Counterexample { board: show(state), estimate, distance, neighbour });
            }
        };
        if distance.is_some_and(|distance| estimate > distance) {
            note(&mut self.check.overestimate, None);
        }
        if distance == Some(0) && estimate > 0 {
            note(&mut self.check.inconsistency, None);
        }
        for (step, cost, _) in self.domain.moves(state, self.domain.trail(state)) {
            let child: D::State = self.domain.apply(state, step);
            let fresh: Cost = self.heuristic.evaluate(&child).0;
            if estimate > fresh.saturating_add(cost) {
                note(&mut self.check.inconsistency, Some((&child, fresh, cost)));
            }
            let [restored, updated]: [Cost; 2] = (self.updates)(state, step, &child);
            if [restored, updated] != [estimate, fresh] {
                note(&mut self.check.wrong_update, Some((&child, updated, cost)));
            }
        }
        estimate
    }
}
