//! Shards and checkpoints.

use std::path::Path;
use std::process::Child;
use std::time::Duration;

use serde_json::Value;

use crate::solve::HARDEST;
use crate::support::binary::{Ran, command, pipe, run};

/// It has 52 moves, and takes `idastar` with `manhattan` some ten million expansions.
pub(crate) const BOARD: &str = "fe169b4c0a73d852";

/// Small tables with which a search in batches runs in the kernel.
const TABLES_OF_MOVES: &str = "pdb:partition=4-4-4-3,lookahead=true";

const LIBRARY: &str = "pdb:partition=4-4-4-3,library=4";

pub(crate) fn saved(path: &Path, input: &str, flags: &str) -> Ran {
    pipe(input, &format!("solve {flags} --format json --checkpoint '{}'", path.display()))
}

/// The expansions that a checkpoint's unfinished proof has to its name.
pub(crate) fn progress(path: &Path) -> u64 {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    // The second line has the length of those that have been saved whole.
    let Some((header, lines)) = text.split_at_checked(54) else { return 0 };
    let lines =
        lines.get(..usize::from_str_radix(&header[20..36], 16).unwrap()).unwrap_or_default();
    let mut begun = lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    begun
        .rfind(|line| line["begun"].is_object())
        .map_or(0, |it| it["begun"]["ledger"]["expanded"].as_u64().unwrap())
}

/// Waits for a save that has some progress. Saves go by the clock, so the process is paused for most
/// of the wait, which spares the processor. It is running when this returns.
pub(crate) fn wait_for_progress(child: &mut Child, path: &Path) {
    while progress(path) == 0 {
        assert_eq!(child.try_wait().unwrap(), None);
        signal("STOP", child.id());
        std::thread::sleep(Duration::from_millis(400));
        signal("CONT", child.id());
        std::thread::sleep(Duration::from_millis(60));
    }
}

pub(crate) fn signal(name: &str, process: impl std::fmt::Display) {
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn shards_cover_the_input_and_keep_its_ids() {
    let ids = |shard: &str| {
        run(&format!("solve --random 5 --size 3 --shard {shard} --format json"))
            .exits(0)
            .column("id")
    };
    assert_eq!(
        [ids("1/3"), ids("2/3"), ids("3/3"), ids("6/6")].concat(),
        ["1", "4", "2", "5", "3"]
    );
    for wrong in ["0/3", "4/3", "1/0", "2"] {
        assert!(
            run(&format!("solve 123456780 --shard {wrong}")).exits(2).err.contains("from 1 to N")
        );
    }
}

#[test]
fn a_proof_that_is_stopped_again_and_again_ends_at_the_shortest() {
    let hybrid = "astar-idastar:prune=automaton,batch=4,frontier=300";
    for (variant, nodes) in [
        ("-a idastar -H manhattan".to_owned(), 1_000_000),
        (format!("-a {hybrid} -H manhattan"), 200_000),
        (format!("-a idastar:batch=2 -H {TABLES_OF_MOVES}"), 250_000),
        (format!("-a {hybrid},from=cheaper -H manhattan"), 400_000),
        (format!("-a {hybrid},from=goal -H manhattan"), 200_000),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut bounds) = (folder.path().join("saved"), Vec::new());
        let record = loop {
            let flags = format!(
                "{BOARD} {variant} --node-limit {nodes} --threads {}",
                1 + bounds.len() % 3
            );
            let record = saved(&path, "", &flags).records().remove(0);
            bounds.push(record["lower_bound"].as_u64().unwrap());
            assert!(bounds.len() < 100 && bounds.is_sorted(), "{bounds:?}");
            if record["status"] != "limit" {
                break record;
            }
        };
        assert!(
            bounds.len() > 2 && record["expanded"].as_u64() > Some(nodes),
            "{variant}: {bounds:?}"
        );
        assert_eq!((&record["length"], &record["proven_optimal"]), (&52.into(), &true.into()));
        assert_eq!(saved(&path, "", &format!("{BOARD} {variant}")).exits(0).records(), [record]);
    }
}

