//! Sweeps, jobs, shards, higher limits, and `puzzle report`.

use serde_json::Value;

use crate::support::binary::{Ran, shown, snapshot};
use crate::support::folder::{Folder, GRAPH};

const COMPARE: &str = "compare --random 7 --size 3 -H manhattan";
const COUNTS: &str =
    "--columns solved,optimal,length,excess,expanded,median-generated,frontier,generated-ratio";

/// The records, without what depends on the clock.
fn untimed(ran: &Ran) -> Vec<Value> {
    let mut records = ran.records();
    for record in &mut records {
        record.as_object_mut().unwrap().retain(|field, _| !field.ends_with("seconds"));
    }
    records
}

#[test]
fn a_sweep_on_several_cores_has_the_runs_of_its_variants_in_their_order() {
    let folder = Folder::new();
    let named = "-a xdp:weight=1.5 -a xdp:weight=3 -a idastar";
    let expected = untimed(&folder.run(&format!("{COMPARE} {named} --format json")).exits(0));
    let line = format!("{COMPARE} -a xdp -a idastar --sweep weight=1.5,3 --out a");
    assert_eq!(untimed(&folder.run(&format!("{line} --jobs 3 --format json")).exits(0)), expected);
    assert_eq!(folder.read("a/runs.csv").lines().count(), 1 + expected.len());
    assert!(folder.read("a/expanded-by-weight.svg").contains("idastar"));
    for line in [&line, "report a"] {
        assert!(
            folder.run(line).exits(0).out.replace('\n', " ").contains("Up to 3 runs shared"),
            "{line}"
        );
    }
    // Another sweep leaves no plot of the first.
    folder.run(&format!("{COMPARE} -a astar --sweep ties=fifo,lifo --out a")).exits(0);
    assert!(!folder.0.path().join("a/expanded-by-weight.svg").exists());
    assert!(folder.read("a/expanded-by-ties.svg").contains("lifo"));
}

#[test]
fn tables_and_refusals_are_pinned() {
    let folder = Folder::new();
    let sweep = "-a weighted-astar -a xdp -a astar --sweep weight=3,1.5 --node-limit 800 --columns expanded,excess";
    let lines = [
        format!("{COMPARE} {sweep}"),
        format!("{COMPARE} {sweep} --format latex"),
        format!(
            "{COMPARE} -a astar -a greedy --columns optimal,expanded,frontier --by-depth --by-board"
        ),
        "compare --domain pancake --random 3 --sweep k=1,2 -H gap --columns expanded".into(),
        format!("{COMPARE} --sweep weight=2"),
        format!("{COMPARE} -a xdp:weight=3 --sweep weight=2"),
        format!("{COMPARE} -a xdp --sweep weight=2,none"),
        format!("{COMPARE} -a xdp --sweep weight"),
        "compare --random 1 --size 3 --sweep weight=2".into(),
        format!("{COMPARE} --jobs 2 --threads 2"),
        format!("{COMPARE} --columns expnded"),
        "report nowhere".into(),
    ];
    snapshot("experiments", &lines.map(|line| shown(&line, &folder.run(&line))).concat());
}

#[test]
fn merged_shards_are_the_whole_comparison() {
    let folder = Folder::new();
    folder.put(
        "boards.csv",
        "board,optimal\n23415x768,19\n213456780,\n867254301,31\n123056478,\n12345x786,1\n",
    );
    folder.put("trips", "S -> G\nA -> G\nX -> G\nG -> A\n");
    for (name, flags) in
        [("tiles", "-f boards.csv -H manhattan".to_owned()), ("graph", format!("{GRAPH} -f trips"))]
    {
        let compare = format!("compare {flags} -a greedy -a weighted-astar --node-limit 300");
        for shard in [1, 2] {
            folder.run(&format!("{compare} --shard {shard}/2 --out {name}{shard}"));
        }
        assert!(folder.run(&format!("report {name}1")).exits(0).out.contains("Left out: 2 of the"));
        let report = format!("report {name}2 {name}1 {name}1 --out {name}");
        let merged = folder.run(&format!("{report} --format json")).exits(0);
        assert_eq!(untimed(&merged), untimed(&folder.run(&format!("{compare} --format json"))));
        let table = |line: &str| {
            let text = folder.run(&format!("{line} {COUNTS} --by-board --format markdown")).out;
            text.lines().filter(|it| it.starts_with('|')).collect::<Vec<_>>().join("\n")
        };
        assert!(
            table(&report).contains("greedy") && table(&report) == table(&compare),
            "{}",
            table(&report)
        );
        // The merged folder is one like any other, and has nothing left to run.
        let runs = folder.read(&format!("{name}/runs.csv"));
        assert_eq!(folder.run(&format!("{compare} --out {name} --format csv")).out, runs);
    }
}

