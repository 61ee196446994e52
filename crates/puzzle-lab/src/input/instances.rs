//! Reads the problems of a domain other than tiles. `docs/domains.md` describes the forms.

use puzzle_formats::{Case, Cases, Column, Fields, Known, Sheet, is_spreadsheet_error};
use puzzle_search::Instance;
use puzzle_search::domains::{AnyFamily, Listing};
use serde_json::Value;

use crate::LabError;
use crate::error::ensure;

/// The fields of a row of CSV or an object of JSON: those of the problem, and then those of its result.
const COLUMNS: [Column; 10] = [
    Column::text(&["board", "start"]),
    Column::text(&["goal"]).optional(),
    Column::text(&["id"]).optional(),
    Column::text(&["optimal"]).optional(),
    Column::text(&["status"]).optional(),
    Column::text(&["moves"]).optional(),
    Column::text(&["length"]).optional(),
    Column::text(&["cost"]).optional(),
    Column::text(&["lower_bound"]).optional(),
    Column::text(&["proven_optimal"]).optional(),
];
const PROBLEM_COLUMNS: usize = 4;

/// Gathers the problems of a domain other than tiles.
pub(super) struct InstanceReader<'a> {
    family: &'a AnyFamily,
    goal: Option<&'a str>,
    cases: Vec<Case<Instance>>,
    /// How many cases a stream has been given already.
    taken: usize,
}

impl<'a> InstanceReader<'a> {
    /// The largest file that should be given to it.
    pub(super) const MAX_BYTES: u64 = 256 << 20;

    /// A reader for that family. `goal` is that of each problem which has none of its own.
    pub(super) fn new(family: &'a AnyFamily, goal: Option<&'a str>) -> Self {
        Self { family, goal, cases: Vec::new(), taken: 0 }
    }

    /// Adds one problem: `START`, or `START -> GOAL`.
    pub(super) fn add_argument(&mut self, text: &str) {
        self.cases.push(Case::of(self.next_id(), self.line(text.trim())));
    }

    /// Adds the problems of a file, which errors call `name`.
    pub(super) fn add(&mut self, name: &str, text: &str) -> Result<(), LabError> {
        let before: usize = self.cases.len();
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        // One name alone could be a state.
        let sheet = Sheet::new(text, &COLUMNS)
            .ok()
            .filter(|it| (1..COLUMNS.len()).any(|column| it.has(column)));
        if let Some(listed) = self.family.read_file(text) {
            ensure!(
                self.goal.is_none(),
                "{name} gives the goals of its problems, so leave out --goal"
            );
            for Listing { line, problem, cost, is_unsolvable, .. } in listed {
                let between = cost.map(|it| Known::Between(*it.start(), *it.end()));
                self.push((name, line), problem).known =
                    if is_unsolvable { Some(Known::Unsolvable) } else { between };
            }
        } else if text.trim_start().starts_with("{\"") {
            lines.for_each(|(number, line)| self.add_fields((name, number), json_fields(line)));
        } else if let Some(mut sheet) = sheet {
            while let Some((number, row)) = sheet.next_row() {
                self.add_fields((name, number), row);
            }
            for (number, [start, goal, ..]) in sheet.passed_over() {
                let goal: Option<&str> =
                    Some(goal.as_str()).filter(|it| !it.is_empty()).or(self.goal);
                ensure!(
                    Some(number) == sheet.header_line()
                        || self.line(&start).or(self.family.instance(&start, goal)).is_err(),
                    "{name}, line {number}: this could be a problem, but stands where it is read as a title, a header or a comment; move it, or remove it"
                );
            }
        } else {
            lines.for_each(|(number, line)| self.add_line((name, number), line));
        }
        ensure!(self.cases.len() > before, "{name} has no problems in it");
        Ok(())
    }

    /// The problem on the next line of a stream, unless that is empty or a comment. It is one JSON object
    /// or one problem as text.
    pub(super) fn read_line(&mut self, place: (&str, usize), line: &str) -> Option<Case<Instance>> {
        match line.trim() {
            "" => {}
            line if line.starts_with("{\"") => self.add_fields(place, json_fields(line)),
            line => self.add_line(place, line),
        }
        self.cases.pop().inspect(|_| self.taken += 1)
    }

    /// Adds the problem on a line, unless that is a comment.
    fn add_line(&mut self, place: (&str, usize), line: &str) {
        let instance: Result<Instance, String> = self.line(line);
        if instance.is_ok() || !line.starts_with('#') || is_spreadsheet_error(line) {
            self.push(place, instance);
        }
    }

    /// The problems, in order.
    pub(super) fn cases(self) -> Cases<Instance> {
        Box::new(self.cases.into_iter())
    }

    fn next_id(&self) -> String {
        (self.taken + self.cases.len() + 1).to_string()
    }

    fn push(
        &mut self,
        (name, line): (&str, usize),
        instance: Result<Instance, String>,
    ) -> &mut Case<Instance> {
        let task = instance.map_err(|why| format!("{name}, line {line}: {why}"));
        self.cases.push_mut(Case::of(self.next_id(), task))
    }

    /// A state may itself have an arrow in it, so each way to cut the line is tried.
    fn line(&self, line: &str) -> Result<Instance, String> {
        let cut = |(at, arrow): (usize, &str)| {
            self.family.instance(line[..at].trim(), Some(line[at + arrow.len()..].trim()))
        };
        let whole: Result<Instance, String> = self.family.instance(line, self.goal);
        line.match_indices("->").map(cut).fold(whole, |before, next| before.or(next))
    }

    fn add_fields(&mut self, place: (&str, usize), row: Result<[String; COLUMNS.len()], String>) {
        let Ok([start, goal, id, optimal, result @ ..]) = &row else {
            self.push(place, Err(row.err().unwrap_or_default()));
            return;
        };
        let (unit, goal) = (self.family.unit(), Some(goal.as_str()).filter(|it| !it.is_empty()));
        let known: Result<Option<Known>, String> = match (optimal.as_str(), optimal.parse::<f64>())
        {
            ("", _) => Ok(None),
            ("unsolvable", _) => Ok(Some(Known::Unsolvable)),
            (_, Ok(value @ 0.0..f64::INFINITY)) => {
                // It may have been rounded to its last decimal.
                let decimals = optimal.split_once('.').map(|(_, it)| it.len() as i32);
                let error: f64 = decimals.map_or(0.0, |it| 10_f64.powi(-it));
                Ok(Some(Known::Between(unit.cost(value - error), unit.cost(value + error))))
            }
            _ => Err(format!("`optimal` is a cost or `unsolvable`, not `{optimal}`")),
        };
        let instance = known.clone().and(self.family.instance(start, goal.or(self.goal)));
        let names = COLUMNS[PROBLEM_COLUMNS..].iter().map(Column::name);
        let result: Fields =
            names.zip(result.iter().cloned()).filter(|(_, it)| !it.is_empty()).collect();
        let case: &mut Case<Instance> = self.push(place, instance);
        (case.known, case.result) = (known.unwrap_or_default(), result);
        if !id.is_empty() {
            case.id = id.clone();
        }
    }
}

fn json_fields(line: &str) -> Result<[String; COLUMNS.len()], String> {
    let object: Value = serde_json::from_str(line)
        .map_err(|error| format!("it is not one JSON object: {error}"))?;
    Ok(COLUMNS.map(|column| match column.names().iter().find_map(|&name| object.get(name)) {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }))
}
