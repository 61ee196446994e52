//! Pancakes, grid maps and graphs through the commands: their input, their output and their faults.

use serde_json::{Value, json};

use crate::support::binary::{Ran, command, feed, shown, snapshot};
use crate::support::browser::evaluate;
use crate::support::folder::{ESTIMATES, Folder, GRAPH, GRID, MAP, ROADS};

#[test]
fn a_comparison_promises_only_what_holds_for_every_goal() {
    let folder = Folder::new();
    folder.put("roads.csv", "S,A,1\nA,T,1\nS,T,4\nA,G,9\n");
    folder.put("h.csv", "node,h\nS,0\nA,9\nT,0\nG,0\n");
    for problems in ["S -> G\nS -> T\n", "S -> T\nS -> G\n"] {
        let line =
            format!("compare {GRAPH},directed=true -a astar -a dijkstra -H table:file=h.csv");
        let summary = folder.pipe(problems, &line).exits(0).out;
        assert!(summary.contains("a solution") && !summary.contains("WRONG"), "{summary}");
    }
}

#[test]
fn copies_under_a_launcher_are_refused_unless_sharded() {
    for (flags, code) in [("", 2), ("--shard 1/2", 0)] {
        let mut solve = command(&format!("solve --domain pancake 3 1 2 {flags}"));
        solve.env("OMPI_COMM_WORLD_SIZE", "2");
        feed(solve, "").exits(code);
    }
}

#[test]
fn scaling_down_keeps_a_heuristic_consistent() {
    let line = "solve --domain pancake 3 1 2 -a bae -H scaled:of=gap,by=0.7 --format length";
    assert_eq!(Folder::new().run(line).exits(0).out, "2\n");
}

#[test]
fn each_command_in_each_domain() {
    let folder = Folder::new();
    let lines = [
        "solve --domain pancake 3 1 2".to_owned(),
        "solve --domain pancake --random 2 --size 9 --threads 1 --format csv".to_owned(),
        "generate --domain pancake --size 5 --count 2".to_owned(),
        "check-heuristic --domain pancake -H gap --size 6".to_owned(),
        format!("solve {GRID} 0,0 --goal 5,3"),
        format!("solve {GRID},moves=4 0,0 --goal 5,3 -a bfs --format json"),
        format!("solve {GRID} 0,0 --goal 5,3 -a bfs"),
        format!("solve {GRID} 0,0 --goal 5,3 --depth-limit 6"),
        format!("solve {GRID} 0,0 --goal 5,0 -a idastar"),
        format!("solve {GRID} 0,2 --goal 0,3 --format length"),
        format!("generate {GRID} --count 2"),
        format!("verify {GRID} 2,2 --goal 4,3 --moves 'SE E'"),
        format!("verify {GRID} 0,0 --goal 1,2 --moves 'S SE'"),
        format!("check-heuristic {GRID} -H manhattan --goal 3,3"),
        format!("solve {GRAPH} S --goal G -H table:file=h.csv -a arastar --format json"),
        format!("trace {GRAPH},directed=true S --goal G -H table:file=h.csv"),
        format!("trace {GRAPH} S --goal A -a idastar --format json"),
        format!("check-heuristic {GRAPH} -H table:file=h.csv --goal G"),
        format!("check-heuristic {GRAPH} -H table:file=h.csv --goal A --format json"),
        format!("verify {GRAPH} S --goal G --moves '\"New Town\" G'"),
        format!("solve {GRAPH} S --goal G -a bae -H table:file=h.csv"),
    ];
    snapshot("domains", &lines.map(|line| shown(&line, &folder.run(&line))).concat());
    let list = folder.run("list --domain grid").exits(0).out;
    assert!(
        list.contains("octile")
            && list.contains("nbs")
            && !list.contains("constructive")
            && !list.contains("pdb")
    );
}

