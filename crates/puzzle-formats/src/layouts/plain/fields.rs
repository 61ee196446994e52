//! Works out which of the columns beside a board are its id, its goal and its length.

use std::ops::Range;

use puzzle_core::Board;

use super::cut::{Cut, LEAST_CELLS};
use crate::fields::{GOAL, ID, LENGTH, is_named};
use crate::settings::numbered;
use crate::words::{holds_a_board, mentions_a_goal};
use crate::{FieldNames, Settings};

/// A row's fields by name, and a warning if nothing says what one of its numbers is.
pub(super) struct Fields<'a> {
    pub(super) named: Vec<(String, &'a str)>,
    pub(super) warning: Option<String>,
}

/// A row as a record. Its `board` is in those columns, unless the settings say otherwise.
pub(super) fn fields<'a>(
    board: Range<usize>,
    cut: &Cut<'a>,
    header: Option<&Cut<'_>>,
    settings: &Settings,
) -> Result<Fields<'a>, String> {
    let (count, flags): (usize, &FieldNames) = (cut.columns.len(), &settings.fields);
    let board: Range<usize> = match &flags.board {
        Some(flag) => numbered(flag).ok_or_else(|| format!("no header names a column `{flag}`"))?,
        None => board,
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
            numbered(flag).or_else(|| named(&[flag])).ok_or(format!("there is no column `{flag}`"))
        };
        flag.as_ref().map(find).transpose()
    };
    let is_number = |column: &Range<usize>| {
        cut.span(column.clone()).is_some_and(|it| it.parse::<f64>().is_ok())
    };
    let goal = told(&flags.goal)?.or_else(|| named(GOAL)).or((settings.has_pairs
        && board.end + 1 == count
        && holds_a_board(cut.span(board.end..count).unwrap_or_default(), 4))
    .then_some(board.end..count));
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
    let mut fields = Fields { named: Vec::new(), warning: None };
    fields.warning =
        cut.cells().take(used[0].1.as_ref().map_or(0, |it| it.start)).find_map(mentions_a_goal);
    for (name, columns) in used.iter().filter_map(|(name, columns)| Some((name, columns.clone()?)))
    {
        let value = cut.span(columns).ok_or_else(|| format!("there are only {count} columns"))?;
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
        fields.warning = fields.warning.or_else(|| mentions_a_goal(value)).or_else(misplaced);
        if header.is_empty() && *flags == FieldNames::default() && value.contains(char::is_numeric)
        {
            let flags = "--id-field, --goal-field or --length-field";
            fields.warning.get_or_insert(format!(
                "column {} is not used; to use it, give its number to {flags}",
                column + 1
            ));
        } else {
            fields.named.push(((column + 1).to_string(), value));
        }
    }
    Ok(fields)
}
