//! What particular algorithms promise beyond their guarantee, and the counts that only some have.

use std::collections::BTreeMap;

use puzzle_core::{Board, Cost, Metric, Shuffler};
use puzzle_search::toolkit::{Order, PriorityQueue, Queue};
use puzzle_search::{Answer, Options, Solver, Status, Stop};
use serde_json::{Value, json};

use crate::support::binary::{pipe, run};
use crate::support::oracle;
use crate::support::{tiles, traced};

fn solver(algorithm: &str, heuristic: &str, set: impl FnOnce(&mut Options)) -> Solver {
    let mut options = Options::default();
    (options.algorithm, options.heuristic) =
        (algorithm.parse().unwrap(), heuristic.parse().unwrap());
    set(&mut options);
    Solver::new(options).unwrap()
}

fn boards(goal: &str, count: usize) -> Vec<Board> {
    let (goal, mut shuffler): (Board, _) = (goal.parse().unwrap(), Shuffler::new(7));
    (0..count).map(|_| shuffler.solvable(&goal)).collect()
}

fn record(flags: &str) -> Value {
    run(&format!("solve {flags} --format json")).records().remove(0)
}

fn mean(answers: impl Iterator<Item = Answer>, of: fn(&Answer) -> u64) -> f64 {
    let values: Vec<u64> = answers.map(|answer| of(&answer)).collect();
    values.iter().sum::<u64>() as f64 / values.len() as f64
}

/// Boards 9, 12, 19, 30, 31, 42, 47, 48, 55 and 79 of Korf (1985).
const KORF_TEN: &str = "\
3 14 9 11 5 4 8 2 13 12 6 7 10 1 15 0
14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15
7 11 8 3 14 0 6 15 1 4 13 9 5 12 2 10
12 15 2 6 1 14 4 8 5 3 7 0 10 13 9 11
12 8 15 13 1 0 5 4 6 3 2 11 9 7 14 10
4 5 7 2 9 14 12 13 0 3 6 11 8 1 15 10
6 10 1 14 15 8 3 5 13 0 2 7 4 9 11 12
8 11 4 6 7 3 10 9 2 12 15 13 0 1 5 14
13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11
0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15";

/// The results for those boards with Manhattan distance.
fn on_korf_ten(flags: &str) -> Vec<Value> {
    let line = format!("solve --goal blank-first -H manhattan --format json {flags}");
    pipe(KORF_TEN, &line).records()
}

#[track_caller]
fn assert_mean_is_near(values: impl Iterator<Item = Value>, theirs: f64, factor: f64) {
    let values: Vec<f64> = values.map(|it| it.as_f64().unwrap()).collect();
    let ours: f64 = values.iter().sum::<f64>() / values.len() as f64;
    assert!((theirs / factor..=theirs * factor).contains(&ours), "{ours} is far from {theirs}");
}

/// `docs/algorithms.md` names the programs that gave the figures in this test and the next three.
#[test]
fn ees_and_batch_astar_expand_about_as_many_nodes_as_their_authors_programs() {
    for (flags, expanded, cost) in [
        ("-a ees:weight=2", 10_246.0, 60.1),
        ("-a ees:weight=2 --metric heavy", 12_912.0, 455.0),
        ("-a batch-astar:weight=2,batch=100,ties=fifo", 10_737.0, 52.3),
    ] {
        let records = on_korf_ten(flags);
        assert_mean_is_near(records.iter().map(|it| it["expanded"].clone()), expanded, 1.5);
        assert_mean_is_near(records.iter().map(|it| it["cost"].clone()), cost, 1.1);
    }
}

/// Their program was set to try moves and to break ties in the same order as ours.
#[test]
fn bead_finds_the_same_lengths_as_its_authors_program() {
    let records = on_korf_ten("-a bead:width=100 --move-order ulrd");
    let lengths: Vec<&Value> = records.iter().map(|it| &it["length"]).collect();
    assert_eq!(lengths, [94, 59, 74, 75, 52, 62, 59, 57, 65, 84]);
}

