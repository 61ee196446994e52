//! Pancakes, grid maps and graphs: every algorithm against true distances, through the library.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use puzzle_core::{Metric, Quality, Shuffler};
use puzzle_search::{Answer, Impossibility, Instance, Moves, Status};
use puzzle_search::{Guarantee, Options, Registry, SolveError, Solver, Stop};

use crate::support::traced;

/// Edges as from, to and cost.
pub(crate) type Edges = Vec<(String, String, f64)>;

pub(crate) fn registry(domain: &str) -> Registry {
    let mut registry = Registry::default();
    puzzle_domains::register(&mut registry);
    registry.in_domain(&domain.parse().unwrap()).unwrap()
}

pub(crate) fn solver(
    registry: &Registry,
    algorithm: &str,
    heuristic: &str,
) -> Result<Solver, SolveError> {
    let mut options = Options::default();
    (options.algorithm, options.heuristic) = (algorithm.parse()?, heuristic.parse()?);
    Solver::with_registry(registry.clone(), options)
}

fn solve(
    registry: &Registry,
    algorithm: &str,
    heuristic: &str,
    instance: &Instance,
) -> Answer<Moves> {
    solver(registry, algorithm, heuristic).unwrap().solve_instance(instance, |_| {}).unwrap()
}

#[test]
fn a_batch_solves_the_problems_of_any_domain() {
    let registry = registry("pancake");
    let mut input = puzzle_lab::Input::default();
    input.family = registry.domain().cloned();
    let mut reader = puzzle_lab::ProblemReader::new(&input).unwrap();
    reader.add("stacks", "3 1 2\n2 1\n1 1\n".as_bytes()).unwrap();
    let solver = solver(&registry, "auto", "auto").unwrap();
    let results =
        puzzle_lab::Batch::new(&solver).solve_all(reader.cases(|it| panic!("{it}"))).unwrap();
    let lengths: Vec<_> = results.iter().map(|it| it.record.length).collect();
    assert_eq!(lengths, [Some(2), Some(1), None]);
}

/// Each state's distance to the goal, by Bellman and Ford's method.
pub(crate) fn distances(edges: &Edges, goal: &str) -> BTreeMap<String, f64> {
    let mut known = BTreeMap::from([(goal.to_owned(), 0.0)]);
    loop {
        let before = known.clone();
        for (from, to, cost) in edges {
            if let Some(total) = known.get(to).map(|rest| rest + cost) {
                known.entry(from.clone()).and_modify(|it| *it = total.min(*it)).or_insert(total);
            }
        }
        if known == before {
            return known;
        }
    }
}

/// Holds every algorithm to its guarantee, from each of the starts.
pub(crate) fn hold_all(
    registry: &Registry,
    heuristic: &str,
    edges: &Edges,
    starts: &[String],
    goal: &str,
) {
    let (family, truth) = (registry.domain().unwrap(), distances(edges, goal));
    let more = [
        "auto",
        "astar:ties=fifo",
        "astar:reopen=false",
        "mm:epsilon=true",
        "dvcbs:epsilon=true",
        "idastar:batch=4",
        "astar-idastar:frontier=3",
        "bfs:goal-test=removal",
    ];
    let names = registry
        .algorithms()
        .map(|about| about.name)
        .filter(|it| !["constructive", "anytime"].contains(it));
    for algorithm in names.chain(more) {
        let solver = solver(registry, algorithm, heuristic).unwrap();
        for start in starts {
            let (instance, case) = (
                family.instance(start, Some(goal)).unwrap(),
                format!("{algorithm}/{heuristic}: {start} to {goal} in {edges:?}"),
            );
            let guarantee = match solver.prepare(&instance) {
                Err(SolveError::Unsuited(_)) if algorithm == "bae" => continue,
                setup => setup.unwrap().guarantee,
            };
            let answer = solver.solve_instance(&instance, |_| {}).expect(&case);
            let Some(&least) = truth.get(start) else {
                assert_eq!(answer.status, Status::Unsolvable(Impossibility::NoPath), "{case}");
                continue;
            };
            let bound = family.unit().value(answer.lower_bound.unwrap());
            assert!(bound <= least + 1e-6, "{case}");
            let Some(moves) = &answer.moves else {
                assert_eq!(
                    (answer.status, guarantee),
                    (Status::Stopped(Stop::Discarded), Guarantee::Solution),
                    "{case}"
                );
                continue;
            };
            let mut states = vec![start.clone()];
            instance
                .replay(moves, Metric::Single, |rest, _| states.push(rest.start().to_string()))
                .unwrap();
            let step = |pair: &[String]| {
                let links = edges.iter().filter(|(from, to, _)| *from == pair[0] && *to == pair[1]);
                links.map(|edge| edge.2).reduce(f64::min).expect(&case)
            };
            let cost: f64 = states.windows(2).map(step).sum();
            assert!((cost - family.unit().value(answer.cost.unwrap())).abs() < 1e-6, "{case}");
            match guarantee {
                Guarantee::Solution => {}
                Guarantee::Within(factor) => assert!(cost <= factor * least + 1e-6, "{case}"),
                _ => assert!(cost < least + 1e-6 && answer.is_proven_optimal(), "{case}"),
            }
        }
    }
}

