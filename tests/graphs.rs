//! The searches on random weighted graphs, with inconsistent heuristics and several goals.

use std::num::NonZeroUsize;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};
use puzzle_search::algorithms::*;
use puzzle_search::toolkit::{Policy, Queue, Reopening, Ties};
use puzzle_search::{
    Algorithm, Bidirectional, Claims, Guarantee, Limits, Outcome, Problem, Route, Stop,
};

const NODES: usize = 9;

/// Edges as from, to and cost. A move is an edge's index.
#[derive(Clone, Debug)]
struct Graph(Vec<(usize, usize, Cost)>);

impl Domain for Graph {
    type State = usize;
    type Move = usize;
    type Trail = ();

    fn trail(&self, _: &usize) {}

    fn moves(&self, at: &usize, _: ()) -> impl Iterator<Item = (usize, Cost, ())> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, edge)| edge.0 == *at)
            .map(|(n, edge)| (n, edge.2, ()))
    }

    fn apply(&self, _: &usize, edge: usize) -> usize {
        self.0[edge].1
    }

    fn least_cost(&self) -> Cost {
        self.0.iter().map(|edge| edge.2).min().unwrap_or(0)
    }

    fn is_undirected(&self) -> bool {
        self.0.iter().all(|&(from, to, cost)| self.0.contains(&(to, from, cost)))
    }
}

impl Reversible for Graph {
    fn reversed(&self) -> Self {
        Graph(self.0.iter().map(|&(from, to, cost)| (to, from, cost)).collect())
    }
}

impl Graph {
    /// Each node's distance to the nearest target, by Bellman and Ford's method.
    fn distances(&self, targets: &[usize]) -> Vec<Option<Cost>> {
        let mut known: Vec<_> =
            (0..NODES).map(|node| targets.contains(&node).then_some(0)).collect();
        for &(from, to, cost) in self.0.iter().cycle().take(NODES * self.0.len()) {
            known[from] = known[to].map(|rest| rest + cost).into_iter().chain(known[from]).min();
        }
        known
    }

    /// Checks that an outcome is a real path to a target, and as good as is claimed with that quality.
    fn judge(
        &self,
        name: &str,
        outcome: Outcome<usize>,
        targets: &[usize],
        claims: Claims,
        quality: Quality,
    ) {
        let may_lose_the_way =
            ["Beam", "Bead", "Monobeam", "Hill"].iter().any(|it| name.starts_with(it));
        if may_lose_the_way && outcome.path == Err(Stop::Discarded) {
            return;
        }
        let Some(least) = self.distances(targets)[0] else {
            return assert_eq!(outcome.path, Err(Stop::Exhausted), "{name}");
        };
        let path = outcome.path.expect(name);
        let (end, cost) = path.moves.iter().fold((0, 0), |(at, cost), &edge| {
            assert_eq!(self.0[edge].0, at, "{name}");
            (self.0[edge].1, cost + self.0[edge].2)
        });
        assert!(
            targets.contains(&end) && cost == path.cost && outcome.lower_bound <= least,
            "{name}"
        );
        match claims.guarantee {
            _ if !claims.hold_with(quality) => {}
            Guarantee::Solution => {}
            Guarantee::Within(factor) => {
                assert!(cost as f64 <= factor * least as f64 + 1e-9, "{name}: {cost} for {least}")
            }
            _ => assert_eq!((cost, outcome.lower_bound), (least, least), "{name}"),
        }
    }

    /// Holds a search from node 0 to its claims.
    fn hold(&self, name: &str, search: impl Algorithm, targets: &[usize], heuristic: &Shares) {
        let is_goal = |node: &usize| targets.contains(node);
        let outcome =
            search.solve(&Problem::with_test(self, 0, &is_goal), heuristic, Limits::default());
        self.judge(name, outcome, targets, search.claims(), heuristic.1);
    }

    /// Holds a search from both ends to its claims.
    fn hold_both(&self, name: &str, search: impl Bidirectional, goal: usize, percents: &[Cost]) {
        let to_goal = &Shares::new(self.distances(&[goal]), percents);
        let to_start = &Shares::new(self.reversed().distances(&[0]), percents);
        let outcome =
            search.solve(&Route::new(self, 0, goal, to_goal, to_start), Limits::default());
        self.judge(name, outcome, &[goal], search.claims(), to_goal.1);
    }
}

/// Calls a method that holds a search to its claims, for each of some searches.
macro_rules! each {
    ($graph:ident.$hold:ident($first:expr, $second:expr): $($search:expr),+ $(,)?) => {
        $($graph.$hold(stringify!($search), $search, $first, $second);)+
    };
}

/// A share of each true distance: consistent if there is one share for all.
struct Shares(Vec<Cost>, Quality);

impl Shares {
    fn new(distances: Vec<Option<Cost>>, percents: &[Cost]) -> Self {
        let quality = if percents.len() == 1 { Quality::Consistent } else { Quality::Admissible };
        let share =
            |(distance, percent): (Option<Cost>, &Cost)| distance.unwrap_or(1000) * percent / 100;
        Shares(distances.into_iter().zip(percents.iter().cycle()).map(share).collect(), quality)
    }
}