#[test]
fn rectangle_finds_its_first_solution_about_as_soon_as_its_authors_program() {
    for (aspect, expanded) in [(1, 5_071.0), (500, 3_279.0)] {
        let records = on_korf_ten(&format!("-a rectangle:aspect={aspect} --node-limit 15000"));
        let first = records.iter().map(|it| it["incumbents"][0]["expanded"].clone());
        assert_mean_is_near(first, expanded, 1.5);
    }
}

#[test]
fn gap_k_has_the_values_that_hog2_gives() {
    for (stack, goal, estimates) in [
        ("4 1 6 2 7 3 5", "1 2 3 4 5 6 7", [7, 5, 3, 1, 1]),
        ("3 5 7 4 6 2 1", "1 2 3 4 5 6 7", [6, 6, 5, 4, 2]),
        ("1 2 3 4 5 6 7", "4 1 6 2 7 3 5", [7, 5, 4, 2, 1]),
        ("2 7 5 1 3 6 4", "4 1 6 2 7 3 5", [6, 5, 3, 2, 2]),
    ] {
        let problem = format!("--domain pancake '{stack}' --goal '{goal}' -a greedy");
        for (k, estimate) in estimates.into_iter().enumerate() {
            let record = record(&format!("{problem} -H gap:k={k}"));
            assert_eq!(record["start_estimate"], estimate, "{stack}, {k}");
        }
    }
    // The smallest pancake lies on the plate, and `ignore` leaves that gap out.
    assert_eq!(record("--domain pancake 3 2 1 -H gap:ignore=1")["start_estimate"], 0);
    run("check-heuristic --domain pancake --size 6 -H gap:k=2").exits(0);
    let both = run("solve --domain pancake 3 2 1 -H gap:k=1,ignore=1").exits(2);
    assert!(both.err.contains("not both"), "{}", both.err);
}

#[test]
fn batch_astar_stops_within_a_batch_that_outgrows_the_memory_limit() {
    let flags = "-a batch-astar:batch=1000000 --memory-limit 8MB";
    let record = record(&format!("--domain pancake --random 1 --size 100 {flags}"));
    assert_eq!(record["reason"], "the memory limit was reached");
    // A stack takes 100 bytes or more, and the third batch alone would have 950,000 of them.
    assert!((10_000..80_000).contains(&record["generated"].as_u64().unwrap()), "{record}");
}

#[test]
fn necessary_expansions_are_those_below_the_shortest_cost() {
    let goal: Board = "1234/5670".parse().unwrap();
    for metric in [Metric::Single, Metric::Heavy] {
        let solver = |spec: &str| solver(spec, "manhattan", |it| it.metric = metric);
        for board in boards("1234/5670", 4) {
            let from_start = oracle::distances(&board, metric);
            let astar = solver("astar");
            let is_below = |&(state, g): &(&Board, &Cost)| {
                g + astar.estimate(&tiles(state, &goal)).unwrap() < from_start[&goal]
            };
            let below = from_start.iter().filter(is_below).count() as u64;
            for spec in ["astar", "astar:ties=fifo", "astar:ties=random", "xup:weight=1"] {
                let details = solver(spec).solve(&board).unwrap().details;
                assert_eq!(
                    (details.necessary_expanded, details.reexpanded),
                    (Some(below), Some(0)),
                    "{spec}"
                );
            }
            let nearer = from_start.values().filter(|&&g| g < from_start[&goal]).count() as u64;
            assert_eq!(
                solver("ucs").solve(&board).unwrap().details.necessary_expanded,
                Some(nearer)
            );
            // NBS's theorem. A* is one of the searches that it is held against.
            assert!(
                solver("nbs").solve(&board).unwrap().details.necessary_expanded.unwrap()
                    <= 2 * below
            );
            assert_eq!(
                solver("weighted-astar").solve(&board).unwrap().details.necessary_expanded,
                None
            );
        }
    }
    // For IDA*, they are all the iterations before the last.
    let earlier = record("867254301 -a ida* -H manhattan --depth-limit 30");
    assert_eq!(record("867254301 -a ida* -H manhattan")["necessary_expanded"], earlier["expanded"]);
    assert_eq!(earlier["necessary_expanded"], Value::Null);
}

