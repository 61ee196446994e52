//! One variant on one board, as JSON and CSV, and back from CSV.

use puzzle_core::{Board, Cost, GoalPattern, Metric, Notation, Unit};
use puzzle_formats::{escape_formula, unescape_formula};
use puzzle_search::{Details, Improvement, Instance, State};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::spreadsheet::{CsvColumns, line};
use crate::{Record, Status, Terms, json};

/// A [`Record`] with its place in a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariantRun {
    /// The result.
    pub record: Record,
    /// The variant's name.
    pub variant: String,
    /// The board's place in the input, counted from 1. Unlike its id, no other board has it.
    pub position: usize,
    /// The time outside the search, which is mostly for building and opening tables.
    pub setup_seconds: f64,
}

/// What a row adds to the input that it was made from.
#[derive(Deserialize)]
struct Row {
    id: String,
    board: String,
    goal: String,
    status: String,
    reason: Option<String>,
    moves: String,
    length: Option<usize>,
    cost: Option<f64>,
    lower_bound: Option<f64>,
    algorithm: Option<String>,
    heuristic: Option<String>,
    threads: usize,
    start_estimate: Option<f64>,
    expanded: u64,
    generated: u64,
    peak_nodes: u64,
    seconds: f64,
    variant: String,
    position: usize,
    setup_seconds: f64,
    // Format 1 lacks the rest.
    reexpanded: Option<u64>,
    necessary_expanded: Option<u64>,
    expanded_backward: Option<u64>,
    max_depth: Option<f64>,
    max_frontier: Option<u64>,
    incumbents: Option<String>,
}

const OWN_COLUMNS: [&str; 3] = ["variant", "position", "setup_seconds"];

impl VariantRun {
    /// The run that gave `record`.
    pub fn new(mut record: Record, variant: String, position: usize, setup_seconds: f64) -> Self {
        record.path = None;
        Self { record, variant, position, setup_seconds }
    }

    /// As one line of JSON, without the line break.
    pub fn to_json(&self) -> String {
        json::line(self)
    }

    /// The first line of a CSV file of runs.
    pub fn csv_header() -> Vec<u8> {
        CsvColumns::default().header(&OWN_COLUMNS)
    }

    /// The first line of the runs in a folder of format 1.
    pub fn csv_header_of_format_1() -> Vec<u8> {
        line(CsvColumns::default().names().chain(OWN_COLUMNS))
    }

    /// As a line of CSV.
    pub fn to_csv(&self) -> Vec<u8> {
        let Self { record, variant, position, setup_seconds } = self;
        let own =
            [escape_formula(variant).into(), position.to_string(), format!("{setup_seconds:.9}")];
        CsvColumns::default().row(record, &own)
    }

    /// Reads a CSV file of finished runs. Given a row's position, its start and any moves, `input`
    /// replays those, and gives a record with their length and cost, or says what does not fit.
    pub fn read_csv(
        text: &str,
        input: impl Fn(usize, &str, Option<&str>) -> Result<Record, &'static str>,
    ) -> Result<Vec<VariantRun>, String> {
        read_rows(text, |row| input(row.position, unescape_formula(&row.board), row.moves()))
    }

    /// Reads such a file without the problems that it was made from. A board's moves are replayed, and in another
    /// domain, whose files may be elsewhere, a row is taken at its word.
    pub fn read_csv_alone(text: &str, terms: Terms) -> Result<Vec<VariantRun>, String> {
        read_rows(text, |row| {
            let [id, start, goal] =
                [&row.id, &row.board, &row.goal].map(|it| unescape_formula(it).to_owned());
            let mut record = Record { id, terms, length: row.length, ..Record::default() };
            let Terms::Tiles(metric) = terms else {
                record.stored_ends = Some((State::Text(start), Some(State::Text(goal))));
                return Ok(Record { cost: row.cost.map(|it| terms.unit().cost(it)), ..record });
            };
            let board: Board = start.parse().map_err(|_| "the board is no board")?;
            if goal.is_empty() {
                return Ok(Record { stored_ends: Some((State::Board(board), None)), ..record });
            }
            let goal = GoalPattern::parse(&goal, Some(board.size()))
                .map_err(|_| "the goal is no board")?;
            record.with_replay(Instance::Tiles(board, goal), row.moves(), metric)
        })
    }