#[test]
fn every_algorithm_sorts_pancakes() {
    let text = |stack: &[u8]| stack.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    let (mut stacks, mut edges, mut next) = (vec![vec![1, 2, 3, 4, 5]], Edges::new(), 0);
    while let Some(stack) = stacks.get(next).cloned() {
        for count in 2..=5 {
            let mut child = stack.clone();
            child[..count].reverse();
            edges.push((text(&stack), text(&child), 1.0));
            stacks.extend((!stacks.contains(&child)).then_some(child));
        }
        next += 1;
    }
    let starts: Vec<String> = stacks.iter().step_by(17).map(|it| text(it)).collect();
    for (heuristic, goal) in
        [("gap", "1 2 3 4 5"), ("gap:ignore=2", "3 5 1 4 2"), ("scaled:of=gap,by=3", "1 2 3 4 5")]
    {
        hold_all(&registry("pancake"), heuristic, &edges, &starts, goal);
    }
}

/// A random map in a file, its open cells, and its steps with eight neighbours or four.
fn field(
    path: &Path,
    (width, height): (i32, i32),
    moves: i32,
    shuffler: &mut Shuffler,
) -> (Registry, Vec<String>, Edges) {
    let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let open: Vec<(i32, i32)> = all.clone().filter(|_| shuffler.below(4) > 0).collect();
    let cell = |(x, y)| {
        format!(
            "{}{}",
            if open.contains(&(x, y)) { '.' } else { 'T' },
            if x + 1 == width { "\n" } else { "" }
        )
    };
    std::fs::write(
        path,
        format!(
            "type octile\nheight {height}\nwidth {width}\nmap\n{}",
            all.map(cell).collect::<String>()
        ),
    )
    .unwrap();
    let mut edges = Edges::new();
    for &(x, y) in &open {
        for (right, down) in (-1..=1).flat_map(|right| (-1..=1).map(move |down| (right, down))) {
            let (square, needed) = (
                right * right + down * down,
                [(x + right, y + down), (x + right, y), (x, y + down)],
            );
            if (1..=moves / 4).contains(&square) && needed.iter().all(|it| open.contains(it)) {
                edges.push((
                    format!("{x},{y}"),
                    format!("{},{}", x + right, y + down),
                    f64::from(square).sqrt(),
                ));
            }
        }
    }
    let cells = open.iter().map(|(x, y)| format!("{x},{y}")).collect();
    (registry(&format!("grid:map=({}),moves={moves}", path.display())), cells, edges)
}

#[test]
fn every_algorithm_crosses_small_maps() {
    let (folder, mut shuffler) = (tempfile::tempdir().unwrap(), Shuffler::new(1));
    for moves in [8, 4].repeat(3) {
        let (registry, cells, edges) =
            field(&folder.path().join("a.map"), (5, 4), moves, &mut shuffler);
        let starts: Vec<String> = cells.iter().step_by(3).cloned().collect();
        for heuristic in ["octile", "manhattan"] {
            hold_all(&registry, heuristic, &edges, &starts, &cells[shuffler.below(cells.len())]);
        }
    }
}