#[test]
fn the_details_agree_with_a_trace() {
    let (board, goal): (Board, Board) =
        ("23415x768".parse().unwrap(), "12345678x".parse().unwrap());
    let stores_states = "astar weighted-astar:weight=5 focal ees dps arastar rectangle batch-astar:batch=3 hdastar mm nbs dvcbs bae bidirectional-bfs";
    let mut reexpanded = 0;
    for spec in
        stores_states.split(' ').chain(["idastar", "idastar:from=goal", "rbfs", "budgeted-idastar"])
    {
        let seen = std::sync::Mutex::new((BTreeMap::new(), 0, 0));
        let listen = |it: &puzzle_search::Expansion| {
            let (times, backward, deepest) = &mut *seen.lock().unwrap();
            *times.entry((it.node.state.to_string(), it.is_backward)).or_insert(0) += 1;
            *backward += u64::from(it.is_backward);
            *deepest = it.children.iter().map(|child| child.g).fold(*deepest, Cost::max);
            true
        };
        let details =
            traced(&solver(spec, "manhattan", |_| {}), &tiles(&board, &goal), listen).details;
        let (times, backward, deepest) = seen.into_inner().unwrap();
        let again: u64 = times.values().map(|times| times - 1).sum();
        assert_eq!(
            details.reexpanded,
            stores_states.split(' ').any(|it| it == spec).then_some(again),
            "{spec}"
        );
        assert_eq!(details.expanded_backward, Some(backward).filter(|&it| it > 0), "{spec}");
        assert_eq!(details.max_depth, Some(deepest), "{spec}");
        reexpanded += details.reexpanded.unwrap_or(0);
    }
    assert!(reexpanded > 0);
}

#[test]
fn the_conventions_of_courses_give_their_counts() {
    let counts = |spec: &str| {
        let record = record(&format!("125340678 --goal blank-first -a {spec}"));
        json!([record["moves"], record["expanded"], record["max_depth"], record["max_frontier"]])
    };
    assert_eq!(counts("bfs:goal-test=removal"), json!(["ull", 10, 4, 12]));
    assert_eq!(counts("dfs:mark=push"), json!(["ull", 181437, 66125, 42913]));
}

#[test]
fn the_move_order_decides_among_equal_solutions() {
    // Half a turn of a 2x2 board, which takes six moves either way round.
    for algorithm in ["bfs", "ids", "idastar", "astar-idastar:frontier=1", "rbfs", "auto"] {
        let moves = |order: &str| {
            record(&format!("0321 -a {algorithm} --move-order {order}"))["moves"].clone()
        };
        assert_eq!([moves("udlr"), moves("RLDU")], ["druldr", "rdlurd"], "{algorithm}");
    }
    for order in ["udl", "udll", "udlrr", "abcd"] {
        assert!(
            run(&format!("solve 0321 --move-order {order}"))
                .exits(2)
                .err
                .contains("each of the letters")
        );
    }
}

#[test]
fn every_queue_keeps_its_order_among_equal_keys() {
    for queue in [Queue::Bucket, Queue::Binary, Queue::Pairing] {
        let drained = |order: Order| -> Vec<u64> {
            let mut queue = PriorityQueue::with_order(queue, order);
            (0..600).for_each(|item| queue.push((item % 2, 0), item));
            let first = |queue: &mut PriorityQueue<u64>| {
                queue.peek().copied().inspect(|&it| assert_eq!(queue.pop(), Some(it)))
            };
            std::iter::from_fn(|| first(&mut queue)).take(300).collect()
        };
        let even: Vec<u64> = (0..600).step_by(2).collect();
        assert_eq!(drained(Order::Oldest), even);
        assert!(drained(Order::Newest).iter().eq(even.iter().rev()));
        let mut random = drained(Order::Random);
        let rises = random.windows(2).filter(|pair| pair[0] < pair[1]).count();
        random.sort_unstable();
        assert!(random == even && (125..175).contains(&rises), "{queue:?}: {rises}");
    }
}