impl Heuristic<Graph> for Shares {
    type Memo = ();

    fn quality(&self) -> Quality {
        self.1
    }

    fn evaluate(&self, at: &usize) -> (Cost, ()) {
        (self.0[*at], ())
    }
}

fn graphs(cheapest: Cost) -> impl Strategy<Value = Graph> {
    let edges = (0..3_u64).prop_flat_map(move |more| {
        vec((0..NODES, 0..NODES, cheapest + more..cheapest + 12), 0..28)
    });
    (edges, any::<bool>()).prop_map(|(edges, is_undirected)| {
        let back = Graph(edges.iter().copied().filter(|_| is_undirected).collect()).reversed();
        Graph([edges, back.0].concat())
    })
}

fn percents() -> impl Strategy<Value = Vec<Cost>> {
    let percent = || prop_oneof![Just(0), Just(100), 0..=100_u64];
    prop_oneof![vec(percent(), NODES), vec(percent(), NODES), vec(percent(), 1)]
}

fn policies() -> impl Strategy<Value = Policy> {
    let ties = [Ties::LowH, Ties::HighH, Ties::LowG, Ties::Newest, Ties::Oldest, Ties::Random];
    let reopenings = [Reopening::IfCheaper, Reopening::IfNeeded, Reopening::Never];
    (0..6_usize, 0..3_usize).prop_map(move |(one, other)| Policy::new(ties[one], reopenings[other]))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn searches_that_store_states(
        graph in graphs(0), goals in vec(0..NODES, 1..4), percents in percents(), policy in policies(),
        weight in prop_oneof![Just(1.0), 1.0..3.0], few in 1..4_usize,
    ) {
        let (heuristic, few) = (Shares::new(graph.distances(&goals), &percents), NonZeroUsize::new(few).unwrap());
        each!(graph.hold(&goals, &heuristic):
            AStar::default().with_policy(policy),
            AStar::default().with_queue(Queue::Binary).with_policy(policy),
            AStar::default().with_queue(Queue::Pairing).with_policy(policy),
            HdaStar::default().with_policy(policy),
            Dijkstra::default().with_policy(policy),
            WeightedAStar::new(weight).with_policy(policy),
            ConvexSearch::xdp(weight).with_policy(policy),
            ConvexSearch::xup(weight).with_policy(policy),
            Focal::new(weight).with_policy(policy),
            ExplicitEstimation::new(weight).with_policy(policy),
            DynamicPotential::new(weight).with_policy(policy),
            BatchAStar::new(weight, few).with_policy(policy),
            AnytimeWeightedAStar::new(weight).with_policy(policy),
            AraStar::new(weight, 0.4).with_policy(policy),
            Rectangle::new(few),
            Greedy::default().with_policy(policy),
            DepthFirst::default(),
            DepthFirst::default().marking_on_push(true),
            Beam::new(few),
            Bead::new(few),
            Monobeam::new(few),
            HillClimbing::default().with_sideways_moves(few.get()),
        );
        // With room for every node, a beam may not give up.
        let room = NonZeroUsize::new(NODES * NODES).unwrap();
        let (wide_beam, wide_bead, wide_monobeam) = (Beam::new(room), Bead::new(room), Monobeam::new(room));
        each!(graph.hold(&goals, &heuristic): wide_beam, wide_bead, wide_monobeam);
    }

    #[test]
    fn searches_that_store_a_path(graph in graphs(2), goals in vec(0..NODES, 1..4), percents in percents()) {
        // Without a way to a goal, they would go round a cycle for ever.
        let graph = Graph(graph.0.into_iter().chain([(0, goals[0], 14)]).collect());
        let heuristic = Shares::new(graph.distances(&goals), &percents);
        let batched = IdaStar::default().with_batch(3);
        each!(graph.hold(&goals, &heuristic): IdaStar::default(), batched, batched.after_astar(3, 0), RecursiveBestFirst, BudgetedIdaStar);
        // Nor may hill climbing get stuck, if it has the true distances.
        let (exact, informed_climb) = (Shares::new(graph.distances(&goals), &[100]), HillClimbing::default());
        each!(graph.hold(&goals, &exact): informed_climb);
    }

    #[test]
    fn searches_from_both_ends(
        graph in graphs(0), goal in 0..NODES, percents in percents(), policy in policies(), epsilon: bool,
    ) {
        each!(graph.hold_both(goal, &percents):
            BidirectionalAStar::default(),
            MeetInTheMiddle::default(),
            Bae::default(),
            BidirectionalAStar::default().with_policy(policy),
            Bae::default().with_policy(policy),
            MeetInTheMiddle::default().with_epsilon(epsilon).with_policy(policy),
            Nbs::default().with_epsilon(epsilon).with_policy(policy),
            Dvcbs::default().with_epsilon(epsilon).with_policy(policy),
        );
    }
}