#[test]
fn a_fault_is_named_with_its_file_and_line() {
    let (map, roads) =
        (format!("solve {GRID} 0,0 --goal 1,0"), format!("solve {GRAPH} S --goal G"));
    let (table, scenario) =
        (format!("{roads} -H table:file=h.csv"), format!("solve {GRID} --file a.scen"));
    let cases: [(&str, String, &str, &str); 20] = [
        ("a.map", MAP.replace(".TT.@.", ".TT.@"), &map, "a.map, line 6: this row has 5 cells"),
        ("a.map", MAP.replace("WW....\n", ""), &map, "a.map, line 7: the map ends after 3 rows"),
        ("a.map", format!("{MAP}......\n"), &map, "a.map, line 9: the map has more rows"),
        ("a.map", MAP.replace('W', "?"), &map, "a.map, line 8: `?` is no terrain"),
        (
            "a.map",
            "type octile\nheight 30000\nwidth 30000\nmap\n".into(),
            &map,
            "more cells than the limit",
        ),
        ("a.map", ROADS.into(), &map, "a.map, line 1: `f` is neither a wall"),
        (
            "a.scen",
            "version 1\n0 a.map 6 4 1 1 0 0 2\n".into(),
            &scenario,
            "a.scen, line 2: 1,1 is inside a wall",
        ),
        (
            "a.scen",
            "version 1\n0 a.map 6 4 0 0 6 0 2\n".into(),
            &scenario,
            "a.scen, line 2: 6,0 is outside",
        ),
        (
            "a.scen",
            "version 1\n0 b.map 9 4 0 0 1 0 1\n".into(),
            &scenario,
            "a.scen, line 2: it is for a map that is 9 wide",
        ),
        (
            "a.scen",
            "version 1\n0 maps/b.map 6 4 0 0 1 0 1\n".into(),
            &scenario,
            "a.scen, line 2: it is for the map `maps/b.map`, and this one is `a.map`",
        ),
        ("h.csv", format!("A,2\n{ESTIMATES}"), &table, "line 1: this could be an estimate for `A`"),
        (
            "roads.csv",
            ROADS.replace("12", "-1"),
            &roads,
            "roads.csv, line 6: the cost -1 is negative",
        ),
        ("roads.csv", ROADS.replace("2.5", "2,5"), &roads, "roads.csv, line 4: there are 4 fields"),
        (
            "roads.csv",
            ROADS.replace("12", "\"1,200\"").replace("2.5", "2"),
            &roads,
            "line 6: `1,200` may have a mark for thousands",
        ),
        ("roads.csv", ROADS.replace("12", ""), &roads, "roads.csv, line 6: there is no `cost`"),
        (
            "roads.csv",
            ROADS.replace("12", "1e-12"),
            &roads,
            "roads.csv, line 6: this graph's costs can have 9 decimals",
        ),
        ("roads.csv", "S,A,x\nA,G,1\n".into(), &roads, "line 1: this is no header"),
        ("roads.csv", ROADS.replace('G', "g"), &roads, "no node `G`, but it has `g`"),
        (
            "h.csv",
            ESTIMATES.replace("X,", "Z,"),
            &table,
            "h.csv, line 6: the graph has no node `Z`",
        ),
        ("h.csv", ESTIMATES.replace("A,5.5\n", ""), &table, "h.csv: it has no estimate for `A`"),
    ];
    for (file, text, line, fault) in cases {
        let folder = Folder::new();
        folder.put(file, text);
        let errors = folder.run(line).exits(2).err;
        assert!(errors.contains(fault), "{errors}");
    }
    let folder = Folder::new();
    for (line, fault) in [
        ("solve --domain pancake 3 1 3", "lacks 2"),
        ("solve --domain pancake 2 1 --goal '1 2 3'", "and the goal 3"),
        ("solve --domain pancake 2 1 --metric multi", "--metric is for sliding tiles"),
        ("solve --domain pancake 2 1 -a constructive", "for sliding tiles alone"),
        ("solve --domain pancake 2 1 -H manhattan", "choose from gap"),
        ("solve --domain sokoban 1", "choose from tiles, pancake"),
        ("solve --domain grid 0,0", "needs `map`"),
        (&format!("solve {GRID} 0,0"), "there is no goal"),
        (&format!("solve {GRID} 0,0 --goal 1,0 -a bfs --optimal"), "cannot prove"),
        (&format!("trace {GRAPH} S --goal G -H table:file=h.csv --html h.csv"), "the same file"),
        (&format!("trace {GRAPH} S --goal G --html roads.csv"), "the same file"),
    ] {
        assert!(folder.run(line).exits(2).err.contains(fault), "{line}");
    }
}

#[test]
fn the_estimate_of_a_dead_end_is_shown_as_inf() {
    let folder = Folder::new();
    for heuristic in ["table:file=h.csv", "scaled:of=(table:file=h.csv),by=0.001"] {
        let solve = format!("solve {GRAPH} X --goal Y -H {heuristic} --format");
        let results = folder.run(&format!("{solve} json")).exits(0);
        assert_eq!(results.column("start_estimate"), ["inf"]);
        folder.pipe(&results.out, &format!("verify {GRAPH}")).exits(0);
        assert!(folder.run(&format!("{solve} csv")).out.contains(",inf,"));
    }
    let trace = format!("trace {GRAPH} X --goal Y -H table:file=h.csv");
    assert!(folder.run(&trace).exits(0).out.contains("g 0  h inf  f inf"));
    assert_eq!(folder.run(&format!("{trace} --format json")).column("f")[0], "inf");
    let check =
        folder.run(&format!("check-heuristic {GRAPH} -H table:file=h.csv --goal Y --format json"));
    assert_eq!(check.column("mean_estimate"), ["inf"]);
    assert_eq!(check.column("counterexamples")[0][0]["estimate"], "inf");
    // A large estimate is not taken for it.
    folder.put("h.csv", ESTIMATES.replace("inf", "9999999"));
    assert!(folder.run(&trace).out.contains("h 9999999  f 9999999"));
}

