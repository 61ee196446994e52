//! `puzzle compare`: its records, its summary and its folder.

use std::fs;
use std::path::Path;

use puzzle_core::Notation;
use puzzle_report::Record;
use puzzle_report::{Comparison, Given, Terms, Variant};
use puzzle_report::{Markup, VariantRun};
use puzzle_search::Guarantee;

use crate::support::binary::{Ran, pipe, run, snapshot, transcript};

const BOARDS: &str = "--random 6 --size 3 --seed 5";

/// A Markdown summary without the columns that depend on the clock.
fn untimed(ran: &Ran) -> String {
    let line = |line: &str| line.split('|').take(11).map(str::trim).collect::<Vec<_>>().join("|");
    let text = ran.out.split("**Time").next().unwrap();
    text.lines().map(|it| line(it) + "\n").collect::<String>() + &ran.err
}

fn into(folder: &Path, flags: &str) -> Ran {
    run(&format!("compare {flags} --out '{}'", folder.display()))
}

#[test]
fn summaries_are_pinned() {
    let lines = [
        "",
        "-a astar -a weighted-astar -H manhattan --random 6 --size 3 --by-depth --baseline weighted-astar",
        // BFS solves none, and is the baseline; misplaced tiles solves some.
        "-a bfs -a astar -H misplaced -H manhattan --random 6 --size 3 --node-limit 6000",
        "-a bfs -a bae -H scaled:of=manhattan -H manhattan --metric heavy --random 2 --size 2x3",
    ];
    let summary = |flags: &&str| {
        let ran = run(&format!("compare --format markdown {flags}")).exits(0);
        format!("$ puzzle compare {flags}\n{}\n", untimed(&ran))
    };
    snapshot("compare", &lines.iter().map(summary).collect::<String>());
    snapshot(
        "compare_errors",
        &transcript(&[
            "compare -a astar -H manhattan -H misplaced --baseline astar",
            "compare --variant bae/scaled:of=manhattan",
            "compare -a bfs --metric heavy",
            "compare --variant astar/nothing",
        ]),
    );
}

#[test]
fn records_are_those_of_solve() {
    let compared = run(&format!("compare -a mm -H pdb {BOARDS} --format json")).exits(0).records();
    let solved = run(&format!("solve -a mm -H pdb {BOARDS} --format json")).records();
    assert_eq!(compared.len(), 6);
    for (compared, solved) in compared.iter().zip(&solved) {
        for (field, value) in solved.as_object().unwrap() {
            assert!(field == "seconds" || compared[field] == *value, "{field}");
        }
    }
}

#[test]
fn bad_boards_and_wrong_lengths_are_reported_and_the_rest_compared() {
    let ran = pipe("23415x768\n213456780\n23415x766", "compare -a astar").exits(2);
    assert!(ran.out.contains("1/1") && ran.out.contains("Unsolvable: 1 board"), "{}", ran.out);
    assert!(ran.err.contains("line 3: tile 6 appears twice"));
    let ran = pipe("board,optimal\n23415x768,17", "compare -a astar").exits(5);
    assert!(ran.err.contains("needs at least 19 moves"));
}

#[test]
fn a_folder_gains_only_what_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let (path, runs) = (folder.path(), folder.path().join("runs.csv"));
    let first = into(path, &format!("{BOARDS} -a bfs --node-limit 50000 --format csv")).exits(0);
    assert!(first.out.contains(",limit,") && first.out.contains(",solved,"));
    assert_eq!(fs::read_to_string(&runs).unwrap(), first.out);

    // A kill in the middle of the last row.
    let kept = &first.out[..=first.out.trim_end().rfind('\n').unwrap()];
    fs::write(&runs, &first.out[..first.out.len() - 4]).unwrap();
    let again = into(path, &format!("{BOARDS} -a bfs --node-limit 50000 --format csv")).exits(0);
    assert!(again.out.starts_with(kept) && again.out.lines().count() == 7);

    let other = into(path, &format!("{BOARDS} -a greedy --node-limit 50000")).exits(0);
    let all = fs::read_to_string(&runs).unwrap();
    assert!(all.starts_with(&again.out) && all.lines().count() == 13);
    assert!(other.out.starts_with("2 variants on"), "the baseline stays");
    assert!(
        fs::read_to_string(path.join("report.html")).unwrap().contains("2 variants on 6 boards")
    );
    assert_eq!(run(&format!("verify -f '{}'", runs.display())).exits(0).out.lines().count(), 12);
}

