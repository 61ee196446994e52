//! Steps, all solutions, streams and checkpoints, in domains other than tiles.

use serde_json::{Value, json};

use crate::support::binary::Ran;
use crate::support::folder::{Folder, GRAPH, GRID, ROADS};

#[test]
fn steps_have_the_states_and_the_costs_of_any_domain() {
    let folder = Folder::new();
    let line = format!("solve {GRAPH} S --goal G -H table:file=h.csv --steps");
    let record = folder.run(&format!("{line} --format json")).exits(0).records().remove(0);
    let column = |name: &str| -> Value {
        record["steps"].as_array().unwrap().iter().map(|step| step[name].clone()).collect()
    };
    assert_eq!(column("board"), json!(["S", "A", "New Town", "G"]));
    assert_eq!((column("g"), column("h")), (json!([0, 1, 3.5, 6.5]), json!([0, 5.5, 1, 0])));
    assert!(folder.run(&line).exits(0).out.contains("g 3.5  h 1  f 4.5\nNew Town\n"));
}

#[test]
fn all_shortest_paths_are_listed_in_any_domain() {
    let folder = Folder::new();
    // A path takes two steps right and two down, in any of the six orders.
    folder.put("a.map", "type octile\nheight 3\nwidth 3\nmap\n...\n...\n...\n");
    let ran =
        folder.run(&format!("solve {GRID},moves=4 0,0 --goal 2,2 --all-solutions --format moves"));
    assert_eq!(ran.exits(0).out.lines().collect::<std::collections::BTreeSet<_>>().len(), 6);
    // Moves that cost nothing go round in a circle, which no listed path may do.
    folder.put("roads.csv", "S,A,0\nA,B,0\nB,S,0\nA,G,1\nS,G,1\nB,G,2\n");
    let ran =
        folder.run(&format!("solve {GRAPH} S --goal G --all-solutions --format json")).exits(0);
    assert_eq!(ran.column("solutions"), [json!(["A G", "B A G", "G"])]);
}

#[test]
fn a_stream_takes_the_problems_of_any_domain() {
    let input = "3 1 2\n\n# a comment\n1 1\n{\"id\": \"x\", \"board\": \"2 1\"}\n1 2 3 -> 3 2 1\n";
    let ran = Folder::new().pipe(input, "solve --domain pancake --stream --format json").exits(2);
    assert_eq!(ran.column("id"), ["1", "2", "x", "4"]);
    assert_eq!(ran.column("length"), [json!(2), json!(null), json!(1), json!(1)]);
    assert!(ran.err.contains("standard input, line 4"), "{}", ran.err);
}

#[test]
fn a_checkpoint_keeps_the_answers_of_any_domain_until_its_file_changes() {
    let folder = Folder::new();
    let line = format!("solve {GRAPH} S --goal G --checkpoint saved --format json");
    let first = folder.run(&line).exits(0).records();
    assert_eq!((&first[0]["moves"], &first[0]["cost"]), (&json!("A \"New Town\" G"), &json!(6.5)));
    // The time is the same too, so the answer is the saved one.
    assert_eq!(folder.run(&line).exits(0).records(), first);
    assert_eq!(folder.run(&format!("{line} --optimal --depth-limit 6")).code, 2);
    folder.put("roads.csv", format!("{ROADS}S,G,1\n"));
    assert!(folder.run(&line).exits(2).err.contains("cannot resume"));
}

#[test]
fn a_proof_in_another_domain_goes_on_from_its_checkpoint() {
    let folder = Folder::new();
    let line = "solve --domain pancake --random 1 --size 12 -a idastar -H gap:k=3 --format json";
    let whole = folder.run(line).exits(0).records().remove(0);
    let part = format!(
        "{line} --checkpoint saved --node-limit {}",
        whole["expanded"].as_u64().unwrap() / 3
    );
    // No run alone may expand enough nodes.
    let runs: Vec<Ran> = (0..12).map(|_| folder.run(&part)).collect();
    assert_eq!((runs[0].code, runs[11].code), (3, 0));
    assert_eq!(runs[11].column("length"), [whole["length"].clone()]);
}