    /// The coarsest unit that keeps every decimal of the costs in some files of runs.
    pub fn unit_of<'a>(texts: impl Iterator<Item = &'a str>) -> Unit {
        let rows = texts.flat_map(|text| {
            csv::Reader::from_reader(text.as_bytes()).into_deserialize::<Row>().flatten()
        });
        let costs = rows
            .flat_map(|it| [it.cost, it.lower_bound, it.start_estimate, it.max_depth])
            .flatten();
        let decimals =
            |cost: f64| cost.to_string().split_once('.').map_or(0, |it| it.1.len() as u32);
        let (decimals, most) = costs
            .filter(|it| it.is_finite())
            .fold((0, 1.0), |(most, dearest), it| (decimals(it).max(most), it.max(dearest)));
        Unit::new(10_u64.pow(decimals.min(17_u32.saturating_sub(most.log10() as u32))))
            .with_infinity(Cost::MAX)
    }
}

impl Record {
    /// The record of a stored run on a problem, with the length and the cost that its moves have there, if it has any.
    pub fn with_replay(
        self,
        task: Instance,
        moves: Option<&str>,
        metric: Metric,
    ) -> Result<Self, &'static str> {
        let replay = |text: &str| {
            let moves = task.read_moves(text, Notation::default()).ok()?;
            Some((moves.len(), task.replay(&moves, metric, |_, _| {}).ok()?))
        };
        let (length, cost) = moves
            .map(|it| replay(it).ok_or("the moves do not reach the goal"))
            .transpose()?
            .unzip();
        Ok(Self { length, cost, instance: Some(task), ..self })
    }
}

/// The runs of a CSV file. `begin` gives the part of a row's record that depends on its problem.
fn read_rows(
    text: &str,
    begin: impl Fn(&Row) -> Result<Record, &'static str>,
) -> Result<Vec<VariantRun>, String> {
    let read = |(row, number): (csv::Result<Row>, usize)| -> Result<VariantRun, String> {
        let row: Row = row.map_err(|error| error.to_string())?;
        begin(&row)
            .and_then(|record| row.into_run(record))
            .map_err(|it| format!("in row {number}, {it}"))
    };
    csv::Reader::from_reader(text.as_bytes()).into_deserialize().zip(2..).map(read).collect()
}

impl Serialize for VariantRun {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.record.serialize_with(out, |out| {
            out.serialize_entry("variant", &self.variant)?;
            out.serialize_entry("position", &self.position)?;
            out.serialize_entry("setup_seconds", &self.setup_seconds)
        })
    }
}

/// The incumbents of a row, whose costs are as users read them.
fn incumbents(text: &str, unit: Unit) -> Option<Vec<Improvement>> {
    let mut all: Vec<serde_json::Value> = serde_json::from_str(text).ok()?;
    for each in &mut all {
        let cost: &mut serde_json::Value = each.get_mut("cost")?;
        *cost = unit.cost(cost.as_f64()?).into();
    }
    serde_json::from_value(all.into()).ok()
}

impl Row {
    fn moves(&self) -> Option<&str> {
        (self.status == Status::Solved.name() || !self.moves.is_empty())
            .then(|| unescape_formula(&self.moves))
    }

    fn into_run(self, replayed: Record) -> Result<VariantRun, &'static str> {
        let finished = [Status::Solved, Status::Unsolvable, Status::Limit, Status::Invalid];
        let status = finished.into_iter().find(|status| status.name() == self.status);
        let status: Status = status.ok_or("the status is not that of a finished run")?;
        let unit: Unit = replayed.unit();
        let [lower_bound, start_estimate, max_depth]: [Option<Cost>; 3] =
            [self.lower_bound, self.start_estimate, self.max_depth]
                .map(|it| it.map(|it| unit.cost(it)));
        let mut details = Details::default();
        (details.reexpanded, details.necessary_expanded) =
            (self.reexpanded, self.necessary_expanded);
        (details.max_depth, details.max_frontier) = (max_depth, self.max_frontier);
        details.expanded_backward = self.expanded_backward;
        let read = |text: String| {
            incumbents(&text, unit).ok_or("the incumbents are not a list of solutions")
        };
        details.incumbents = self.incumbents.map(read).transpose()?;
        let record = Record {
            details,
            status,
            reason: self.reason.as_deref().map(|it| unescape_formula(it).to_owned()),
            moves: replayed.cost.map(|_| unescape_formula(&self.moves).to_owned()),
            proven_optimal: replayed.cost.is_some() && replayed.cost == lower_bound,
            lower_bound,
            algorithm: self.algorithm,
            heuristic: self.heuristic,
            threads: self.threads,
            start_estimate,
            expanded: self.expanded,
            generated: self.generated,
            peak_nodes: self.peak_nodes,
            seconds: self.seconds,
            ..replayed
        };
        Ok(VariantRun::new(
            record,
            unescape_formula(&self.variant).into(),
            self.position,
            self.setup_seconds,
        ))
    }
}
