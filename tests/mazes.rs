//! Mazes as people draw them, and problems with several goals.

use puzzle_core::Shuffler;

use crate::domains::{Edges, distances, hold_all, registry};
use crate::support::binary::{Ran, shown, snapshot};
use crate::support::folder::{Folder, GRAPH};

fn solve(maze: &str, flags: &str) -> Ran {
    let folder = Folder::new();
    folder.put("maze", maze);
    folder.run(&format!("solve --domain grid:map=maze{flags} --format json"))
}

#[test]
fn one_maze_reads_alike_however_it_is_drawn() {
    for (maze, flags) in [
        ("#####\n#A# #\n#  B#\n#####\n", ""),
        ("\n█████\n█S█ █  \n█  E█\n█████\n\n", ""),
        ("%%%%%\n%P%G%\n%  .%\n%%%%%\n", ""),
        ("4 5\n@@@@@\n@s@.@\n@..g@\n@@@@@\n", ""),
        ("# # # # #\n# S # . #\n# . . G #\n# # # # #\n", ""),
        ("#;#;#;#;#\n#;S;#;;#\n#;;;G;#\n#;#;#;#;#\n", ""),
        ("+-+-+\n|S| |\n|  G|\n+---+\n", ",walls=+-|"),
        ("11111\n10101\n10001\n11111\n", ",walls=1 1,1 --goal 3,2"),
        (
            "[[0, 0, 0, 0, 0],\n [0, 1, 0, 1, 0],\n [0, 1, 1, 1, 0],\n [0, 0, 0, 0, 0]]\n",
            ",walls=0 1,1 --goal 3,2",
        ),
        ("###\n#S#\n#  G\n###\n", ""),
    ] {
        for text in [maze.to_owned(), format!("\u{feff}{}", maze.replace('\n', "\r\n"))] {
            let ran = solve(&text, flags);
            assert_eq!(
                (ran.err.as_str(), ran.column("moves")),
                ("", vec!["S E E".into()]),
                "{text}"
            );
        }
    }
}

#[test]
fn what_is_drawn_and_what_is_refused() {
    let folder = Folder::new();
    let cases = [
        ("#######\n#G S# #\n#    G#\n#######\n", ""),
        ("#######\n#G S# #\n#    G#\n#######\n", " --goal 5,1"),
        ("0 1\n0 0\n", " 0,0 --goal 1,1"),
        ("XXX\nS G\n", ""),
        ("S..\n.G\n", ""),
        ("3 3\nS.\n.G\n", ""),
        ("%%%%%\n%P..%\n%%%%%\n", ""),
        ("S#\n#G\n", ",cut-corners=true,moves=4"),
    ];
    let show = |(maze, flags): (&str, &str)| {
        folder.put("maze", maze);
        let line = format!("solve --domain grid:map=maze{flags}");
        format!("{maze}{}", shown(&line, &folder.run(&line)))
    };
    snapshot("mazes", &cases.map(show).concat());
    folder.put("maze", "S.G\n");
    assert_eq!(folder.pipe("1,0\n", "solve --domain grid:map=maze --format moves").out, "E\n");
    assert_eq!(
        folder.run("compare --domain grid:map=maze -a bfs --format json").column("cost"),
        [2]
    );
}

#[test]
fn every_algorithm_cuts_corners_and_the_nearest_of_several_goals_is_found() {
    let (folder, mut shuffler) = (Folder::new(), Shuffler::new(5));
    for _ in 0..4 {
        let all = (0..4).flat_map(|y| (0..4).map(move |x| (x, y)));
        let open: Vec<(i32, i32)> = all.clone().filter(|_| shuffler.below(5) > 1).collect();
        let symbol = |(x, y)| {
            format!(
                "{}{}",
                if open.contains(&(x, y)) { '.' } else { '#' },
                if x == 3 { "\n" } else { "" }
            )
        };
        folder.put("maze", all.map(symbol).collect::<String>());
        let name = |&(x, y): &(i32, i32)| format!("{x},{y}");
        let pairs = open.iter().flat_map(|one| open.iter().map(move |other| (one, other)));
        let edge = |(one, other): (&(i32, i32), &(i32, i32))| {
            (name(one), name(other), f64::from(one.0 - other.0).hypot((one.1 - other.1).into()))
        };
        let edges: Edges = pairs.map(edge).filter(|it| it.2 > 0.0 && it.2 < 1.5).collect();
        let (domain, cells) = (
            format!("grid:map={},cut-corners=true", folder.0.path().join("maze").display()),
            Vec::from_iter(open.iter().map(name)),
        );
        hold_all(&registry(&domain), "octile", &edges, &cells[1..4], &cells[0]);

        let goals = [&cells[0], &cells[cells.len() - 1]];
        let truths = goals.map(|goal| distances(&edges, goal));
        for algorithm in ["astar", "idastar", "dijkstra"] {
            let line = format!(
                "solve --domain {domain} -a {algorithm} --goal {} --goal {} --format json",
                goals[0], goals[1]
            );
            let ran = folder.pipe(&cells.join("\n"), &line);
            assert_eq!(ran.records().len(), cells.len());
            for (start, record) in cells.iter().zip(ran.records()) {
                let least = truths.iter().filter_map(|it| it.get(start).copied()).reduce(f64::min);
                let rounded = |cost: Option<f64>| cost.map(|it| (it * 1e6).round());
                assert_eq!(
                    (rounded(record["cost"].as_f64()), &record["proven_optimal"]),
                    (rounded(least), &least.is_some().into()),
                    "{record}"
                );
            }
            assert!(folder.pipe(&ran.out, &format!("verify --domain {domain}")).code < 2);
        }
    }
    let both = format!("solve {GRAPH} S --goal G --goal 'New Town' --format json");
    assert_eq!(folder.run(&both).exits(0).column("cost"), [3.5]);
    assert!(folder.run(&format!("{both} -a mm")).exits(2).err.contains("there are several goals"));
    assert!(
        folder.run("solve 123456708 --goal spiral --goal row").exits(2).err.contains("one --goal")
    );
}
