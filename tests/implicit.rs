//! A problem that is a start and a few closures, and walks in any domain.

use puzzle_core::{Cost, Quality, Shuffler};
use puzzle_domains::implicit::ImplicitProblem;
use puzzle_search::{Guarantee, Options, Registry, SolveError, Status, Stop};

use crate::support::binary::{pipe, run};

const NODES: usize = 9;

/// The cost of each edge of a random directed graph, and each node's distance to node 0 by Floyd and Warshall.
fn random_graph(seed: u64) -> ([[Option<Cost>; NODES]; NODES], [Option<Cost>; NODES]) {
    let mut shuffler = Shuffler::new(seed);
    let mut edge = |_| (shuffler.below(5) == 0).then(|| shuffler.below(4) as Cost);
    let edges: [[Option<Cost>; NODES]; NODES] =
        std::array::from_fn(|_| std::array::from_fn(&mut edge));
    let mut least = edges;
    least[0][0] = Some(0);
    for (via, from, to) in
        (0..NODES.pow(3)).map(|it| (it / NODES / NODES, it / NODES % NODES, it % NODES))
    {
        let through = least[from][via].zip(least[via][to]).map(|(a, b)| a + b);
        least[from][to] = [least[from][to], through].into_iter().flatten().min();
    }
    (edges, least.map(|row| row[0]))
}

fn with(algorithm: &str) -> Options {
    let mut options = Options::default();
    options.algorithm = algorithm.parse().unwrap();
    options
}

#[test]
fn every_algorithm_keeps_its_claims_with_a_goal_or_a_test() {
    let (registry, mut proofs) = (Registry::default(), 0);
    for (seed, about) in (0..3).flat_map(|seed| registry.algorithms().map(move |it| (seed, it))) {
        let claims = registry.claims(&about.name.parse().unwrap()).unwrap();
        let (edges, truth) = random_graph(seed);
        let successors =
            move |&at: &usize| (0..NODES).filter_map(move |to| Some((to, edges[at][to]?)));
        let predecessors =
            move |&at: &usize| (0..NODES).filter_map(move |it| Some((it, edges[it][at]?)));
        for start in (0..NODES).filter(|_| !claims.is_for_tiles) {
            let has_test = start % 2 == 0;
            let problem = match has_test {
                true => ImplicitProblem::new(start, successors, |&at| at == 0),
                false => ImplicitProblem::between(start, 0, successors, predecessors),
            };
            let half = move |&at: &usize| truth[at].unwrap_or(100) / 2;
            let answer = problem.with_heuristic(Quality::Consistent, half).solve(with(about.name));
            if has_test && claims.is_bidirectional {
                assert!(matches!(answer, Err(SolveError::Unsuited(why)) if why.contains("a test")));
                continue;
            }
            let (answer, place) = (answer.unwrap(), (about.name, seed, start));
            assert_eq!(
                matches!(answer.status, Status::Unsolvable(_)),
                truth[start].is_none(),
                "{place:?}"
            );
            assert!(answer.lower_bound <= truth[start], "{place:?}");
            let must_prove = claims.guarantee == Guarantee::Shortest && !claims.needs_unit_costs;
            assert!(
                !must_prove || answer.is_proven_optimal() == truth[start].is_some(),
                "{place:?}"
            );
            if let Some(path) = &answer.moves {
                let cost: Option<Cost> = path.windows(2).map(|it| edges[it[0]][it[1]]).sum();
                assert_eq!((path[0], path.last(), cost), (start, Some(&0), answer.cost));
            }
            proofs += usize::from(answer.is_proven_optimal());
        }
    }
    assert!(proofs > 200, "{proofs}");
}

#[test]
fn threads_share_a_graph_whose_unused_states_are_dropped() {
    // Far more states are met than the graph keeps.
    let digits = |&n: &u64| (0..4).map(move |digit| (4 * n + digit, 1));
    for algorithm in ["idastar", "hdastar", "astar-idastar"] {
        let mut options = with(algorithm);
        options.threads = 3.try_into().ok();
        let answer = ImplicitProblem::new(1, digits, |&n| n == 500_000).solve(options).unwrap();
        assert!(answer.is_proven_optimal() && answer.counters.generated > 250_000, "{algorithm}");
        assert_eq!(answer.moves.unwrap()[6..], [7812, 31250, 125_000, 500_000]);
    }
}

#[test]
fn an_endless_space_stops_at_the_memory_limit() {
    let mut options = with("astar");
    options.limits.memory = Some(1 << 20);
    let answer = ImplicitProblem::new(0_u64, |&n| [(n + 1, 1)], |_| false).solve(options).unwrap();
    assert_eq!(answer.status, Status::Stopped(Stop::Memory));
}

#[test]
fn a_walk_goes_back_from_the_goal_along_one_way_edges() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ring.csv");
    std::fs::write(&path, "from,to,cost\na,b,1\nb,c,1\nc,d,1\nd,e,1\ne,a,1\n").unwrap();
    let domain = format!("--domain graph:edges={},directed=true", path.display());
    assert_eq!(run(&format!("generate {domain} --goal a --walk 2")).exits(0).out, "d -> a\n");
    let stacks = run("generate --domain pancake --size 6 --walk 2 --count 30").exits(0).out;
    assert_eq!(
        pipe(stacks, "solve --domain pancake --format json").exits(0).column("cost"),
        [2; 30]
    );
}

#[test]
fn a_trace_of_a_search_that_counts_moves_shows_them_as_whole_numbers() {
    let domain = format!("--domain graph:edges={}/roads.csv", crate::support::binary::DATA);
    let problem = run(&format!("generate {domain} --walk 2")).exits(0).out;
    let ran = pipe(problem, &format!("trace {domain} -a iddfs --format json")).exits(0);
    assert!(ran.column("g").iter().chain(&ran.column("bound")).all(|it| it.is_u64()));
    assert!(ran.column("bound").contains(&1.into()));
}
