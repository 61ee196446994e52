//! What a search gives at a limit on its depth or its nodes, and with large costs. `memory.rs` has the
//! limit on memory.

use std::fs;

use puzzle_core::{Board, Cost, Domain, Goal, Metric, Zero};
use puzzle_search::algorithms::{BudgetedIdaStar, IdaStar, RecursiveBestFirst};
use puzzle_search::{Algorithm, Problem};
use puzzle_search::{Guarantee, Limits, Options, Registry, SolveError, Solver, Status, Stop};
use serde_json::json;

use crate::support::binary::run;
use crate::support::oracle;

/// Every algorithm in the registry, and the settings that search in another way.
fn algorithms() -> Vec<String> {
    let more = [
        "idastar:batch=4",
        "idastar:prune=automaton",
        "idastar:from=goal",
        "idastar:from=cheaper",
        "astar-idastar:frontier=3",
        "astar-idastar:frontier=3,step=5,batch=4",
    ];
    let registry = Registry::default();
    let names = registry.algorithms().map(|about| about.name.to_string());
    names.chain(more.map(String::from)).collect()
}

/// Whether it finds a solution wherever there is one.
fn is_complete(algorithm: &str) -> bool {
    let claims = Registry::default().claims(&algorithm.parse().unwrap());
    claims.unwrap().guarantee != Guarantee::Solution
}

fn options(algorithm: &str, heuristic: &str, set: impl FnOnce(&mut Limits)) -> Options {
    let mut options = Options::default();
    (options.algorithm, options.heuristic) =
        (algorithm.parse().unwrap(), heuristic.parse().unwrap());
    options.threads = 1.try_into().ok();
    set(&mut options.limits);
    options
}

/// The result, unless the variant says that it does not suit the task.
fn if_suited<T>(result: Result<T, SolveError>) -> Option<T> {
    (!matches!(result, Err(SolveError::Unsuited(_)))).then(|| result.unwrap())
}

fn in_domain(spec: &str) -> Registry {
    let mut registry = Registry::default();
    puzzle_domains::register(&mut registry);
    registry.in_domain(&spec.parse().unwrap()).unwrap()
}

#[test]
fn a_depth_limit_bounds_the_cost_on_a_board_whatever_the_heuristic_says() {
    let goal = oracle::goals(40, &["2x3"]).remove(0);
    let near =
        oracle::distances(&goal, Metric::Single).into_iter().filter(|it| (1..=10).contains(&it.1));
    let boards: Vec<Board> = near.map(|(board, _)| board).step_by(17).collect();
    for &metric in Metric::ALL {
        let distances = oracle::distances(&goal, metric);
        for (board, shortest) in boards.iter().map(|it| (it, distances[it])) {
            for (algorithm, depth) in
                algorithms().iter().flat_map(|it| [(it, shortest - 1), (it, shortest)])
            {
                let mut options =
                    options(algorithm, "scaled:of=manhattan,by=3", |it| it.depth = Some(depth));
                (options.goal, options.metric) = (Goal::Exactly(goal.clone()), metric);
                // Without this, `anytime` would go on widening its beam.
                options.limits.memory = Some(1 << 20);
                let answer = Solver::new(options).and_then(|it| it.solve(board));
                let Some(answer) = if_suited(answer) else { continue };
                let case = format!("{algorithm}, {metric:?}: {board} within {depth}");
                assert!(answer.cost.is_none_or(|cost| cost <= depth), "{case}");
                if is_complete(algorithm) {
                    let status = [Status::Stopped(Stop::Depth), Status::Solved];
                    assert_eq!(answer.status, status[usize::from(depth == shortest)], "{case}");
                }
            }
        }
    }
}

#[test]
fn a_depth_limit_bounds_the_cost_in_the_other_domains() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let map = file("room.map", "type octile\nheight 3\nwidth 4\nmap\n.@..\n.@..\n....\n");
    let edges = file("edges.csv", "from,to,cost\nS,A,1\nS,B,4\nA,B,2\nB,G,3\nS,G,9\n");
    let table = file("h.csv", "node,h\nS,4\nA,5\nB,3\nG,0\n");
    for (domain, heuristic, [start, goal], shortest) in [
        ("pancake".to_owned(), "gap".to_owned(), ["2 4 1 3", "1 2 3 4"], 4),
        (format!("grid:map={map},moves=4"), "manhattan".to_owned(), ["0,0", "3,0"], 7),
        (format!("graph:edges={edges}"), format!("(table:file={table})"), ["S", "G"], 6),
    ] {
        let (registry, heuristic) = (in_domain(&domain), format!("scaled:of={heuristic},by=3"));
        let instance = registry.domain().unwrap().instance(start, Some(goal)).unwrap();
        // These count moves, so on a graph they promise nothing.
        let counts_moves = |it: &str| it.ends_with("bfs") || it == "iddfs";
        for (algorithm, depth) in
            algorithms().iter().flat_map(|it| [(it, shortest - 1), (it, shortest)])
        {
            let options = options(algorithm, &heuristic, |it| it.depth = Some(depth));
            let solver = Solver::with_registry(registry.clone(), options);
            let answer = solver.and_then(|it| it.solve_instance(&instance, |_| {}));
            let Some(answer) = if_suited(answer) else { continue };
            let (cost, one) = (answer.cost, registry.unit().one());
            let case = format!("{algorithm} in {domain} within {depth}");
            assert!(cost.is_none() || cost == Some(depth * one), "{case}");
            if is_complete(algorithm) && !(counts_moves(algorithm) && start == "S") {
                let wanted =
                    if depth == shortest { Status::Solved } else { Status::Stopped(Stop::Depth) };
                assert_eq!((answer.status, cost.is_some()), (wanted, depth == shortest), "{case}");
            }
        }
    }
}

