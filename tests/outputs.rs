//! Writing destroys nothing, and how a run ends under a closed pipe, a signal or a system's limit.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::support::binary::{Ran, command, feed, pipe, program};

/// Runs a line in a folder.
fn run_in(folder: &tempfile::TempDir, line: &str) -> Ran {
    let mut command = command(line);
    command.current_dir(folder);
    feed(command, "")
}

/// Runs a shell script in which `$0` is the binary.
fn script(folder: &tempfile::TempDir, script: &str) -> Ran {
    let mut shell = program(Command::new("bash"), "");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_puzzle")]).current_dir(folder);
    feed(shell, "")
}

#[test]
fn no_output_may_be_an_input_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("boards.txt"), "23415x768\n").unwrap();
    fs::hard_link(path("boards.txt"), path("hard")).unwrap();
    symlink("boards.txt", path("soft")).unwrap();
    symlink("new", path("dangling")).unwrap();
    symlink("boards.txt", path("report.html")).unwrap();
    for line in [
        "solve --file boards.txt --html ./boards.txt",
        "solve --file hard --checkpoint soft",
        "trace --file soft --html hard",
        "solve 23415x768 --checkpoint new --html ./dangling",
        "compare --file boards.txt --out .",
    ] {
        assert!(run_in(&folder, line).exits(2).err.contains("are the same file"), "{line}");
    }
    assert!(
        script(&folder, "$0 solve --html boards.txt < boards.txt")
            .exits(2)
            .err
            .contains("standard input")
    );
    assert_eq!(fs::read_to_string(path("boards.txt")).unwrap(), "23415x768\n");
    assert!(!path("new").exists());
}

#[test]
fn a_page_keeps_links_modes_and_pipes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("page"), "").unwrap();
    fs::set_permissions(path("page"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("page", path("link")).unwrap();
    run_in(&folder, "solve 23415x768 --html link").exits(0);
    assert!(path("link").is_symlink());
    assert_eq!(path("page").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    script(&folder, "mkfifo pipe; cat pipe > copy & $0 solve 23415x768 --html pipe; wait").exits(0);
    assert!(path("pipe").metadata().unwrap().file_type().is_fifo());
    for name in ["page", "copy"] {
        assert!(fs::read_to_string(path(name)).unwrap().contains("</html>"));
    }
}

#[test]
fn an_id_is_data() {
    let ids = ["a\u{1b}]", "\u{1b}[m=1+1", "1.10"];
    let input = "{\"id\":\"a\\u001b]\",\"board\":\"123456708\"}\n\
        {\"id\":\"\\u001b[m=1+1\",\"board\":\"123456708\"}\n{\"id\":1.10,\"board\":\"123456708\"}";
    for line in ["solve --format csv", "compare -a astar --format csv"] {
        let out = pipe(input, line).exits(0).out;
        let rows = csv::Reader::from_reader(out.as_bytes()).into_records();
        assert_eq!(rows.map(|row| row.unwrap()[0].to_owned()).collect::<Vec<_>>(), ids, "{line}");
    }
}

/// `script`, from util-linux, gives a command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_nothing_of_a_users_that_it_would_obey() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "a\u{1b}]0;\u{7}\u{9b}\u{202e}\u{2066}z");
    let record = serde_json::json!({"id": text, "board": "123456708", "moves": "r"});
    fs::write(folder.path().join("in"), format!("{record}\n{record}")).unwrap();
    fs::write(folder.path().join("edges"), "S,G,1").unwrap();
    fs::write(folder.path().join("az\u{202e}"), "S,1\nG,0").unwrap();
    let graph = "--domain graph:edges=edges S --goal G";
    for line in [
        "solve -f in",
        "solve -f in --format csv",
        "solve -f in --format json",
        "inspect -f in",
        "verify -f in --format csv",
        "compare -f in -a astar --format csv",
        "solve -f \"$TEXT.txt\"",
        "solve --format \"$TEXT\"",
        "trace 123456708 --html \"$TEXT\"",
        "tables list --tables \"$TEXT.d\"",
        &format!("solve {graph} -H table:file=az\u{202e}"),
    ] {
        let mut command = Command::new("script");
        let line = format!("'{}' {line}", env!("CARGO_BIN_EXE_puzzle"));
        command.args(["-qc", &line, "/dev/null"]).current_dir(folder.path());
        let output = command.env("TEXT", text).env("CLICOLOR_FORCE", "1").output().unwrap();
        let shown = String::from_utf8(output.stdout).unwrap();
        assert!(
            shown.contains("z") && (shown.contains('\u{fffd}') || shown.contains("\\u202e")),
            "{line}: {shown:?}"
        );
        assert!(
            !shown.contains("\u{1b}]")
                && !shown.contains(['\u{7}', '\u{9b}', '\u{202e}', '\u{2066}']),
            "{line}: {shown:?}"
        );
    }
    assert_eq!(run_in(&folder, "solve -f in --format json").column("id"), [text; 2]);
}

#[test]
fn a_comparison_resumes_wherever_its_last_row_is_torn() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("in.csv"),
        "id,board\na,123456708\n\"=x\n\"\"y\"\"\nz\",123456078\n",
    )
    .unwrap();
    let (line, runs) =
        ("compare -f in.csv -a astar --out out --format json", folder.path().join("out/runs.csv"));
    run_in(&folder, line).exits(0);
    let whole = fs::read_to_string(&runs).unwrap();
    let start = whole.find("\"'=x").unwrap();
    for length in (start..start + 20).chain([whole.len() - 1]) {
        fs::write(&runs, &whole[..length]).unwrap();
        assert_eq!(run_in(&folder, line).exits(0).column("length"), [1, 2], "torn at {length}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_code_and_the_report() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), format!("213456780\n{}", "23415x768\n".repeat(2000)))
        .unwrap();
    for line in [
        "solve -f in.txt --format json",
        "inspect -f in.txt",
        "compare -f in.txt -a astar --format json --out out",
    ] {
        let mut child = command(line).current_dir(&folder).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1), "{line}");
    }
    assert!(folder.path().join("out/report.html").exists());
    assert_eq!(
        fs::read_to_string(folder.path().join("out/runs.csv")).unwrap().lines().count(),
        2002
    );
}