#[test]
fn any_search_resumes_between_boards() {
    let folder = tempfile::tempdir().unwrap();
    let (path, boards) =
        (folder.path().join("saved"), "123056478\n213456780\n867254301\n123056478\n");
    let first = saved(&path, boards, "-a astar --all-solutions --node-limit 100").exits(3);
    assert!(first.err.contains("only between boards"));
    let second = saved(&path, boards, "-a astar --all-solutions").exits(1);
    assert_eq!(second.column("status"), ["solved", "unsolvable", "solved", "solved"]);
    assert_eq!(second.records()[3], first.records()[3]);
    assert_eq!(second.records()[2]["solutions"].as_array().unwrap().len(), 40);
}

#[test]
fn a_limit_may_be_raised_unless_it_shaped_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let (proof, anytime) = (folder.path().join("proof"), folder.path().join("anytime"));
    saved(&proof, BOARD, "--optimal -H manhattan --depth-limit 48").exits(3);
    assert_eq!(saved(&proof, BOARD, "--optimal -H manhattan").exits(0).column("length"), [52]);
    saved(&anytime, BOARD, "--node-limit 9 --memory-limit 1KiB").exits(0);
    assert!(saved(&anytime, BOARD, "--node-limit 9").exits(2).err.contains("--memory-limit 1024"));
}

#[test]
fn a_wrong_file_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    saved(&path, "", "23415x768 -a idastar").exits(0);
    let good = std::fs::read_to_string(&path).unwrap();
    let refused = |content: &str, flags: &str, cause: &str| {
        std::fs::write(&path, content).unwrap();
        let ran = saved(&path, "", flags).exits(2);
        assert!(ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), content);
    };
    refused(&good, "123056478 -a idastar", "other boards");
    refused(&good, "23415x768 -a idastar --goal blank-first", "other boards");
    refused(&good, "23415x768 -a idastar --metric multi", "--metric single");
    refused(&good, "23415x768 -a astar", "-a idastar");
    refused(&good.replace(",19,19,", ",17,17,"), "23415x768 -a idastar", "damaged");
    refused(&good.replace("checkpoint 3", "checkpoint 4"), "23415x768 -a idastar", "version 4");
    refused("my notes", "23415x768 -a idastar", "not a checkpoint");
    for length in (1..good.len()).step_by(17) {
        refused(&good[..length], "23415x768 -a idastar", "cannot resume");
    }
    saved(&folder.path().join("missing/saved"), "", "23415x768").exits(4);
}

#[test]
#[cfg(unix)]
fn a_signal_loses_only_the_work_under_way() {
    let (generic, kernel) =
        ("-a idastar -H manhattan", &*format!("-a idastar:batch=2 -H {TABLES_OF_MOVES}"));
    for (name, code, variant) in [
        ("KILL", None, generic),
        ("KILL", None, kernel),
        ("KILL", None, &format!("-a idastar:batch=2,from=goal -H {LIBRARY}")),
        ("TERM", Some(130), generic),
        ("INT", Some(130), generic),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (path, flags) = (folder.path().join("saved"), format!("{HARDEST} {variant}"));
        let mut child =
            command(&format!("solve {flags} --checkpoint '{}'", path.display())).spawn().unwrap();
        wait_for_progress(&mut child, &path);
        let seen = progress(&path);
        signal(name, child.id());
        assert_eq!(child.wait().unwrap().code(), code);
        let resumed =
            saved(&path, "", &format!("{flags} --node-limit 0")).exits(3).records().remove(0);
        assert!(resumed["expanded"].as_u64() >= Some(seen));
        assert!(resumed["lower_bound"].as_u64() > resumed["start_estimate"].as_u64());
    }
}

