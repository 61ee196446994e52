//! What a comparison's tables hold.

use super::means::{BRANCHING, COST, Covered, EXPANDED, GENERATED, Measure, PEAK, SECONDS, Sample};
use super::table::{AMOUNT, Cell, Column, DECIMAL, PERCENT, Style, TIME, Table, WHOLE};
use super::{Comparison, Markup};
use crate::text::{count, counted};

/// The cell for a value, marked with what it covers.
fn marked<T: Copy>(covered: Option<Covered<T>>, cell: impl Fn(Option<T>) -> Cell) -> Cell {
    let mut cell: Cell = cell(covered.map(|it| it.value));
    if covered.is_some_and(|it| it.is_lower_bound) {
        cell.text.insert(0, '≥');
    }
    if let Some(boards) = covered.and_then(|it| it.boards) {
        cell.text += &format!(" on {}", count(boards as u64));
    }
    cell
}

impl Comparison {
    /// The summary and its notes. `by_depth` adds tables with a row for each solution length.
    pub fn summary(&self, markup: Markup, by_depth: bool) -> String {
        let mut tables: Vec<Table> = vec![self.main_table()];
        if by_depth {
            tables.extend(self.depth_tables());
        }
        markup.write(&tables, &self.notes())
    }

    pub(super) fn main_table(&self) -> Table {
        let (boards, variants) = (self.solvable(), 0..self.variants.len());
        let column = |name: &str, cell: &dyn Fn(usize) -> Cell| {
            Column::numbers(name, variants.clone().map(cell))
        };
        let means = |name: &str, measure: Measure, style: Style| {
            column(name, &|variant| {
                marked(boards.mean(variant, measure), |it| Cell::new(it, style))
            })
        };
        let ratios = |name: &str, measure: Measure| {
            column(name, &|variant| match boards.ratio(variant, self.baseline, measure) {
                Some(_) if variant == self.baseline => Cell::new(Some(1.0), WHOLE),
                ratio => marked(ratio, Cell::ratio),
            })
        };
        let solved = |variant: usize| {
            let solved: usize = boards.0.iter().filter_map(|board| board.solved(variant)).count();
            let text = format!("{}/{}", count(solved as u64), count(boards.0.len() as u64));
            Cell { text, value: Some(solved as f64) }
        };
        let setup =
            |variant: usize| self.runs_of(variant).map(|run| run.setup_seconds).sum::<f64>();
        let is_proven: bool = boards.0.iter().all(|it| it.best().is_none() || it.is_proven());
        let excess: &str = if is_proven { "excess" } else { "excess over best found" };
        let columns: Vec<Column> = vec![
            Column::words("variant", self.variants.iter().map(|it| it.name.clone())),
            Column::words("guarantee", self.variants.iter().map(|it| it.guarantee.clone())),
            column("solved", &solved),
            means(self.terms.measure(), COST, DECIMAL),
            column(excess, &|variant| marked(boards.excess(variant), |it| Cell::new(it, PERCENT))),
            means("expanded", EXPANDED, WHOLE),
            means("generated", GENERATED, WHOLE),
            means("peak", PEAK, WHOLE),
            means("b*", BRANCHING, DECIMAL),
            ratios("generated ratio", GENERATED),
            ratios("time ratio", SECONDS),
            means("time", SECONDS, TIME),
            column("setup", &|variant| Cell::new(Some(setup(variant) + 0.0), TIME)),
        ];
        let title = format!(
            "{} on {}",
            counted(self.variants.len() as u64, "variant"),
            self.counted(self.boards.len())
        );
        Table { title, columns, keys: 1 }
    }

    pub(super) fn depth_tables(&self) -> [Table; 3] {
        let (depths, length) = (self.by_depth(), self.terms.measure());
        let table = |title: &str, measure: Measure, style: Style| {
            let whole = |number: f64| Cell::new(Some(number), WHOLE);
            let mut columns: Vec<Column> = vec![
                Column::numbers(
                    length,
                    depths.iter().map(|&(depth, _)| Cell::new(Some(depth), AMOUNT)),
                ),
                Column::numbers(
                    &format!("{}s", self.terms.noun()),
                    depths.iter().map(|(_, it)| whole(it.0.len() as f64)),
                ),
            ];
            for (index, variant) in self.variants.iter().enumerate() {
                let cell = |boards: &Sample<'_>| {
                    marked(boards.mean(index, measure), |it| Cell::new(it, style))
                };
                columns.push(Column::numbers(&variant.name, depths.iter().map(|(_, it)| cell(it))));
            }
            Table { title: format!("{title}, by the {}", self.depth_name()), columns, keys: 2 }
        };
        [
            table("Nodes generated", GENERATED, WHOLE),
            table("Effective branching factor", BRANCHING, DECIMAL),
            table("Time", SECONDS, TIME),
        ]
    }
}