#[test]
fn anytime_searches_list_each_better_solution_and_keep_the_last_at_a_limit() {
    let board: Board = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap();
    for spec in ["anytime-weighted-astar:weight=3", "arastar", "rectangle"] {
        let solve = |optimal: bool| {
            let set = |it: &mut Options| {
                (it.goal, it.limits.nodes, it.optimal) =
                    (puzzle_core::Goal::BlankFirst, Some(300_000), optimal)
            };
            solver(spec, "manhattan", set).solve(&board).unwrap()
        };
        let answer = solve(false);
        let found = answer.details.incumbents.clone().unwrap();
        assert!(
            found.len() > 1
                && found.is_sorted_by(|a, b| a.cost > b.cost && a.expanded <= b.expanded),
            "{spec}"
        );
        assert_eq!((answer.status, answer.cut_short), (Status::Solved, Some(Stop::Nodes)));
        // This is the first of Korf's boards, which takes 57 moves.
        assert!(answer.cost == Some(found.last().unwrap().cost) && answer.lower_bound < Some(57));
        assert_eq!(solve(true).status, Status::Stopped(Stop::Nodes));
    }
}

#[test]
fn a_wider_monobeam_is_never_worse_and_a_wider_beam_may_be() {
    let is_ever_worse = |name: &str, metric: Metric| {
        let solvers: Vec<Solver> = (1..25)
            .map(|width| {
                solver(&format!("{name}:width={width}"), "manhattan", |it| it.metric = metric)
            })
            .collect();
        let costs = |board: &Board| -> Vec<Cost> {
            solvers.iter().map(|it| it.solve(board).unwrap().cost.unwrap_or(Cost::MAX)).collect()
        };
        let all: Vec<Vec<Cost>> = boards("123456780", 20).iter().map(costs).collect();
        assert!(all.iter().any(|costs| costs[23] < costs[0]));
        all.iter().any(|costs| !costs.iter().rev().is_sorted())
    };
    assert!(
        !is_ever_worse("monobeam", Metric::Single) && !is_ever_worse("monobeam", Metric::Heavy)
    );
    assert!(is_ever_worse("beam", Metric::Single));
}

#[test]
fn hdastar_proves_the_shortest_on_any_number_of_threads() {
    let boards = boards("123456780", 12);
    for (threads, metric) in [(2, Metric::Single), (3, Metric::Heavy), (8, Metric::Single)] {
        let set =
            |it: &mut Options| (it.threads, it.metric) = (std::num::NonZero::new(threads), metric);
        let truth = oracle::distances(&"123456780".parse().unwrap(), metric);
        for heuristic in ["misplaced", "pdb:groups=1.2.3-4.5-6.7.8,zero-aware=false"] {
            let solver = solver("hdastar", heuristic, set);
            for board in &boards {
                let answer = solver.solve(board).unwrap();
                assert_eq!(
                    (answer.cost, answer.lower_bound),
                    (Some(truth[board]), Some(truth[board]))
                );
                assert_eq!(answer.counters.threads, threads);
            }
        }
    }
    for (flag, reason) in [
        ("--node-limit 5000", "node"),
        ("--memory-limit 1MB", "memory"),
        ("--time-limit 0.05", "time"),
    ] {
        let record =
            record(&format!("--random 1 --size 5 -a hdastar -H manhattan --threads 3 {flag}"));
        assert_eq!(record["reason"], format!("the {reason} limit was reached"));
    }
}

