//! What a comparison's tables hold.

use super::labels::Labels;
use super::means::{Covered, Sample};
use super::statistic::Kind::{self, *};
use super::statistic::{BRANCHING, COST, EXPANDED, GENERATED, Measure, PEAK, SECONDS};
use super::sweep::Sweep;
use super::table::{Cell, Column, EXACT, PERCENT, TIME, Table, WHOLE};
use super::{BoardRuns, Comparison, Markup};
use crate::numbers::brief;
use crate::text::{count, counted};

const USUAL: [Kind; 12] = [
    Guarantee,
    Solved,
    Mean(COST),
    Excess,
    Mean(EXPANDED),
    Mean(GENERATED),
    Mean(PEAK),
    Mean(BRANCHING),
    Ratio(GENERATED),
    Ratio(SECONDS),
    Mean(SECONDS),
    Setup,
];

/// How much room a cell has.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    Ample,
    /// Counts are rounded, intervals left out, and a dagger stands for the number of boards.
    Tight,
}

/// The cell for a value, marked with what it covers.
fn marked<T: Copy>(
    covered: Option<Covered<T>>,
    room: Room,
    cell: impl Fn(Option<T>) -> Cell,
) -> Cell {
    let mut cell: Cell = cell(covered.map(|it| it.value));
    if covered.is_some_and(|it| it.is_lower_bound) {
        cell.text.insert(0, '≥');
    }
    match (covered.and_then(|it| it.boards), room) {
        (Some(boards), Room::Ample) => cell.text += &format!(" on {}", count(boards as u64)),
        (Some(_), Room::Tight) => cell.text.push('†'),
        (None, _) => {}
    }
    cell
}

