//! Reading the files of a graph: each is read as its author meant, or doubted, or refused.

use crate::support::binary::Ran;
use crate::support::folder::{Folder, GRAPH, ROADS};

/// Solves from S to G on a graph of these edges.
fn on_edges(edges: &str, parameters: &str) -> Ran {
    let folder = Folder::new();
    folder.put("roads.csv", edges);
    folder.run(&format!("solve {GRAPH}{parameters} S --goal G --format json"))
}

#[test]
fn a_graph_reads_alike_however_a_spreadsheet_saves_it() {
    let utf16: Vec<u8> = format!("\u{feff}{}", ROADS.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let reordered = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        format!("\"{}\", note ,\"{}\" , {},,\n,,,\n", cells[2], cells[1], cells[0])
    };
    for text in [
        format!("\u{feff}{}", ROADS.replace('\n', "\r\n")).into_bytes(),
        format!("sep=;\nRoads, 2024;;\n\n{}", ROADS.replace(',', ";").replace('.', ","))
            .into_bytes(),
        ROADS.replace("from,to,cost\n", "").replace('\n', "\r").into_bytes(),
        ROADS.replace("from,to,cost", "Source,Target,Distance (km)").repeat(2).into_bytes(),
        ROADS.lines().map(reordered).collect::<String>().into_bytes(),
        utf16,
    ] {
        let folder = Folder::new();
        folder.put("roads.csv", &text);
        let costs =
            folder.run(&format!("solve {GRAPH} S --goal G --format json")).exits(0).column("cost");
        assert_eq!(costs, [6.5], "{}", String::from_utf8_lossy(&text));
    }
}

/// Each is the same graph, in which S to G costs 7 by way of M.
#[test]
fn a_graph_reads_alike_in_every_layout_and_as_windows_saves_it() {
    for (edges, parameters, ends) in [
        ("S M 3\nM   G\t4\nS G 9\nEND OF INPUT\n", "", "S -> G"),
        ("3 3\nS M 3\nM G 4\nS G 9\n-1 -1 -1\n", "", "S -> G"),
        ("3\n3\nS M 3,0\nM G 4,0\nS G 9,5\n", "", "S -> G"),
        ("Town A,Town B,Miles\nS,M,3\nM,G,4\nS,G,9\n", "", "S -> G"),
        (
            "id,to,from,oneway,road,minutes\n1,M,S,1,A1,3\n2,G,M,0,B2,4\n3,S,G,1,A3,1\n",
            "",
            "S -> G",
        ),
        ("c three towns\np sp 3 3\na 1 2 3\na 2 3 4\na 3 1 1\n", "", "1 -> 3"),
        ("km;S;M;G\nS;;3;9\nM;3;;4\nG;9;4;\n", "", "S -> G"),
        ("   S   M   G\nS  0   3 inf\nM -1   0   4\nG  1   0   0\n", "", "S -> G"),
        (",S,M,G\nS,0\nM,3,0\nG,9,4,0\n", ",directed=false", "S -> G"),
        ("S,M,G,X\n0,3,9,0\n3,0,4,0\n9,4,0,0\n0,0,0,0\n", "", "S -> G"),
        ("4\n0 3 9 0\n3 0 4 0\n9 4 0 0\n0 0 0 0\n", "", "0 -> 2"),
        ("[[0, 3, 9],\n [3, 0, 4],\n [9, 4, 0]]\n", ",layout=matrix", "0 -> 2"),
        ("1,2,3\n0,3,9\n3,0,4\n9,4,0\n", ",layout=matrix", "1 -> 3"),
        ("0,1,2,3\n0,3,9,0\n3,0,4,0\n9,4,0,1\n0,0,1,0\n", "", "0 -> 2"),
        ("0,3,3\n3,0,8\n3,1,4\n", ",layout=edges,directed=false", "0 -> 1"),
        (
            "city,x,y\nS,0,0\nM,-3,0\nG,-3,4\n\nfrom,to,km\nS,M,3\nM,G,4\nS,G,9\n",
            " -H euclidean",
            "S -> G",
        ),
    ] {
        for text in [edges.to_owned(), format!("\u{feff}{}\r\n", edges.replace('\n', "\r\n"))] {
            let folder = Folder::new();
            folder.put("roads.csv", &text);
            let ran = folder.run(&format!("solve {GRAPH}{parameters} '{ends}' --format json"));
            assert_eq!((ran.err.as_str(), ran.column("cost")), ("", vec![7.into()]), "{text}");
        }
    }
}

