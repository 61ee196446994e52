//! The reader gives the right boards for a file in every layout, and reports what it cannot read.

mod edits;
mod files;

use files::{A, CLEAN, S, S_TO_SPIRAL, TOLD};
use puzzle_core::Goal;
use puzzle_formats::{Case, Known, Reader, Settings};

fn read(bytes: &[u8], settings: Settings) -> (Vec<Case>, Vec<String>) {
    let mut reader = Reader::new(settings);
    let mut messages: Vec<String> =
        reader.add("file", bytes).err().iter().map(|it| it.to_string()).collect();
    messages.extend_from_slice(reader.warnings());
    let cases: Vec<Case> = reader.cases().collect();
    messages.extend(cases.iter().filter_map(|case| case.task.clone().err()));
    (cases, messages)
}

fn tasks(cases: &[Case]) -> Vec<String> {
    let task = |case: &Case| match &case.task {
        Ok((board, goal)) if Goal::BlankLast.board(goal.size()).ok().as_ref() == goal.whole() => {
            board.to_string()
        }
        Ok((board, goal)) => format!("{board}>{goal}"),
        Err(_) => "!".to_owned(),
    };
    cases.iter().map(task).collect()
}

/// Gives a byte at a time, so that every character and line break is cut in two somewhere.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut bytes[..1])
    }
}

