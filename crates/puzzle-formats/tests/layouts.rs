//! Files in every layout, each with what it must read as, and what one wrong character does to them.

use puzzle_core::{Board, Goal, Shuffler, Size};
use puzzle_formats::{Case, Known, Reader, Settings};

const A: &str = "2 3 4/1 5 0/7 6 8";
const B: &str = "1 2 3/0 5 6/4 7 8";
const C: &str = "5 1 2 3/9 6 7 4/13 10 11 8/0 14 15 12";
const S: &str = "2 8 3/1 6 4/7 0 5";
const S_TO_SPIRAL: &str = "2 8 3/1 6 4/7 0 5>1 2 3/8 0 4/7 6 5";
const A_TO_FIRST: &str = "2 3 4/1 5 0/7 6 8>0 1 2/3 4 5/6 7 8";
const B_TO_FIRST: &str = "1 2 3/0 5 6/4 7 8>0 1 2/3 4 5/6 7 8";
const WIDE: &str = "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15";

const BURNS: &str =
    "3 2\nstarting positions for each tile:\n4\n0\n1\n2\n3\n5\ngoal positions:\n0\n1\n2\n3\n4\n5\n";
const PDDL: &str = "(define (problem small) ; by hand
 (:domain n-puzzle-typed)
 (:objects p_1_1 p_1_2 p_2_1 p_2_2 - position t_1 t_2 t_3 - tile)
 (:init (at t_1 p_1_1) (at t_2 p_1_2) (empty p_2_1) (at t_3 p_2_2)
  (neighbor p_1_1 p_1_2) (neighbor p_1_2 p_1_1) (neighbor p_2_1 p_2_2) (neighbor p_2_2 p_2_1)
  (neighbor p_1_1 p_2_1) (neighbor p_2_1 p_1_1) (neighbor p_1_2 p_2_2) (neighbor p_2_2 p_1_2))
 (:goal (and (empty p_1_1) (at t_2 p_1_2) (at t_1 p_2_1) (at t_3 p_2_2))))";