#[test]
fn a_finished_checkpoint_keeps_to_a_new_depth_limit() {
    let folder = tempfile::tempdir().unwrap();
    for algorithm in ["idastar", "greedy"] {
        let solve = |flag: &str| {
            run_in(
                &folder,
                &format!(
                    "solve 23415x768 -a {algorithm} --checkpoint {algorithm} --format length {flag}"
                ),
            )
        };
        let found = solve("").exits(0).out;
        assert_eq!(solve("--depth-limit 17").exits(3).out, "limit\n");
        assert_eq!(solve("--depth-limit 1000").exits(0).out, found);
    }
}

#[test]
fn verify_holds_a_record_to_its_optimal_and_reads_words() {
    let verify =
        |fields: &str| pipe(format!(r#"{{"board": "123056478", {fields}}}"#), "verify").code;
    assert_eq!(verify(r#""moves": "dudrr", "optimal": 3, "proven_optimal": true"#), 5);
    assert_eq!(verify(r#""moves": "drr", "optimal": 5"#), 5);
    assert_eq!(verify(r#""moves": "dudrr", "optimal": 3"#), 0);
    assert_eq!(verify(r#""moves": ["Down", "Right", "RIGHT"]"#), 0);
    assert_eq!(
        pipe("123056478", "solve --format moves --notation words").out,
        "down right right\n"
    );
}

#[test]
fn copies_that_a_launcher_starts_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let ran = script(&folder, "SLURM_STEP_NUM_TASKS=4 $0 solve 23415x768").exits(2);
    assert!(ran.err.contains("--shard"), "{}", ran.err);
    script(&folder, "SLURM_STEP_NUM_TASKS=4 $0 solve 23415x768 --shard 1/4").exits(0);
    script(&folder, "SLURM_NTASKS=4 $0 solve 23415x768").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_the_address_space_stops_the_search_in_good_order() {
    let folder = tempfile::tempdir().unwrap();
    let ran =
        script(&folder, "ulimit -v 700000; $0 solve --random 1 --size 5 -a bfs --format json")
            .exits(3);
    assert_eq!(ran.column("reason"), ["the memory limit was reached"]);
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    // The first result shows that any handler is in place, and the second that the signal did nothing.
    let text = "mkfifo in out; trap '' INT; $0 solve --stream --format length < in > out & exec 3> in 4< out
        echo 123456708 >&3; read first <&4; kill -INT $!; sleep 0.2
        echo 23415x768 >&3; read second <&4; exec 3>&-; echo $first $second; wait $!";
    assert_eq!(script(&folder, text).exits(0).out, "1 19\n");
}