/// A* on a map has a queue and a table of its own, and a copy that is compiled for the domain.
#[test]
fn astar_on_a_larger_map_is_the_same_search_on_any_queue_and_in_a_trace() {
    let (folder, mut shuffler) = (tempfile::tempdir().unwrap(), Shuffler::new(2));
    let (registry, cells, edges) = field(&folder.path().join("a.map"), (45, 37), 8, &mut shuffler);
    let (family, goal) = (registry.domain().unwrap(), &cells[cells.len() / 2]);
    let truth = distances(&edges, goal);
    assert!(truth.len() > 500);
    for (start, least) in truth.iter().step_by(25) {
        let instance = family.instance(start, Some(goal)).unwrap();
        for heuristic in ["octile", "zero"] {
            let order = |algorithm: &str| {
                let seen = Mutex::new(Vec::new());
                let listen = |it: &puzzle_search::Expansion| {
                    seen.lock().unwrap().push((it.node.state.clone(), it.parent, it.node.g));
                    true
                };
                let answer =
                    traced(&solver(&registry, algorithm, heuristic).unwrap(), &instance, listen);
                (answer.counters, seen.into_inner().unwrap())
            };
            let (outcome, traced) =
                (solve(&registry, "astar", heuristic, &instance), order("astar"));
            assert_eq!(
                (outcome.counters.expanded, outcome.counters.generated),
                (traced.0.expanded, traced.0.generated)
            );
            assert_eq!(
                (outcome.counters.peak_nodes, outcome.details.reexpanded),
                (traced.0.peak_nodes, Some(0))
            );
            assert!(outcome.counters.was_specialized || heuristic == "zero");
            assert_eq!(traced, order("astar:queue=binary"));
            assert!((family.unit().value(outcome.cost.unwrap()) - least).abs() < 1e-6);
        }
        // A trace calls the domain through pointers, and the search without one is compiled for it.
        for algorithm in ["weighted-astar", "xdp:weight=1", "ees", "dijkstra", "bae", "nbs"] {
            let solver = solver(&registry, algorithm, "octile").unwrap();
            let [compiled, plain] = [
                solver.solve_instance(&instance, |_| {}).unwrap(),
                traced(&solver, &instance, |_| true),
            ]
            .map(|it| (it.counters.was_specialized, it.counters.generated, it.cost));
            assert_eq!([compiled, plain], [true, false].map(|it| (it, plain.1, plain.2)));
        }
    }
}

fn graph(path: &Path, edges: &Edges, is_directed: bool) -> Registry {
    std::fs::write(
        path,
        edges.iter().map(|(from, to, cost)| format!("{from},{to},{cost}\n")).collect::<String>(),
    )
    .unwrap();
    registry(&format!("graph:edges=({}),directed={is_directed}", path.display()))
}

/// They have free moves, loops, parallel edges, costs far apart, and goals out of reach.
#[test]
fn every_algorithm_crosses_graphs_and_each_table_has_the_quality_that_is_found() {
    let (folder, mut shuffler) = (tempfile::tempdir().unwrap(), Shuffler::new(3));
    let (table, mut qualities) = (folder.path().join("h.csv"), BTreeMap::new());
    for round in 0..120 {
        let costs: &[f64] =
            [&[0.0, 0.0, 1.0, 2.5, 7.25][..], &[1.0], &[0.125, 3.0, 40.0, 900.5]][round % 3];
        let mut edge = |_| {
            (
                format!("n{}", shuffler.below(7)),
                format!("n{}", shuffler.below(7)),
                costs[shuffler.below(costs.len())],
            )
        };
        let (mut edges, is_directed): (Edges, bool) =
            ((0..6 + round % 11).map(&mut edge).collect(), round % 2 == 0);
        let registry = graph(&folder.path().join("edges.csv"), &edges, is_directed);
        if !is_directed {
            edges.extend(edges.clone().into_iter().map(|(from, to, cost)| (to, from, cost)));
        }
        let (goal, truth) = (&edges[0].1, distances(&edges, &edges[0].1));
        let (common, ends) = (shuffler.below(5), edges.iter().flat_map(|(from, to, _)| [from, to]));
        let mut share =
            || [common, shuffler.below(5), shuffler.below(6)][round / 3 % 3] as f64 / 4.0;
        let h: BTreeMap<&String, f64> =
            ends.map(|it| (it, truth.get(it).unwrap_or(&5000.0) * share())).collect();
        std::fs::write(
            &table,
            h.iter().map(|(node, h)| format!("{node},{h}\n")).collect::<String>(),
        )
        .unwrap();

        let spec = format!("table:file=({})", table.display());
        let check = registry
            .check_in_domain(&spec.parse().unwrap(), (None, goal), &Default::default())
            .unwrap();
        let is_admissible = truth.iter().all(|(node, &distance)| h[node] <= distance);
        let is_consistent = edges.iter().all(|(from, to, cost)| h[from] <= cost + h[to]);
        assert_eq!(
            [check.overestimate.is_none(), check.inconsistency.is_none()],
            [is_admissible, is_consistent],
            "{edges:?} {h:?}"
        );
        assert_eq!(
            [Quality::Admissible, Quality::Consistent].map(|it| check.declared >= it),
            [is_admissible, is_consistent]
        );
        *qualities.entry(check.declared).or_insert(0) += 1;
        hold_all(
            &registry,
            &spec,
            &edges,
            &h.keys().step_by(2).map(|it| it.to_string()).collect::<Vec<_>>(),
            goal,
        );
    }
    assert!(qualities.len() == 3 && qualities.values().all(|&count| count > 10), "{qualities:?}");
}

