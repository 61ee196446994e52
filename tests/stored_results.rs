//! A stored result is given again only if the command would compute it now, and no file of a user's is lost.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use puzzle_core::{Board, Cost, Quality};
use puzzle_formats::Case;
use puzzle_lab::compare::{Experiment, Selection};
use puzzle_lab::{Batch, Checkpoint};
use puzzle_search::algorithms::AStar;
use puzzle_search::{About, Options, Registry, Solver};

use crate::long_runs::saved;
use crate::support::binary::{DATA, Ran, command, feed, pipe, program, run};

const BOARDS: &str = "--random 3 --size 3";

/// Runs a command in a folder.
fn run_in(folder: &Path, line: &str) -> Ran {
    let mut command: Command = command(line);
    command.current_dir(folder);
    feed(command, "")
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|it| (it.file_name().unwrap().display().to_string(), fs::read(it).unwrap())).collect()
}

#[test]
fn a_checkpoint_gives_an_unproven_answer_only_to_the_same_question() {
    let folder = tempfile::tempdir().unwrap();
    let (path, flags) =
        (folder.path().join("saved"), "867254301 -a astar -H scaled:of=manhattan,by=5");
    saved(&path, "", &format!("{flags} --optimal")).exits(2);
    assert!(!path.exists(), "a refused command creates nothing");
    let first = saved(&path, "", flags).exits(0).records();
    assert_eq!(first[0]["length"], 47);
    assert!(saved(&path, "", &format!("{flags} --optimal")).exits(2).err.contains("overestimate"));
    assert_eq!(saved(&path, "", flags).exits(0).records(), first);

    // A depth limit makes this search find another solution, and the two are not mixed up.
    for limit in ["--depth-limit 35", "", "--depth-limit 60"] {
        let fresh = run(&format!("solve {flags} {limit} --format json")).exits(0);
        let stored = saved(&path, "", &format!("{flags} {limit}")).exits(0);
        assert_eq!(stored.column("moves"), fresh.column("moves"), "{limit}");
    }
}

#[test]
fn a_changed_table_of_estimates_is_refused_until_it_is_redone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, out) = (folder.path(), folder.path().join("out"));
    fs::write(path.join("edges.csv"), "from,to,cost\nS,A,1\nA,G,1\nS,G,5\n").unwrap();
    let compare = |flags: &str| {
        run_in(
            path,
            &format!(
                "compare --domain graph:edges=edges.csv S --goal G --out out --format json {flags}"
            ),
        )
    };
    fs::write(path.join("h.csv"), "node,h\nS,0\nA,9\nG,0\n").unwrap();
    let first = compare("--variant astar/max:of=zero+(table:file=h.csv) -a dijkstra").exits(0);
    assert_eq!(first.column("cost"), [2, 5]);

    fs::write(path.join("h.csv"), "node,h\nS,0\nA,1\nG,0\n").unwrap();
    let before = contents(&out);
    // The report would show the old runs even if the command does not name their variant.
    for flags in ["", "-a dijkstra", "--redo dijkstra"] {
        let err = compare(flags).exits(2).err;
        assert!(
            err.contains("the file h.csv has changed") && err.contains("--redo astar/max"),
            "{err}"
        );
        assert!(contents(&out) == before);
    }
    let redone = compare("--redo astar").exits(0);
    assert_eq!(redone.column("cost"), [2, 2]);
    assert_eq!(redone.column("seconds")[0], first.column("seconds")[0], "the other run is kept");
    assert_eq!(compare("").exits(0).out, redone.out);
    assert_eq!(fs::read_to_string(out.join("runs.csv")).unwrap().lines().count(), 3);
}

#[test]
#[cfg(unix)]
fn a_pipe_cannot_back_stored_results() {
    let folder = tempfile::tempdir().unwrap();
    let edges = fs::read(Path::new(DATA).join("roads.csv")).unwrap();
    let line = format!(
        "compare --domain graph:edges=/dev/stdin S --goal G --out '{}'",
        folder.path().display()
    );
    assert!(pipe(edges, &line).exits(2).err.contains("not a plain file"));
}

