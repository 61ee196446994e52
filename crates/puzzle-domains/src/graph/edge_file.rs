//! Reads a graph's files, in any of the layouts.

use std::path::Path;

use ahash::AHashMap;
use puzzle_core::{Cost, Unit};
use puzzle_search::Parameters;

use super::edges::{Edge, Hop};
use super::matrix::Matrix;
use super::rows::{Listed, Names, Remark, Row};
use super::{dimacs, edge_list, places};

const MAX_BYTES: u64 = 256 << 20;
/// The most that all edges may cost together, in the graph's unit. A float holds that exactly, and a
/// weighted search can multiply it.
const MAX_TOTAL: Cost = 1 << 50;
/// The estimate of a dead end. It is far above any other, and a search can still add to it.
pub(super) const INFINITY: Cost = 1 << 58;
/// The range of decimals that costs keep. They keep as many as their total allows.
const MOST_DECIMALS: u32 = 9;
const LEAST_DECIMALS: u32 = 6;

pub(super) struct EdgeFile {
    pub(super) names: Names,
    pub(super) edges: Vec<Edge>,
    /// Whether each edge leads one way only. One that leads both ways is then listed as two.
    pub(super) is_directed: bool,
    /// The moves that have names of their own.
    pub(super) actions: AHashMap<Hop, String>,
    /// Each node's coordinates, or none at all.
    pub(super) places: Vec<[f64; 2]>,
    pub(super) unit: Unit,
    pub(super) warnings: Vec<String>,
}

pub(super) fn read_text(path: &Path) -> Result<String, String> {
    puzzle_formats::read_text(path, MAX_BYTES).map_err(|it| it.to_string())
}

/// A remark on a file as a message. One on line 0 is about all of it.
fn told(path: &Path) -> impl Fn(Remark) -> String + Copy {
    move |(line, why)| match line {
        0 => format!("{}: {why}", path.display()),
        _ => format!("{}, line {line}: {why}", path.display()),
    }
}

impl EdgeFile {
    pub(super) fn read(parameters: &Parameters<'_>) -> Result<Self, String> {
        let (path, layout) = (parameters.path("edges"), parameters.choice("layout"));
        let (text, told) = (read_text(path)?, told(path));
        let sections: Option<(&str, String)> = places::split(&text).filter(|_| layout == "auto");
        let edges: &str = sections.as_ref().map_or(&text, |(_, edges)| edges);
        let mut listed: Listed =
            list(edges, layout, parameters.choice("directed").parse().ok()).map_err(told)?;
        let places: Vec<[f64; 2]> = match (parameters.text("nodes").map(Path::new), &sections) {
            (Some(path), _) => {
                places::read(&read_text(path)?, &mut listed.names).map_err(self::told(path))?
            }
            (None, Some((section, _))) => places::read(section, &mut listed.names).map_err(told)?,
            (None, None) => Vec::new(),
        };
        let unit: Unit = unit(&listed.rows).map_err(told)?;
        let actions: AHashMap<Hop, String> = actions(&listed).map_err(told)?;
        let is_directed: bool = listed.rows.iter().any(|row| row.is_one_way);
        let mut edges: Vec<Edge> = Vec::with_capacity(listed.rows.len());
        for Row { from, to, cost, is_one_way, .. } in listed.rows {
            edges.push((from, to, unit.cost(cost)));
            edges.extend((is_directed && !is_one_way).then_some((to, from, unit.cost(cost))));
        }
        let warnings: Vec<String> = listed.warnings.into_iter().map(told).collect();
        Ok(Self { names: listed.names, edges, is_directed, actions, places, unit, warnings })
    }
}

/// The rows of a text in the layout that is named, or else in the one that it has.
fn list(text: &str, layout: &str, is_directed: Option<bool>) -> Result<Listed, Remark> {
    match (layout, Matrix::of(text)) {
        ("dimacs", _) => dimacs::read(text, is_directed),
        ("auto", _) if dimacs::fits(text) => dimacs::read(text, is_directed),
        ("matrix", Some(matrix)) => matrix.read(is_directed),
        ("matrix", None) => Err((0, "a matrix has as many rows as columns of numbers, and any names in the same order for both".to_owned())),
        ("auto", Some(matrix)) if !edge_list::has_own_header(text) && matrix.is_meant()? => matrix.read(is_directed),
        _ => edge_list::read(text, is_directed, layout == "edges"),
    }
}

/// The finest unit in which the costs add up without loss.
fn unit(rows: &[Row]) -> Result<Unit, Remark> {
    if let Some(Row { line, cost, .. }) =
        rows.iter().find(|row| !(0.0..f64::INFINITY).contains(&row.cost))
    {
        return Err((
            *line,
            format!(
                "the cost {cost} is negative or has no end, and a search needs one that is neither"
            ),
        ));
    }
    let total: f64 = rows.iter().map(|row| row.cost).sum();
    let fits = |decimals: &u32| total * 10_f64.powi(*decimals as i32) <= MAX_TOTAL as f64;
    let decimals: u32 = match (0..=MOST_DECIMALS).rfind(fits) {
        _ if rows.is_empty() => return Err((0, "it has no edges".to_owned())),
        found => found.ok_or((0, "its costs add up to more than the limit of 10^15".to_owned()))?,
    };
    let unit = Unit::new(Cost::pow(10, decimals)).with_infinity(INFINITY);
    let is_lost = |row: &&Row| {
        unit.value(unit.cost(row.cost)) != row.cost
            && (decimals < LEAST_DECIMALS || unit.cost(row.cost) == 0)
    };
    match rows.iter().find(is_lost) {
        Some(Row { line, cost, .. }) => Err((
            *line,
            format!("this graph's costs can have {decimals} decimals, and {cost} has more"),
        )),
        None => Ok(unit),
    }
}

/// The name of each move that has one. Of parallel edges the cheapest counts, and then one that is written that way round.
fn actions(Listed { names, rows, actions, .. }: &Listed) -> Result<AHashMap<Hop, String>, Remark> {
    if actions.is_empty() {
        return Ok(AHashMap::new());
    }
    let action = |index: usize| actions.get(index).filter(|it| !it.is_empty());
    let forward = rows.iter().enumerate().map(|(index, row)| ([row.from, row.to], index));
    let backward = rows
        .iter()
        .enumerate()
        .filter(|(_, row)| !row.is_one_way)
        .map(|(index, row)| ([row.to, row.from], index));
    let mut moves: Vec<(Hop, usize)> =
        forward.chain(backward).filter(|([from, to], _)| from != to).collect();
    moves.sort_by(|one, other| {
        one.0.cmp(&other.0).then(rows[one.1].cost.total_cmp(&rows[other.1].cost))
    });
    moves.dedup_by_key(|(hop, _)| *hop);
    let mut seen = ahash::AHashSet::new();
    for &([from, to], index) in &moves {
        let name: &str = action(index).map_or(names.of(to), String::as_str);
        if !seen.insert((from, name)) {
            let hint: &str = if rows[index].is_one_way {
                ""
            } else {
                "; if the edges lead one way, give directed=true"
            };
            return Err((
                rows[index].line,
                format!("two moves from `{}` are called `{name}`{hint}", names.of(from)),
            ));
        }
    }
    Ok(moves.into_iter().filter_map(|(hop, index)| Some((hop, action(index)?.clone()))).collect())
}