/// Files that read without a word, and their boards, each with its goal unless that is the default.
const CLEAN: &[(&str, &[&str])] = &[
    ("23415x768\n123056478", &[A, B]),
    ("1. 2 3 4 1 5 0 7 6 8\n2. 1 2 3 0 5 6 4 7 8", &[A, B]),
    ("1 2 3 4 1 5 0 7 6 8\n2 1 2 3 0 5 6 4 7 8\n3 2 8 3 1 6 4 7 0 5", &[A, B, S]),
    ("2 3 4\n1 5 _\n7 6 8\n1 2 3\n_ 5 6\n4 7 8\n2 8 3\n1 6 4\n7 _ 5", &[A, B, S]),
    ("234\n15x\n768\n\n123\nx56\n478\n\n283\n164\n7x5", &[A, B, S]),
    ("2 3 4\n\n1 5 9\n\n7 6 8", &[A]),
    ("1. 23415.768\n2. 12345687.", &[A, "1 2 3/4 5 6/8 7 0"]),
    ("Start, middle and end\nboard = 2,3,4,1,5,0,7,6,8", &[A]),
    ("5 1 2 3\n9 6 7 4\n13 10 11 8\n0 14 15 12", &[C]),
    (" 5  1  2  3\n 9  6  7  4\n13 10 11  8\n__ 14 15 12", &[C]),
    (" 5  1  2  3\n 9  6  7  4\n13 10 11  8\n   14 15 12", &[C]),
    ("1 2 3\n4   6\n7 5 8", &["1 2 3/4 0 6/7 5 8"]),
    ("1 2 3\n4 5 0\n6 7 8", &["1 2 3/4 5 0/6 7 8"]),
    ("1 2 3 0\n1 2 0 3\n0 1 3 2\n1 0 3 2", &["1 2/3 0", "1 2/0 3", "0 1/3 2", "1 0/3 2"]),
    ("+---+---+---+\n| 2 | 3 | 4 |\n+---+---+---+\n| 1 | 5 |   |\n| 7 | 6 | 8 |", &[A]),
    ("┌─┬─┬─┐\n│2│3│4│\n│1│5│ │\n│7│6│8│\n└─┴─┴─┘", &[A]),
    (
        "| **2** | **3** | **4** |\n| :-: | :-: | :-: |\n| **1** | **5** |   |\n| **7** | **6** | **8** |",
        &[A],
    ),
    ("2,3,4,,\n1,5,,,\n7,6,8,,\n,,,,", &[A]),
    ("2.0,3.0,4.0\n1.0,5.0,\n7.0,6.0,8.0", &[A]),
    ("2\t3\t4\n1\t5\t\n7\t6\t8", &[A]),
    ("```text\n2 3 4\n1 5 0\n7 6 8\n```", &[A]),
    ("0x51239674dab80efc", &[C]),
    // The one cell that is no tile is the blank.
    ("2 3 4\n1 5 -\n7 6 8", &[A]),
    ("1 2 3\nb 5 6\n4 7 8", &[B]),
    ("23415b768\n123E56478\n2831647-5", &[A, B, S]),
    ("[[2, 3, 4], [1, 5, -1], [7, 6, 8]]", &[A]),
    // Rows or grids side by side, and a grid with its rows and columns numbered.
    ("234 150 768\n123 056 478", &[A, B]),
    ("setState b12 345 678", &["0 1 2/3 4 5/6 7 8"]),
    ("np.array([2, 3, 4, 1, 5, 0, 7, 6, 8]);", &[A]),
    ("np.array( [2, 3, 4, 1, 5, 0, 7, 6, 8], )", &[A]),
    ("([2, 3, 4], [1, 5, 0], [7, 6, 8])", &[A]),
    ("001 002 003 000", &["1 2/3 0"]),
    (
        "Start state    Goal state\n2 8 3     1 2 3\n1 6 4  -> 8 . 4\n7 . 5     7 6 5",
        &[S_TO_SPIRAL],
    ),
    ("   0  1  2\n0  2  3  4\n1  1  5  0\n2  7  6  8", &[A]),
    (",0,1,2\n0,2,3,4\n1,1,5,0\n2,7,6,8", &[A]),
    (
        "tensor([[2, 3, 4],\n        [1, 5, 0],\n        [7, 6, 8]], device='cuda:0', dtype=torch.uint8)",
        &[A],
    ),
    (
        "b = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0, 15]).reshape((2, 8))",
        &[WIDE],
    ),
    // Sizes and counts.
    ("3\n2 3 4\n1 5 0\n7 6 8", &[A]),
    ("2\n2 3 4\n1 5 0\n7 6 8\n1 2 3\n0 5 6\n4 7 8", &[A, B]),
    ("2 3\n1 2 3 4 0 5", &["1 2 3/4 0 5"]),
    ("2\n1 2\n0 3", &["1 2/0 3"]),
    ("Size: 2x8\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", &[WIDE]),
    ("Size: 2x8\nid,board\na,1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", &[WIDE]),
    ("n = 3\n23415x768", &[A]),
    ("3\n2\n3\n4\n1\n5\n0\n7\n6\n8", &[A]),
    // Programs, and what they print.
    ("start = [[2, 3, 4],\n  [1, 5, None],\n  [7, 6, 8]]", &[A]),
    ("np.array([[2, 3, 4], [1, 5, 0], [7, 6, 8]])", &[A]),
    ("array([[2, 3, 4],\n       [1, 5, 0],\n       [7, 6, 8]], dtype=int8)", &[A]),
    ("[[2. 3. 4.]\n [1. 5. 0.]\n [7. 6. 8.]]", &[A]),
    ("1.000e+00 2.000e+00\n0.000e+00 3.000e+00", &["1 2/0 3"]),
    ("[[2,3,4,1,5,0,7,6,8],\n [1,2,3,0,5,6,4,7,8]]", &[A, B]),
    ("[\"23415x768\", \"123x56478\"]", &[A, B]),
    ("Input: board = [[2,3,5],[1,4,0]]\nOutput: 6", &["2 3 5/1 4 0"]),
    ("init = [2 8 3;1 6 4;7 0 5];%first\ntarget = [1 2 3;8 0 4;7 6 5];%last", &[S_TO_SPIRAL]),
    (
        "int[][] start = {{2,8,3},{1,6,4},{7,0,5}}; // easy\nint[][] goal = new int[][]{{1,2,3},{8,0,4},{7,6,5}};",
        &[S_TO_SPIRAL],
    ),
    // Labels, titles and goals.
    ("Homework 3, due 2026-01-05\n# easy\nPuzzle #1: 23415x768\nhard: 123056478 # ?", &[A, B]),
    ("easy: 23415x768\nhard 123056478", &[A, B]),
    ("Targets for week 3\n23415x768\n123056478", &[A, B]),
    ("init = [2 8 3;1 6 4;7 0 5];\ntarget = [1 2 3;8 0 4;7 6 5];", &[S_TO_SPIRAL]),
    (
        "int[][] start = {{2,8,3},{1,6,4},{7,0,5}};\nint[][] goal = {{1,2,3},{8,0,4},{7,6,5}};",
        &[S_TO_SPIRAL],
    ),
    ("start: 283164705 goal: 123804765", &[S_TO_SPIRAL]),
    ("Start:\n2 8 3\n1 6 4\n7 0 5\nGoal state:\n1 2 3\n8 0 4\n7 6 5", &[S_TO_SPIRAL]),
    ("283164705\nGoal: snail", &[S_TO_SPIRAL]),
    ("Goal: blank first\n23415x768\n123056478", &[A_TO_FIRST, B_TO_FIRST]),
    ("目标\n0 1 2\n3 4 5\n6 7 8\n\n23415x768\n123056478", &[A_TO_FIRST, B_TO_FIRST]),
    ("Goal: blank-first\nid,board\na,23415x768", &[A_TO_FIRST]),
    ("Goal: 012345678\n{\"board\": \"23415x768\"}", &[A_TO_FIRST]),
    (
        "Goal: 012345678\nStart: 23415x768\n\nGoal: 123804765\nStart: 283164705",
        &[A_TO_FIRST, S_TO_SPIRAL],
    ),
    ("Target depth 19\n23415x768\n123056478", &[A, B]),
    ("ans(:,:,1) =\n\n2 3 4\n1 5 0\n7 6 8", &[A]),
    (">> A = [2 3 4; 1 5 0; 7 6 8]", &[A]),
    ("23415x768\n19\n123056478\n3", &[A, B]),
    // Columns.
    ("2 3 4 1 5 0 7 6 8 19\n1 2 3 0 5 6 4 7 8 3", &[A, B]),
    ("no start moves nodes\n 1 2,3,4,1,5,0,7,6,8  19  919\n 2 1,2,3,0,5,6,4,7,8  3  3", &[A, B]),
    (",0,1,2,3,4,5,6,7,8\n0,2,3,4,1,5,0,7,6,8\n1,1,2,3,0,5,6,4,7,8", &[A, B]),
    ("0,1,2,3,4,5,6,7,8,cost\n2,3,4,1,5,0,7,6,8,19", &[A]),
    ("t0,t1,t2,t3,t4,t5,t6,t7,t8\n2,3,4,1,5,0,7,6,8", &[A]),
    ("2 3 4/1 5 0/7 6 8\t19\n1 2 3/0 5 6/4 7 8\t3", &[A, B]),
    // Records.
    ("My boards\n\nName;BOARD\nx;2,3,4,1,5,0,7,6,8\n;\ny;123056478", &[A, B]),
    ("```\nboard,optimal\n23415x768,1.9E+01\n```", &[A]),
    ("id,board\n#a,23415x768\n# b is next, and easy\nb,123056478", &[A, B]),
    ("id, board\n\"a\n\"\"b\"\"\", \"2,3,4,1,5,0,7,6,8\"", &[A]),
    ("board,goal\n283164705,spiral", &[S_TO_SPIRAL]),
    ("start,target\n283164705,123804765", &[S_TO_SPIRAL]),
    ("{\"Board\": [[2,3,4],[1,5,0],[7,6,8]]}\n{\"board\": \"123056478\"}", &[A, B]),
    ("[\n {\n  \"init\": [2,3,4,1,5,0,7,6,8],\n  \"goal\": \"012345678\"\n }\n]", &[A_TO_FIRST]),
    ("{\"initialState\": \"283164705\", \"goalState\": \"123804765\"}", &[S_TO_SPIRAL]),
    ("{\"board\": [1,2,3,4,0,5], \"size\": [2,3]}", &["1 2 3/4 0 5"]),
    (BURNS, &["1 2 3/4 0 5>0 1 2/3 4 5"]),
    (PDDL, &["1 2/0 3>0 2/1 3"]),
    // `final` names a goal, but not as a keyword or in a title.
    ("initial=[2,8,3,1,6,4,7,0,5], final=[1,2,3,8,0,4,7,6,5]", &[S_TO_SPIRAL]),
    ("initial,final\n283164705,123804765", &[S_TO_SPIRAL]),
    // `#` as the blank, and as a comment of numbers.
    ("23415#768", &[A]),
    ("2 3 4 1 5 # 7 6 8\n1,2,3,#,5,6,4,7,8", &[A, B]),
    ("2 3 4\n1 5 #\n7 6 8", &[A]),
    ("start: 2831647#5\ngoal: 1238#4765", &[S_TO_SPIRAL]),
    ("# 1\n23415x768 # 19\n# 123056478\n# 2\n2 8 3\n1 6 4\n7 0 5", &[A, S]),
    ("board,optimal\n23415x768 # hard,19 # by hand\n123056478, # not known", &[A, B]),
];

