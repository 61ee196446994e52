//! The layout *columns*: a board a line, with the same number of other columns before and after it
//! on each, such as an index and a length. A header may name them.

use std::ops::Range;

use puzzle_core::{Board, Size};

use super::part::{Context, Form, Item, Part};
use super::row::{Row, unquoted};
use crate::entry::{Entry, Reading};
use crate::record::{GOAL, ID, LENGTH, Records, is_named};
use crate::settings::numbered;
use crate::words::{holds_a_board, is_nearly_a_permutation, mentions_a_goal};
use crate::{FieldNames, Settings};

const MOST_BEFORE: usize = 2;
const MOST_AFTER: usize = 4;
/// The rows that the columns are worked out from.
const SAMPLE: usize = 20;
/// With fewer cells, part of a longer line is too likely to be a board by chance.
const LEAST_CELLS: usize = 6;

/// How many columns stand before the board, and how many after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Columns {
    before: usize,
    after: usize,
}

/// A line, cut into columns.
struct Cut<'a> {
    text: &'a str,
    columns: Vec<Range<usize>>,
}

impl<'a> Cut<'a> {
    /// Spaces part columns, unless other delimiters leave a whole board between them. Nothing does
    /// within brackets or quotes.
    fn new(text: &'a str) -> Self {
        let wide: Self = Self::at(text, |it| ",;|\t".contains(it));
        let has_a_board =
            wide.columns.len() > 1 && wide.cells().any(|cell| holds_a_board(cell, LEAST_CELLS));
        if has_a_board {
            wide
        } else {
            Self::at(text, |it| ",;|".contains(it) || it.is_whitespace())
        }
    }

    fn at(text: &'a str, is_delimiter: impl Fn(char) -> bool) -> Self {
        let count = |marks: &[char]| text.matches(marks).count();
        let can_group =
            count(&['[', '(', '{']) == count(&[']', ')', '}']) && count(&['"']).is_multiple_of(2);
        let (mut columns, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0_isize, false);
        for (at, symbol) in text.char_indices().chain([(text.len(), ',')]) {
            is_quoted ^= symbol == '"';
            depth += isize::from("[({".contains(symbol)) - isize::from("])}".contains(symbol));
            if at == text.len() || (depth == 0 && !is_quoted || !can_group) && is_delimiter(symbol)
            {
                columns.extend((!text[start..at].trim().is_empty()).then_some(start..at));
                start = at + symbol.len_utf8();
            }
        }
        Self { text, columns }
    }

    fn span(&self, columns: Range<usize>) -> Option<&'a str> {
        let columns: &[Range<usize>] = self.columns.get(columns)?;
        Some(unquoted(&self.text[columns.first()?.start..columns.last()?.end]))
    }

    fn cells(&self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.columns.iter().map(|column| unquoted(&self.text[column.clone()]))
    }

    fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.cells().filter_map(|cell| cell.parse().ok())
    }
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

/// Each run of rows without the headings above it, but for those that start with a goal.
fn tables<'i, 'a>(items: &'i [Item<'a>]) -> impl Iterator<Item = &'i [Row<'a>]> {
    items.iter().enumerate().filter_map(|(index, item)| {
        let Item::Rows(rows) = item else { return None };
        let is_goal = matches!(items[..index].last(), Some(Item::Part(Part::GoalLabel(_))));
        let skipped: usize = rows.iter().take_while(|row| row.heading().is_some()).count();
        rows.get(skipped + usize::from(is_goal)..).filter(|rows| !rows.is_empty())
    })
}

