//! `trace --open` lists the nodes that wait, in their order.

use std::collections::BTreeSet;

use puzzle_search::Registry;
use serde_json::Value;

use crate::support::binary::{shown, snapshot};
use crate::support::folder::{Folder, GRAPH, GRID};

fn node(it: &Value) -> String {
    format!("{} {} {}", it["board"], it["g"], it["side"])
}

#[test]
fn the_first_node_of_each_list_is_the_next_that_its_side_expands() {
    let (folder, registry) = (Folder::new(), Registry::default());
    let tasks = [
        "520183476 -H misplaced".to_owned(),
        format!("{GRID} 0,0 --goal 5,3 -H scaled:of=octile,by=0.5"),
        "--domain pancake 3 5 1 4 2 -H gap:k=2".to_owned(),
    ];
    let more = [
        "astar:ties=fifo",
        "astar:ties=high-h",
        "astar:ties=random",
        "dfs:mark=push",
        "idastar:batch=4",
    ];
    for name in registry.algorithms().map(|about| about.name).chain(more) {
        for task in &tasks {
            let ran = folder
                .run(&format!("trace {task} -a {name} --node-limit 400 --open --format json"));
            assert!(
                ran.code != 2 || ["constructive", "anytime"].contains(&name),
                "{name}: {}",
                ran.err
            );
            let steps = ran.records();
            for pair in steps.windows(2).filter(|pair| {
                !pair[1]["parent"].is_null() && pair[0]["waiting"].as_u64() <= Some(100)
            }) {
                let first = pair[0]["open"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find(|it| it["side"] == pair[1]["side"]);
                assert_eq!(
                    first.map(node),
                    Some(node(&pair[1])),
                    "{name} {task}: step {}",
                    pair[1]["step"]
                );
            }
        }
    }
}

/// On a map, A* keeps no duplicates, so its own count is that of the list.
#[test]
fn a_list_is_as_long_as_the_search_says_and_a_beam_drops_what_it_discards() {
    let folder = Folder::new();
    let steps =
        folder.run(&format!("trace {GRID} 0,0 --goal 5,3 -H zero --open --format json")).records();
    assert!(steps.len() > 10);
    for pair in steps.windows(2) {
        assert_eq!(pair[0]["waiting"].as_u64(), pair[1]["frontier"].as_u64().map(|it| it + 1));
        let states: BTreeSet<String> =
            pair[0]["open"].as_array().unwrap().iter().map(|it| it["board"].to_string()).collect();
        assert_eq!(pair[0]["waiting"], states.len());
    }
    let waiting = folder
        .run("trace 23415x768 -a beam:width=5 -H manhattan --open --format json")
        .column("waiting");
    assert!(waiting.len() > 50 && waiting.iter().all(|it| it.as_u64() <= Some(15)));
}

/// Russell and Norvig give these lists for A* and for RBFS on their map of Romania.
#[test]
fn the_exercise_of_the_textbook() {
    let folder = Folder::new();
    let roads = "Arad Zerind 75\nArad Sibiu 140\nArad Timisoara 118\nZerind Oradea 71\nOradea Sibiu 151\nSibiu Fagaras 99\n\
        Sibiu Rimnicu 80\nRimnicu Craiova 146\nRimnicu Pitesti 97\nCraiova Pitesti 138\nFagaras Bucharest 211\nPitesti Bucharest 101\n";
    folder.put("roads.csv", roads);
    folder.put("h.csv", "Arad 366\nBucharest 0\nCraiova 160\nFagaras 176\nOradea 380\nPitesti 100\nRimnicu 193\nSibiu 253\nTimisoara 329\nZerind 374\n");
    let trace = |algorithm: &str| {
        let line = format!(
            "trace {GRAPH} Arad --goal Bucharest -H table:file=h.csv -a {algorithm} --open"
        );
        shown(&line, &folder.run(&line))
    };
    snapshot("open_lists", &["astar", "greedy", "rbfs", "bfs"].map(trace).concat());
}
