//! What `solve` shows: formats, help, errors, limits and signals.

use std::io::{BufRead, BufReader};

use crate::support::binary::{command, pipe, run, shown, snapshot, transcript};

/// One of the boards that need 80 moves, the most on 4x4.
pub(crate) const HARDEST: &str = "0c9dfbae37254861";

#[test]
fn formats() {
    snapshot(
        "formats",
        &transcript(&[
            "solve 23415x768",
            "solve 123456780",
            "solve 213456780",
            "solve '2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0'",
            "solve 123456708 --steps",
            "solve 283164705 --goal spiral --notation tile",
            "solve --random 3 --size 2x4 --seed 7",
            "solve 123056478 --format json",
            "solve 123456708 --format json --steps",
            "solve 123056478 --format csv",
            "solve 123056478 --format length",
            "solve 123056478 --format moves --notation blank-upper",
            "solve 123056478 --format moves --notation numbers",
            "solve 213456780 --format moves",
            "solve 123056478 --metric multi",
            "solve 123056478 --metric heavy --format json",
            "solve '0 3/2 1' --all-solutions",
            "inspect 23415x768",
            "inspect 213456780 --format json",
            "check-heuristic -H scaled:of=manhattan,by=1.2 --size 2x3",
            "solve 867254301 -a idastar -H manhattan --node-limit 100",
        ]),
    );
}

#[test]
fn help() {
    let help = run("--help").exits(0).out;
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let lines: Vec<String> =
        commands.filter(|name| *name != "help").map(|name| format!("{name} -h")).collect();
    let lines: Vec<&str> =
        ["--help", "list"].into_iter().chain(lines.iter().map(String::as_str)).collect();
    snapshot("help", &transcript(&lines));
}

#[test]
fn errors() {
    snapshot(
        "errors",
        &transcript(&[
            "solve 1 2 3 4 5 5 7 8 0",
            "solve 1 2 3 4 5 6 7 0",
            "solve '1 2 3/4 5/6 7 8 0'",
            "solve 1 2 3 4 5 6 7 12 0",
            "solve 123456780 --size 2x2",
            "solve 123456780 --goal '1 2/3 0'",
            "solve 123456780 --goal blank-frist",
            "solve 123456780 -a astra",
            "solve 123456780 -a astar:heap=binary",
            "solve 123456780 -a astar:queue=fibonacci",
            "solve 123456780 -H pdb:partition=4-3",
            "solve 123456780 -H pdb:groups=1.2-2.3",
            "solve fe169b4c0a73d852 -H exact",
            "solve 123456780 -a bfs --metric heavy",
            "solve 123456780 -a bae -H pdb:zero-aware=false",
            "solve 123456780 -a greedy --optimal",
            "solve 123456780 --time-limit soon",
            "solve --random 1 --size 300x300",
            "solve",
        ]),
    );
}

#[test]
fn a_bad_board_costs_only_its_own_result() {
    let line = "solve --threads 1";
    let ran = pipe("23415x768\n\n1 2 3 4 5 5 7 8 0\n213456780\n123056478\n", line);
    snapshot("mixed_batch", &shown(line, &ran));
}

#[test]
fn a_limit_is_never_called_unsolvable() {
    for limit in
        ["--time-limit 50ms", "--node-limit 1000", "--depth-limit 40", "--memory-limit 1MiB"]
    {
        let ran =
            run(&format!("solve {HARDEST} -a astar -H manhattan {limit} --format json")).exits(3);
        assert_eq!(ran.column("status"), ["limit"], "{limit}");
        assert!(ran.column("lower_bound")[0].as_u64().unwrap() <= 80);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command("solve --random 1000000 --size 3 --format json").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_exits_4() {
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(command("solve 23415x768").stdout(full).output().unwrap().status.code(), Some(4));
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_boards() {
    use std::io::Write;
    let mut child = command("solve -a idastar -H manhattan --format length").spawn().unwrap();
    write!(child.stdin.take().unwrap(), "23415x768\n{HARDEST}\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "19");
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert!(lines.all(|line| line == "interrupted"));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
