//! Finds signs that a file of edges was meant differently from how it has been read.

use ahash::{AHashMap, AHashSet};
use puzzle_formats::Sheet;

use super::edges::Node;
use super::rows::{Names, Remark, Row, filled_lines, plain};

/// Warnings about how a file has been read, or an error if it could as well mean another graph.
/// `is_named` if the user has said that its rows are edges.
pub(super) fn check(
    sheet: &Sheet<'_, 3>,
    rows: &[Row],
    names: &Names,
    is_named: bool,
) -> Result<Vec<Remark>, Remark> {
    let (mut warnings, header): (Vec<Remark>, Option<usize>) = (Vec::new(), sheet.header_line());
    let is_a_node = |name: &str| names.get(name).is_some();
    // A line that names no node could not change any path.
    for (line, [from, to, _]) in
        sheet.passed_over().filter(|(_, it)| is_a_node(&it[0]) || is_a_node(&it[1]))
    {
        let edge = format!("this could be an edge from `{from}` to `{to}`, but");
        if from.starts_with('#') {
            let why =
                format!("{edge} is read as a comment; if it is an edge, put `{from}` in quotes");
            if is_a_node(&from) {
                return Err((line, why));
            } else if warnings.is_empty() {
                warnings.push((line, why));
            }
            continue;
        }
        let why: &str = match header {
            Some(header) if line < header => {
                "stands above the header; start the file with its header"
            }
            Some(header) if line == header => {
                "is also a header; start the file with a header whose names are no nodes"
            }
            None if rows.first().is_some_and(|row| line < row.line) => {
                "has another delimiter than the rows below it"
            }
            _ => "repeats the header or is within quotes",
        };
        return Err((line, format!("{edge} {why}")));
    }
    if let Some((line, mut cells)) = header.zip(sheet.unknown_header())
        && let Some(node) = cells.find(|it| is_a_node(it))
    {
        return Err((
            line,
            format!(
                "this is no header, since `{node}` is a node, and no edge, since its cost is no number"
            ),
        ));
    }
    if let [first, rest @ ..] = rows
        && (header.is_none() && !is_named && rest.len() > 2)
        && number(names, first.to) == Some(rest.len() as f64)
        && number(names, first.from).is_some_and(|it| it + 2.0 >= names.len() as f64)
    {
        warnings.push((first.line, "this is read as an edge; if it counts the nodes and the edges, keep only those two numbers".to_owned()));
    }
    if let Some(line) = coordinates(rows, names).filter(|_| sheet.has(2) && !is_named) {
        let ambiguity = "this could be a node with its coordinates";
        if header.is_none() {
            let remedy = "give such rows in a file of their own with nodes=PATH, or give layout=edges if they are edges";
            return Err((line, format!("{ambiguity}; {remedy}")));
        }
        warnings.push((line, format!("{ambiguity}, but is read as an edge")));
    }
    if let Some([one, other]) = similar_names(names) {
        let node: Option<Node> = names.get(other);
        let row = rows.iter().find(|row| Some(row.from) == node || Some(row.to) == node);
        let why = format!(
            "`{other}` and `{one}` are read as two nodes; if they are one, spell them alike"
        );
        warnings.extend(row.map(|row| (row.line, why)));
    }
    Ok(warnings)
}

/// A warning if two rows that lead both ways give one edge in opposite directions, at different costs.
pub(super) fn dearer_way_back(rows: &[Row]) -> Option<Remark> {
    let mut two_way: Vec<([Node; 2], usize)> = (rows.iter().enumerate())
        .filter(|(_, row)| !row.is_one_way)
        .map(|(index, row)| ([row.from.min(row.to), row.from.max(row.to)], index))
        .collect();
    two_way.sort_unstable();
    let mut pairs = two_way.windows(2).filter(|it| it[0].0 == it[1].0);
    let (one, other) = pairs.find_map(|it| {
        let (one, other) = (&rows[it[0].1], &rows[it[1].1]);
        (one.from != other.from && one.cost != other.cost).then_some((one, other))
    })?;
    let why = format!(
        "line {} gives this edge the other way at another cost, and the cheaper serves both ways; say which is meant with directed=true or directed=false",
        one.line
    );
    Some((other.line, why))
}

/// For the end of an error: the form that a text seems to have, if that is one that is not read.
pub(super) fn other_form(text: &str) -> String {
    let head: String =
        filled_lines(text).take(3).map(|(_, line)| format!("{line:.500}\n")).collect();
    let form: &str = match head.trim_start().chars().next() {
        Some('<') => "XML",
        _ if head.contains("graph ") && head.contains('{') => "Graphviz's language",
        _ if head.contains(['{', '[']) => "JSON or code",
        _ if head.contains([':', '(']) => "a list of neighbours for each node",
        _ => return String::new(),
    };
    format!(
        "; this looks like {form}, which is not read, so write a row of from,to,cost for each edge"
    )
}

/// The first line of some rows that have the look of `name,x,y`: each is for another node, and has a
/// number where an edge has its end.
fn coordinates(rows: &[Row], names: &Names) -> Option<usize> {
    let is_number: Vec<bool> =
        (0..names.len() as Node).map(|it| number(names, it).is_some()).collect();
    let is_number = |node: Node| is_number[node as usize];
    let placed = |rows: &[&Row]| -> Option<AHashSet<Node>> {
        let mut nodes = AHashSet::new();
        (rows.len() > 1 && rows.iter().all(|it| is_number(it.to) && nodes.insert(it.from)))
            .then_some(nodes)
    };
    // Where edges start from words alone, a number is unlikely to be a node.
    if !rows.iter().any(|row| is_number(row.from)) {
        let to_numbers: Vec<&Row> = rows.iter().filter(|row| is_number(row.to)).collect();
        return placed(&to_numbers).map(|_| to_numbers[0].line);
    }
    // Among numbered nodes, only a section of its own shows that, with a row for each node of the rest.
    let mut sections = rows.chunk_by(|row, next| row.line + 1 == next.line);
    let [first, last]: [&[Row]; 2] = [sections.next()?, sections.next_back()?];
    let splits = [(first, &rows[first.len()..]), (last, &rows[..rows.len() - last.len()])];
    splits.into_iter().find_map(|(section, rest)| {
        let nodes: AHashSet<Node> = placed(&section.iter().collect::<Vec<&Row>>())?;
        let covers: bool = rest.iter().all(|it| nodes.contains(&it.from) && nodes.contains(&it.to));
        covers.then_some(section[0].line)
    })
}

/// The first two names that are likely meant as one.
fn similar_names(names: &Names) -> Option<[&str; 2]> {
    let mut seen: AHashMap<String, &str> = AHashMap::new();
    names.all().find_map(|name| {
        let plain: String = Some(plain(name)).filter(|plain| plain != name)?;
        let other = names.get(&plain).map(|it| names.of(it)).or_else(|| seen.insert(plain, name));
        Some([other?, name])
    })
}

fn number(names: &Names, node: Node) -> Option<f64> {
    names.of(node).replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
}