#[test]
fn on_a_chain_idastar_takes_quadratic_work_and_the_budgeted_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let edges: Edges =
        (0..300).map(|node| (node.to_string(), (node + 1).to_string(), 1.0)).collect();
    let registry = graph(&folder.path().join("edges.csv"), &edges, true);
    let instance = registry.domain().unwrap().instance("0", Some("300")).unwrap();
    let expanded =
        |algorithm: &str| solve(&registry, algorithm, "zero", &instance).counters.expanded;
    assert_eq!(expanded("idastar"), 300 * 301 / 2 + 300);
    assert!(expanded("budgeted-idastar") < 300 * 30);
}

#[test]
fn with_no_room_for_a_proof_auto_still_gives_a_short_path() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rows) = (folder.path().join("open.map"), (".".repeat(400) + "\n").repeat(400));
    std::fs::write(&path, format!("type octile\nheight 400\nwidth 400\nmap\n{rows}")).unwrap();
    let registry = registry(&format!("grid:map=({}),moves=4", path.display()));
    let instance = registry.domain().unwrap().instance("0,0", Some("399,399")).unwrap();
    let mut options = Options::default();
    options.heuristic = "scaled:of=manhattan,by=0.6".parse().unwrap();
    options.limits.memory = Some(3 << 20);
    let solver = Solver::with_registry(registry, options).unwrap();
    let answer = solver.solve_instance(&instance, |_| {}).unwrap();
    assert_eq!(answer.algorithm.unwrap(), "weighted-astar:weight=2,reopen=false");
    assert!(answer.moves.unwrap().len() == 798 && answer.lower_bound < answer.cost);
}

#[test]
fn the_gap_heuristic_is_consistent_in_each_form_and_proves_tall_stacks() {
    let (registry, mut shuffler) = (registry("pancake"), Shuffler::new(0));
    let family = registry.domain().unwrap();
    let mean = |ignore: usize| {
        let check = registry
            .check_in_domain(
                &format!("gap:ignore={ignore}").parse().unwrap(),
                (None, "4 1 6 2 7 3 5"),
                &Default::default(),
            )
            .unwrap();
        assert!(check.passed() && check.inconsistency.is_none() && check.states == 5040);
        check.mean_estimate
    };
    // Of the 6 pairs, 5 in 7 are apart. So are 6 in 7 of the pancakes that may lie on the plate.
    assert!((mean(0) - 36.0 / 7.0).abs() < 1e-9 && mean(0) > mean(1) && mean(1) > mean(3));
    let instance = family.draw(Some(60), &mut shuffler).unwrap();
    let answer = solve(&registry, "auto", "auto", &instance);
    let cost = answer.cost.unwrap();
    assert!(
        answer.is_proven_optimal() && (0..=2).contains(&(cost - answer.start_estimate.unwrap()))
    );
}