#[test]
fn every_algorithm_gets_past_an_infinite_estimate() {
    let folder = Folder::new();
    folder.put("roads.csv", "S,D,1\nD,E,1\nS,A,1\nA,B,1\nA,D,1\nB,G,1\n");
    let registry = puzzle_search::Registry::default();
    let names = registry.algorithms().map(|it| it.name);
    for name in names.filter(|it| !["constructive", "anytime"].contains(it)) {
        // The second table is wrong about A, and some algorithms refuse it.
        for (estimate, codes) in [("2", &[0][..]), ("inf", &[0, 2, 3])] {
            folder.put("h.csv", format!("S,3\nA,{estimate}\nB,1\nG,0\nD,inf\nE,inf\n"));
            let ran = folder.run(&format!(
                "solve {GRAPH},directed=true S --goal G -a {name} -H table:file=h.csv --node-limit 999 --format json"
            ));
            assert!(codes.contains(&ran.code), "{name}: {}{}", ran.out, ran.err);
            assert!(ran.code != 0 || ran.column("cost") == [3], "{name}: {}", ran.out);
        }
    }
}

#[test]
fn a_table_that_overestimates_is_said_to_once() {
    let folder = Folder::new();
    let warning = "`A` is estimated at 6, but its distance to `G` is 5.5";
    for (estimate, count) in [("5.5", 0), ("6", 1)] {
        folder.put("h.csv", ESTIMATES.replace("5.5", estimate));
        for (command, problems) in
            [("solve", "S\nA\n"), ("trace", "S"), ("compare -a astar -a nbs", "S\nA\n")]
        {
            let ran =
                folder.pipe(problems, &format!("{command} {GRAPH} --goal G -H table:file=h.csv"));
            assert_eq!(ran.exits(0).err.matches(warning).count(), count, "{command}");
        }
    }
}

#[test]
fn a_scenario_is_held_to_its_lengths_in_each_spelling() {
    let folder = Folder::new();
    let solve = |length: &str, flags: &str| {
        let rows = format!(
            "version 1.0\r\n0\tmaps/a.map\t6\t4\t0\t0\t5\t3\t{length}\r\n\r\n1 my maps\\A.MAP 6 4 0 0 0 0 0\r\n"
        );
        folder.pipe(&rows, &format!("solve {GRID}{flags} --format length"))
    };
    for length in ["7.41421356", "7.41", "7.41421"] {
        assert_eq!(solve(length, "").exits(0).out, "7\n0\n");
    }
    for length in ["7.39", "7.4166", "7", "8"] {
        assert!(
            solve(length, "").exits(5).err.contains("problem 1: the file's `optimal` is about")
        );
    }
    assert_eq!(solve("7.41", ",moves=4").exits(0).out, "8\n0\n");
    // Between different cells, 0 means that there is no path.
    solve("0", "").exits(5);
    let apart =
        folder.pipe("version 1\n0 a.map 6 4 0 0 5 0 0\n", &format!("solve {GRID} --format length"));
    assert_eq!(apart.exits(1).out, "unsolvable\n");
}

#[test]
fn results_read_back_and_names_stay_text() {
    let folder = Folder::new();
    folder.put(
        "roads.csv",
        "from,to,cost\n=1+1,\"a \"\"b\"\", c\",0.1\n\"a \"\"b\"\", c\",x -> y,0.2\n#z,=1+1,5\n",
    );
    let problems = "# a comment\n=1+1 -> x -> y\n#z -> =1+1\n";
    for format in ["json", "csv"] {
        let results =
            folder.pipe(problems, &format!("solve {GRAPH} --format {format}")).exits(0).out;
        assert!(
            format == "json"
                || results.contains("1,'=1+1,x -> y,solved") && results.contains(",'=1+1,1,5,"),
            "{results}"
        );
        let verdicts = folder.pipe(&results, &format!("verify {GRAPH}")).exits(0).out;
        assert!(
            verdicts
                .starts_with("1: ok: the goal is reached after 2 moves, at a cost of 0.3\n2: ok"),
            "{verdicts}"
        );
        assert!(
            folder
                .pipe(&results.replacen("0.3", "0.2", 1), &format!("verify {GRAPH}"))
                .exits(1)
                .out
                .contains("`cost` is 0.2")
        );
        assert_eq!(
            folder.pipe(&results, &format!("solve {GRAPH} --format length")).exits(0).out,
            "2\n1\n"
        );
    }
}