#[test]
fn a_proof_with_a_library_resumes_from_either_end() {
    // The first of Korf's 100 boards, which has 57 moves. The search that begins at it is a long one.
    let board = "'14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3'";
    let (to, back) =
        (format!("{board} --goal blank-first"), format!("0123456789abcdef --goal {board}"));
    for (task, from, from_goal) in [(to, "start", false), (back, "goal", true)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        let flags =
            format!("{task} -a astar-idastar:prune=automaton,batch=2,from={from} -H {LIBRARY}");
        saved(&path, "", &format!("{flags} --depth-limit 55")).exits(3);
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(
            progress(&path) > 0 && text.contains(&format!(r#""from_goal":{from_goal}"#)),
            "{from}"
        );
        let resumed = saved(&path, "", &format!("{flags} --node-limit 0")).exits(3);
        assert_eq!(resumed.column("lower_bound"), [57]);
        assert_eq!(saved(&path, "", &flags).exits(0).column("length"), [57]);
    }
}

/// What `auto` runs depends on the release and on the stored tables.
#[test]
fn a_proof_goes_on_under_other_settings_and_is_refused_where_its_paths_would_mean_something_else() {
    let (folder, flags) = (tempfile::tempdir().unwrap(), format!("{BOARD} --optimal -H manhattan"));
    let path = folder.path().join("saved");
    saved(&path, "", &format!("{flags} --depth-limit 48 --threads 1")).exits(3);
    let good = std::fs::read_to_string(&path).unwrap();
    for (from, to, is_resumed) in [
        ("frontier=200", "frontier=7,from=cheaper", true),
        ("prune=automaton", "prune=parent", false),
        (r#""from_goal":false"#, r#""from_goal":true"#, false),
    ] {
        assert!(good.contains(from));
        let changed: String = format!("puzzle checkpoint 2\n{}", good[54..].replace(from, to));
        let changed: String =
            format!("{changed}{:016x}\n", xxhash_rust::xxh3::xxh3_64(changed.as_bytes()));
        std::fs::write(&path, &changed).unwrap();
        let resumed = saved(&path, "", &format!("{flags} --node-limit 0"));
        if is_resumed {
            assert_eq!(resumed.exits(3).column("lower_bound"), [50]);
            assert_eq!(saved(&path, "", &flags).exits(0).column("length"), [52]);
        } else {
            assert!(resumed.exits(2).err.contains("cannot go on with"), "{to}");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), changed);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_second_run_on_one_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, flags) = (folder.path().join("saved"), format!("{HARDEST} -a idastar -H manhattan"));
    let mut first =
        command(&format!("solve {flags} --checkpoint '{}'", path.display())).spawn().unwrap();
    wait_for_progress(&mut first, &path);
    let second = saved(&path, "", &format!("{flags} --node-limit 0"));
    signal("KILL", first.id());
    first.wait().unwrap();
    assert!(second.exits(2).err.contains("another run is using it"));
    saved(&path, "", &format!("{flags} --node-limit 0")).exits(3);
}

#[test]
fn a_save_adds_only_what_is_new_and_one_that_was_cut_short_does_not_count() {
    let folder = tempfile::tempdir().unwrap();
    let (path, boards) = (folder.path().join("saved"), "123056478\n867254301\n");
    let first = saved(&path, boards, "-a astar --node-limit 100").exits(3).records();
    let before = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("{before}{{\"finished\":[\"{}", "0".repeat(999))).unwrap();

    let second = saved(&path, boards, "-a astar").exits(0).records();
    assert_eq!((&second[0], &second[1]["length"]), (&first[0], &31.into()));
    let after = std::fs::read_to_string(&path).unwrap();
    assert!(
        after[54..].starts_with(&before[54..])
            && after.lines().count() == before.lines().count() + 1
    );
    assert_eq!(saved(&path, boards, "-a astar").exits(0).records(), second);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), after);
}

#[test]
fn old_copies_of_a_proof_do_not_pile_up() {
    let folder = tempfile::tempdir().unwrap();
    let (path, boards) = (folder.path().join("saved"), format!("23415x768\n{HARDEST}\n"));
    let run =
        || saved(&path, &boards, "-a idastar -H manhattan --node-limit 400000").exits(3).records();
    let first = run();
    for _ in 0..5 {
        assert_eq!(run()[0], first[0]);
        assert!(std::fs::read_to_string(&path).unwrap().matches("begun").count() <= 2);
    }
}

#[test]
fn the_checkpoints_of_earlier_releases_resume() {
    for (file, end, bound) in [
        (&include_bytes!("stored/version-1.checkpoint")[..], "", 48),
        (include_bytes!("stored/version-2.checkpoint"), ",from=goal", 50),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        std::fs::write(&path, file).unwrap();
        let flags = format!("-a astar-idastar:prune=automaton,frontier=20{end} -H manhattan");
        let boards = format!("23415x768\n{BOARD}\n");
        let stopped = saved(&path, &boards, &format!("{flags} --node-limit 0")).exits(3);
        assert_eq!(stopped.column("lower_bound"), [19, bound]);
        assert_eq!(saved(&path, &boards, &flags).exits(0).column("length"), [19, 52]);
    }
}