#[test]
fn a_proof_that_a_depth_limit_has_cut_by_g_is_not_resumed_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!(
        "solve 867254301 -a idastar -H scaled:of=manhattan,by=2 --format length --checkpoint {}",
        folder.path().join("saved").display()
    );
    assert_eq!(run(&format!("{line} --depth-limit 20")).exits(3).out, "limit\n");
    assert_eq!(run(&line).exits(0).out, "37\n");
}

#[test]
fn every_algorithm_adds_up_large_costs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edges.csv");
    // Its unit is a billionth, so each of these costs needs more than 32 bits.
    fs::write(&path, "from,to,cost\nS,A,100\nA,B,70000\nB,G,5.5\nS,D,50\n").unwrap();
    let registry = in_domain(&format!("graph:edges={}", path.display()));
    let instance = registry.domain().unwrap().instance("S", Some("G")).unwrap();
    // With no estimate, hill climbing has no way down.
    for algorithm in algorithms().into_iter().filter(|it| it != "hill-climbing") {
        let solver = Solver::with_registry(registry.clone(), options(&algorithm, "zero", |_| {}));
        let Some(solver) = if_suited(solver) else { continue };
        let cost = solver.solve_instance(&instance, |_| {}).unwrap().cost;
        assert_eq!(cost, Some(registry.unit().cost(70_105.5)), "{algorithm}");
    }
}

#[test]
fn a_search_that_is_stopped_before_its_proof_keeps_its_solution() {
    let goal: Board = "1 2 3/4 5 0".parse().unwrap();
    let boards: Vec<(Board, Cost)> =
        oracle::distances(&goal, Metric::Heavy).into_iter().step_by(7).collect();
    for algorithm in [
        "astar-idastar:frontier=3,step=30",
        "budgeted-idastar",
        "bidirectional-astar",
        "mm",
        "bae",
        "nbs",
        "dvcbs",
    ] {
        let solve = |board: &Board, nodes: Option<u64>| {
            let mut options = options(algorithm, "manhattan", |it| it.nodes = nodes);
            (options.goal, options.metric) = (Goal::Exactly(goal.clone()), Metric::Heavy);
            Solver::new(options).unwrap().solve(board).unwrap()
        };
        let mut kept = 0;
        for (board, shortest) in &boards {
            let all: u64 = solve(board, None).counters.expanded;
            let answer = solve(board, Some(all.saturating_sub(1)));
            assert!(answer.lower_bound.unwrap() <= *shortest, "{algorithm}: {board}");
            if answer.moves.is_some() && !answer.is_proven_optimal() {
                // It promises the shortest, so this solution does not count as solved.
                assert_eq!(answer.status, Status::Stopped(Stop::Nodes), "{algorithm}: {board}");
                kept += 1;
            }
        }
        assert!(kept > 0, "{algorithm}");
    }
}

#[test]
fn the_command_prints_the_solution_that_it_had_at_a_limit() {
    let line = "solve 867254301 -a astar-idastar:frontier=3,step=20 -H manhattan --format json";
    let all = run(line).exits(0).column("expanded")[0].as_u64().unwrap();
    let ran = run(&format!("{line} --node-limit {}", all - 1)).exits(3);
    let fields = ["status", "cost", "proven_optimal"].map(|it| ran.column(it).remove(0));
    assert_eq!(fields, [json!("limit"), json!(31), json!(false)]);
}

/// Two states with a free move from each to the other, and no way to any goal.
struct FreeCycle;

impl Domain for FreeCycle {
    type State = bool;
    type Move = ();
    type Trail = ();

    fn trail(&self, _: &bool) {}

    fn moves(&self, _: &bool, _: ()) -> impl Iterator<Item = ((), Cost, ())> {
        std::iter::once(((), 0, ()))
    }

    fn apply(&self, at: &bool, _: ()) -> bool {
        !at
    }
}

#[test]
fn the_stack_of_an_endless_path_counts_against_the_memory_limit() {
    let (problem, mut limits) =
        (Problem::with_test(&FreeCycle, true, &|_| false), Limits::default());
    limits.memory = Some(16 << 20);
    for outcome in [
        IdaStar::default().solve(&problem, &Zero, limits),
        BudgetedIdaStar.solve(&problem, &Zero, limits),
        RecursiveBestFirst.solve(&problem, &Zero, limits),
    ] {
        assert_eq!(outcome.path, Err(Stop::Memory));
        // A level of the recursion takes at least 64 bytes, and its node only 16.
        assert!(outcome.counters.peak_nodes * 64 <= 16 << 20, "{:?}", outcome.counters);
    }
}

#[test]
fn auto_goes_on_from_the_solution_of_a_proof_that_was_stopped() {
    let line =
        "solve 867254301 --goal 123/45?/??? -H manhattan --metric heavy --threads 1 --format json";
    let proof = run(line).exits(0).records().remove(0);
    let nodes: u64 = proof["expanded"].as_u64().unwrap() - 1;
    let stopped = run(&format!("{line} --node-limit {nodes}")).exits(0).records().remove(0);
    assert_eq!([&stopped["cost"], &stopped["algorithm"]], [&proof["cost"], &proof["algorithm"]]);
}