/// A registry with the algorithm `search` in some revision, and the heuristic `guess`.
fn registry(revision: u32, quality: Quality, estimate: Cost) -> Registry {
    let mut registry = Registry::default();
    registry.add_algorithm(About::new("search", "").with_revision(revision), |_| AStar::default());
    let guess = move |board: &Board, goal: &Board| Cost::from(board != goal) * estimate;
    registry.add_estimate(About::new("guess", "").with_revision(1), quality, guess);
    registry
}

#[test]
fn changed_code_is_refused_by_a_folder_and_by_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let (board, goal): (Board, Board) =
        ("123056478".parse().unwrap(), "123456780".parse().unwrap());
    let cases: Vec<Case> = vec![Case::new("1".into(), board, goal)];
    let store = |registry: Registry| -> [Result<(), String>; 2] {
        let mut variants = Selection::new(&registry);
        variants.add("search/guess".parse().unwrap()).unwrap();
        let mut experiment = Experiment::new(variants, Options::default());
        experiment.out = Some(folder.path().join("out"));
        let compared = experiment.run(&cases).map(drop);

        let mut options = Options::default();
        (options.algorithm, options.heuristic) =
            ("search".parse().unwrap(), "guess".parse().unwrap());
        let solver = Solver::with_registry(registry.clone(), options.clone()).unwrap();
        let all = puzzle_lab::of_boards(Box::new(cases.clone().into_iter()));
        let checkpoint = Checkpoint::open(&folder.path().join("saved"), &all, &solver, &options);
        let solved = checkpoint
            .and_then(|it| Batch::new(&solver).with_checkpoint(&it).solve_all(all).map(drop));
        [compared, solved].map(|it| it.map_err(|error| error.to_string()))
    };
    assert_eq!(store(registry(1, Quality::Consistent, 1)), [Ok(()), Ok(())]);
    for (changed, cause) in [
        (registry(2, Quality::Consistent, 1), "the code of `search` has changed"),
        (registry(1, Quality::Consistent, 0), "what `guess` estimates or promises has changed"),
        (registry(1, Quality::Inadmissible, 1), "what `guess` estimates or promises has changed"),
    ] {
        for refusal in store(changed) {
            assert!(refusal.as_ref().is_err_and(|it| it.contains(cause)), "{refusal:?}");
        }
    }
    assert_eq!(store(registry(1, Quality::Consistent, 1)), [Ok(()), Ok(())]);
}

#[test]
#[cfg(target_os = "linux")]
fn code_without_a_revision_is_known_by_its_program() {
    let folder = tempfile::tempdir().unwrap();
    let original = Path::new(env!("CARGO_BIN_EXE_puzzle")).with_file_name("examples/algorithm");
    let other = folder.path().join("other");
    // Another process writes it. A file that this one has open for writing could not be run.
    let copy = "cp \"$0\" \"$1\" && echo >> \"$1\"";
    assert!(
        Command::new("sh").args(["-c", copy]).args([&original, &other]).status().unwrap().success()
    );
    let compare = |program_path: &Path, flags: &str| {
        let line =
            format!("compare 123056478 {flags} --out '{}'", folder.path().join("out").display());
        feed(program(Command::new(program_path), &line), "")
    };
    compare(&original, "-a astar").exits(0);
    compare(&other, "-a lrta").exits(0);
    compare(&other, "").exits(0);
    assert!(compare(&original, "").exits(2).err.contains("the code of `lrta` has changed"));
    let plain = compare(Path::new(env!("CARGO_BIN_EXE_puzzle")), "").exits(0);
    assert!(plain.err.contains("runs of lrta cannot be checked") && !plain.out.contains("lrta"));
}

#[test]
fn a_folder_notices_that_auto_has_stronger_tables() {
    let folder = tempfile::tempdir().unwrap();
    let compare = "compare --random 1 --size 3x4 -a auto --out out --tables tables";
    run_in(folder.path(), compare).exits(0);
    run_in(folder.path(), "tables build 3x4 --tables tables").exits(0);
    assert!(run_in(folder.path(), compare).exits(2).err.contains("that `auto` chooses"));
}