#[test]
fn each_refinement_saves_what_it_was_made_to() {
    let boards = boards("123456780", 30);
    let over_all = |spec: &str, heuristic: &str, metric: Metric, of: fn(&Answer) -> u64| {
        let solver = solver(spec, heuristic, |it| it.metric = metric);
        mean(boards.iter().map(|board| solver.solve(board).unwrap()), of)
    };
    let expanded = |spec: &str, heuristic: &str, metric: Metric| {
        over_all(spec, heuristic, metric, |it| it.counters.expanded)
    };
    // Blind, MM stops when the two depths meet, as breadth-first search from both ends does.
    assert!(
        expanded("mm", "zero", Metric::Single)
            < 1.1 * expanded("bidirectional-bfs", "zero", Metric::Single)
    );
    assert!(
        expanded("mm:epsilon=true", "manhattan", Metric::Single)
            < expanded("mm", "manhattan", Metric::Single)
    );
    assert!(
        expanded("nbs:epsilon=true", "zero", Metric::Single)
            < expanded("nbs", "zero", Metric::Single)
    );
    let necessary = |spec: &str| {
        over_all(spec, "manhattan", Metric::Single, |it| it.details.necessary_expanded.unwrap())
    };
    assert!(necessary("dvcbs") < necessary("nbs"));
    // In its last layer, it must not be left to search breadth first from one end.
    assert!(
        expanded("dvcbs", "manhattan", Metric::Single)
            < 1.2 * expanded("nbs", "manhattan", Metric::Single)
    );
    assert!(
        expanded("budgeted-idastar", "manhattan", Metric::Heavy)
            < expanded("idastar", "manhattan", Metric::Heavy)
    );
    let cost = |spec: &str, metric: Metric| {
        over_all(spec, "manhattan", metric, |it| it.cost.unwrap_or(10_000))
    };
    assert!(cost("bead:width=10", Metric::Heavy) < cost("beam:width=10", Metric::Heavy));
    assert_eq!(cost("bead:width=10", Metric::Single), cost("beam:width=10", Metric::Single));
}

#[test]
fn rbfs_opens_new_nodes_best_first_even_where_f_falls() {
    let goal: Board = "123456780".parse().unwrap();
    for board in boards("123456780", 10) {
        // Paths as their boards, and the f of those that have been generated and never expanded.
        let state = std::sync::Mutex::new((
            Vec::<Vec<String>>::new(),
            BTreeMap::new(),
            std::collections::BTreeSet::new(),
        ));
        let listen = |it: &puzzle_search::Expansion| {
            let (paths, fresh, expanded) = &mut *state.lock().unwrap();
            let mut path = it.parent.map_or(Vec::new(), |step| paths[step as usize - 1].clone());
            path.push(it.node.state.to_string());
            if expanded.insert(path.clone()) {
                fresh.remove(&path);
                assert!(fresh.values().all(|&f| f >= it.node.g + it.node.h), "{board}");
                let longer =
                    |board: &puzzle_search::State| [&path[..], &[board.to_string()]].concat();
                fresh.extend(
                    it.children.iter().map(|child| (longer(&child.state), child.g + child.h)),
                );
            }
            paths.push(path);
            true
        };
        traced(&solver("rbfs", "scaled:of=manhattan,by=3", |_| {}), &tiles(&board, &goal), listen);
    }
}

#[test]
fn gaschnig_and_euclidean_have_their_textbook_values() {
    let estimate = |heuristic: &str, board: &str| {
        record(&format!("{board} -a greedy -H {heuristic}"))["start_estimate"].clone()
    };
    // Two pairs are swapped, and each takes three jumps. Then the blank is in a cycle of three tiles.
    assert_eq!([estimate("gaschnig", "213546780"), estimate("gaschnig", "123056478")], [6, 3]);
    // Four tiles are 2 from home and three are √8, which makes 16.5.
    assert_eq!(estimate("euclidean", "087654321"), 17);
}