#[test]
fn straight_lines_are_checked_and_actions_name_the_moves() {
    let folder = Folder::new();
    folder.put(
        "roads.csv",
        "from,to,action,cost\nS,M,down,3\nM,S,up,3\nM,G,right,4\nS,G,fly,9\nS,G,swim,8\n",
    );
    let solve = |places: &str| {
        folder.put("nodes.csv", places);
        folder.run(&format!(
            "solve {GRAPH},nodes=nodes.csv G --goal S -a bae -H euclidean --format json"
        ))
    };
    let record = solve("node,x,y\nS,0,0\nM,0,3\nG,4,3\n").exits(0).records().remove(0);
    assert_eq!(
        (&record["moves"], &record["start_estimate"], &record["proven_optimal"]),
        (&"right up".into(), &5.into(), &true.into())
    );
    assert!(solve("S 0 0\nM 0 30\nG 4 3\n").exits(2).err.contains("`euclidean` overestimates"));
    assert!(solve("S,0,0\nG,4,3\n").exits(2).err.contains("no coordinates for `M`"));
    assert_eq!(
        folder.run(&format!("solve {GRAPH} S --goal G -a bfs --format moves")).out,
        "swim\n"
    );
}

#[test]
fn a_column_of_directions_is_obeyed() {
    // The way round costs 5. The short cut costs 1, and leads from G to S.
    for (column, one_way, both_ways) in [
        ("Type", "Directed", "Undirected"),
        ("oneway", "yes", "no"),
        ("is_directed", "TRUE", "FALSE"),
        ("Two-way", "0", "1"),
        ("direction", "forward", "both"),
        ("arrow", "->", "<->"),
    ] {
        for (short_cut, cost) in [(one_way, 5), (both_ways, 1)] {
            let edges = format!(
                "from,to,{column},cost\nS,M,{one_way},2\nG,M,{both_ways},3\nG,S,{short_cut},1\n"
            );
            for parameters in ["", ",directed=true"] {
                assert_eq!(on_edges(&edges, parameters).exits(0).column("cost"), [cost], "{edges}");
            }
        }
    }
}

#[test]
fn a_file_of_edges_that_could_mean_another_graph_is_refused() {
    for (edges, fault) in [
        ("G,S,2\nweight,from,to\n7,S,G\n", "line 1: this could be an edge from `G` to `S`"),
        ("S G 2\nS,M,4\nM,G,4\n", "line 1: this could be an edge from `S` to `G`"),
        ("start,end\nS,start\nend,G\n", "line 1: this could be an edge from `start` to `end`"),
        ("S,G,9\nS,# 4,1\n# 4,G,1\n", "line 3: this could be an edge from `# 4`"),
        ("from,to,cost,note\nS,M,1,\"a\nS,G,1\nM,G,1,b\"\n", "line 3: this could be an edge"),
        (
            "S,M,3\nM,G,4\nS,0,0\nM,3,0\nG,3,4\n",
            "line 3: this could be a node with its coordinates",
        ),
        (
            "3 3\nS M 1\nM G 1\n",
            "line 1: this announces 3 nodes and 3 edges, but there are 3 and 2",
        ),
        ("1 2\n2 3\n3 4\n", "give layout=edges"),
        ("from,to,miles,minutes\nS,G,1,2\n", "both `miles` and `minutes` could be the cost"),
        ("from,to,way\nS,G,12 km\n", "`12 km` is not a number"),
        ("to,town,road\nS,G,1\n", "line 1 is neither the header"),
        ("S,M,far\nM,G,1\n", "line 1: this is no header, since `M` is a node"),
        ("S: M 1, G 5\nM: G 1\nG:\n", "a list of neighbours"),
        ("{\"S\": {\"G\": 1},\n \"G\": {}}\n", "JSON"),
        ("p sp 2 2\na 1 2 1\n", "line 1: this announces 2 arcs"),
        ("from,to,action\nS,M,east\nM,G,east\n", "two moves from `M` are called `east`"),
        (
            "1,2,5\n2,3,5\n\n1,7,7\n2,3,4\n3,1,0\n",
            "line 4: this could be a node with its coordinates",
        ),
        ("0;2;6\n1;0;4\n5;7;0\n", "adjacency matrix"),
        ("1 5 0\n5 0 2\n0 2 0\n", "adjacency matrix"),
        ("0,1,2\n0,1,5\n1,0,2\n5,2,0\n", "adjacency matrix"),
        ("S,M,G\n0,1,5\n1,0,2\n5,2,0\n", "adjacency matrix"),
        ("0,1,5,10\n1,2,5,10\n2,3,5,10\n0,3,20,10\n", "name the columns in a header"),
        ("from,to,cost,type\nS,M,1,<-\nM,G,1,->\n", "line 2: `<-` is an edge that leads backward"),
        ("from,to,cost,oneway\nS,G,1,-1\n", "line 2: `-1` under `oneway`"),
        ("S,#N/A,1\n#N/A,G,1\n", "line 1: `#N/A` under `to` is a spreadsheet's error"),
        ("S,a\u{1b}[2J,1\n", "line 1: `to` has the control character U+001B"),
        ("S,G,1\n\u{202e}a,G,1\n", "line 2: `from` has the control character U+202E"),
    ] {
        let errors = on_edges(edges, "").exits(2).err;
        assert!(errors.contains(fault), "{edges}: {errors}");
    }
}