#[test]
fn a_folder_of_another_comparison_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, runs) = (folder.path(), folder.path().join("runs.csv"));
    into(path, &format!("{BOARDS} -a astar")).exits(0);
    let contents = || ["runs.csv", "comparison.json"].map(|name| fs::read(path.join(name)).ok());
    let refused = |flags: &str, why: &str| {
        let (before, ran) = (contents(), into(path, &format!("-a astar -a mm {flags}")).exits(2));
        assert!(ran.err.contains(why) && contents() == before, "{}", ran.err);
    };
    refused("--random 6 --size 3", "other boards");
    refused(&format!("{BOARDS} --goal spiral"), "other boards");
    refused(&format!("{BOARDS} --time-limit 3"), "--time-limit 10");
    refused(&format!("{BOARDS} --node-limit 3"), "no --node-limit");
    refused(&format!("{BOARDS} --metric heavy"), "--metric single");
    refused(&format!("{BOARDS} --move-order lurd"), "no --move-order");

    let rows = fs::read_to_string(&runs).unwrap();
    fs::write(&runs, rows.replacen("ul", "lu", 1)).unwrap();
    refused(BOARDS, "the moves do not reach the goal");
    fs::write(&runs, rows.replacen("solved", "\"solved", 1)).unwrap();
    refused(BOARDS, "is damaged");
    fs::write(path.join("comparison.json"), r#"{"format": 4}"#).unwrap();
    refused(BOARDS, "format 4");
    fs::remove_file(path.join("comparison.json")).unwrap();
    refused(BOARDS, "no comparison.json");
    assert!(into(&runs, BOARDS).exits(4).err.contains("cannot write"));
}

#[test]
fn a_folder_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let runs = include_str!("stored/comparison-1/runs.csv");
    fs::write(folder.path().join("runs.csv"), runs).unwrap();
    let manifest = include_str!("stored/comparison-1/comparison.json");
    fs::write(folder.path().join("comparison.json"), manifest).unwrap();
    let flags = "-a bfs -a greedy --random 2 --size 3 --node-limit 1000 --format csv";
    let stored = || fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    let printed = into(folder.path(), flags).exits(0).out;
    let rows = |text: &str| -> Vec<String> {
        text.lines().skip(1).map(|it| it.trim_end_matches(',').to_owned()).collect()
    };
    assert_eq!((rows(&printed), stored()), (rows(runs), runs.to_owned()));

    // It gains the new columns with its first new run, and then opens again.
    let more = into(folder.path(), &format!("{flags} -a arastar")).exits(0).out;
    assert!(
        stored().starts_with(&printed)
            && stored().lines().count() == 7
            && more.contains("seconds\"\"")
    );
    assert_eq!(into(folder.path(), &format!("{flags} -a arastar")).exits(0).out, more);
    assert!(
        fs::read_to_string(folder.path().join("comparison.json"))
            .unwrap()
            .contains("\"format\": 3")
    );
}

#[test]
fn a_folder_of_format_2_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let runs = include_str!("stored/comparison-2/runs.csv");
    fs::write(folder.path().join("runs.csv"), runs).unwrap();
    let manifest = include_str!("stored/comparison-2/comparison.json");
    fs::write(folder.path().join("comparison.json"), manifest).unwrap();
    let flags = "-a bfs -a arastar --random 2 --size 3 --node-limit 1000";
    assert_eq!(into(folder.path(), &format!("{flags} --format csv")).exits(0).out, runs);

    let more = into(folder.path(), &format!("{flags} -a greedy --format markdown")).exits(0);
    assert_eq!(row(&more, "arastar")[9], "1", "it is still the baseline");
    let stored = fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    assert!(stored.starts_with(runs) && stored.lines().count() == 7);
}

/// A variant's row of a Markdown summary, up to the columns that depend on the clock.
fn row(ran: &Ran, variant: &str) -> Vec<String> {
    let line = untimed(ran)
        .lines()
        .find(|line| line.starts_with(&format!("|{variant}|")))
        .unwrap()
        .to_owned();
    line.split('|').skip(1).map(str::to_owned).collect()
}

#[test]
fn a_weak_variant_changes_no_other_mean_and_its_own_are_lower_bounds() {
    let line = "compare --random 50 --size 3 --node-limit 2000 --variant astar/linear-conflict";
    let [alone, beside] =
        ["", "--variant bfs"].map(|more| run(&format!("{line} {more} --format markdown")));
    assert_eq!(row(&alone, "astar/linear-conflict"), row(&beside, "astar/linear-conflict"));

    let mut records = run(&format!("{line} --variant bfs --format json")).records();
    records.retain(|record| record["variant"] == "bfs");
    let solved = records.iter().filter(|record| record["status"] == "solved").count();
    let mean =
        records.iter().map(|record| record["generated"].as_f64().unwrap()).sum::<f64>() / 50.0;
    let bfs = row(&beside, "bfs");
    assert_eq!(bfs[6].replace(',', ""), format!("≥{}", mean.round()));
    assert!(
        [3, 4, 9].iter().all(|&column| bfs[column].ends_with(&format!(" on {solved}"))),
        "{bfs:?}"
    );
    assert!(beside.out.contains(&format!("bfs, on {} of 50 boards: the node limit", 50 - solved)));
}

