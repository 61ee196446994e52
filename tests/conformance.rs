//! Holds every variant in the registry to what it declares. A new entry needs no new test.

use std::time::Duration;

use puzzle_core::{Board, Goal, Metric, Quality, Shuffler};
use puzzle_heuristics::{Manhattan, Tables};
use puzzle_search::Guide;
use puzzle_search::algorithms::RecursiveBestFirst;
use puzzle_search::{About, Answer, Check, Claims, Guarantee, Limits, Options, Registry};
use puzzle_search::{SolveError, Solver, Spec, Status, Stop};

use crate::support::oracle;

/// Each entry alone, and with each value of each choice.
fn specs<'a>(entries: impl Iterator<Item = &'a About>, more: &[&str]) -> Vec<Spec> {
    let mut specs: Vec<Spec> = more.iter().map(|spec| spec.parse().unwrap()).collect();
    for about in entries.filter(|about| about.bare().is_some()) {
        specs.extend(about.bare());
        for parameter in &about.parameters {
            let spec = |value| format!("{}:{}={value}", about.name, parameter.key).parse().unwrap();
            specs.extend(parameter.choices().iter().skip(1).map(spec));
        }
    }
    specs
}

fn algorithms() -> Vec<Spec> {
    let more = [
        "auto",
        "idastar:batch=4",
        "weighted-astar:weight=1.25",
        "weighted-astar:weight=1.25,reopen=false",
        "xdp:weight=1.25",
        "xup:weight=1.25",
        "focal:weight=1.25",
        "ees:weight=1.25",
        "dps:weight=1.25",
        "batch-astar:weight=1.25,batch=3",
        "rectangle:aspect=3",
        "beam:width=2",
        "monobeam:width=2",
    ];
    specs(Registry::default().algorithms(), &more)
}

fn heuristics() -> Vec<Spec> {
    let more = [
        "pdb:groups=1.3-2,zero-aware=false",
        "auto",
        "max:of=misplaced+(pdb:groups=1.2-3)",
        "scaled:of=manhattan,by=0.7",
        "scaled:of=manhattan,by=3",
    ];
    specs(Registry::default().heuristics(), &more)
}

fn options(algorithm: &Spec, heuristic: &Spec, goal: &Board, metric: Metric) -> Options {
    let mut options = Options::default();
    (options.algorithm, options.heuristic) = (algorithm.clone(), heuristic.clone());
    (options.goal, options.metric) = (Goal::Exactly(goal.clone()), metric);
    options
}