#[test]
fn a_doubt_about_a_file_of_edges_is_told_and_a_sound_file_has_none() {
    for (edges, cost, doubt) in [
        ("S,Ulm,1\nULM,G,1\nS,G,7\n", 7.0, "line 2: `ULM` and `Ulm` are read as two nodes"),
        ("S,St,1\nSt.,G,1\nS,G,7\n", 7.0, "`St.` and `St`"),
        ("S,b,1\nｂ,G,1\nS,G,7\n", 7.0, "`ｂ` and `b`"),
        ("S,\u{e9},1\ne\u{301},G,1\nS,G,7\n", 7.0, "are read as two nodes"),
        ("S,G,7\n# S,G,1\n", 7.0, "line 2: this could be an edge from `# S`"),
        (",S,G\nS,0,7\nG,0,0\n", 7.0, "only half of the matrix"),
        ("S,G,7\nG,S,3\n", 3.0, "line 2: line 1 gives this edge the other way"),
        ("S,G,7\nG,S,7\nS,M,1\nS,M,2\n", 7.0, ""),
        ("2 1\nS G\n", 1.0, "read as the counts"),
        ("S,M\nM,G\n", 2.0, ""),
        ("S\tG\t2.500\n", 2.5, "`2.500` is read as 2.5"),
        ("S;G;2,500\nS;G;640\n", 2.5, "`2,500` is read as 2.5"),
        ("S\tG\t2.500\nS\tG\t7.25\n", 2.5, ""),
        ("S,G,1.414\nS,G,2\n", 1.414, ""),
        ("Week 3, roads, 2025\n# from, to, km\nfrom,to,cost\nS,G,7\n", 7.0, ""),
        ("S,1,1\nS,2,1\n\n1,G,3\n2,G,1\n", 2.0, ""),
        ("from,to,cost,type\nG,S,7,motorway\n", 7.0, ""),
        ("\"cost\nin EUR\",to,from,note\n7,G,S,\"two\nlines\"\n", 7.0, ""),
    ] {
        let ran = on_edges(edges, "").exits(0);
        assert_eq!(ran.column("cost")[0].as_f64(), Some(cost), "{edges}");
        assert!(
            ran.err.contains(doubt) && ran.err.is_empty() == doubt.is_empty(),
            "{edges}: {}",
            ran.err
        );
    }
}

#[test]
fn a_problem_above_the_header_is_not_lost() {
    let ran = Folder::new().pipe("S,A\nstart,goal\nS,G\n", &format!("solve {GRAPH}"));
    assert!(ran.exits(2).err.contains("line 1: this could be a problem"));
}
