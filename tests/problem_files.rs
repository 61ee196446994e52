//! Files of problems and results follow the same rules in another domain as on tiles.

use serde_json::{Value, json};

use crate::support::folder::{Folder, GRAPH};

const SOLVE: &str = "solve --domain pancake --format json";

fn solved(text: &str, flags: &str) -> Value {
    let out: String = Folder::new().pipe(text, &format!("{SOLVE} {flags}")).exits(0).out;
    serde_json::from_str(&out).unwrap()
}

// The stack 3 1 2 is two flips from 1 2 3, and three from 3 2 1.
#[test]
fn a_goal_under_any_of_its_names_is_used_and_one_under_another_is_refused() {
    for text in [
        "id,board,target\n1,3 1 2,3 2 1\n",
        "Initial;Final\n3 1 2;3 2 1\n",
        r#"{ "Start": "3 1 2", "goalState": "3 2 1" }"#,
    ] {
        assert_eq!(solved(text, "")["cost"], 3, "{text}");
    }
    for text in ["id,board,wanted\n1,3 1 2,3 2 1\n", r#"{"board": "3 1 2", "wanted": "3 2 1"}"#] {
        let errors: String = Folder::new().pipe(text, SOLVE).exits(2).err;
        assert!(errors.contains("`wanted` could be the goal"), "{errors}");
        assert_eq!(solved(text, "--goal '1 2 3'")["cost"], 2);
    }
    for text in [r#"{"board": "3 1 2", "end": "3 2 2"}"#, "board,goal_x\n3 1 2,no\n"] {
        assert!(Folder::new().pipe(text, SOLVE).exits(2).err.contains("could be the goal"));
    }
    let twice = Folder::new().pipe("board,goal,goal\n3 1 2,1 2 3,3 2 1\n", SOLVE);
    assert!(twice.exits(2).err.contains("two fields called `goal`"));
    assert_eq!(solved("board,author\n3 1 2,me\n", "")["cost"], 2);
}

#[test]
fn the_flag_overrides_a_stated_goal_and_its_known_cost() {
    for text in ["3 1 2 -> 3 2 1", "board,goal,optimal\n3 1 2,3 2 1,3\n"] {
        assert_eq!(solved(text, "--goal '1 2 3'")["cost"], 2, "{text}");
    }
    assert_eq!(solved("board,optimal\n3 1 2,2\n", "--goal '3 2 1'")["cost"], 3);
    Folder::new().pipe("board,optimal\nS,1\n", &format!("solve {GRAPH} --goal G")).exits(5);
    let false_cost: &str = "board,goal,optimal\n3 1 2,3 2 1,2\n";
    Folder::new().pipe(false_cost, &format!("{SOLVE} --goal '3 2 1'")).exits(5);
}

#[test]
fn each_listed_solution_is_verified() {
    let mut record: Value = solved("3 1 2", "--all-solutions");
    let verify =
        |record: &Value| Folder::new().pipe(&record.to_string(), "verify --domain pancake");
    verify(&record).exits(0);
    for false_one in ["9 9 9", "2", "2 2 3 2"] {
        record["solutions"] = json!(["3 2", false_one]);
        assert!(verify(&record).exits(1).out.contains("solution 2"), "{false_one}");
    }
    let csv = Folder::new().run("solve --domain pancake 3 1 2 --all-solutions --format csv").out;
    Folder::new().pipe(&csv, "verify --domain pancake").exits(0);
}

#[test]
fn a_heuristic_is_checked_for_the_goal_that_a_maze_marks() {
    let folder = Folder::new();
    folder.put("maze.txt", "#####\n#S G#\n#####\n");
    let report = folder.run("check-heuristic --domain grid:map=maze.txt -H manhattan").exits(0).out;
    assert!(report.contains("3,1"), "{report}");
    folder.run("check-heuristic --domain pancake -H gap --size 6 --goal '1 2 3 4'").exits(2);
}

// The cheapest way from S to G costs 6.5, and the way through New Town alone costs 7.
#[test]
fn a_rounded_cost_is_held_to_its_last_decimal_and_the_excess_is_over_it() {
    for (optimal, code) in [("6.4", 5), ("6.5", 0), ("6.50", 0), ("6.6", 5)] {
        let file = format!("start,goal,optimal\nS,G,{optimal}\n");
        Folder::new().pipe(&file, &format!("solve {GRAPH}")).exits(code);
    }
    let folder = Folder::new();
    folder.put("roads.csv", "S,A,1.4142135623730951\nA,G,1.4142135623730951\n");
    folder.pipe("start,goal,optimal\nS,G,2.8284271247461903\n", &format!("solve {GRAPH}")).exits(0);
    let record = json!({"start": "S", "goal": "G", "moves": ["New Town", "G"], "optimal": 6.5});
    let grade = Folder::new().pipe(&record.to_string(), &format!("verify {GRAPH} --format json"));
    assert_eq!(serde_json::from_str::<Value>(&grade.exits(0).out).unwrap()["excess"], 0.5);
}
