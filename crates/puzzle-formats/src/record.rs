//! Makes an entry of named fields: a row of a table, or a JSON object.

use std::sync::Arc;

use puzzle_core::{Board, Cost, Goal, Size};

use crate::cell::unescape_formula;
use crate::entry::{Entry, Notes, Reading, StatedGoal};
use crate::fields::{BOARD, GOAL, ID, LENGTH, RESULT, is_named};
use crate::settings::numbered;
use crate::{FieldNames, GoalText, Known, Settings};

/// The records that are searched for a board or a goal in a field that is not used.
const SEARCHED: usize = 100;

/// Reads the records of one file.
pub(crate) struct Records<'a> {
    settings: &'a Settings,
    names: &'a FieldNames,
    /// What has been read so far, with what the text above the records states.
    pub(crate) reading: Reading,
    /// Most records have the goal of the one before.
    last_goal: Option<(String, Option<Size>, StatedGoal)>,
    has_warned: bool,
}

impl<'a> Records<'a> {
    pub(crate) fn new(settings: &'a Settings, names: &'a FieldNames, reading: Reading) -> Self {
        Self { settings, names, reading, last_goal: None, has_warned: false }
    }

    pub(crate) fn fault(&mut self, line: usize, fault: impl ToString) {
        self.reading.entries.push(Entry::fault(line, fault));
    }

    /// Adds a record, given as the name and the value of each field.
    pub(crate) fn add(&mut self, line: usize, fields: &[(&str, &str)]) {
        let entry: Result<Entry, String> = self.entry(line, fields);
        self.reading.entries.push(entry.unwrap_or_else(|fault| Entry::fault(line, fault)));
    }

    fn entry(&mut self, line: usize, fields: &[(&str, &str)]) -> Result<Entry, String> {
        let index_of = |name: &str| fields.iter().position(|(field, _)| is_named(field, name));
        // A field's other names count only in a record that does not call its board `board`.
        let takes_others: bool = index_of("board").is_none();
        let find = |flag: &Option<String>, names: &[&str]| match flag {
            Some(name) => (index_of(name).or(numbered(name).map(|it| it.start)))
                .filter(|&index| index < fields.len())
                .map(Some)
                .ok_or_else(|| format!("there is no field `{name}`")),
            None => Ok(names
                .iter()
                .take(if takes_others { names.len() } else { 1 })
                .find_map(|it| index_of(it))),
        };
        let FieldNames { board, id, goal, length } = self.names;
        let used = [find(board, BOARD)?, find(id, ID)?, find(goal, GOAL)?, find(length, LENGTH)?];
        let value =
            |index: Option<usize>| Some(fields[index?].1.trim()).filter(|it| !it.is_empty());

        let mut board: Result<Board, String> = match value(used[0]) {
            Some(text) => self.board(text, stated_size(|name| value(index_of(name)))),
            None => {
                Err("the `board` field is missing or empty; --board-field names another".to_owned())
            }
        };
        let size: Option<Size> = board.as_ref().ok().map(Board::size);
        let goal = value(used[2]).map(|text| self.goal(text, size)).or(self.reading.goal.clone());
        // Under another name, such as `moves`, the field may well hold something else.
        let is_sure: bool = length.is_some() || used[3] == index_of("optimal");
        let known: Option<Known> = match value(used[3]).map(known).transpose() {
            Err(fault) if is_sure => {
                board = Err(fault);
                None
            }
            known => known.unwrap_or_default(),
        };
        if let Some(size) =
            size.filter(|_| value(used[2]).is_none() && self.reading.entries.len() < SEARCHED)
        {
            let unused =
                fields.iter().enumerate().filter(|(index, _)| !used.contains(&Some(*index)));
            unused.for_each(|(_, field)| self.warn_of_a_goal(line, *field, size));
        }
        let kept = RESULT.iter().filter(|_| self.settings.keeps_results);
        let result: String =
            kept.flat_map(|name| [value(index_of(name)).unwrap_or_default(), "\0"]).collect();
        let id: Option<&str> =
            used[1].map(|index| fields[index].1).filter(|it| !it.trim().is_empty());
        let notes = Notes { id: id.map(Box::from), goal, known, result: result.into() };
        Ok(Entry { line, board, notes: Some(Box::new(notes)) })
    }

    fn board(&self, text: &str, own_size: Option<Size>) -> Result<Board, String> {
        let size: Option<Size> = self.settings.size.or(own_size);
        let size: Option<Size> = size.map(Ok).or(self.reading.size.clone()).transpose()?;
        Board::parse(text, size).map_err(|error| error.to_string())
    }

    fn goal(&mut self, text: &str, size: Option<Size>) -> StatedGoal {
        self.last_goal.take_if(|(last, last_size, _)| last != text || *last_size != size);
        let parse = || Arc::new(GoalText::parse(Some(text), size).map_err(|it| it.to_string()));
        self.last_goal.get_or_insert_with(|| (text.to_owned(), size, parse())).2.clone()
    }

    fn warn_of_a_goal(&mut self, line: usize, (name, value): (&str, &str), size: Size) {
        let is_a_goal = |goal: Goal| goal.name().is_some() || size.cells() > 4;
        if !self.has_warned && value.contains("\"goal\"") {
            self.reading
                .warnings
                .push((line, format!("the goal within `{name}` is not used; give --goal")));
            self.has_warned = true;
        } else if !self.has_warned && Goal::parse(value, Some(size)).is_ok_and(is_a_goal) {
            let advice =
                format!("field `{name}` is not used; if it is the goal, give --goal-field {name}");
            self.reading.warnings.push((line, advice));
            self.has_warned = true;
        }
    }
}

/// An id as it was before a spreadsheet was kept from running it.
pub(crate) fn id_in_cell(cell: &str) -> &str {
    unescape_formula(cell).trim()
}

/// The size that a record gives as `size`, or as its rows and columns.
fn stated_size<'v>(value: impl Fn(&str) -> Option<&'v str>) -> Option<Size> {
    let side = |names: &[&str]| names.iter().find_map(|name| value(name)?.parse().ok());
    let whole = value("size").map(|it| it.trim_matches(['[', ']']).replace(',', "x"));
    let whole = whole.filter(|it| it.contains(['x', 'X', '×'])).and_then(|it| it.parse().ok());
    whole.or_else(|| {
        Size::new(side(&["rows", "height"])?, side(&["columns", "cols", "width"])?).ok()
    })
}

fn known(text: &str) -> Result<Known, String> {
    // A column of numbers with gaps is often saved as decimals.
    match text.parse::<f64>() {
        Ok(length) if length >= 0.0 && length.fract() == 0.0 => Ok(Known::Length(length as Cost)),
        _ if text.eq_ignore_ascii_case("unsolvable") => Ok(Known::Unsolvable),
        _ => Err(format!("`optimal` is a length, `unsolvable` or empty, not `{text:.20}`")),
    }
}
