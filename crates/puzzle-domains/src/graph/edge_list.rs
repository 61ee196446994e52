//! The layout of a list of edges: a row for each, perhaps under their counts or above an end mark.

use std::borrow::Cow;

use puzzle_formats::{Column, Sheet};

use super::rows::{Listed, Remark, Row, filled_lines, is_filled, without_first_lines};
use super::{ambiguity, direction};

const COLUMNS: [Column; 3] = [
    Column::text(&["from", "source", "src", "origin", "start", "u", "node1", "city1"]),
    Column::text(&["to", "target", "dst", "destination", "end", "v", "node2", "city2"]),
    Column::number(&["cost", "weight", "distance", "length", "dist", "km", "w"])
        .optional()
        .or_the_other(may_be_the_cost),
];

/// Whether a column of numbers under that name could be the cost.
fn may_be_the_cost(name: &str) -> bool {
    let name: String = name.to_lowercase();
    let is_a_label = |word: &str| {
        ["id", "index", "no", "key", "action", "name", "label", "note"].contains(&word)
    };
    name.contains(char::is_alphabetic)
        && !name.split([' ', '_', '.']).any(is_a_label)
        && !direction::is_about_it(&name)
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty())
}

/// The text without a last line such as `END OF INPUT` or `-1 -1 -1`.
fn without_end_mark(text: &str) -> &str {
    let last: &str = text.lines().rev().find(|it| is_filled(it)).unwrap_or_default();
    let mark: String = words(last).collect::<Vec<&str>>().join(" ").to_lowercase();
    let is_mark: bool =
        ["end", "eof", "end of input", "end of file", "-1", "-1 -1", "-1 -1 -1", "0 0 0"]
            .contains(&mark.as_str());
    if is_mark { &text[..last.as_ptr() as usize - text.as_ptr() as usize] } else { text }
}

/// The numbers on the first lines that may count the nodes and the edges, and the number of the last such line.
/// Two numbers above rows of two fields may also be an edge. They are one only if the layout `is_named`.
fn counts(text: &str, is_named: bool) -> (Vec<usize>, usize) {
    let (mut counts, mut last, mut lines) = (Vec::new(), 0, filled_lines(text).peekable());
    while let Some((line, row)) = lines.next() {
        let Ok(numbers) = words(row).map(str::parse).collect::<Result<Vec<usize>, _>>() else {
            break;
        };
        let is_an_edge: bool = is_named
            && numbers.len() == 2
            && lines.peek().is_none_or(|(_, next)| words(next).count() == 2);
        if counts.len() + numbers.len() > 2 || is_an_edge {
            break;
        }
        (counts, last) = ([counts, numbers].concat(), line);
    }
    (counts, last)
}

/// Whether a header names the columns of a list of edges.
pub(super) fn has_own_header(text: &str) -> bool {
    Sheet::new(text, &COLUMNS)
        .is_ok_and(|it| it.header_line().is_some() && it.unknown_header().is_none())
}

/// `is_directed` is for the edges whose rows do not say, and is by default false.
/// `is_named` if the user has named this layout.
pub(super) fn read(
    text: &str,
    is_directed: Option<bool>,
    is_named: bool,
) -> Result<Listed, Remark> {
    let (text, (counts, last)) = (without_end_mark(text), counts(text, is_named));
    let text: Cow<'_, str> =
        if counts.is_empty() { text.into() } else { without_first_lines(text, last).into() };
    let mut sheet =
        Sheet::new(&text, &COLUMNS).map_err(|why| (0, why + &ambiguity::other_form(&text)))?;
    let mut listed = Listed::default();
    while let Some((line, row)) = sheet.next_row() {
        let edge = |[from, to, cost]: [String; 3]| -> Result<Row, String> {
            let cost: f64 = if sheet.has(2) { sheet.number(&cost)? } else { 1.0 };
            let mut ways = sheet
                .other_cells()
                .filter_map(|(name, cell)| direction::is_one_way(name, cell).transpose());
            let is_one_way: bool = ways.next().transpose()?.or(is_directed).unwrap_or(false);
            if let Some((_, action)) =
                sheet.other_cells().find(|(name, _)| name.eq_ignore_ascii_case("action"))
            {
                listed.actions.resize(listed.rows.len(), String::new());
                listed.actions.push(action.to_owned());
            }
            Ok(Row {
                line,
                from: listed.names.add(&from)?,
                to: listed.names.add(&to)?,
                cost,
                is_one_way,
            })
        };
        let row: Row = row.and_then(edge).map_err(|why| (line, why))?;
        listed.rows.push(row);
    }
    let (nodes, edges): (usize, usize) = (listed.names.len(), listed.rows.len());
    let may_be_an_edge: bool = counts.len() == 2 && !sheet.has(2);
    let doubt = "if these two numbers are an edge, give layout=edges";
    match counts[..] {
        [one] if one != edges && one < nodes => {
            return Err((
                last,
                format!(
                    "this is neither the number of edges, which is {edges}, nor that of the nodes"
                ),
            ));
        }
        [one, other] if !(one >= nodes && other == edges || one == edges && other >= nodes) => {
            let hint: String = if may_be_an_edge { format!("; {doubt}") } else { String::new() };
            return Err((
                last,
                format!(
                    "this announces {one} nodes and {other} edges, but there are {nodes} and {edges}{hint}"
                ),
            ));
        }
        _ => listed.warnings.extend(may_be_an_edge.then(|| {
            (last, format!("this is read as the counts of the nodes and the edges; {doubt}"))
        })),
    }
    listed.warnings.extend(ambiguity::check(&sheet, &listed.rows, &listed.names, is_named)?);
    if is_directed.is_none() {
        listed.warnings.extend(ambiguity::dearer_way_back(&listed.rows));
    }
    listed.warnings.extend(sheet.thousands_separator_warning().map(|why| (0, why)));
    Ok(listed)
}