#[test]
fn a_length_that_a_run_disproves_is_flagged_and_not_used() {
    for given in [17, 21] {
        let ran =
            pipe(format!("board,optimal\n23415x768,{given}"), "compare -a astar --format markdown")
                .exits(5);
        assert_eq!(row(&ran, "astar")[4], "0.0%");
        assert!(ran.out.contains("runs disprove the input's shortest length on 1 board"));
    }
    let ran = pipe("board,optimal\n23415x768,19", "compare -a dfs --format markdown").exits(0);
    assert_ne!(row(&ran, "dfs")[4], "0.0%");
}

#[test]
fn a_folder_keeps_its_order_and_its_baseline_and_no_stale_plot() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let pairs = || -> Vec<String> {
        let names = fs::read_dir(folder.path())
            .unwrap()
            .map(|it| it.unwrap().file_name().into_string().unwrap());
        std::collections::BTreeSet::from_iter(names.filter(|name| name.contains("-vs-")))
            .into_iter()
            .collect()
    };
    fs::write(folder.path().join("mine-vs-yours.svg"), "").unwrap();
    into(folder.path(), &format!("{BOARDS} -a astar -a mm")).exits(0);
    let before = read("mm-vs-astar.svg");
    into(folder.path(), &format!("{BOARDS} -a greedy -a mm")).exits(0);
    assert_eq!(pairs(), ["greedy-vs-astar.svg", "mine-vs-yours.svg", "mm-vs-astar.svg"]);
    assert_eq!(read("mm-vs-astar.svg"), before);

    let ran = into(folder.path(), &format!("{BOARDS} -a greedy --baseline mm --format markdown"))
        .exits(0);
    assert_eq!(row(&ran, "mm")[9], "1");
    into(folder.path(), &format!("{BOARDS} -a astar")).exits(0);
    assert_eq!(pairs(), ["astar-vs-mm.svg", "greedy-vs-mm.svg", "mine-vs-yours.svg"]);
}

#[test]
fn a_board_that_a_variant_cannot_take_still_counts_when_the_folder_grows() {
    let folder = tempfile::tempdir().unwrap();
    let boards = "23415x768\n123056478\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
    for variant in ["astar/exact", "astar/manhattan"] {
        pipe(boards, &format!("compare --variant {variant} --out '{}'", folder.path().display()));
        assert!(
            fs::read_to_string(folder.path().join("report.html")).unwrap().contains(">2/3<"),
            "{variant}"
        );
    }
}

#[test]
fn results_that_refute_each_other_are_reported_and_names_stay_text() {
    let board: puzzle_core::Board = "23415x768".parse().unwrap();
    let answer = puzzle_search::solve(&board).unwrap();
    let record = Record::new(
        "7".into(),
        &puzzle_search::Solver::new(Default::default()).unwrap(),
        Notation::Blank,
    );
    let record = record
        .answered(crate::support::tiles(&board, &board), answer.map(puzzle_search::Moves::Tiles));
    let claims = [
        ("[a_b|c]", Guarantee::Shortest, 19, 19),
        ("dear", Guarantee::Shortest, 21, 0),
        ("proud", Guarantee::Solution, 21, 21),
        ("near", Guarantee::Within(2.0), 38, 10),
        ("far", Guarantee::Within(2.0), 39, 10),
    ];
    let variants = claims.map(|(name, guarantee, ..)| Variant::new(name.into(), guarantee));
    let mut comparison = Comparison::new(
        variants.into(),
        0,
        [Given::Solvable(None)],
        Terms::default(),
        "50% & $".into(),
    );
    for (name, _, cost, bound) in claims {
        let mut record = record.clone();
        (record.cost, record.lower_bound, record.seconds) = (Some(cost), Some(bound), 1e-5);
        assert!(comparison.add(VariantRun::new(record, name.into(), 1, 0.0)));
    }
    let summaries =
        [Markup::Markdown, Markup::Latex].map(|markup| comparison.summary(markup, false));
    snapshot(
        "contradictions",
        &(comparison.contradictions(0).join("\n") + "\n\n" + &summaries.join("\n")),
    );
}
