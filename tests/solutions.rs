//! Pins each algorithm's solutions and node counts. A change meant only for speed leaves them alone.

use puzzle_search::Registry;

use crate::support::binary::{DATA, command, feed, snapshot};

fn table(boards: &str, searches: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for search in searches {
        text += &format!("{search}\n");
        let mut solve = command(&format!("solve {search} --threads 1 --format json"));
        solve.current_dir(DATA);
        for record in feed(solve, boards).records() {
            let [length, expanded, generated] =
                ["length", "expanded", "generated"].map(|key| record[key].to_string());
            let moves: String = record["moves"].as_str().unwrap_or("-").chars().take(60).collect();
            text += &format!("  {length:>5} {expanded:>9} {generated:>9}  {moves}\n");
        }
    }
    text
}

#[test]
fn each_algorithm_on_3x3() {
    let registry = Registry::default();
    // Hill climbing is stuck on two of these boards.
    let algorithms = registry.algorithms().filter(|about| about.name != "hill-climbing");
    let searches = algorithms.map(|about| format!("-a {} -H manhattan", about.name));
    snapshot(
        "solutions_3x3",
        &table("123056478\n23415x768\n520183476\n", searches.chain(["-a auto".into()])),
    );
}

#[test]
fn the_tuned_searches_on_4x4() {
    let algorithms = ["auto", "astar", "idastar", "idastar:prune=automaton", "bidirectional-astar"];
    snapshot(
        "solutions_4x4",
        &table("fe169b4c0a73d852\n", algorithms.map(|name| format!("-a {name}"))),
    );
}

#[test]
fn the_kernel_on_4x4() {
    let searches = [
        "-a idastar:batch=16 -H pdb:partition=4-4-4-3,lookahead=true",
        "-a idastar:prune=automaton,batch=16 -H pdb:partition=4-4-4-3,lookahead=true,best-of=3",
        "-a astar-idastar:prune=automaton,batch=16,from=cheaper -H pdb:partition=4-4-4-3,library=4",
        "-a idastar:batch=16,from=goal -H pdb:partition=4-4-4-3,library=4",
    ];
    snapshot("solutions_kernel", &table("fe169b4c0a73d852\n", searches.map(String::from)));
}

#[test]
fn the_other_metrics_and_open_cells() {
    let mut searches: Vec<String> = Vec::new();
    for (task, tables) in [
        ("--metric multi", "multi-pdb:partition=4-4"),
        ("--metric heavy", "heavy-pdb:partition=4-4"),
        ("--goal row", "partial-pdb"),
    ] {
        searches.push(format!("{task} -a auto"));
        for algorithm in ["astar", "idastar", "astar-idastar:frontier=20,batch=4", "arastar"] {
            searches
                .extend(["manhattan", tables].map(|it| format!("{task} -a {algorithm} -H {it}")));
        }
    }
    snapshot("solutions_metrics", &table("23415x768\n520183476\n", searches));
}

#[test]
fn each_algorithm_in_each_domain() {
    let registry = Registry::default();
    let is_for_tiles = |name: &str| ["constructive", "anytime"].contains(&name);
    let names = || registry.algorithms().map(|it| it.name).filter(|it| !is_for_tiles(it));
    for (name, flags, problems) in [
        ("pancake", "--domain pancake", "4 7 2 6 1 5 3\n"),
        ("grid", "--domain grid:map=room.map", "0,6 -> 8,2\n"),
        ("graph", "--domain graph:edges=roads.csv -H table:file=estimates.csv", "S -> G\n"),
    ] {
        let searches = names().chain(["auto"]).map(|it| format!("{flags} -a {it}"));
        snapshot(&format!("solutions_{name}"), &table(problems, searches));
    }
}