/// The answer, unless the variant says that it is not sound for the task.
fn answer(solver: &Result<Solver, SolveError>, board: &Board) -> Option<Answer> {
    match solver.as_ref().map(|solver| solver.solve(board)) {
        Ok(Ok(answer)) => Some(answer),
        Ok(Err(SolveError::Unsuited(_))) | Err(SolveError::Unsuited(_)) => None,
        Ok(Err(error)) => panic!("{board}: {error}"),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn every_pair_keeps_its_guarantee() {
    let (registry, tables, mut shuffler) =
        (Registry::default(), Tables::default(), Shuffler::new(1));
    let (heuristics, goals) = (heuristics(), oracle::goals(2, &["1x4", "2x2", "2x3", "3x2"]));
    // For each goal and metric: the true distances, and what each heuristic promises if it serves.
    let cases = goals.iter().flat_map(|goal| Metric::ALL.iter().map(move |&metric| (goal, metric)));
    let cases: Vec<_> = cases
        .map(|(goal, metric)| {
            let quality = |spec| {
                Some(registry.guide(spec, goal, metric, &tables).ok()?.heuristic().quality())
            };
            (
                goal,
                metric,
                oracle::distances(goal, metric),
                heuristics.iter().map(quality).collect::<Vec<_>>(),
            )
        })
        .collect();
    for algorithm in algorithms() {
        let claims = registry.claims(&algorithm).unwrap_or(Claims::new(Guarantee::Shortest));
        let guarantee = claims.guarantee;
        // A tie rule does not depend on the heuristic, so a few will do.
        let step = if algorithm.value("ties").is_some() { 6 } else { 1 };
        let mut solved = 0;
        for &(goal, metric, ref truth, ref qualities) in &cases {
            for (heuristic, quality) in heuristics.iter().zip(qualities).step_by(step) {
                let mut options = options(&algorithm, heuristic, goal, metric);
                options.tables = tables.clone();
                let solver = Solver::with_registry(registry.clone(), options);
                let is_bound = claims.is_blind || quality.is_some_and(|it| claims.hold_with(it));
                for board in [goal.clone(), shuffler.solvable(goal), shuffler.solvable(goal)] {
                    let Some(answer) = answer(&solver, &board) else {
                        // Every algorithm takes a consistent heuristic in the single metric.
                        let must_run =
                            metric == Metric::Single && *quality == Some(Quality::Consistent);
                        assert!(!must_run, "{algorithm}/{heuristic} was refused for {goal}");
                        continue;
                    };
                    let case = format!("{algorithm}/{heuristic}, {metric:?}: {board} to {goal}");
                    assert!(answer.lower_bound.unwrap() <= truth[&board], "{case}");
                    let Some(moves) = &answer.moves else {
                        assert_eq!(answer.status, Status::Stopped(Stop::Discarded), "{case}");
                        assert_eq!(guarantee, Guarantee::Solution, "{case}");
                        continue;
                    };
                    let cost = metric.cost(&board, moves);
                    assert_eq!(board.after(moves).as_ref(), Ok(goal), "{case}");
                    assert_eq!(answer.cost, Some(cost), "{case}");
                    assert!(board != *goal || moves.is_empty(), "{case}");
                    match guarantee {
                        Guarantee::Shortest | Guarantee::ShortestInTime if is_bound => {
                            assert!(answer.is_proven_optimal(), "{case}")
                        }
                        Guarantee::Within(factor) if is_bound => {
                            assert!(cost as f64 <= factor * truth[&board] as f64, "{case}");
                        }
                        _ => {}
                    }
                    solved += 1;
                }
            }
        }
        assert!(solved > 100 / step, "{algorithm} solved only {solved} boards");
    }
}

#[test]
fn every_algorithm_stops_at_every_limit_with_a_true_bound() {
    let limit = |set: fn(&mut Limits)| {
        let mut limits = Limits::default();
        set(&mut limits);
        limits
    };
    let limits = [
        (limit(|it| it.nodes = Some(10)), Stop::Nodes),
        (limit(|it| it.time = Some(Duration::ZERO)), Stop::Time),
        (limit(|it| it.depth = Some(12)), Stop::Depth),
        (limit(|it| it.memory = Some(64)), Stop::Memory),
    ];
    let (board, goal) = ("867254301".parse().unwrap(), "123456780".parse().unwrap());
    // Hill climbing is stuck here before any limit.
    for algorithm in algorithms().into_iter().filter(|spec| spec.name() != "hill-climbing") {
        let options = options(&algorithm, &"manhattan".parse().unwrap(), &goal, Metric::Single);
        let mut cases: Vec<(Options, Stop)> = Vec::new();
        for (limits, stop) in limits {
            let mut options = options.clone();
            options.limits = limits;
            cases.push((options, stop));
        }
        let mut cancelled = options;
        cancelled.cancel = Default::default();
        cancelled.cancel.cancel();
        for (options, stop) in cases.into_iter().chain([(cancelled, Stop::Cancelled)]) {
            let answer = Solver::new(options).unwrap().solve(&board).unwrap();
            let goes_on = algorithm.is_auto() && ![Stop::Depth, Stop::Cancelled].contains(&stop);
            assert_eq!(
                answer.status,
                if goes_on { Status::Solved } else { Status::Stopped(stop) },
                "{algorithm}"
            );
            assert!(answer.lower_bound.unwrap() <= 31, "{algorithm}");
            assert!(stop != Stop::Nodes || answer.counters.expanded <= 10, "{algorithm}");
        }
    }
}

#[test]
fn a_depth_limit_that_is_just_enough_hides_no_shortest_solution() {
    let (registry, goal) = (Registry::default(), oracle::goals(3, &["2x3"]).remove(0));
    let is_exact =
        |spec: &Spec| registry.claims(spec).is_ok_and(|it| it.guarantee == Guarantee::Shortest);
    let exact: Vec<Spec> = algorithms().into_iter().filter(is_exact).collect();
    for &metric in Metric::ALL {
        for (board, distance) in oracle::distances(&goal, metric).into_iter().step_by(23) {
            for algorithm in &exact {
                let mut options = options(algorithm, &Spec::default(), &goal, metric);
                options.limits.depth = Some(distance);
                let cost = answer(&Solver::with_registry(registry.clone(), options), &board)
                    .map(|answer| answer.cost);
                assert!(cost.is_some() || metric != Metric::Single, "{algorithm} was refused");
                assert!(cost.is_none_or(|cost| cost == Some(distance)), "{algorithm}: {board}");
            }
        }
    }
}

#[test]
fn every_heuristic_has_the_quality_that_it_declares() {
    let (registry, tables) = (Registry::default(), Tables::default());
    let mut untested = heuristics();
    for goal in oracle::goals(4, &["1x5", "2x2", "2x3", "4x2"]) {
        for &metric in Metric::ALL {
            let truth = oracle::distances(&goal, metric);
            for spec in heuristics() {
                let guide = match registry.guide(&spec, &goal, metric, &tables) {
                    Err(SolveError::Unsuited(_)) => continue,
                    guide => guide.unwrap(),
                };
                untested.retain(|it| *it != spec);
                let (heuristic, case) =
                    (guide.heuristic(), format!("{spec}, {metric:?}, to {goal}"));
                let is_below = truth.iter().all(|(board, &cost)| heuristic.estimate(board) <= cost);
                assert!(is_below || heuristic.quality() == Quality::Inadmissible, "{case}");
                let check = Check::run(heuristic, &goal, metric, &tables).unwrap();
                assert_eq!(
                    (check.passed(), check.states),
                    (is_below, truth.len() as u64),
                    "{case}"
                );
            }
        }
    }
    // That one is for goals with open cells, and has tests of its own.
    assert!(untested.iter().all(|it| it.name() == "partial-pdb"), "{untested:?}");
}

/// The searches that are fast because they are compiled for their heuristic would pass every other test
/// without that, at a third of the speed.
#[test]
fn the_pairs_that_have_a_compiled_copy_use_it() {
    let board: Board = "1 2 3 4/5 6 0 8/9 11 7 12/13 10 14 15".parse().unwrap();
    let goal = Goal::BlankLast.board(board.size()).unwrap();
    let (mut registry, tables) = (Registry::default(), Tables::default());
    registry.add_heuristic(About::new("own", ""), |_, to| Ok(Guide::new(Manhattan::new(to.board))));
    registry.add_algorithm(About::new("own-rbfs", ""), |_| RecursiveBestFirst);
    let is_compiled = |registry: &Registry, algorithm: &str, heuristic: &str, metric| {
        let mut options =
            options(&algorithm.parse().unwrap(), &heuristic.parse().unwrap(), &goal, metric);
        options.tables = tables.clone();
        let solver = Solver::with_registry(registry.clone(), options).unwrap();
        solver.solve(&board).unwrap().counters.was_specialized
    };
    let small = "pdb:groups=1.2.3.4-5.6.7.8-9.10.11.12-13.14.15";
    for algorithm in ["idastar", "idastar:prune=automaton,batch=8", "astar-idastar"] {
        for heuristic in
            ["manhattan", "linear-conflict", "walking-distance", small, "max:of=manhattan", "own"]
        {
            assert!(
                is_compiled(&registry, algorithm, heuristic, Metric::Single),
                "{algorithm}/{heuristic}"
            );
        }
    }
    assert!(is_compiled(&registry, "fast-beam", "auto", Metric::Single));
    assert!(!is_compiled(&registry, "own-rbfs", "own", Metric::Single));
    registry.specialize::<RecursiveBestFirst, Manhattan>();
    assert!(is_compiled(&registry, "own-rbfs", "own", Metric::Single));
}
