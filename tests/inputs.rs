//! The reader through the command: faults, flags, streams and files of noise. Its own crate tests the layouts.

use std::io::{BufRead, BufReader, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{Board, Goal, Shuffler, Size};
use serde_json::Value;

use crate::support::binary::{Ran, command, pipe, run, shown, snapshot};

/// Reads without searching for long.
fn read(text: impl AsRef<[u8]>, flags: &str) -> Ran {
    pipe(text, &format!("solve -a greedy -H manhattan --node-limit 1 --format json {flags}"))
}

fn boards(ran: &Ran, field: &str) -> Vec<String> {
    let board = |rows: &Value| match rows {
        Value::Null => "invalid".to_owned(),
        rows => rows.to_string().parse::<Board>().unwrap().to_string(),
    };
    ran.column(field).iter().map(board).collect()
}

#[test]
fn ids_and_goals_go_with_their_boards() {
    let ran = read("7: 23415x768\nGoal: 123804765\n9: 123406758", "");
    assert_eq!(ran.column("id"), ["7", "9"]);
    assert_eq!(boards(&ran, "goal"), ["1 2 3/8 0 4/7 6 5", "1 2 3/4 5 6/7 8 0"]);

    let shared = "目标\n0 1 2\n3 4 5\n6 7 8\n\n23415x768\n123406758";
    assert_eq!(boards(&read(shared, ""), "goal"), ["0 1 2/3 4 5/6 7 8"; 2]);
    assert_eq!(boards(&read(shared, "--goal spiral"), "goal"), ["1 2 3/8 0 4/7 6 5"; 2]);
}

#[test]
fn faults() {
    let texts = [
        "23415x768\n1 2 3 4 5 5 7 8 0\n123406758",
        "1 2 3\n4 5\n7 8 0",
        "4\n2 3 4\n1 5 0\n7 6 8",
        "23415x768\n123456780",
        "23415x768\nGoal:",
        "9 1 2 3 4 5 6 7 0 8",
        "id,board\n1,2,3,4,1,5,0,7,6,8",
        "board,optimal\n23415x768,17\n123406758,2\n213456780,4",
        "board,optimal\n23415x768,soon",
        "[{\"board\": \"123406758\"}",
        "[[[[[[[[[[[[[[[[[[[[1,0]]]]]]]]]]]]]]]]]]]]",
        "Nothing but a title",
        "PK\u{3}\u{4}\0\0",
    ];
    let show = |text: &&str| {
        format!(
            "{}\n{}",
            text.replace('\0', ""),
            shown("solve", &pipe(text, "solve --format length --threads 1"))
        )
    };
    snapshot("faults", &texts.iter().map(show).collect::<String>());
}

#[test]
fn flags_settle_what_a_file_cannot_tell() {
    let length = |text: &str, flags: &str| {
        pipe(text, &format!("solve --format length {flags}")).exits(0).out
    };
    assert_eq!(length("283\n164\n705\n\n123\n804\n765", "--pairs"), "5\n");
    assert_eq!(length("0,1,2,3,4,5,6,7,8\n2,3,4,1,5,0,7,6,8", "--header"), "19\n");
    let flags = "--id-field who --board-field from --goal-field to --length-field best";
    assert_eq!(length("who,from,to,best\nme,283164705,snail,5", flags), "5\n");
    let wrong = pipe("who,from,to,best\nme,283164705,snail,7", &format!("solve {flags}")).exits(5);
    assert!(wrong.err.contains("board me"), "{}", wrong.err);
}

#[test]
fn an_argument_reads_like_a_file() {
    assert_eq!(run("solve 'board = [[3,2,4],[1,5,0]]' --format length").exits(0).out, "14\n");
    assert_eq!(run("solve start: 283164705 goal: 123804765 --format length").exits(0).out, "5\n");
}

#[test]
fn a_stream_answers_each_line_before_it_gets_the_next() {
    let mut child = command("solve --stream --format json").spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, id, length) in [
        ("23415x768", "1", Some(19)),
        ("\n# nothing\nno board", "2", None),
        (r#"{"id": "mine", "board": "283164705", "goal": "spiral"}"#, "mine", Some(5)),
    ] {
        writeln!(input, "{line}").unwrap();
        let record: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        assert_eq!((record["id"].as_str(), record["length"].as_u64()), (Some(id), length));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn counts_past_their_limits_are_refused() {
    for line in [
        "compare --random 1000000000 --size 3",
        "compare --random 1000000 --size 200",
        "solve --random 9999999999999 --size 3",
        "generate --size 3 --count 9999999999999",
    ] {
        assert!(run(line).exits(2).err.contains("limit"), "{line}");
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    let ran = run(&format!("solve --file '{}'", file.path().display())).exits(2);
    assert!(ran.err.contains("limit of 1 GiB"), "{}", ran.err);
}

fn any_boards() -> impl Strategy<Value = Vec<Board>> {
    (2..7_usize, 2..7_usize, 1..5_usize, any::<u64>()).prop_map(|(rows, columns, count, seed)| {
        let goal = Goal::BlankLast.board(Size::new(rows, columns).unwrap()).unwrap();
        let mut shuffler = Shuffler::new(seed);
        (0..count).map(|_| shuffler.solvable(&goal)).collect()
    })
}

const PIECES: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "1 2 3",
    "4 5 6",
    "7 8 0",
    "23415x768",
    "65536",
    "99999999999999999999",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\t",
    ",",
    ";",
    "/",
    "|",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "\"",
    "'",
    ":",
    ".",
    "#",
    "x",
    "-",
    "=",
    "é",
    "目标",
    "：",
    "│",
    "\u{feff}",
    "\u{a0}",
    "Goal",
    "None",
    "id,board",
    "board;goal",
    "{\"board\":",
    "title here",
];

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_written_reads_back(given in any_boards(), gap in "\n{1,2}", cell in "[ ,;\t]") {
        let lines: Vec<String> = given.iter().map(Board::to_string).collect();
        let grids = lines.join(&gap).replace('/', "\n").replace(' ', &cell);
        let json = read(lines.join("\n"), "").out;
        let csv = pipe(&json, "solve -a greedy -H manhattan --node-limit 1 --format csv").out;
        for text in [grids, json, csv] {
            prop_assert_eq!(&boards(&read(&text, ""), "board"), &lines, "{}", text);
        }
    }

    #[test]
    fn one_typo_costs_one_board(given in any_boards(), at in any::<prop::sample::Index>(), typo in "[g-wyz?!]") {
        let mut lines: Vec<String> = given.iter().map(Board::to_string).collect();
        let wrong = at.index(lines.len());
        let digit = at.index(lines[wrong].len());
        let mut text = lines.clone();
        text[wrong].replace_range(digit..=digit, &typo);
        lines[wrong] = "invalid".to_owned();
        prop_assert_eq!(boards(&read(text.join("\n"), "").exits(2), "board"), lines);
    }

    #[test]
    fn noise_gets_results_or_an_error(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let ran = read(pieces.concat(), "");
        prop_assert!(!ran.records().is_empty() || ran.code == 2 && !ran.err.is_empty());
    }
}
