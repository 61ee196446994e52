//! Reads the problems of a domain other than tiles. `docs/domains.md` describes the forms.

use puzzle_formats::fields::{BOARD, GOAL, PROVEN, RESULT, is_named};
use puzzle_formats::{Case, Cases, Fields, Known, Sheet, is_spreadsheet_error};
use puzzle_search::Instance;
use puzzle_search::domains::{AnyFamily, Listing};

use super::rows::{COLUMNS, Row, filled, is_json, json_fields, known, may_be_the_goal};
use crate::LabError;
use crate::error::ensure;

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

    /// A reader for that family. A `goal` overrides those that the problems state.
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
        let sheet = Sheet::new(text, &COLUMNS).ok().filter(|it| it.width() > 1);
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
        } else if is_json(text) {
            lines.for_each(|(number, line)| self.add_fields((name, number), json_fields(line)));
        } else if let Some(mut sheet) = sheet {
            while let Some((number, row)) = sheet.next_row() {
                let others = sheet.other_cells().map(|(name, it)| (name.into(), it.into()));
                self.add_fields((name, number), row.map(|row| (row, others.collect())));
            }
            for (number, [start, goal, ..]) in sheet.passed_over() {
                let goal: Option<&str> = self.goal.or(filled(&goal));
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
            line if is_json(line) => self.add_fields(place, json_fields(line)),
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
            let (start, goal) = (line[..at].trim(), line[at + arrow.len()..].trim());
            self.family.instance(start, self.goal.or(Some(goal)))
        };
        let whole: Result<Instance, String> = self.family.instance(line, self.goal);
        line.match_indices("->").map(cut).fold(whole, |before, next| before.or(next))
    }

    fn add_fields(&mut self, place: (&str, usize), row: Result<Row, String>) {
        let Ok(([start, goal, id, optimal], others)) = &row else {
            self.push(place, Err(row.err().unwrap_or_default()));
            return;
        };
        let (stated, known) = (filled(goal), known(optimal, self.family.unit()));
        let read = |goal: Option<&str>| self.family.instance(start, goal);
        let is_repeated = |name: &&str| others.iter().any(|(field, _)| is_named(field, name));
        let instance = known.clone().and_then(|_| match self.goal.or(stated) {
            _ if let Some(name) = [BOARD[0], GOAL[0]].into_iter().find(is_repeated) => {
                Err(format!("there are two fields called `{name}`"))
            }
            _ if start.is_empty() => Err("the `board` field is missing or empty".to_owned()),
            None if let Some((name, _)) = others.iter().find(|it| may_be_the_goal(it, read)) => {
                Err(format!("`{name}` could be the goal; call it `goal`, or give --goal"))
            }
            goal => read(goal),
        });
        // Moves can be replayed for any goal, but what was proven holds for the file's own.
        let is_for_this_goal: bool = self.goal.is_none()
            || match (read(stated), &instance) {
                (Ok(own), Ok(instance)) => own.has_goal_of(instance),
                // Where the domain has no usual goal, the file relies on the flag.
                _ => stated.is_none(),
            };
        let field = |name: &'static str| {
            let (_, value) = others.iter().find(|(field, _)| is_named(field, name))?;
            Some((name, filled(value)?.to_owned()))
        };
        let names = RESULT.into_iter().filter(|it| is_for_this_goal || !PROVEN.contains(it));
        let result: Fields = names.filter_map(field).collect();
        let case: &mut Case<Instance> = self.push(place, instance);
        (case.known, case.result) =
            (known.unwrap_or_default().filter(|_| is_for_this_goal), result);
        if !id.is_empty() {
            case.id = id.clone();
        }
    }
}
