//! TopSpin, Hanoi, heavy pancakes and puzzles from a definition file, against true distances.

use std::collections::BTreeSet;

use puzzle_core::Shuffler;
use puzzle_search::Registry;
use serde_json::json;

use crate::domains::{Edges, distances, hold_all, registry, solver};
use crate::support::binary::{shown, snapshot};
use crate::support::folder::Folder;

fn text(state: &[u8]) -> String {
    state.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

/// Every edge that can be reached from a state.
fn explore(first: &[u8], moves: impl Fn(&[u8]) -> Vec<(Vec<u8>, u8)>) -> Edges {
    let (mut seen, mut open) = (BTreeSet::from([first.to_vec()]), vec![first.to_vec()]);
    let mut edges = Edges::new();
    while let Some(state) = open.pop() {
        for (child, cost) in moves(&state) {
            edges.push((text(&state), text(&child), cost.into()));
            open.extend(seen.insert(child.clone()).then_some(child));
        }
    }
    edges
}

/// Holds each heuristic to the true distances of all states, and then every algorithm on a few that are near the goal.
fn hold(registry: &Registry, heuristics: &[&str], edges: &Edges, goal: &str, near: f64) {
    let truth = distances(edges, goal);
    let mut starts: Vec<String> =
        truth.iter().filter(|it| *it.1 <= near).map(|it| it.0.clone()).collect();
    starts = starts.iter().step_by(starts.len().div_ceil(4)).cloned().collect();
    for heuristic in heuristics {
        let solver = solver(registry, "astar", heuristic).unwrap();
        let instance =
            |start: &str| registry.domain().unwrap().instance(start, Some(goal)).unwrap();
        let estimate = |start: &str| solver.estimate(&instance(start)).unwrap() as f64;
        assert!(estimate(goal) == 0.0 && truth.keys().any(|it| estimate(it) > 1.0), "{heuristic}");
        for (from, to, cost) in edges {
            assert!(estimate(from) <= cost + estimate(to), "{heuristic}: {from} to {to}");
        }
        for (start, &least) in truth.iter().step_by(7) {
            let answer = solver.solve_instance(&instance(start), |_| {}).unwrap();
            assert_eq!(
                (answer.cost, answer.is_proven_optimal()),
                (Some(least as u64), true),
                "{start}"
            );
        }
        hold_all(registry, heuristic, edges, &starts, goal);
    }
}

#[test]
fn pancakes_have_pattern_databases_and_may_be_heavy() {
    for is_heavy in [false, true] {
        let flip = |stack: &[u8], count: usize| {
            let mut child = stack.to_vec();
            child[..count].reverse();
            (child, if is_heavy { stack[count - 1] } else { 1 })
        };
        let edges = explore(&[1, 2, 3, 4, 5], |stack| (2..=5).map(|it| flip(stack, it)).collect());
        let registry = registry(&format!("pancake:heavy={is_heavy}"));
        for goal in ["1 2 3 4 5", "3 5 1 4 2"] {
            hold(&registry, &["gap", "pdb", "max:of=gap+(pdb:pieces=2.4)"], &edges, goal, 9.0);
        }
    }
}

#[test]
fn topspin_is_solved_for_each_turn() {
    for (tokens, turn) in [(7, 4), (6, 2), (8, 3), (7, 5)] {
        let turned = |ring: &[u8], at: usize| {
            let mut child = ring.to_vec();
            child.rotate_left(at);
            child[..turn].reverse();
            let first = child.iter().position(|&it| it == 1).unwrap();
            child.rotate_left(first);
            (child, 1)
        };
        let sorted: Vec<u8> = (1..=tokens).collect();
        let edges = explore(&sorted, |ring| (0..ring.len()).map(|at| turned(ring, at)).collect());
        for goal in [&text(&sorted), &edges[edges.len() / 2].0] {
            hold(
                &registry(&format!("topspin:turn={turn}")),
                &["pdb", "pdb:pieces=2.3.5"],
                &edges,
                goal,
                3.0,
            );
        }
    }
}

#[test]
fn hanoi_adds_up_groups_of_disks() {
    for pegs in [3, 4, 5] {
        let moves = |disks: &[u8]| {
            let top = |peg: u8| disks.iter().position(|&it| it == peg).unwrap_or(usize::MAX);
            let pairs = (1..=pegs).flat_map(|from| (1..=pegs).map(move |to| (from, to)));
            let lift =
                |(from, to)| ([&disks[..top(from)], &[to], &disks[top(from) + 1..]].concat(), 1);
            pairs.filter(|&(from, to)| top(from) < top(to)).map(lift).collect()
        };
        let edges = explore(&[1; 4], moves);
        for goal in [&text(&[pegs; 4]), "2 1 3 1"] {
            hold(
                &registry(&format!("hanoi:pegs={pegs}")),
                &["pdb", "pdb:pieces=1.3-2.4"],
                &edges,
                goal,
                4.0,
            );
        }
    }
}

/// They have pieces that are alike, moves with no inverse, several orbits, and states that cannot reach the goal.
#[test]
fn random_definition_files_are_solved_or_found_unsolvable() {
    let (folder, mut shuffler, mut unsolvable) = (Folder::new(), Shuffler::new(4), 0);
    for round in 0..12 {
        let mut shuffled = |range: std::ops::Range<u8>| {
            let mut rest: Vec<u8> = range.collect();
            (0..rest.len()).map(|_| rest.remove(shuffler.below(rest.len()))).collect::<Vec<u8>>()
        };
        let cut = [6, 4][round % 2];
        let moves: Vec<Vec<u8>> =
            (0..3).map(|_| [shuffled(0..cut), shuffled(cut..6)].concat()).collect();
        let goal = [[1, 2, 3, 4, 5, 6], [1, 2, 2, 3, 4, 1], [1, 2, 3, 4, 4, 4]][round % 3];
        let apply = |state: &[u8], step: &[u8]| {
            step.iter().map(|&it| state[usize::from(it)]).collect::<Vec<u8>>()
        };
        let edges = explore(&goal, |state| moves.iter().map(|it| (apply(state, it), 1)).collect());
        folder.put(
            "p.json",
            json!({"goal": goal, "moves": {"A": moves[0], "B": moves[1], "C": moves[2]}})
                .to_string(),
        );
        let registry =
            registry(&format!("permutation:file=({})", folder.0.path().join("p.json").display()));
        let (truth, starts) = (
            distances(&edges, &text(&goal)),
            [(); 3].map(|()| text(&apply(&goal, &shuffled(0..6)))),
        );
        unsolvable += starts.iter().filter(|it| !truth.contains_key(*it)).count();
        for heuristic in ["pdb", "pdb:pieces=1.2"] {
            hold_all(&registry, heuristic, &edges, &starts, &text(&goal));
        }
    }
    assert!((5..31).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn the_cube_needs_the_published_number_of_moves() {
    let folder = Folder::new();
    folder.put("cube.json", include_str!("../crates/puzzle-domains/examples/cube2.json"));
    let ran = folder
        .run("solve --domain permutation:file=cube.json --random 2000 --format json")
        .exits(0);
    assert!(ran.column("proven_optimal").iter().all(|it| it == true));
    // Of its 3,674,160 positions, 1,887,748 take 9 moves, and none takes more than 11 (OEIS A079761).
    let costs: Vec<u64> = ran.column("cost").iter().map(|it| it.as_u64().unwrap()).collect();
    let share = costs.iter().filter(|&&it| it == 9).count() as f64 / 2000.0;
    assert!((share - 0.514).abs() < 0.04 && costs.iter().all(|&it| it <= 11), "{share}");
}

#[test]
fn seeds_bad_files_and_bad_states_are_pinned() {
    let folder = Folder::new();
    let files = [
        r#"{"goal": [1, 1, 2], "moves": {"L": [1, 2, 0], "X": [1, 0]}}"#,
        r#"{"goal": [1, 1, 2], "moves": {"L": [1, 2, 3]}}"#,
        r#"{"goal": [1, 1, 2], "moves": {"L": [1, 1, 0]}}"#,
        r#"{"goal": [1, 1, 2], "moves": {"L": [1, 2, 0], "L": [2, 0, 1]}}"#,
        r#"{"goal": [1, 1, 2], "moves": {}}"#,
        r#"{"goal": [1, 2.5], "moves": {"X": [1, 0]}}"#,
    ];
    let bad = files.map(|file| {
        folder.put("p.json", file);
        shown(file, &folder.run("solve --domain permutation:file=p.json 2 1 1").exits(2))
    });
    folder.put("p.json", "\u{feff}{\"goal\": [1, 2, 3, 3], \"moves\": {\"L\": [1, 2, 3, 0]}}\r\n");
    let lines = [
        "generate --domain topspin --size 9 --count 2",
        "generate --domain hanoi --size 9 --count 2",
        "generate --domain permutation:file=p.json --count 3",
        "solve --domain permutation:file=p.json 3 1 2 3 --format moves",
        "solve --domain permutation:file=p.json 2 1 3 3 --format length",
        "solve --domain permutation:file=p.json 1 2 2 3",
        "solve --domain topspin 1 3 2 4 5 6 7 --format length",
        "solve --domain topspin 1 2 3",
        "solve --domain hanoi:pegs=3 111 --format moves",
        "solve --domain hanoi 1 5 1",
        "solve --domain hanoi 1111 -H pdb:pieces=1.2-2.3",
    ];
    snapshot(
        "puzzles",
        &(bad.concat() + &lines.map(|line| shown(line, &folder.run(line))).concat()),
    );
}

#[test]
fn a_table_of_another_domain_is_stored_listed_mended_and_removed() {
    let folder = Folder::new();
    let solve =
        || folder.run("solve --domain hanoi 1111111111 --format length --tables t").exits(0);
    let stored = || -> Vec<_> {
        let all =
            std::fs::read_dir(folder.0.path().join("t")).unwrap().map(|it| it.unwrap().path());
        all.filter(|it| it.extension().is_some_and(|it| it == "pdb")).collect()
    };
    assert_eq!(solve().out, "49\n");
    assert!(folder.run("tables list --tables t").exits(0).out.contains("hanoi"));
    let path = stored().into_iter().max_by_key(|it| it.metadata().unwrap().len()).unwrap();
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[..1000].fill(200);
    std::fs::remove_file(&path).unwrap();
    std::fs::write(&path, bytes).unwrap();
    let mended = solve();
    assert!(mended.out == "49\n" && mended.err.contains("damaged"), "{}", mended.err);
    folder.run("tables verify --tables t").exits(0);
    folder.run("tables remove hanoi --tables t").exits(0);
    assert!(stored().is_empty());
}