pub(super) fn has_header(items: &[Item<'_>]) -> bool {
    tables(items).next().is_some_and(is_header)
}

impl Columns {
    /// The ways to place the board that fit most of the first rows, best first.
    pub(super) fn fitting(items: &[Item<'_>], settings: &Settings) -> Vec<Self> {
        let has_header: bool = settings.has_header || has_header(items);
        let rows = tables(items).flatten().skip(usize::from(has_header)).take(SAMPLE);
        let cuts: Vec<Cut<'_>> = rows.map(|row| Cut::new(row.text)).collect();
        let mut context = Context::new(settings);
        for item in items.iter().take(SAMPLE) {
            context.pass(item);
            let rows: &[Row<'_>] = if let Item::Rows(rows) = item { rows } else { &[] };
            rows.iter().map_while(Row::heading).for_each(|heading| context.announce(&heading));
        }
        let all = (0..=MOST_BEFORE)
            .rev()
            .flat_map(|before| (0..=MOST_AFTER).map(move |after| Self { before, after }));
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
            _ => {
                cut.numbers().count() + 1 >= cut.columns.len()
                    && is_nearly_a_permutation(cut.numbers())
            }
        }
    }

    /// How to ask for this reading.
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
            && let Some(heading) = row.heading()
        {
            context.announce(&heading);
            parts.push(Part::Heading(row.line, heading));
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
            match self.fields(&Cut::new(row.text), header.as_ref(), &settings.fields) {
                Ok(Fields { named, doubt }) => {
                    let named: Vec<(&str, &str)> =
                        named.iter().map(|(name, it)| (name.as_str(), *it)).collect();
                    records.add(row.line, &named);
                    warning = warning.or(doubt.map(|it| Part::Warning(row.line, it)));
                }
                Err(fault) => records.fault(row.line, fault),
            }
        }
        let Reading { entries, warnings, .. } = records.reading;
        parts.extend(warnings.into_iter().map(|(line, it)| Part::Warning(line, it)).chain(warning));
        parts.extend(entries.into_iter().map(|entry| Part::Board(entry, Form::Line)));
    }

    /// A row as a record.
    fn fields<'a>(
        self,
        cut: &Cut<'a>,
        header: Option<&Cut<'_>>,
        flags: &FieldNames,
    ) -> Result<Fields<'a>, String> {
        let count: usize = cut.columns.len();
        let board: Range<usize> = match &flags.board {
            Some(flag) => {
                numbered(flag).ok_or_else(|| format!("no header names a column `{flag}`"))?
            }
            None => self.board(cut),
        };
        let text: &str = cut.span(board.clone()).unwrap_or_default();
        if flags.board.is_none()
            && Board::parse(text, None).is_ok_and(|it| it.size().cells() < LEAST_CELLS)
        {
            return Err("its columns are not like those of the other lines".to_owned());
        };
        // A header has a name for each cell or one for them all, and perhaps none for the index.
        let lengths = [count, count - 1, count.saturating_sub(board.len()) + 1];
        let header: Vec<&str> = header
            .filter(|it| lengths.contains(&it.columns.len()))
            .into_iter()
            .flat_map(Cut::cells)
            .collect();
        let name = |column: usize| match column < board.start {
            true => header.get(column).filter(|_| header.len() != count - 1),
            false => header.iter().nth_back(count - 1 - column),
        };
        let others: Vec<usize> = (0..count).filter(|column| !board.contains(column)).collect();
        let named = |names: &[&str]| {
            let column = |wanted: &&str| {
                others.iter().find(|&&it| name(it).is_some_and(|it| is_named(it, wanted)))
            };
            names.iter().find_map(column).map(|&column| column..column + 1)
        };
        let told = |flag: &Option<String>| {
            let find = |flag: &String| {
                numbered(flag)
                    .or_else(|| named(&[flag]))
                    .ok_or(format!("there is no column `{flag}`"))
            };
            flag.as_ref().map(find).transpose()
        };
        let is_number = |column: &Range<usize>| {
            cut.span(column.clone()).is_some_and(|it| it.parse::<f64>().is_ok())
        };
        let goal = told(&flags.goal)?.or_else(|| named(GOAL));
        let is_free =
            |column: &Range<usize>| goal.as_ref().is_none_or(|goal| !goal.contains(&column.start));
        let id = told(&flags.id)?
            .or_else(|| named(ID))
            .or(Some(0..1).filter(|it| board.start > 0 && is_free(it)));
        let last = Some(count - 1..count)
            .filter(|it| board.end + 1 == count && header.is_empty() && Some(it) != id.as_ref());
        let is_short = |column: &Range<usize>| {
            is_number(column) && cut.span(column.clone()).is_some_and(|it| it.len() < LEAST_CELLS)
        };
        let length = told(&flags.length)?
            .or_else(|| named(LENGTH).filter(is_number))
            .or(last.filter(is_free).filter(is_short));

        let used = [("board", Some(board)), ("id", id), ("goal", goal), ("optimal", length)];
        let mut fields = Fields { named: Vec::new(), doubt: None };
        fields.doubt =
            cut.cells().take(used[0].1.as_ref().map_or(0, |it| it.start)).find_map(mentions_a_goal);
        for (name, columns) in
            used.iter().filter_map(|(name, columns)| Some((name, columns.clone()?)))
        {
            let value =
                cut.span(columns).ok_or_else(|| format!("there are only {count} columns"))?;
            fields.named.push(((*name).to_owned(), value));
        }
        for column in others
            .into_iter()
            .filter(|column| !used.iter().flat_map(|it| &it.1).any(|it| it.contains(column)))
        {
            let value: &str = cut.span(column..column + 1).unwrap_or_default();
            let is_a_name: bool = LENGTH.iter().any(|name| is_named(value, name));
            let misplaced = || {
                is_a_name
                    .then(|| "this is read as a board; if it is a header, give --header".to_owned())
            };
            fields.doubt = fields.doubt.or_else(|| mentions_a_goal(value)).or_else(misplaced);
            if header.is_empty()
                && *flags == FieldNames::default()
                && value.contains(char::is_numeric)
            {
                let advice = "--id-field, --goal-field or --length-field says what it is";
                fields.doubt.get_or_insert(format!("column {} is not used; {advice}", column + 1));
            } else {
                fields.named.push(((column + 1).to_string(), value));
            }
        }
        Ok(fields)
    }
}

/// A row's fields by name, and a warning if nothing says what one of its numbers is.
struct Fields<'a> {
    named: Vec<(String, &'a str)>,
    doubt: Option<String>,
}
