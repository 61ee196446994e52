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
fn three_searches_find_the_cheapest_way_through_the_maze() {
    // Ten steps, round every dear cell.
    assert_eq!(example("maze", "").out.matches("cost 10,").count(), 3);
}
