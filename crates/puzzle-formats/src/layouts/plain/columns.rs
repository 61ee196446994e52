//! The layout *columns*: a board a line, with the same number of other columns before and after it
//! on each, such as an index and a length. A header may name them.

use std::ops::Range;

use puzzle_core::{Board, Size};

use super::cut::{Cut, LEAST_CELLS};
use super::fields::{Fields, fields};
use super::grids::add_heading;
use super::part::{Context, Form, Item, Part};
use super::row::{Row, unquoted};
use crate::entry::{Entry, Reading};
use crate::fields::{ID, LENGTH, is_named};
use crate::record::Records;
use crate::words::{holds_a_board, is_nearly_a_permutation};
use crate::{FieldNames, Settings};

const MOST_BEFORE: usize = 2;
const MOST_AFTER: usize = 4;
/// The rows that the columns are worked out from.
const SAMPLE: usize = 20;
/// How many columns stand before the board, and how many after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Columns {
    before: usize,
    after: usize,
}

/// Whether the first of some rows names their columns: with no numbers at all, or by counting the
/// cells beside an empty or a named column, as pandas does.
fn is_header(rows: &[Row<'_>]) -> bool {
    let [header, next, ..] = rows else { return false };
    let (cut, below) = (Cut::new(header.text), Cut::new(next.text));
    let (count, first) = (cut.numbers().count(), cut.numbers().next().unwrap_or(0));
    let counts_up: bool =
        count >= LEAST_CELLS && first <= 1 && cut.numbers().eq(first..first + count as u32);
    let starts_empty = |row: &Row<'_>| row.text.starts_with([',', ';', '\t']);
    match cut.columns.len().checked_sub(below.columns.len()) {
        None => (counts_up || count == 0) && starts_empty(header) && !starts_empty(next),
        Some(0) if count == 0 => cut.columns.len() >= 4 && !holds_a_board(header.text, 4),
        Some(0) => {
            let is_field = |cell: &str| [ID, LENGTH].concat().iter().any(|it| is_named(cell, it));
            counts_up && (below.numbers().count() > count || cut.cells().any(is_field))
        }
        Some(_) => false,
    }
}

/// Each block of rows, without its leading headings, and without its first row if that is a
/// labelled goal.
fn tables<'i, 'a>(items: &'i [Item<'a>]) -> impl Iterator<Item = &'i [Row<'a>]> {
    items.iter().enumerate().filter_map(|(index, item)| {
        let Item::Rows(rows) = item else { return None };
        let is_goal = matches!(items[..index].last(), Some(Item::Part(Part::GoalLabel(_))));
        let skipped: usize = rows.iter().take_while(|row| row.heading().is_some()).count();
        rows.get(skipped + usize::from(is_goal)..).filter(|rows| !rows.is_empty())
    })
}

/// The header of the first rows: the first of them, or else a title with a name for each column.
pub(super) fn header<'a>(items: &[Item<'a>]) -> Option<&'a str> {
    let rows: &[Row<'a>] = tables(items).next()?;
    let above = items.iter().take_while(|item| !matches!(item, Item::Rows(_))).last();
    let count = |text: &str| Cut::new(text).columns.len();
    match above {
        _ if is_header(rows) => Some(rows[0].text),
        Some(&Item::Title(title))
            if count(title) == count(rows[0].text) && count(title) > LEAST_CELLS =>
        {
            Some(title)
        }
        _ => None,
    }
}