pub(super) fn capitalized(text: &str) -> String {
    let mut symbols = text.chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

impl Comparison {
    /// The summary and its notes. `by_depth` adds tables with a row for each solution length.
    pub fn summary(&self, markup: Markup, by_depth: bool) -> String {
        let is_latex: bool = markup == Markup::Latex;
        let short = |names: Vec<&str>| match is_latex {
            true => Labels::of(names.into_iter()),
            false => {
                Labels { labels: names.into_iter().map(str::to_owned).collect(), notes: Vec::new() }
            }
        };
        let (Labels { labels, notes: of_variants }, sweep) =
            (short(self.names().collect()), self.as_sweep());
        let mut more: Vec<Table> = if by_depth { self.depth_tables(&labels) } else { Vec::new() };
        more.extend(
            self.by_board.then(|| self.board_tables(&labels, usize::MAX)).into_iter().flatten(),
        );
        let Some(sweep) = sweep else {
            let tables: Vec<Table> = [self.main_table(&labels)].into_iter().chain(more).collect();
            return markup.write(&tables)
                + &markup.notes(&[of_variants, self.notes(&self.chosen(&USUAL))].concat());
        };
        let Labels { labels, mut notes } =
            short(sweep.lines.iter().map(|it| it.name.as_str()).collect());
        let tables: Vec<Table> =
            self.sweep_tables(&sweep, &labels, if is_latex { Room::Tight } else { Room::Ample });
        notes.extend(of_variants.into_iter().filter(|it| !more.is_empty() && it.starts_with('(')));
        if tables
            .iter()
            .flat_map(|it| &it.columns)
            .flat_map(|it| &it.cells)
            .any(|it| it.text.ends_with('†'))
        {
            notes.push(format!(
                "† marks a value that covers only some of the {}s.",
                self.terms.noun()
            ));
        }
        notes.extend(self.notes(&self.sweep_columns()));
        let first: String = if is_latex {
            super::latex::stacked(&self.title(), &tables)
        } else {
            markup.write(&tables)
        };
        first + &markup.write(&more) + &markup.notes(&notes)
    }

    pub(super) fn title(&self) -> String {
        let variants: String = counted(self.variants.len() as u64, "variant");
        format!("{variants} on {}", self.counted(self.own_boards().count()))
    }

    /// The columns that the user has chosen, or else the `usual` ones.
    fn chosen(&self, usual: &[Kind]) -> Vec<Kind> {
        if self.columns.is_empty() {
            usual.to_vec()
        } else {
            self.columns.iter().map(|it| it.0).collect()
        }
    }

    pub(super) fn main_columns(&self) -> Vec<Kind> {
        self.chosen(&USUAL)
    }

    fn sweep_columns(&self) -> Vec<Kind> {
        let is_unsolved =
            |board: &&BoardRuns| (0..self.variants.len()).any(|it| board.solved(it).is_none());
        let usual: &[Kind] = &[Solved, Mean(EXPANDED), Mean(SECONDS), Mean(COST)];
        self.chosen(&usual[usize::from(!self.solvable().0.iter().any(is_unsolved))..])
    }

    /// What a title calls a measure.
    pub(super) fn describe(&self, measure: &Measure) -> &'static str {
        if measure.is(COST) { self.terms.measure() } else { measure.title }
    }

    /// A column's heading, or with `in_full` what the title of a whole table calls it.
    fn heading(&self, kind: Kind, in_full: bool) -> String {
        let name =
            |it: &Measure| if in_full || it.is(COST) { self.describe(it) } else { it.names[0] };
        let is_proven = || self.solvable().0.iter().all(|it| it.best().is_none() || it.is_proven());
        match kind {
            Guarantee => "guarantee".to_owned(),
            Solved => "solved".to_owned(),
            Optimal => if is_proven() { "optimal" } else { "as good as best found" }.to_owned(),
            Excess => if is_proven() { "excess" } else { "excess over best found" }.to_owned(),
            Setup => "setup".to_owned(),
            Mean(measure) => name(measure).to_owned(),
            Median(measure) => format!("median {}", name(measure)),
            Ratio(measure) => format!("{} ratio", name(measure)),
        }
    }

    /// What a column says of one variant on some boards.
    fn cell(&self, kind: Kind, boards: &Sample<'_>, variant: usize, room: Room) -> Cell {
        let solved = || boards.0.iter().filter_map(|board| Some((board.solved(variant)?, board)));
        let number = |measure: &Measure, value: Option<f64>| match value {
            Some(_) if measure.is(COST) && boards.0.len() == 1 => Cell::new(value, EXACT),
            Some(count @ 1000.0..) if room == Room::Tight && !measure.is(SECONDS) => {
                Cell { text: brief(count, 3), value }
            }
            _ => Cell::new(value, measure.style),
        };
        match kind {
            Guarantee => Cell { text: self.variants[variant].guarantee.clone(), value: None },
            Solved => {
                let [solved, all] = [solved().count() as u64, boards.0.len() as u64];
                Cell {
                    text: format!("{}/{}", count(solved), count(all)),
                    value: Some(solved as f64),
                }
            }
            Optimal => {
                let optimal: usize =
                    solved().filter(|(record, board)| record.cost <= board.best()).count();
                Cell::new(
                    Some(optimal as f64 / boards.0.len() as f64).filter(|it| it.is_finite()),
                    PERCENT,
                )
            }
            Excess => marked(boards.excess(variant), room, |it| Cell::new(it, PERCENT)),
            Setup => {
                let runs = boards.0.iter().filter_map(|board| board.runs[variant].as_ref());
                Cell::new(Some(runs.fold(0.0, |sum, run| sum + run.setup_seconds)), TIME)
            }
            Mean(measure) => marked(boards.mean(variant, measure), room, |it| number(measure, it)),
            Median(measure) => {
                marked(boards.median(variant, measure), room, |it| number(measure, it))
            }
            Ratio(measure) => match boards.ratio(variant, self.baseline, measure) {
                Some(_) if variant == self.baseline => Cell::new(Some(1.0), WHOLE),
                ratio => marked(ratio, room, |it| Cell::ratio(it, room == Room::Ample)),
            },
        }
    }

    /// A row for each variant, which has that label.
    pub(super) fn main_table(&self, labels: &[String]) -> Table {
        let boards: Sample<'_> = self.solvable();
        let column = |kind: Kind| {
            let cells =
                (0..labels.len()).map(|variant| self.cell(kind, &boards, variant, Room::Ample));
            Column {
                is_numeric: !matches!(kind, Guarantee),
                ..Column::numbers(&self.heading(kind, false), cells)
            }
        };
        let names = Column::words("variant", labels.iter().cloned());
        let columns =
            [names].into_iter().chain(self.main_columns().into_iter().map(column)).collect();
        Table { title: self.title(), columns, keys: 1 }
    }

    /// For each column, a table with a row for each of a sweep's lines, which has that label, and a column for each value.
    fn sweep_tables(&self, sweep: &Sweep<'_>, labels: &[String], room: Room) -> Vec<Table> {
        let boards: Sample<'_> = self.solvable();
        let table = |kind: Kind| {
            let column = |(index, value): (usize, &String)| {
                let cell = |variant: Option<usize>| {
                    variant.map_or(Cell::new(None, WHOLE), |it| self.cell(kind, &boards, it, room))
                };
                Column::numbers(value, sweep.lines.iter().map(|line| cell(line.variants[index])))
            };
            let names = Column::words(sweep.key, labels.iter().cloned());
            let columns =
                [names].into_iter().chain(sweep.values.iter().enumerate().map(column)).collect();
            let by: String =
                if room == Room::Ample { format!(", by {}", sweep.key) } else { String::new() };
            Table { title: capitalized(&self.heading(kind, true)) + &by, columns, keys: 1 }
        };
        self.sweep_columns().into_iter().map(table).collect()
    }

    /// Those of its sweep, if it has one, with whole names.
    pub(super) fn own_sweep_tables(&self) -> Vec<Table> {
        let Some(sweep) = self.as_sweep() else { return Vec::new() };
        let labels: Vec<String> = sweep.lines.iter().map(|it| it.name.clone()).collect();
        self.sweep_tables(&sweep, &labels, Room::Ample)
    }

    /// For each column, a table with a column for each variant, and a row for each group of boards. `keys` makes the
    /// columns that say which is which.
    fn tables_of_groups(
        &self,
        (usual, by): (&[Kind], &str),
        labels: &[String],
        keys: impl Fn() -> Vec<Column>,
        cell: impl Fn(Kind, usize, usize) -> Cell,
    ) -> Vec<Table> {
        let table = |kind: Kind| {
            let mut columns: Vec<Column> = keys();
            let (keys, rows) = (columns.len(), 0..columns[0].cells.len());
            let column = |(variant, label): (usize, &String)| {
                Column::numbers(label, rows.clone().map(|row| cell(kind, row, variant)))
            };
            columns.extend(labels.iter().enumerate().map(column));
            Table {
                title: format!("{}, {by}", capitalized(&self.heading(kind, true))),
                columns,
                keys,
            }
        };
        self.chosen(usual).into_iter().filter(|it| !matches!(it, Guarantee)).map(table).collect()
    }

    pub(super) fn depth_tables(&self, labels: &[String]) -> Vec<Table> {
        let depths: Vec<(f64, Sample<'_>)> = self.by_depth();
        let keys = || {
            let sizes = depths.iter().map(|(_, it)| Cell::new(Some(it.0.len() as f64), WHOLE));
            vec![
                Column::numbers(
                    self.terms.measure(),
                    depths.iter().map(|it| Cell::new(Some(it.0), EXACT)),
                ),
                Column::numbers(&format!("{}s", self.terms.noun()), sizes),
            ]
        };
        let (usual, by) =
            ([GENERATED, BRANCHING, SECONDS].map(Mean), format!("by the {}", self.depth_name()));
        let cell =
            |kind, row: usize, variant| self.cell(kind, &depths[row].1, variant, Room::Ample);
        self.tables_of_groups((&usual, &by), labels, keys, cell)
    }

    /// The tables with a row for each of up to `most` boards.
    pub(super) fn board_tables(&self, labels: &[String], most: usize) -> Vec<Table> {
        let with_id =
            |board: &'_ BoardRuns| Some(board.runs.iter().flatten().next()?.record.id.clone());
        let boards: Vec<(String, &BoardRuns)> =
            self.boards.iter().filter_map(|it| Some((with_id(it)?, it))).take(most).collect();
        let keys = || {
            let best = |board: &BoardRuns| {
                Cell::new(board.best().map(|it| self.terms.unit().value(it)), EXACT)
            };
            vec![
                Column::words("id", boards.iter().map(|it| it.0.clone())),
                Column::numbers(
                    &format!("best {}", self.terms.measure()),
                    boards.iter().map(|it| best(it.1)),
                ),
            ]
        };
        let cell = |kind, row: usize, variant| match (
            boards[row].1.searched(variant),
            boards[row].1.record(variant),
        ) {
            (None, Some(record)) => Cell { text: record.status.name().to_owned(), value: None },
            (None, None) => Cell::new(None, WHOLE),
            _ => self.cell(kind, &Sample(vec![boards[row].1]), variant, Room::Ample),
        };
        let noun: &str = self.terms.noun();
        let by: String = match boards.len() == most {
            true => format!("on the first {} {noun}s", count(most as u64)),
            false => format!("{noun} by {noun}"),
        };
        self.tables_of_groups((&[Mean(GENERATED)], &by), labels, keys, cell)
    }
}
