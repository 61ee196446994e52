//! The searches on random weighted graphs, with inconsistent heuristics and several goals.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};
use puzzle_search::algorithms::*;
use puzzle_search::{Algorithm, Bidirectional, Limits, Outcome, Problem, Route, Stop};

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

    /// Checks that an outcome is a real path to a target that costs at most `factor` times the least.
    fn judge(&self, name: &str, outcome: Outcome<usize>, targets: &[usize], factor: Option<Cost>) {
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
        assert!(factor.is_none_or(|factor| cost <= factor * least), "{name}: {cost} for {least}");
        assert!(factor != Some(1) || outcome.lower_bound == least, "{name}");
    }
}

/// A share of each true distance: consistent if the shares are all equal.
struct Shares(Vec<Cost>, Quality);

impl Shares {
    fn new(distances: Vec<Option<Cost>>, percents: &[Cost], quality: Quality) -> Self {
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
    vec((0..NODES, 0..NODES, cheapest..cheapest + 9), 0..28).prop_map(Graph)
}

fn percents() -> impl Strategy<Value = Vec<Cost>> {
    vec(prop_oneof![Just(0), Just(100), 0..=100_u64], NODES)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn searches_that_store_states(graph in graphs(0), goals in vec(0..NODES, 1..4), percents in percents()) {
        let is_goal = |node: &usize| goals.contains(node);
        let (problem, limits) = (Problem::with_test(&graph, 0, &is_goal), Limits::default());
        let heuristic = Shares::new(graph.distances(&goals), &percents, Quality::Admissible);
        for search in [
            AStar::default(),
            AStar::default().with_queue(Queue::Binary).with_ties(Ties::HighH),
            AStar::default().with_queue(Queue::Pairing).with_ties(Ties::Newest),
        ] {
            graph.judge(&format!("{search:?}"), search.solve(&problem, &heuristic, limits), &goals, Some(1));
        }
        graph.judge("dijkstra", Dijkstra.solve(&problem, &heuristic, limits), &goals, Some(1));
        graph.judge("weighted", WeightedAStar::new(2.0).solve(&problem, &heuristic, limits), &goals, Some(2));
        graph.judge("greedy", Greedy.solve(&problem, &heuristic, limits), &goals, None);
        graph.judge("dfs", DepthFirst.solve(&problem, &heuristic, limits), &goals, None);
    }

    #[test]
    fn searches_that_store_a_path(graph in graphs(2), goals in vec(0..NODES, 1..4), percents in percents()) {
        // Without a way to a goal, they would go round a cycle for ever.
        let graph = Graph(graph.0.into_iter().chain([(0, goals[0], 20)]).collect());
        let is_goal = |node: &usize| goals.contains(node);
        let (problem, limits) = (Problem::with_test(&graph, 0, &is_goal), Limits::default());
        let heuristic = Shares::new(graph.distances(&goals), &percents, Quality::Admissible);
        let (plain, batched) = (IdaStar.solve(&problem, &heuristic, limits), FastIdaStar::default().with_batch(3));
        let fast = FastIdaStar::default().solve(&problem, &heuristic, limits);
        prop_assert_eq!((&plain.path, plain.counters), (&fast.path, fast.counters));
        graph.judge("idastar", plain, &goals, Some(1));
        graph.judge("batched", batched.solve(&problem, &heuristic, limits), &goals, Some(1));
        graph.judge("hybrid", batched.after_astar(3).solve(&problem, &heuristic, limits), &goals, Some(1));
        graph.judge("rbfs", RecursiveBestFirst.solve(&problem, &heuristic, limits), &goals, Some(1));
    }

    #[test]
    fn searches_from_both_ends(graph in graphs(0), goal in 0..NODES, percents in percents()) {
        for (search, percents, quality) in [
            (BidirectionalBestFirst::astar(), &percents[..], Quality::Admissible),
            (BidirectionalBestFirst::mm(), &percents[..], Quality::Admissible),
            (BidirectionalBestFirst::bae(), &percents[..1], Quality::Consistent),
        ] {
            let to_goal = &Shares::new(graph.distances(&[goal]), percents, quality);
            let to_start = &Shares::new(graph.reversed().distances(&[0]), percents, quality);
            let route = Route::new(&graph, 0, goal, to_goal, to_start);
            graph.judge(&format!("{search:?}"), search.solve(&route, Limits::default()), &[goal], Some(1));
        }
    }
}
