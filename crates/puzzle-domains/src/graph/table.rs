//! A heuristic that is a table of estimates. Nothing is promised of it, so it is checked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::Path;

use puzzle_core::{Cost, Heuristic, Quality, Reversible, Unit};
use puzzle_formats::{Column, Sheet};

use super::edge_file::{INFINITY, read_text};
use super::edges::{Edges, Node};
use super::rows::Names;

/// A larger estimate counts as infinite. This one stays finite when a path's cost is added to it.
const MAX_ESTIMATE: Cost = INFINITY / 4;

const COLUMNS: [Column; 2] = [
    Column::text(&["node", "name", "state", "city", "vertex", "id"]),
    Column::number(&["h", "estimate", "heuristic", "h(n)", "value", "distance", "cost"]),
];

/// An estimate for each node of a graph, and any warnings about the file.
pub(super) fn read(
    path: &Path,
    names: &Names,
    unit: Unit,
) -> Result<(Vec<Cost>, Vec<String>), String> {
    let text: String = read_text(path)?;
    let mut sheet =
        Sheet::new(&text, &COLUMNS).map_err(|why| format!("{}: {why}", path.display()))?;
    let mut estimates: Vec<Option<Cost>> = vec![None; names.len()];
    let (at, mut too_large) =
        (|line: usize, why: String| format!("{}, line {line}: {why}", path.display()), None);
    while let Some((line, row)) = sheet.next_row() {
        let add = |[name, estimate]: [String; 2]| -> Result<(), String> {
            let (node, value): (Node, f64) = (names.find(&name)?, sheet.number(&estimate)?);
            if value < 0.0 {
                return Err(format!("the estimate {estimate} is negative"));
            }
            let cost: Cost =
                Some(unit.cost(value)).filter(|&it| it <= MAX_ESTIMATE).unwrap_or(INFINITY);
            if cost == INFINITY && value.is_finite() {
                let why =
                    format!("{estimate} is far more than any path costs, and is read as `inf`");
                too_large.get_or_insert(at(line, why));
            }
            match estimates[node as usize].replace(cost) {
                Some(_) => Err(format!("`{name}` has a second estimate")),
                None => Ok(()),
            }
        };
        row.and_then(add).map_err(|why| at(line, why))?;
    }
    let is_a_node = |name: &str| names.get(name).is_some();
    if let Some((line, [name, _])) = sheet.passed_over().find(|(_, [name, _])| is_a_node(name)) {
        return Err(at(
            line,
            format!(
                "this could be an estimate for `{name}`, but stands where it is read as a title or a comment; move it below the header, with the name in quotes"
            ),
        ));
    }
    let of_numbers =
        sheet.thousands_separator_warning().map(|why| format!("{}: {why}", path.display()));
    let missing =
        |node: Node| format!("{}: it has no estimate for `{}`", path.display(), names.of(node));
    let estimates =
        (0..).zip(estimates).map(|(node, estimate)| estimate.ok_or_else(|| missing(node)));
    Ok((estimates.collect::<Result<_, _>>()?, too_large.into_iter().chain(of_numbers).collect()))
}

/// The length of the straight line from each place to one of them. It is rounded down.
pub(super) fn straight_lines(places: &[[f64; 2]], target: Node, unit: Unit) -> Vec<Cost> {
    let [x, y] = places[target as usize];
    let length = |place: &[f64; 2]| (place[0] - x).hypot(place[1] - y) * unit.one() as f64;
    places.iter().map(|place| (length(place) as Cost).min(MAX_ESTIMATE)).collect()
}

/// A node whose estimate is above its distance to the goal.
pub(super) struct Overestimate {
    pub(super) node: Node,
    pub(super) estimate: Cost,
    pub(super) distance: Cost,
}

/// The heuristics `table` and `euclidean`: an estimate for each node. Its [`Quality`] is found by checking it against the graph.
pub struct Table {
    /// Empty if all are 0.
    estimates: Vec<Cost>,
    quality: Quality,
}

impl Table {
    pub(super) fn zero() -> Self {
        Self { estimates: Vec::new(), quality: Quality::Consistent }
    }

    /// The table with the quality that it has for `goal`, and the overestimate nearest to the goal, if any.
    pub(super) fn checked(
        estimates: Vec<Cost>,
        edges: &Edges,
        goal: Node,
    ) -> (Self, Option<Overestimate>) {
        let h = |node: Node| estimates[node as usize];
        let is_consistent =
            |node: Node| edges.successors(node).iter().all(|&(to, cost)| h(node) <= cost + h(to));
        if h(goal) == 0 && (0..edges.node_count() as Node).all(is_consistent) {
            return (Self { estimates, quality: Quality::Consistent }, None);
        }
        let all = (0..).zip(distances(edges, goal));
        let overestimate: Option<Overestimate> = all
            .map(|(node, distance)| Overestimate { node, estimate: h(node), distance })
            .filter(|it| it.estimate > it.distance)
            .min_by_key(|it| it.distance);
        let quality: Quality =
            if overestimate.is_some() { Quality::Inadmissible } else { Quality::Admissible };
        (Self { estimates, quality }, overestimate)
    }
}

/// Each node's distance to the goal, or `Cost::MAX`, by Dijkstra's algorithm from there.
fn distances(edges: &Edges, goal: Node) -> Vec<Cost> {
    let (backward, mut distances) = (edges.reversed(), vec![Cost::MAX; edges.node_count()]);
    let mut open: BinaryHeap<Reverse<(Cost, Node)>> = [Reverse((0, goal))].into();
    while let Some(Reverse((distance, node))) = open.pop() {
        if distance < distances[node as usize] {
            distances[node as usize] = distance;
            open.extend(
                backward.successors(node).iter().map(|&(to, cost)| Reverse((distance + cost, to))),
            );
        }
    }
    distances
}

impl Heuristic<Edges> for Table {
    type Memo = ();

    fn quality(&self) -> Quality {
        self.quality
    }

    #[inline(always)]
    fn evaluate(&self, &at: &Node) -> (Cost, ()) {
        (self.estimates.get(at as usize).copied().unwrap_or(0), ())
    }
}
