//! The layout of the DIMACS challenges: `p sp NODES ARCS`, then `a FROM TO COST` for each arc, with `c` before comments.

use super::edges::Node;
use super::rows::{Listed, Remark, Row};

fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let all = (1..).zip(text.lines().map(|line| line.split_whitespace().collect::<Vec<&str>>()));
    all.filter(|(_, words)| words.first().is_some_and(|it| *it != "c"))
}

/// Whether a text begins with the line that states a problem. An edge from a node `p` has fewer words.
pub(super) fn fits(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, words)| words[0] == "p" && words.len() > 3)
}

/// An arc leads one way, unless `is_directed` says otherwise. `e FROM TO` is an edge that leads both ways and costs 1.
pub(super) fn read(text: &str, is_directed: Option<bool>) -> Result<Listed, Remark> {
    let (mut lines, mut listed) = (lines(text), Listed::default());
    let (first, words) = lines.next().unwrap_or((1, Vec::new()));
    let counts = if let ["p", _, nodes, arcs] = words[..] {
        nodes.parse().ok().zip(arcs.parse().ok())
    } else {
        None
    };
    let (nodes, arcs): (Node, usize) =
        counts.ok_or((first, "a DIMACS graph begins with `p sp NODES ARCS`".to_owned()))?;
    (1..=nodes)
        .try_for_each(|it| listed.names.add(&it.to_string()).map(drop))
        .map_err(|why| (first, why))?;
    for (line, words) in lines {
        let (ends, cost, is_one_way) = match words[..] {
            ["a", from, to, cost] => ([from, to], cost, is_directed.unwrap_or(true)),
            ["e", from, to] => ([from, to], "1", is_directed.unwrap_or(false)),
            _ => return Err((line, "an arc is written `a FROM TO COST`".to_owned())),
        };
        let node = |it: &str| {
            let number: Option<Node> = it.parse().ok().filter(|it| (1..=nodes).contains(it));
            number
                .map(|it| it - 1)
                .ok_or_else(|| (line, format!("`{it}` is not a node from 1 to {nodes}")))
        };
        let cost: f64 = cost.parse().map_err(|_| (line, format!("`{cost}` is not a cost")))?;
        listed.rows.push(Row { line, from: node(ends[0])?, to: node(ends[1])?, cost, is_one_way });
    }
    match listed.rows.len() {
        found if found != arcs => {
            Err((first, format!("this announces {arcs} arcs, but there are {found}")))
        }
        _ => Ok(listed),
    }
}

/// A file of coordinates, whose lines are `v NODE X Y`, as rows of those three.
pub(super) fn coordinates(text: &str) -> String {
    let row = |line: &str| line.strip_prefix("v ").unwrap_or_default().to_owned() + "\n";
    text.lines().map(row).collect()
}
