//! Reads a CSV file of edges.

use std::path::Path;

use puzzle_core::{Cost, Unit};
use puzzle_formats::{Column, Sheet};

use super::edges::Edge;
use super::rows::{Names, Row};
use super::{ambiguity, direction};

pub(super) const MAX_BYTES: u64 = 256 << 20;
/// The most that all edges may cost together, in the graph's unit. A float holds that exactly, and a
/// weighted search can multiply it.
const MAX_TOTAL: Cost = 1 << 50;
/// The estimate of a dead end. It is far above any other, and a search can still add to it.
pub(super) const INFINITY: Cost = 1 << 58;
/// The range of decimals that costs keep. They keep as many as their total allows.
const MOST_DECIMALS: u32 = 9;
const LEAST_DECIMALS: u32 = 6;

const COLUMNS: [Column; 3] = [
    Column::text(&["from", "source", "src", "origin", "start", "u", "node1", "city1"]),
    Column::text(&["to", "target", "dst", "destination", "end", "v", "node2", "city2"]),
    Column::number(&["cost", "weight", "distance", "length", "dist", "km", "w"]).optional(),
];

pub(super) struct EdgeFile {
    pub(super) names: Names,
    pub(super) edges: Vec<Edge>,
    /// Whether each edge leads one way only. One that leads both ways is then listed as two.
    pub(super) is_directed: bool,
    pub(super) unit: Unit,
    pub(super) warnings: Vec<String>,
}

impl EdgeFile {
    /// `is_directed` is for the edges whose rows do not say.
    pub(super) fn read(path: &Path, is_directed: bool) -> Result<Self, String> {
        let text: String =
            puzzle_formats::read_text(path, MAX_BYTES).map_err(|it| it.to_string())?;
        let at = |line: usize, why: String| format!("{}, line {line}: {why}", path.display());
        let (mut names, mut rows) = (Names::new(), Vec::<Row>::new());
        let mut sheet =
            Sheet::new(&text, &COLUMNS).map_err(|why| format!("{}: {why}", path.display()))?;
        while let Some((line, row)) = sheet.next_row() {
            let edge = |[from, to, cost]: [String; 3]| -> Result<Row, String> {
                let value: f64 = if sheet.has(2) { sheet.number(&cost)? } else { 1.0 };
                if !(0.0..f64::INFINITY).contains(&value) {
                    return Err(format!(
                        "the cost {cost} is negative or has no end, and a search needs one that is neither"
                    ));
                }
                let mut ways = sheet
                    .other_cells()
                    .filter_map(|(name, cell)| direction::is_one_way(name, cell).transpose());
                let is_one_way: bool = ways.next().transpose()?.unwrap_or(is_directed);
                Ok(Row {
                    line,
                    from: names.add(&from)?,
                    to: names.add(&to)?,
                    cost: value,
                    is_one_way,
                })
            };
            rows.push(row.and_then(edge).map_err(|why| at(line, why))?);
        }
        let ambiguities: Vec<(usize, String)> =
            ambiguity::check(&sheet, &rows, &names).map_err(|(line, why)| at(line, why))?;
        let mut warnings: Vec<String> =
            ambiguities.into_iter().map(|(line, why)| at(line, why)).collect();
        warnings.extend(
            sheet.thousands_separator_warning().map(|why| format!("{}: {why}", path.display())),
        );

        let total: f64 = rows.iter().map(|row| row.cost).sum();
        let fits = |decimals: &u32| total * 10_f64.powi(*decimals as i32) <= MAX_TOTAL as f64;
        let Some(decimals) = (0..=MOST_DECIMALS).rfind(fits).filter(|_| !rows.is_empty()) else {
            let why = if rows.is_empty() {
                "it has no edges"
            } else {
                "its costs add up to more than the limit of 10^15"
            };
            return Err(format!("{}: {why}", path.display()));
        };
        let unit = Unit::new(Cost::pow(10, decimals)).with_infinity(INFINITY);
        let is_directed: bool = rows.iter().any(|row| row.is_one_way);
        let mut edges: Vec<Edge> = Vec::with_capacity(rows.len());
        for Row { line, from, to, cost: value, is_one_way } in rows {
            let cost: Cost = unit.cost(value);
            if unit.value(cost) != value && (decimals < LEAST_DECIMALS || cost == 0) {
                let why = format!(
                    "this graph's costs can have {decimals} decimals, and {value} has more"
                );
                return Err(at(line, why));
            }
            edges.push((from, to, cost));
            edges.extend((is_directed && !is_one_way).then_some((to, from, cost)));
        }
        Ok(Self { names, edges, is_directed, unit, warnings })
    }
}