impl Columns {
    /// The ways to place the board that fit most of the first rows, best first.
    pub(super) fn fitting(items: &[Item<'_>], settings: &Settings) -> Vec<Self> {
        let has_header: bool = settings.has_header || tables(items).next().is_some_and(is_header);
        let rows = tables(items).flatten().skip(usize::from(has_header)).take(SAMPLE);
        let cuts: Vec<Cut<'_>> = rows.map(|row| Cut::new(row.text)).collect();
        // A header shows whether the first column and the last are something else than cells.
        let header: &str = header(items).unwrap_or_default();
        let is_among = |cell: Option<&str>, names: &[&str]| {
            names.iter().any(|it| is_named(cell.unwrap_or_default(), it))
        };
        let least_before =
            usize::from(is_among(Cut::new(header).cells().next(), ID) || header.starts_with(','));
        let least_after = usize::from(is_among(Cut::new(header).cells().next_back(), LENGTH));
        let mut context = Context::new(settings);
        for item in items.iter().take(SAMPLE) {
            context.pass(item);
            let rows: &[Row<'_>] = if let Item::Rows(rows) = item { rows } else { &[] };
            rows.iter().map_while(Row::heading).for_each(|heading| context.announce(&heading));
        }
        let all = (least_before..=MOST_BEFORE)
            .rev()
            .flat_map(|before| (least_after..=MOST_AFTER).map(move |after| Self { before, after }));
        let mut scored: Vec<(usize, Self)> = all
            .filter(|it| {
                has_header
                    || settings.fields != FieldNames::default()
                    || !cuts.iter().all(|cut| it.may_be_cells(cut))
            })
            .map(|it| (cuts.iter().filter(|cut| it.fits(cut, context.size())).count(), it))
            .collect();
        let best: usize = scored.iter().map(|it| it.0).max().unwrap_or(0).max(1);
        scored.retain(|it| it.0 == best && settings.fields.board.is_none());
        scored.sort_by_key(|(_, it)| it.before + it.after);
        scored.into_iter().map(|it| it.1).collect()
    }

    fn board(self, cut: &Cut<'_>) -> Range<usize> {
        self.before..cut.columns.len().saturating_sub(self.after)
    }

    fn fits(self, cut: &Cut<'_>, size: Option<Size>) -> bool {
        let board = cut.span(self.board(cut)).and_then(|text| Board::parse(text, size).ok());
        let is_no_id = |cell: &str| {
            holds_a_board(cell, LEAST_CELLS) || cell.matches(char::is_numeric).count() > 8
        };
        let has_one_before: bool = cut.cells().take(self.before).any(is_no_id);
        board.is_some_and(|board| board.size().cells() >= LEAST_CELLS) && !has_one_before
    }

    /// Whether the other columns may as well be cells of a larger board, whose size was not given.
    fn may_be_cells(self, cut: &Cut<'_>) -> bool {
        let whole = Size::new(1, cut.columns.len());
        match self.before + self.after {
            0 => false,
            1 => whole.is_ok_and(|size| Board::parse(cut.text, Some(size)).is_ok()),
            // No typo makes a number that long.
            _ if cut.cells().any(|it| {
                it.matches(char::is_numeric).count() > 2 * (1 + cut.columns.len().ilog10() as usize)
            }) =>
            {
                false
            }
            _ => {
                cut.numbers().count() + 1 >= cut.columns.len()
                    && is_nearly_a_permutation(cut.numbers())
            }
        }
    }

    /// The warning that tells the user which flag selects these columns.
    pub(super) fn advice(self, items: &[Item<'_>]) -> String {
        let columns = tables(items).flatten().last().map(|row| self.board(&Cut::new(row.text)));
        let Range { start, end } = columns.unwrap_or_default();
        format!(
            "the board could also be in columns {0}-{end}; if so, give --board-field {0}-{end}",
            start + 1
        )
    }

    pub(super) fn read(
        self,
        mut rows: &[Row<'_>],
        context: &mut Context<'_>,
        parts: &mut Vec<Part>,
    ) {
        while let [row, rest @ ..] = rows
            && add_heading(row, context, parts)
        {
            rows = rest;
        }
        if let ([goal, rest @ ..], true) = (rows, context.follows_a_goal_label) {
            let board = Board::parse(unquoted(goal.text), context.size());
            parts.push(Part::Board(Entry::new(goal.line, board), Form::Line));
            rows = rest;
        }
        // A header in words has been taken for a title.
        let is_first: bool =
            !parts.iter().any(|part| matches!(part, Part::Board(..))) && context.title.is_none();
        let (header, rows) = match rows {
            [header, rest @ ..] if is_header(rows) || context.settings.has_header && is_first => {
                (Some(header.text), rest)
            }
            _ => (context.title, rows),
        };
        let header: Option<Cut<'_>> = header.map(Cut::new);
        let settings = Settings { size: context.size(), ..context.settings.clone() };
        let own_names = FieldNames::default();
        let mut records = Records::new(&settings, &own_names, Reading::default());
        let mut warning: Option<Part> = None;
        for row in rows {
            let cut = Cut::new(row.text);
            match fields(self.board(&cut), &cut, header.as_ref(), &settings) {
                Ok(Fields { named, warning: row_warning }) => {
                    let named: Vec<(&str, &str)> =
                        named.iter().map(|(name, it)| (name.as_str(), *it)).collect();
                    records.add(row.line, &named);
                    warning = warning.or(row_warning.map(|it| Part::Warning(row.line, it)));
                }
                Err(fault) => records.fault(row.line, fault),
            }
        }
        let Reading { entries, warnings, .. } = records.reading;
        parts.extend(warnings.into_iter().map(|(line, it)| Part::Warning(line, it)).chain(warning));
        parts.extend(entries.into_iter().map(|entry| Part::Board(entry, Form::Line)));
    }
}
