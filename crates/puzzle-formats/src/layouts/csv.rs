//! CSV, under a header that names a column for the board.

use std::borrow::Cow;

use crate::Settings;
use crate::cell::{DELIMITERS, cells, starts_with_a_cell};
use crate::error::{ReadError, ensure};
use crate::fields::{BOARD, GOAL, ID, LENGTH, is_named};
use crate::record::{Records, id_in_cell};
use crate::source::Source;
use crate::words::{has_a_word, holds_a_board, is_goal_word, is_title, mentions_a_goal};

fn name(cell: &str) -> &str {
    cell.trim_matches(|it: char| it.is_whitespace() || "\"\u{feff}".contains(it))
}

/// The delimiter, if `line` is the header of a CSV file of boards. A line with only one name is a
/// title. A column name other than `board` or the user's own could be a word in a title, so it
/// counts only if `next` has a board in that column, or `line` also names a goal column.
pub(super) fn header(line: &str, next: &str, settings: &Settings) -> Option<char> {
    let is_header = |&delimiter: &char| -> bool {
        let names = line.split(delimiter).map(name);
        let is_board = |(column, name): (usize, &str)| match &settings.fields.board {
            Some(own) => is_named(name, own) && name.contains(char::is_alphabetic),
            None if is_named(name, "board") => true,
            None => {
                let row =
                    || cells(next, delimiter).filter(|row| row.len() == names.clone().count());
                let has_words = || names.clone().any(|name| name.contains(' '));
                let below = || Some(!has_words() && holds_a_board(row()?.get(column)?, 4));
                let is_among =
                    |names: &[&str], name: &str| names.iter().any(|it| is_named(name, it));
                let has_a_goal = || names.clone().any(|it| is_among(GOAL, it));
                is_among(BOARD, name)
                    && (below() == Some(true) || has_a_goal())
                    && !holds_a_board(line, 4)
            }
        };
        line.contains(delimiter)
            && names.clone().filter(|name| !name.is_empty()).count() > 1
            && names.clone().enumerate().any(is_board)
    };
    let has_a_label =
        line.split_once(':').is_some_and(|(it, _)| is_goal_word(it) || is_named(it, "size"));
    DELIMITERS
        .into_iter()
        .find(is_header)
        .filter(|_| !line.trim_start().starts_with('#') && !has_a_label)
}

pub(super) fn read(
    source: &mut Source<'_>,
    delimiter: char,
    settings: &Settings,
    records: &mut Records<'_>,
) -> Result<(), ReadError> {
    let mut names: Vec<String> = Vec::new();
    while let Some(mut end) = source.line_end(0)? {
        let line: usize = source.line;
        if is_comment(&source.rest()[..end], delimiter) {
            source.advance(end);
            continue;
        }
        // A quote runs on over line breaks. Only a line with another quote can end it.
        let mut is_open: bool =
            source.rest()[..end].contains('"') && cells(&source.rest()[..end], delimiter).is_none();
        while is_open {
            let Some(later) = source.line_end(end)? else {
                records.fault(line, "a quote is never closed, so the lines after it were not read");
                return Ok(());
            };
            is_open = source.rest()[end..later].matches('"').count().is_multiple_of(2)
                || cells(&source.rest()[..later], delimiter).is_none();
            end = later;
        }
        let text: &str = &source.rest()[..end];
        let row: Vec<Cow<'_, str>> = cells(text, delimiter).unwrap_or_default();
        let filled: Vec<&str> =
            row.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).collect();
        // Files that were joined have a header each.
        let is_header = || {
            !text.contains(char::is_numeric) && header(text, "", settings).is_some()
                || row.iter().map(|it| name(it)).eq(&names)
        };
        if names.is_empty() || is_header() {
            names = read_header(&row, line)?;
        } else if row.iter().skip(names.len()).any(|extra| !extra.trim().is_empty()) {
            let (found, named, mark) = (row.len(), names.len(), delimiter.escape_default());
            records.fault(line, format!("there are {found} fields under {named} names; put a board with `{mark}` in quotes"));
        } else if let [only] = filled[..]
            && (only.starts_with("# ") || only.contains(' ') && is_title(only))
        {
            // One word alone may be an id, but more are a title.
            records.reading.warnings.extend(mentions_a_goal(only).map(|warning| (line, warning)));
        } else if !filled.is_empty() {
            let cells = row.iter().map(Cow::as_ref).chain(std::iter::repeat(""));
            let fields: Vec<(&str, &str)> = names
                .iter()
                .zip(cells)
                .map(|(name, cell)| (name.as_str(), value(name, cell, settings)))
                .collect();
            records.add(line, &fields);
        }
        source.advance(end);
    }
    Ok(())
}

/// A row whose id starts with `#` is no comment: it has no space after that, and a board further on.
fn is_comment(line: &str, delimiter: char) -> bool {
    let is_a_row = |rest: &str| {
        !rest.starts_with(' ')
            && rest.split_once(delimiter).is_some_and(|(_, it)| holds_a_board(it, 4))
    };
    let first: &str = line.split(delimiter).next().unwrap_or_default();
    line.starts_with("```")
        || line.strip_prefix('#').is_some_and(|rest| !is_a_row(rest) && !starts_with_a_cell(first))
}

fn read_header(row: &[Cow<'_, str>], line: usize) -> Result<Vec<String>, ReadError> {
    let names: Vec<String> = row.iter().map(|it| name(it).to_owned()).collect();
    let has_a_board: bool = names.iter().any(|name| holds_a_board(name, 4));
    ensure(!has_a_board, &format!("the header on line {line} has a board in it"))?;
    for field in [ID[0], BOARD[0], GOAL[0], LENGTH[0]] {
        let count: usize = names.iter().filter(|name| is_named(name, field)).count();
        ensure(count <= 1, &format!("the header on line {line} names `{field}` twice"))?;
    }
    Ok(names)
}

/// A cell without any comment at its end. An id is taken whole.
fn value<'c>(name: &str, cell: &'c str, settings: &Settings) -> &'c str {
    let is_id =
        ID.iter().copied().chain(settings.fields.id.as_deref()).any(|it| is_named(name, it));
    match cell.split_once('#') {
        _ if is_id => id_in_cell(cell),
        // `#N/A`, `####` and a `#` among tiles are no comments.
        Some((before, after)) if !before.trim().is_empty() || after.starts_with(' ') => {
            if has_a_word(after) || !after.contains(char::is_numeric) {
                before
            } else {
                cell
            }
        }
        _ => cell,
    }
}
