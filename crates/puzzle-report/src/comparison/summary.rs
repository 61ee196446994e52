//! What a comparison's tables hold, and the notes that say how to read them.

use std::collections::{BTreeMap, BTreeSet};

use super::means::{BRANCHING, COST, Common, EXPANDED, GENERATED, Measure, PEAK, SECONDS};
use super::table::{Cell, Column, DECIMAL, PERCENT, Style, TIME, Table, WHOLE};
use super::{BoardRuns, Comparison, Markup, VariantRun};
use crate::text::{count, counted, measure};
use crate::{Record, Status};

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
        let (common, variants) = (self.common(), 0..self.variants.len());
        let baseline: usize = self.baseline_among(&common);
        let column = |name: &str, cell: &dyn Fn(usize) -> Cell| {
            Column::numbers(name, variants.clone().map(cell))
        };
        let means = |name: &str, measure: Measure, style: Style| {
            column(name, &|variant| Cell::new(common.mean(variant, measure), style))
        };
        let ratios = |name: &str, measure: Measure| {
            column(name, &|variant| match common.ratio(variant, baseline, measure) {
                Some(_) if variant == baseline => Cell::new(Some(1.0), WHOLE),
                ratio => Cell::ratio(ratio),
            })
        };
        let setup =
            |variant: usize| self.runs_of(variant).map(|run| run.setup_seconds).sum::<f64>();
        let columns: Vec<Column> = vec![
            Column::words("variant", self.variants.iter().map(|it| it.name.clone())),
            Column::words("guarantee", self.variants.iter().map(|it| it.guarantee.clone())),
            column("solved", &|variant| self.solved_cell(variant)),
            means(measure(self.metric), COST, DECIMAL),
            column("excess", &|variant| Cell::new(common.excess(variant), PERCENT)),
            means("expanded", EXPANDED, WHOLE),
            means("generated", GENERATED, WHOLE),
            means("peak", PEAK, WHOLE),
            means("b*", BRANCHING, DECIMAL),
            ratios("generated ratio", GENERATED),
            ratios("time ratio", SECONDS),
            means("time", SECONDS, TIME),
            column("setup", &|variant| Cell::new(Some(setup(variant) + 0.0), TIME)),
        ];
        let (variants, boards) = (self.variants.len() as u64, self.boards.len() as u64);
        let title = format!("{} on {}", counted(variants, "variant"), counted(boards, "board"));
        Table { title, columns, keys: 1 }
    }

    fn solved_cell(&self, variant: usize) -> Cell {
        let tried = self.runs_of(variant).filter(|run| was_tried(&run.record));
        let solved = tried.clone().filter(|run| run.record.status == Status::Solved).count() as u64;
        let text = format!("{}/{}", count(solved), count(tried.count() as u64));
        Cell { text, value: Some(solved as f64) }
    }

    pub(super) fn depth_tables(&self) -> [Table; 3] {
        let (depths, length) = (self.by_depth(), measure(self.metric));
        let table = |title: &str, measure: Measure, style: Style| {
            let column = |name: &str, value: &dyn Fn(f64, &Common<'_>) -> Option<f64>, style| {
                let values = depths.iter().map(|(depth, common)| value(*depth as f64, common));
                Column::numbers(name, values.map(|value| Cell::new(value, style)))
            };
            let mut columns: Vec<Column> = vec![
                column(length, &|depth, _| Some(depth), WHOLE),
                column("boards", &|_, common| Some(common.boards.len() as f64), WHOLE),
            ];
            for (index, variant) in self.variants.iter().enumerate() {
                columns.push(column(
                    &variant.name,
                    &|_, common| common.mean(index, measure),
                    style,
                ));
            }
            Table { title: format!("{title}, by the least {length} known"), columns, keys: 2 }
        };
        [
            table("Nodes generated", GENERATED, WHOLE),
            table("Effective branching factor", BRANCHING, DECIMAL),
            table("Time", SECONDS, TIME),
        ]
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let (common, mut notes) = (self.common(), Vec::new());
        if let wrong @ 1.. = self.all_contradictions().len() as u64 {
            notes.push(format!("WRONG: other runs contradict {}.", counted(wrong, "run")));
        }
        notes.push(self.conditions.clone());
        if !common.boards.is_empty() {
            notes.push(format!(
                "Means and ratios are over the {} that all the variants with a mean solved. Ratios \
                 are to {}: geometric means board by board, with 95% confidence intervals. Excess is \
                 over the best solutions known, peak is nodes stored, and b* is the effective \
                 branching factor. Setup is the total for tables, which is no part of the time.",
                counted(common.boards.len() as u64, "board"),
                self.variants[self.baseline_among(&common)].name
            ));
        }
        let boards =
            |holds: fn(&BoardRuns) -> bool| self.boards.iter().filter(|it| holds(it)).count();
        let left_out: [(usize, &str); 3] = [
            (boards(|it| it.any(|record| record.status == Status::Unsolvable)), "Unsolvable"),
            (boards(|it| it.any(|record| record.board.is_none())), "Not readable"),
            (boards(|it| it.runs.iter().any(Option::is_none)), "Not yet run with every variant"),
        ];
        for (boards, why) in left_out.into_iter().filter(|&(boards, _)| boards > 0) {
            notes.push(format!("{why}: {}.", counted(boards as u64, "board")));
        }
        notes.extend((0..self.variants.len()).flat_map(|variant| self.remarks(variant)));
        notes
    }

    /// What ran where the name does not say, and why runs ended without a solution.
    fn remarks(&self, variant: usize) -> Vec<String> {
        let name: &str = &self.variants[variant].name;
        let (mut ran, mut stops): (BTreeSet<String>, BTreeMap<&str, u64>) = Default::default();
        for VariantRun { record, .. } in self.runs_of(variant).filter(|run| was_tried(&run.record))
        {
            if let (Some(algorithm), Some(heuristic)) = (&record.algorithm, &record.heuristic)
                && (algorithm != name || heuristic != "zero")
            {
                ran.insert(format!("{algorithm}/{heuristic}"));
            }
            if let Some(reason) = &record.reason {
                *stops.entry(reason).or_default() += 1;
            }
        }
        let ran: Vec<String> = ran.into_iter().filter(|ran| ran != name).collect();
        let ran = (!ran.is_empty()).then(|| format!("{name} ran as {}.", ran.join(" and ")));
        let stop = |(reason, runs)| format!("{name}, on {}: {reason}.", counted(runs, "board"));
        ran.into_iter().chain(stops.into_iter().map(stop)).collect()
    }
}

impl BoardRuns {
    fn any(&self, holds: impl Fn(&Record) -> bool) -> bool {
        self.runs.iter().flatten().any(|run| holds(&run.record))
    }
}

/// Whether there was a solution for the run to find.
fn was_tried(record: &Record) -> bool {
    record.board.is_some() && record.status != Status::Unsolvable
}