/// Files that get a message, with a part of it. `!` is an invalid board.
const TOLD: &[(&str, &[&str], &str)] = &[
    (
        "By hand\n\nno board dist nodes seen\n 1 2,3,4,1,5,0,7,6,8  19  2,031,102,635\n 2 1,2,3,0,5,6,4,7,8   3  211,884",
        &[A, B],
        "not used",
    ),
    (
        "1 2 3 4 1 5 0 7 6 8 19 211884984525\n2 1 2 3 0 5 6 4 7 8 3 103460814368",
        &[A, B],
        "not used",
    ),
    ("2 3 4 1 5 O 7 6 8", &["!"], "`O` is neither"),
    ("2 3 4 1 5 q 7 6 9", &["!"], "`q` is neither"),
    ("np.array([[2, 3, 4], [1, 5, 0], [7, 6, 8]]).T", &["!"], "this is code"),
    ("np.array([2, 3, 4, 1, 5, 0, 7, 6, 8]).reshape(3, 3, order='F')", &["!"], "this is code"),
    ("m <- matrix(c(2,3,4,1,5,0,7,6,8), nrow = 3)", &["!"], "this is code"),
    ("2-3-4\n1-5-0\n7-6-8", &["!"], "by spaces or commas"),
    ("23415x768\n2341sx768\n123056478", &[A, "!", B], "line 2"),
    ("easy: 23415x768\nhard: 8-7254301", &[A, "!"], "line 2"),
    ("23415x768\n8672543:01", &[A, "!"], "line 2"),
    ("2 3 4\n1 five 0\n7 6 8\n\n123056478", &["!", B], "five"),
    ("{\"board\": \"23415x768\"\n{\"board\": \"123056478\"}", &["!", B], "JSON"),
    ("{\"board\": \"23415x768\", \"board\": \"123056478\"}", &["!"], "twice"),
    ("Goal: zigzag\n23415x768\n123056478", &["!", "!"], "blank-last, blank-first, spiral"),
    ("Goal:\nid,board\na,23415x768", &["!"], "no board follows"),
    ("4\n2 3 4\n1 5 0\n7 6 8", &["!"], "4x4"),
    ("8\n4\n0 2 4\n6 1 3\n7 8 5", &["!"], "announces"),
    ("Size: 2y8\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", &["!"], "2y8"),
    ("My 2x8 boards\n5 1 2 3 9 6 7 4 13 10 11 8 0 14 15 12", &[C], "--size 2x8"),
    ("2\n3\n4\n1\n5\n0\n7\n6\n8", &["2/3/4/1/5/0/7/6/8"], "--size 3x3"),
    ("2 3 4\n1 5 0\n7 6 8\n\n1 2 3\n0 5 6\n4 7 8", &[A, B], "--pairs"),
    ("start: 23415x768\nend: 123056478", &[A, B], "--pairs"),
    (
        "Start: 23415x768\nEnd: 123056478\nStart: 283164705\nEnd: 23415x768",
        &[A, B, S, A],
        "--pairs",
    ),
    ("a = 23415x768\nb = 283164705\ngoal = 123804765", &[A, S_TO_SPIRAL], "this board alone"),
    ("# Goal: blank-first\n23415x768", &[A], "comment"),
    ("{\"board\": \"23415x768\", \"config\": {\"goal\": \"spiral\"}}", &[A], "config"),
    ("23415x768\n12345678\n123056478\n283164705", &[A, "!", B, S], "line 2"),
    ("1 2 3 4 5 6 7 0 8 1", &["2 3 4/5 6 7/0 8 1"], "--board-field 1-9"),
    ("0,1,2,3,4,5,6,7,8\n2,3,4,1,5,0,7,6,8", &["0 1 2/3 4 5/6 7 8", A], "--header"),
    ("1 23415x768 15 19\n2 123056478 3 3", &[A, B], "--length-field"),
    ("283164705 123804765", &[S], "--goal-field"),
    ("board,end\n283164705,123804765", &[S], "--goal-field end"),
    ("1 2 3 4 5 6 7 8 0 9 10 11", &["!"], "give the size"),
    ("3 1 2\n5 4 6\n# 8 7", &["3 1 2/5 4 6/0 8 7"], "line 3: `#` is read as the blank"),
    ("# 1 2 3\n23415x768", &[A], "line 1: `#` is read as the start of a comment"),
    ("23415x768\n#12345678", &[A], "line 2: `#` is read as the start of a comment"),
    ("2 1 4 3 # 5 5 7 8", &["!"], "twice"),
    ("id,board\na,2143#5678\nb,3 1 2/5 4 6/# 8 7", &["!", "!"], "neither a tile"),
    ("board,optimal\n23415x768,#N/A\n123056478,#DIV/0!\n283164705,####", &["!"; 3], "not `#N/A`"),
    ("board,goal\n23415x768,#REF!\n#NV,spiral\n#12345678,spiral", &["!"; 3], "#REF!"),
    ("23415x768\n#VALUE!", &[A], "line 2: `#VALUE!` is a spreadsheet's error"),
    ("23415x768 19\n123056478 3\n283164700 5", &[A, B, "!"], "nearest layout is columns"),
];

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