#[test]
fn folders_that_do_not_belong_together_are_refused_and_a_merged_one_keeps_its_runs() {
    let folder = Folder::new();
    for (name, flags) in [
        ("a", "-a astar"),
        ("b", "-a mm"),
        ("seed", "--seed 1"),
        ("limit", "--time-limit 5"),
        ("book", "--textbook"),
    ] {
        folder.run(&format!("{COMPARE} {flags} --out {name}")).exits(0);
    }
    let before = ["limit/runs.csv", "limit/comparison.json"].map(|it| folder.read(it));
    for (line, why) in [
        ("a seed --out new", "other boards"),
        ("a book --out new", "made with --textbook"),
        ("a --out limit", "--time-limit 5"),
    ] {
        let ran = folder.run(&format!("report {line}")).exits(2);
        assert!(ran.err.contains(why) && !folder.0.path().join("new").exists(), "{}", ran.err);
    }
    assert_eq!(before, ["limit/runs.csv", "limit/comparison.json"].map(|it| folder.read(it)));
    assert_eq!(folder.run("report b --out a --format json").exits(0).records().len(), 14);

    folder.put("h2.csv", folder.read("h.csv"));
    let compare = format!("compare {GRAPH} S --goal G -H table:file=h2.csv --out");
    folder.run(&format!("{compare} then")).exits(0);
    folder.put("h2.csv", folder.read("h.csv").replace("5.5", "1"));
    folder.run(&format!("{compare} now")).exits(0);
    assert!(folder.run("report then now").exits(2).err.contains("differ in"));
}

#[test]
fn the_folders_of_the_releases_are_reported_whole() {
    for format in [1, 2] {
        let (folder, stored) = (
            Folder::new(),
            format!("{}/../../tests/stored/comparison-{format}", env!("CARGO_MANIFEST_DIR")),
        );
        let rows = |text: &str| {
            text.lines().skip(1).map(|it| it.trim_end_matches(',').to_owned()).collect::<Vec<_>>()
        };
        folder.run(&format!("report '{stored}' --out new")).exits(0);
        let runs = std::fs::read_to_string(format!("{stored}/runs.csv")).unwrap();
        assert_eq!(rows(&folder.read("new/runs.csv")), rows(&runs));
    }
}

#[test]
fn a_higher_limit_reruns_only_what_it_cut_short_of_every_variant() {
    let folder = Folder::new();
    folder.run(&format!("{COMPARE} -a astar -a idastar --node-limit 700 --out a")).exits(0);
    let before = folder.read("a/runs.csv");
    let (cut, finished): (Vec<&str>, Vec<&str>) =
        before.lines().partition(|it| it.contains(",limit,"));
    assert!(cut.len() > 2 && finished.len() > 2);
    let raised = folder
        .run(&format!("{COMPARE} -a astar --node-limit 1500 --shard 1/2 --out a --format json"));
    assert_eq!(raised.exits(0).records().len(), 4);
    assert!(finished.iter().all(|row| folder.read("a/runs.csv").contains(row)));
    let afresh =
        folder.run(&format!("{COMPARE} -a astar -a idastar --node-limit 1500 --format json"));
    assert_eq!(untimed(&folder.run("report a --format json")), untimed(&afresh));
    assert!(
        folder
            .run(&format!("{COMPARE} --node-limit 700 --out a"))
            .exits(2)
            .err
            .contains("--node-limit 1500")
    );
}

#[test]
fn a_refused_run_stays_refused_in_later_reports() {
    let folder = Folder::new();
    folder.put("boards", "23415x768\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n");
    for _ in 0..2 {
        folder.run("compare -f boards -H exact --out a").exits(2);
    }
    folder.run("compare -f boards -H manhattan --out a").exits(0);
    assert_eq!(
        folder.run("report a --format json").column("status"),
        ["solved", "solved", "invalid", "solved"]
    );
    assert!(
        folder.read("a/runs.csv").lines().count() == 5
            && !folder.read("a/report.html").contains("not been run")
    );
}

#[test]
fn the_textbook_counts_the_move_back_and_a_list_of_depths_has_equal_shares() {
    let folder = Folder::new();
    let boards = folder.run("generate --size 3 --depth 4,9,14 --count 7").exits(0).out;
    let solve = |flags: &str| {
        folder.pipe(&boards, &format!("solve -H manhattan --format json {flags}")).exits(0)
    };
    assert_eq!(solve("-a astar").column("length"), [4, 4, 4, 9, 9, 14, 14]);
    for (plain, book) in
        solve("-a astar").records().iter().zip(solve("-a astar --textbook").records())
    {
        let [expanded, generated] = ["expanded", "generated"].map(|it| plain[it].as_u64().unwrap());
        assert_eq!([&book["expanded"], &book["generated"]], [expanded, generated + expanded - 1]);
    }
}
