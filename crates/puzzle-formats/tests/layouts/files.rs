//! Files in every layout, each with what it must read as.

pub(crate) const A: &str = "2 3 4/1 5 0/7 6 8";
const B: &str = "1 2 3/0 5 6/4 7 8";
const C: &str = "5 1 2 3/9 6 7 4/13 10 11 8/0 14 15 12";
pub(crate) const S: &str = "2 8 3/1 6 4/7 0 5";
pub(crate) const S_TO_SPIRAL: &str = "2 8 3/1 6 4/7 0 5>1 2 3/8 0 4/7 6 5";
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
pub(crate) const CLEAN: &[(&str, &[&str])] = &[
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
pub(crate) const TOLD: &[(&str, &[&str], &str)] = &[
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