/// Whether an edit that got no message left what the text now really says.
fn is_honest(before: &[Case], after: &[Case], line: &str, symbol: char) -> bool {
    // In a row whose blank is a gap, another delimiter or a written blank puts it elsewhere.
    let tiles = |case: &Case| {
        case.task.as_ref().unwrap().0.tiles().to_vec().into_iter().filter(|&it| it != 0)
    };
    let numbers = line
        .split(|it: char| !it.is_alphanumeric() && !"._".contains(it))
        .filter(|it| !it.is_empty());
    if let ([old], [new]) = (before, after)
        && numbers.count() + 1 == old.task.as_ref().unwrap().0.size().columns()
        && tiles(old).eq(tiles(new))
    {
        return true;
    }
    let size = |case: &Case| case.task.as_ref().unwrap().0.size();
    let pairs = || before.iter().zip(after).filter(|(old, new)| old.task != new.task);
    let is_reshaped = pairs().count() == 1 && pairs().all(|(old, new)| size(old) != size(new));
    // A header with a number before it is a board with an index.
    if line.starts_with(",0,1,") && symbol.is_ascii_digit() && tasks(&after[1..]) == tasks(before) {
        return true;
    }
    // `#` makes a comment of the rest of its line, and `/` and `;` end a row.
    tasks(before) == tasks(after)
        || symbol == '#'
        || "/;".contains(symbol) && before.len() == after.len() && is_reshaped
}