#[test]
fn a_refused_comparison_creates_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for flags in [
        "-a astar --baseline nope",
        "-a astar --baseline mm",
        "-a astar --redo mm",
        "-a bfs --metric heavy",
    ] {
        run_in(folder.path(), &format!("compare {BOARDS} {flags} --out out")).exits(2);
        assert!(contents(folder.path()).is_empty(), "{flags}");
    }
}

#[test]
fn a_folder_with_no_variants_named_keeps_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("compare {BOARDS} --out . --format csv");
    let first =
        run_in(folder.path(), &format!("{line} --variant astar/manhattan -a greedy")).exits(0);
    assert_eq!(run_in(folder.path(), &line).exits(0).out, first.out);
}

#[test]
fn no_plot_replaces_or_deletes_a_file_of_the_users() {
    for (name, is_comparison) in
        [("nodes-by-length.svg", false), ("quality-by-time.svg", true), ("mm-vs-astar.svg", true)]
    {
        let folder = tempfile::tempdir().unwrap();
        if is_comparison {
            run_in(folder.path(), &format!("compare {BOARDS} -a astar --out .")).exits(0);
        }
        // A plot from another comparison looks just like this one's.
        fs::write(folder.path().join(name), include_str!("../docs/images/nodes-by-length.svg"))
            .unwrap();
        let before = contents(folder.path());
        let ran =
            run_in(folder.path(), &format!("compare {BOARDS} -a astar -a mm --out .")).exits(2);
        assert!(ran.err.contains(name) && contents(folder.path()) == before, "{}", ran.err);
    }
}

#[test]
fn a_folder_of_format_2_replaces_its_own_plots() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &str| fs::write(folder.path().join(name), content).unwrap();
    write("runs.csv", include_str!("stored/comparison-2/runs.csv"));
    write("comparison.json", include_str!("stored/comparison-2/comparison.json"));
    write("bfs-vs-arastar.svg", include_str!("../docs/images/nodes-by-length.svg"));
    let line = "compare --random 2 --size 3 --node-limit 1000 --out .";
    for flags in ["", "", "--baseline bfs", "-a greedy"] {
        run_in(folder.path(), &format!("{line} {flags}")).exits(0);
    }
    let pairs: Vec<String> =
        contents(folder.path()).into_keys().filter(|it| it.contains("-vs-")).collect();
    assert_eq!(pairs, ["arastar-vs-bfs.svg", "greedy-vs-bfs.svg"]);
}

#[test]
fn excess_is_over_the_lengths_that_solve_has_proven() {
    let sum = |ran: &Ran| ran.column("cost").iter().map(|it| it.as_f64().unwrap()).sum::<f64>();
    let excess = |input: &str, flags: &str| -> [String; 2] {
        let table =
            pipe(input, &format!("compare -a greedy {flags} --format markdown")).exits(0).out;
        let mut rows = table.lines().filter(|line| line.starts_with('|')).step_by(2);
        [(); 2].map(|()| rows.next().unwrap().split('|').nth(5).unwrap().trim().to_owned())
    };
    for (task, size) in [("", 3), ("--metric heavy", 3), ("--domain pancake", 12)] {
        let solve =
            |flags: &str| run(&format!("solve {task} --random 9 --size {size} {flags}")).exits(0);
        let (greedy, best) = (sum(&solve("-a greedy --format json")), sum(&solve("--format json")));
        let expected: String = format!("{:.1}%", 100.0 * (greedy / best - 1.0));
        assert!(greedy > best);
        for format in ["csv", "json"] {
            let input: String = solve(&format!("--format {format}")).out;
            assert_eq!(excess(&input, task), ["excess", &expected], "{task} {format}");
        }
    }
    // Nothing is proven for another metric or goal, or by a search that proves nothing.
    let solved = |flags: &str| run(&format!("solve {BOARDS} {flags} --format csv")).out;
    for (input, flags) in
        [(solved(""), "--metric multi"), (solved(""), "--goal row"), (solved("-a dfs"), "")]
    {
        assert_eq!(excess(&input, flags), ["excess over best found", "0.0%"], "{flags}");
    }
}