#[test]
fn a_comparison_resumes_unless_its_map_has_changed() {
    let folder = Folder::new();
    let compare = |flags: &str| folder.run(&format!("compare {GRID} --random 9 --out out {flags}"));
    let first = compare("-a astar -a arastar --format json").exits(0);
    let runs = folder.read("out/runs.csv");
    let fields = |ran: &Ran| {
        ["cost", "moves", "lower_bound", "max_depth", "proven_optimal"].map(|it| ran.column(it))
    };
    assert_eq!(fields(&compare("-a astar -a arastar --format json").exits(0)), fields(&first));
    assert!(first.column("cost").iter().any(Value::is_f64));
    assert!(compare("-a nbs").exits(0).out.contains("2 variants on 9 problems"));
    assert!(
        folder.read("out/runs.csv").starts_with(&runs)
            && !folder.read("out/report.html").contains("oard")
    );
    folder.put("a.map", MAP.replace("TT", "@@"));
    assert!(compare("-a mm").exits(2).err.contains("it was made with --domain grid:map=(a file"));
}

#[test]
#[ignore = "needs chromium"]
fn the_page_of_a_grid_draws_its_map_and_that_of_a_graph_keeps_names_as_text() {
    let folder = Folder::new();
    let page = folder.0.path().join("page.html");
    folder.run(&format!("trace {GRID} 0,0 --goal 5,3 -H octile -H zero --html page.html")).exits(0);
    let script = "
        const canvas = document.querySelector('.tree');
        const scale = Math.min(canvas.width / 6, canvas.height / 4);
        const at = (x, y, within) => {
            const [left, top] = [(canvas.width - 6 * scale) / 2, (canvas.height - 4 * scale) / 2];
            const pixel = canvas.getContext('2d').getImageData(left + (x + within) * scale, top + (y + within) * scale, 1, 1);
            const seen = `rgb(${pixel.data.slice(0, 3).join(', ')})`;
            return ['wall', 'expanded', 'waiting', 'path'].find((name) => colour(name) == seen) ?? null;
        };
        const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        const end = [at(1, 1, 0.1), at(4, 3, 0.5), at(4, 3, 0.1), at(5, 0, 0.1)];
        press('Home');
        press('ArrowRight');
        return { end, first: [at(1, 0, 0.5), at(0, 1, 0.5), at(4, 3, 0.5)], text: document.querySelector('.text').textContent };";
    let expected = json!({"end": ["wall", "path", "expanded", null], "first": ["waiting", "waiting", null], "text": "0,0"});
    assert_eq!(evaluate(&page, 1300, script), expected);

    folder.run(&format!("trace {GRAPH} X --goal Y -H table:file=h.csv --html page.html")).exits(0);
    let values = evaluate(&page, 500, "return document.querySelector('.values').textContent;");
    assert!(values.as_str().is_some_and(|it| it.ends_with("h inf = f inf")), "{values}");

    let name = "</script><img src=x onerror=alert(1)>";
    folder.put("roads.csv", ROADS.replace("New Town", name));
    folder
        .run(&format!(
            "trace {GRAPH} '{name}' --goal S -a bidirectional-astar -a idastar --html page.html"
        ))
        .exits(0);
    let script = "
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'Home', bubbles: true }));
        const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
        return [texts('.text'), texts('#moves p'), document.images.length, document.documentElement.scrollWidth > innerWidth];";
    assert_eq!(evaluate(&page, 500, script), json!([[name, name], ["A S", "A S"], 0, false]));
}

#[test]
fn a_size_has_the_limits_of_its_domain_and_not_those_of_a_board() {
    let generate =
        |size: &str| Folder::new().run(&format!("generate --domain pancake --size {size}"));
    assert_eq!(generate("1").exits(0).out, "1\n");
    assert!(generate("300").exits(2).err.contains("1 to 255 pancakes"));
    assert!(generate("2x3").exits(2).err.contains("one number"));
}

#[test]
fn an_infinite_optimal_cost_is_bad_input() {
    let ran = Folder::new().pipe("start,optimal\n2 1,inf\n", "solve --domain pancake").exits(2);
    assert!(ran.err.contains("`optimal` is a cost or `unsolvable`, not `inf`"), "{}", ran.err);
}