/// The edits of one character, out of those `tried`, that lose or change a board in silence.
fn silent_edits(text: &str, mut tried: impl FnMut() -> bool) -> Vec<String> {
    const SYMBOLS: &str = "01259xagG -_,;:./|#%=[](){}\"\n\té";
    let (before, messages) = read(text.as_bytes(), Settings::default());
    assert!(messages.is_empty(), "{text:?}: {messages:?}");
    let mut silent: Vec<String> = Vec::new();
    for (at, old) in text.char_indices() {
        let (head, tail) = (&text[..at], &text[at + old.len_utf8()..]);
        let line: &str = text.lines().nth(head.matches('\n').count()).unwrap();
        let changes =
            SYMBOLS.chars().flat_map(|new| [(format!("{new}"), new), (format!("{new}{old}"), new)]);
        // A line break can cut a label's word in two, or part a goal from its label or its board.
        let is_about_a_goal =
            before.iter().any(|case| tasks(std::slice::from_ref(case))[0].contains('>'));
        let changes = changes.filter(|(_, new)| {
            *new != '\n' || !is_about_a_goal || old.is_numeric() && head.ends_with(char::is_numeric)
        });
        for (middle, symbol) in changes.chain([(String::new(), ' ')]).filter(|_| tried()) {
            let edited = format!("{head}{middle}{tail}");
            let (after, messages) = read(edited.as_bytes(), Settings::default());
            if messages.is_empty() && !is_honest(&before, &after, line, symbol) {
                silent.push(format!("{edited:?}: {:?}", tasks(&after)));
            }
        }
    }
    silent
}

