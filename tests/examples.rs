//! The examples in the manual, which `cargo test --workspace` builds, do what it says.

use std::path::Path;
use std::process::Command;

use crate::support::binary::{Ran, feed, program};

fn example(name: &str, line: &str) -> Ran {
    let examples = Path::new(env!("CARGO_BIN_EXE_puzzle")).with_file_name("examples");
    feed(program(Command::new(examples.join(name)), line), "").exits(0)
}

#[test]
fn a_heuristic_from_outside_works_in_every_command() {
    let run = |line| example("heuristic", line);
    let solved = run("solve 23415x768 -a astar -H out-of-line --format json");
    assert_eq!(solved.column("length"), [19]);
    assert_eq!(solved.column("proven_optimal"), [true]);
    assert_eq!(run("check-heuristic -H out-of-line --format json").column("consistent"), [true]);
    run("check-heuristic -H out-of-line --size 2x3 --metric multi");
    for line in ["list", "inspect 23415x768", "solve --help"] {
        assert!(run(line).out.contains("out-of-line"), "{line}");
    }
}

#[test]
fn an_algorithm_from_outside_works_in_every_command() {
    let solved = example("algorithm", "solve 23415x768 -a lrta --format json");
    assert_eq!(solved.column("status"), ["solved"]);
    assert_eq!(solved.column("proven_optimal"), [false]);
    assert!(example("algorithm", "list").out.contains("lrta"));
}

#[test]
fn a_domain_from_outside_works_in_every_command() {
    let run = |line: &str| example("maze", &format!("{line} --domain maze"));
    // Ten steps, round every dear cell.
    let compared =
        run("compare 1,1 --goal 7,5 -a astar -a idastar -a nbs -a dijkstra --format json");
    assert_eq!(compared.column("cost"), [10; 4]);
    assert_eq!(compared.column("proven_optimal"), [true; 4]);
    let moves = run("solve 1,1 --goal 7,5 --format moves").out;
    assert!(
        run(&format!("verify 1,1 --goal 7,5 --moves '{moves}'")).out.contains("at a cost of 10")
    );
    assert_eq!(run("trace 1,1 --goal 7,5 --format json").column("board")[0], "1,1");
    assert_eq!(
        run("check-heuristic -H steps --goal 7,5 --format json").column("consistent"),
        [true]
    );
    assert!(run("list").out.contains("steps"));
}

#[test]
fn a_walk_from_outside_is_traced_as_one_path() {
    let steps = example("algorithm", "trace 23415x768 -a lrta --format json").records();
    assert!(steps.len() >= 19 && steps[0]["parent"].is_null());
    for (index, step) in steps.iter().enumerate().skip(1) {
        assert_eq!([&step["parent"], &step["g"]], [index; 2]);
    }
}

#[test]
fn a_best_first_search_from_outside_is_shortest_and_is_traced_like_astar() {
    let lengths = |algorithm: &str| {
        let line = format!("solve --random 200 --size 3 -a {algorithm} --optimal --format length");
        example("best_first", &line).out
    };
    assert_eq!(lengths("early-astar"), lengths("idastar"));
    // With a consistent heuristic, the two differ only in what they do once the goal is generated.
    let trace = |algorithm: &str| {
        example("best_first", &format!("trace 23415x768 -a {algorithm} -H manhattan --format json"))
            .out
    };
    assert!(trace("astar").lines().count() > 19);
    assert_eq!(trace("early-astar"), trace("astar"));
}

#[test]
fn a_heuristic_from_outside_stores_and_uses_its_own_tables() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| {
        example("pattern_database", &format!("{line} --tables '{}'", folder.path().display()))
    };
    assert_eq!(
        run("check-heuristic -H rows --size 4x2 --format json").column("consistent"),
        [true]
    );
    assert_eq!(
        run("solve '0 3 2 1/8 7 6 5/4 11 10 9' -a idastar -H rows --format length").out,
        "53\n"
    );
    assert!(
        run("tables list").out.contains("4x2") && run("tables verify").out.contains("0 damaged")
    );
}

#[test]
fn a_heuristic_from_outside_joins_a_built_in_domain() {
    let listed = example("pancake_heuristic", "list --domain pancake").out;
    let built_in = crate::support::binary::run("list --domain pancake").out;
    let own = listed.lines().find(|line| !built_in.contains(line)).unwrap();
    let flags = format!("--domain pancake -H {}", own.split_whitespace().next().unwrap());
    example("pancake_heuristic", &format!("check-heuristic {flags} --size 6"));
    let solved = example("pancake_heuristic", &format!("solve {flags} 3 1 2 --format json"));
    assert_eq!(
        (solved.column("length"), solved.column("proven_optimal")),
        (vec![2.into()], vec![true.into()])
    );
}
