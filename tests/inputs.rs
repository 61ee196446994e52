//! The reader: every form of board, every fault, and files of noise.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{Board, Goal, Shuffler, Size};
use serde_json::Value;

use crate::support::binary::{Ran, pipe, run, shown, snapshot};

const A: &str = "2 3 4/1 5 0/7 6 8";
const B: &str = "1 2 3/4 0 6/7 5 8";
const C: &str = "5 1 2 3/9 6 7 4/13 10 11 8/0 14 15 12";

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
fn every_form_reads_as_its_boards() {
    let forms: &[(&str, &[&str])] = &[
        ("23415x768\n123406758", &[A, B]),
        ("1. 2 3 4 1 5 0 7 6 8\n2. 1 2 3 4 0 6 7 5 8", &[A, B]),
        ("2 3 4\n1 5 _\n7 6 8\n1 2 3\n4 _ 6\n7 5 8", &[A, B]),
        ("234\n15x\n768\n\n123\n4x6\n758", &[A, B]),
        ("2 3 4\n\n1 5 9\n\n7 6 8", &[A]),
        ("5 1 2 3\n9 6 7 4\n13 10 11 8\n0 14 15 12", &[C]),
        ("1 2 3 0\n1 2 0 3\n0 1 3 2\n1 0 3 2", &["1 2/3 0", "1 2/0 3", "0 1/3 2", "1 0/3 2"]),
        ("+---+---+---+\n| 2 | 3 | 4 |\n+---+---+---+\n| 1 | 5 |   |\n| 7 | 6 | 8 |", &[A]),
        ("┌─┬─┬─┐\n│2│3│4│\n│1│5│ │\n│7│6│8│\n└─┴─┴─┘", &[A]),
        ("2,3,4,,\n1,5,,,\n7,6,8,,\n,,,,\n1,2,3,,\n4,,6,,\n7,5,8,,", &[A, B]),
        ("2.0,3.0,4.0\n1.0,5.0,\n7.0,6.0,8.0", &[A]),
        ("```text\n2 3 4\n1 5 0\n7 6 8\n```", &[A]),
        ("```\nboard,optimal\n23415x768,1.9E+01\n```", &[A]),
        ("2\t3\t4\n1\t5\t\n7\t6\t8", &[A]),
        ("3\n2 3 4\n1 5 0\n7 6 8", &[A]),
        ("2\n2 3 4\n1 5 0\n7 6 8\n1 2 3\n4 0 6\n7 5 8", &[A, B]),
        ("2 3\n1 2 3 4 0 5", &["1 2 3/4 0 5"]),
        ("2\n1 2\n0 3", &["1 2/0 3"]),
        ("start = [[2, 3, 4],\n  [1, 5, None],\n  [7, 6, 8]]", &[A]),
        ("np.array([[2, 3, 4], [1, 5, 0], [7, 6, 8]])", &[A]),
        ("[[2,3,4,1,5,0,7,6,8],\n [1,2,3,4,0,6,7,5,8]]", &[A, B]),
        ("[\"23415x768\", \"1234x6758\"]", &[A, B]),
        ("Homework 3, due 2026-01-05\n# easy\nPuzzle #1: 23415x768\nhard: 123406758 # ?", &[A, B]),
        ("My boards\n\nName;BOARD\nx;2,3,4,1,5,0,7,6,8\n;\ny;123406758", &[A, B]),
        ("{\"Board\": [[2,3,4],[1,5,0],[7,6,8]]}\n{\"board\": \"123406758\"}", &[A, B]),
        ("[\n {\n  \"board\": [2,3,4,1,5,0,7,6,8]\n }\n]", &[A]),
        ("23415x768\n2341sx768\n123406758", &[A, "invalid", B]),
        ("2 3 4\n1 five 0\n7 6 8\n\n123406758", &["invalid", B]),
        ("{\"board\": \"23415x768\"\n{\"board\": \"123406758\"}", &["invalid", B]),
    ];
    for &(text, expected) in forms {
        let windows = text.replace('\n', "\r\n");
        let utf16 =
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into(), format!("\u{feff}{windows}\r\n\r\n").into_bytes(), utf16] {
            assert_eq!(boards(&read(bytes, ""), "board"), expected, "{text}");
        }
    }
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