#[test]
fn every_layout_reads_as_its_boards() {
    let mut wrong: Vec<String> = Vec::new();
    for &(text, expected) in CLEAN {
        let windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into(), text.replace('\n', "\r").into(), windows.into_bytes(), utf16] {
            let (cases, messages) = read(&bytes, Settings::default());
            let mut slow = Reader::new(Settings::default());
            slow.add("file", Trickle(&bytes)).ok();
            if tasks(&cases) != expected
                || !messages.is_empty()
                || tasks(&slow.cases().collect::<Vec<_>>()) != expected
            {
                wrong.push(format!("{text:?}: {:?} {messages:?}", tasks(&cases)));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn long_files_of_records_may_be_cut_anywhere() {
    let object = r#"{"seconds": -1.5e-6, "board": "23415x768", "id": "é", "proven": true}"#;
    let (lines, array) = ([object; 200].join("\n"), format!("[{}]", [object; 200].join(",")));
    for text in [lines, array, format!("id,board\r\n{}", "\"é\r\n\",23415x768\r\n".repeat(400))] {
        let mut reader = Reader::new(Settings::default());
        reader.add("file", Trickle(text.as_bytes())).unwrap();
        let tasks = tasks(&reader.cases().collect::<Vec<_>>());
        assert!(tasks.len() == text.matches("23415x768").count() && tasks.iter().all(|it| it == A));
    }
}

#[test]
fn faults_and_warnings_are_reported() {
    let check = |&(text, expected, word): &(&str, &[&str], &str)| {
        let (cases, messages) = read(text.as_bytes(), Settings::default());
        let is_right = tasks(&cases) == expected && messages.iter().any(|it| it.contains(word));
        (!is_right).then(|| format!("{text:?}: {:?} {messages:?}", tasks(&cases)))
    };
    let wrong: Vec<String> = TOLD.iter().filter_map(check).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn final_names_a_goal_unless_it_is_a_keyword_or_part_of_a_title() {
    let tasks = |text: String| tasks(&read(text.as_bytes(), Settings::default()).0);
    for label in ["final", "Final:", "The final board:", "finalState =", "int[] final_config ="] {
        assert_eq!(
            tasks(format!("283164705\n{label} [1,2,3,8,0,4,7,6,5]")),
            [S_TO_SPIRAL],
            "{label}"
        );
    }
    for label in ["Final exam\n", "Finally:", "final int[] other =", "final Board b ="] {
        assert_eq!(tasks(format!("283164705\n{label} [2,3,4,1,5,0,7,6,8]")), [S, A], "{label}");
    }
}

#[test]
fn the_indexes_of_a_matrix_in_r_are_no_cells() {
    let text = "  [,1] [,2] [,3]\n[1,]  2  3  4\n[2,]  1  5  0\n[3,]  7  6  8";
    let (cases, messages) = read(text.as_bytes(), Settings::default());
    assert_eq!((tasks(&cases), messages), (vec![A.to_owned()], vec![]));
}

#[test]
fn a_pddl_cell_of_two_objects_is_not_transposed() {
    // The domain, a cell's objects with R for its row and C for its column, the goal, and whether it is told.
    for (domain, cell, goal, has_message) in [
        ("strips-sliding-tile", "pC pR", "1 2 3/4 5 0", false),
        ("strips-sliding-tile", "pC pR", "5 4 3/2 1 0", false),
        ("tiles", "nC nR", "0 1 2/3 4 5", false),
        ("tiles", "nR nC", "0 1 2/3 4 5", false),
        ("tiles", "rowR colC", "5 4 3/2 1 0", false),
        ("tiles", "cC rR", "5 4 3/2 1 0", false),
        ("tiles", "xC yR", "5 4 3/2 1 0", false),
        ("tiles", "yR xC", "5 4 3/2 1 0", false),
        ("tiles", "nC nR", "5 4 3/2 1 0", true),
    ] {
        let facts = |board: &str| -> String {
            let fact = |(index, tile): (usize, &str)| {
                let [row, column] = [index / 3, index % 3].map(|it| (it + 1).to_string());
                let place = cell.replace('R', &row).replace('C', &column);
                if tile == "0" {
                    format!("(blank {place})")
                } else {
                    format!("(at t{tile} {place})")
                }
            };
            board.split([' ', '/']).enumerate().map(fact).collect()
        };
        let (start, end) = (facts("4 1 2/0 5 3"), facts(goal));
        let text =
            format!("(define (problem p) (:domain {domain}) (:init {start}) (:goal (and {end})))");
        let (cases, messages) = read(text.as_bytes(), Settings::default());
        let (board, target) = cases[0].task.clone().unwrap();
        assert_eq!([board.to_string(), target.to_string()], ["4 1 2/0 5 3", goal], "{text}");
        assert_eq!(!messages.is_empty(), has_message, "{text}");
    }
}

#[test]
fn ids_and_lengths_go_with_their_boards() {
    let first = |text: &str| {
        let case = read(text.as_bytes(), Settings::default()).0.remove(0);
        (case.id, case.known)
    };
    let nineteen = Some(Known::Length(19));
    assert_eq!(first("7: 23415x768"), ("7".into(), None));
    assert_eq!(first("23415x768 19"), ("1".into(), nineteen));
    assert_eq!(first("no start nodes moves\n7 23415x768 919 19"), ("7".into(), nineteen));
    assert_eq!(first("id,board\n#a,23415x768"), ("#a".into(), None));
    assert_eq!(
        first(r#"{"id": 1.10, "init": "23415x768", "solution_length": 19}"#),
        ("1.10".into(), nineteen)
    );
    // Without its header, this row could be an index and a board.
    let named = "t1,t2,t3,t4,t5,t6,t7,t8,t9,cost\n1,2,3,4,5,6,7,0,8,1";
    assert_eq!(first(named), ("1".into(), Some(Known::Length(1))));
    // Beside `board`, this is the length of some solution.
    assert_eq!(first("board,length\n23415x768,21"), ("1".into(), None));
}

#[test]
fn settings_settle_what_cannot_be_told() {
    let with = |text: &str, set: fn(&mut Settings)| {
        let mut settings = Settings::default();
        set(&mut settings);
        let (cases, messages) = read(text.as_bytes(), settings);
        let ids = cases.iter().map(|case| format!("{} {:?}", case.id, case.known));
        (tasks(&cases).join(" | "), ids.collect::<String>(), messages.concat())
    };
    let clean = |task: &str, rest: &str| (task.to_owned(), rest.to_owned(), String::new());
    assert_eq!(
        with("283\n164\n705\n\n123\n804\n765", |it| it.has_pairs = true),
        clean(S_TO_SPIRAL, "1 None")
    );
    for text in ["1\n283164705\n123804765", "283164705 123804765"] {
        assert_eq!(with(text, |it| it.has_pairs = true), clean(S_TO_SPIRAL, "1 None"));
    }
    assert_eq!(with("0,1,2\n2,3,4\n1,5,0\n7,6,8", |it| it.has_header = true), clean(A, "1 None"));
    assert!(with("283164705\n123804765\n123056478", |it| it.has_pairs = true).2.contains("line 3"));
    assert_eq!(
        with("0,1,2,3,4,5,6,7,8\n2,3,4,1,5,0,7,6,8", |it| it.has_header = true),
        clean(A, "1 None")
    );
    assert_eq!(
        with("2\n3\n4\n1\n5\n0\n7\n6\n8", |it| it.size = "3".parse().ok()),
        clean(A, "1 None")
    );
    assert_eq!(
        with("1 2 3 4 5 6 7 0 8 1", |it| it.fields.board = Some("1-9".into())),
        clean("1 2 3/4 5 6/7 0 8", "1 Some(Length(1))")
    );
    assert_eq!(
        with("283164705 123804765", |it| it.fields.goal = Some("2".into())),
        clean(S_TO_SPIRAL, "1 None")
    );
    assert_eq!(
        with("7 23415x768 15 19", |it| it.fields.length = Some("4".into())),
        clean(A, "7 Some(Length(19))")
    );
    for text in [
        "who,from,to,best\nme,283164705,spiral,5",
        r#"{"who":"me","from":"283164705","to":"spiral","best":5}"#,
    ] {
        let named = with(text, |it| {
            let fields = &mut it.fields;
            [fields.id, fields.board, fields.goal, fields.length] =
                ["who", "from", "to", "best"].map(|it| Some(it.into()));
        });
        assert_eq!(named, clean(S_TO_SPIRAL, "me Some(Length(5))"));
        assert!(
            with(text, |it| it.fields.board = Some("form".into()))
                .0
                .chars()
                .all(|it| "!| ".contains(it))
        );
    }
}