#[test]
fn no_edit_of_one_character_changes_a_file_in_silence() {
    // Where there is a comment, an edit can rightly put a board into it. One can make `Targets` a goal's label.
    let files = CLEAN.iter().filter(|(text, _)| {
        !["#", "%", "//", "Target "].iter().any(|it| text.replace("Targets", "Target").contains(it))
    });
    let silent: Vec<String> = files.flat_map(|(text, _)| silent_edits(text, || true)).collect();
    assert!(silent.is_empty(), "{} edits:\n{}", silent.len(), silent.join("\n"));
}

#[test]
fn nor_does_one_in_a_file_of_random_boards() {
    let mut shuffler = Shuffler::new(15);
    let layouts: [fn(usize, &Board) -> String; 7] = [
        |_, board| format!("{board}\n"),
        |_, board| format!("{board}\n\n").replace('/', "\n"),
        |index, board| format!("{index} {board}\n").replace('/', " "),
        |index, board| format!("{index}. {board} {}\n", 30 + index).replace('/', " "),
        |index, board| format!("Board {index}:\n{board}\n").replace('/', "\n"),
        |index, board| format!("{}{index},{board}\n", if index == 1 { "id,board\n" } else { "" }),
        |_, board| format!("{{\"board\": {:?}}}\n", board.tiles()),
    ];
    let mut silent: Vec<String> = Vec::new();
    for layout in layouts.iter().cycle().take(42) {
        let side = 3 + shuffler.below(3);
        let size = Size::new(side, side).unwrap();
        let text: String =
            (1..=3).map(|index| layout(index, &shuffler.arrangement(size))).collect();
        silent.extend(silent_edits(&text, || shuffler.below(8) == 0));
    }
    assert!(silent.is_empty(), "{} edits:\n{}", silent.len(), silent.join("\n"));
}
