//! The layout *lines and grids*: each board is a line, or a grid of lines. A board holds each tile
//! once, which tells where it ends:
//!
//! 1. Adjacent rows are split wholly into boards, longest first. So four rows of a 4x4 board are one
//!    board, and four 2x2 boards on four lines are four. A line that is part of a board is no heading.
//! 2. Empty lines end grids, unless that leaves some broken and ignoring them does not.
//! 3. Rows that cannot be split wholly are a fault. If most lines are boards, each line is read alone.
//!    Adjacent rows that are left over count as one invalid board.

use std::collections::HashSet;

use puzzle_core::{Board, BoardError, Size};

use super::part::{Context, Form, Part};
use super::row::Row;
use crate::entry::Entry;
use crate::words::{digits, holds_a_board, pieces};

/// Empty lines end boards, unless that leaves some broken and ignoring them does not.
pub(super) fn read(rows: &[Row<'_>], context: &mut Context<'_>, parts: &mut Vec<Part>) {
    let paragraphs = rows.chunk_by(|_, next| !next.follows_a_gap);
    let (before, count) = (*context, parts.len());
    if paragraphs.clone().all(|paragraph| split(paragraph, context, parts)) {
        return;
    }
    *context = before;
    parts.truncate(count);
    if !split(rows, context, parts) {
        paragraphs.for_each(|paragraph| split_around_faults(paragraph, context, parts));
    }
}

/// Adds all of the rows as boards and the headings above them, or else adds nothing.
fn split(mut rows: &[Row<'_>], context: &mut Context<'_>, parts: &mut Vec<Part>) -> bool {
    let (before, count, mut headings) = (*context, parts.len(), 0_usize);
    while let Some(row) = rows.first() {
        let (taken, entry, form) = match longest_grid(rows, context.settings.size) {
            Some((taken, board)) => {
                (taken, Entry::new(row.line, Ok::<_, String>(board)), Form::Grid)
            }
            None => {
                let (entry, form) = line(row, context);
                (1, entry, form)
            }
        };
        if entry.board.is_ok() {
            parts.push(Part::Board(entry, form));
            headings = 0;
        // A count, a size and an index at most.
        } else if headings < 3 && add_heading(row, context, parts) {
            headings += 1;
        } else {
            break;
        }
        rows = &rows[taken..];
    }
    let is_whole: bool = rows.is_empty() && headings == 0;
    if !is_whole {
        *context = before;
        parts.truncate(count);
    }
    is_whole
}

/// Adds a row that announces a size, a count or an index, and says whether it is one.
pub(super) fn add_heading(row: &Row<'_>, context: &mut Context<'_>, parts: &mut Vec<Part>) -> bool {
    let Some(heading) = row.heading() else { return false };
    context.announce(&heading);
    parts.push(Part::Heading(row.line, heading));
    true
}

/// One line as a board.
fn line(row: &Row<'_>, context: &Context<'_>) -> (Entry, Form) {
    let shaped = Some(row.alone(context.size())).filter(|it| it.1.is_ok());
    let (index, board) = shaped.unwrap_or_else(|| row.alone(context.settings.size));
    let mut entry = Entry::new(row.line, board);
    let Some(index) = index else { return (entry, Form::Line) };
    entry.notes().id = Some(index.into());
    let may_be_a_tile: bool = context.size().is_none() && row.is_a_flat_board();
    (entry, if may_be_a_tile { Form::MaybeIndexed } else { Form::Indexed })
}

/// Reads adjacent rows that may have a fault. If most are about a board each, they are a list and
/// those stand alone. Rows that are left together are one invalid board.
fn split_around_faults(mut rows: &[Row<'_>], context: &mut Context<'_>, parts: &mut Vec<Part>) {
    if split(rows, context, parts) {
        return;
    }
    while let [row, rest @ ..] = rows
        && rest.last().is_none_or(|last| last.width() > row.width())
        && add_heading(row, context, parts)
    {
        rows = rest;
    }
    let is_a_board =
        |row: &Row<'_>| holds_a_board(row.text, 4) || row.alone(context.size()).1.is_ok();
    let boards: Vec<bool> = rows.iter().map(is_a_board).collect();
    let is_a_list: bool = 2 * boards.iter().filter(|&&it| it).count() > rows.len();
    let narrowest: usize = rows.iter().map(Row::width).min().unwrap_or(0);
    // A board is much wider than a row of a grid beside it.
    let stands_alone = |at: usize| {
        rows[at].has_rows() || boards[at] && (is_a_list || rows[at].width() > 2 * narrowest.max(3))
    };
    let mut start: usize = 0;
    for end in (1..=rows.len())
        .filter(|&end| end == rows.len() || stands_alone(end - 1) || stands_alone(end))
    {
        match &rows[std::mem::replace(&mut start, end)..end] {
            [row] => {
                let (entry, form) = line(row, context);
                parts.push(Part::Board(entry, form));
            }
            grid if split(grid, context, parts) => {}
            grid => parts.push(Part::Board(one_board(grid, context.settings.size), Form::Grid)),
        }
    }
}

/// The board that takes the most of the first rows, at least two, and how many it takes.
fn longest_grid(rows: &[Row<'_>], size: Option<Size>) -> Option<(usize, Board)> {
    let full: &Row<'_> = fuller(rows.first()?, rows.get(1)?);
    let is_one_piece = pieces(full.text).count() == 1;
    // `15` alone is two cells of a compact row, or one cell of a column.
    let readings = [true, false].into_iter().filter(|&is_compact| is_one_piece || !is_compact);
    readings.filter_map(|is_compact| grid(rows, full, is_compact, size)).max_by_key(|it| it.0)
}

fn fuller<'r, 'a>(first: &'r Row<'a>, second: &'r Row<'a>) -> &'r Row<'a> {
    if pieces(second.text).count() > pieces(first.text).count() { second } else { first }
}

fn grid(
    rows: &[Row<'_>],
    full: &Row<'_>,
    is_compact: bool,
    size: Option<Size>,
) -> Option<(usize, Board)> {
    let (mut seen, mut largest): (HashSet<u32>, usize) = (HashSet::new(), 0);
    let (mut text, mut longest): (String, Option<(usize, usize)>) = (String::new(), None);
    for (count, cells) in (1..).zip(rows.iter().map_while(|row| row.cells_under(full))) {
        let numbers: Vec<u32> = match is_compact {
            true => digits(cells[0]).collect(),
            false => cells.iter().map(|cell| cell.parse().unwrap_or(0.0) as u32).collect(),
        };
        if seen.len() + numbers.len() > Size::MAX_CELLS
            || !numbers.iter().all(|&it| seen.insert(it))
        {
            break;
        }
        largest = numbers.iter().fold(largest, |largest, &number| largest.max(number as usize));
        text += &(cells.join(" ") + "/");
        let is_complete = largest + usize::from(seen.contains(&0)) == seen.len();
        if count > 1 && is_complete && size.is_none_or(|size| size.rows() == count) {
            longest = Some((count, text.len()));
        }
    }
    let (count, length) = longest?;
    Some((count, Board::parse(&text[..length], size).ok()?))
        .filter(|_| !has_unaligned_gap(&rows[..count], full))
}

/// Whether a row has a gap, although the others do not stand in columns.
fn has_unaligned_gap(rows: &[Row<'_>], full: &Row<'_>) -> bool {
    let columns: usize = pieces(full.text).count();
    rows.iter().any(|row| pieces(row.text).count() < columns)
        && rows.iter().any(|row| row.is_misaligned(full))
}

/// Parses two or more rows as one board, in order to get an error message for them.
fn one_board(rows: &[Row<'_>], size: Option<Size>) -> Entry {
    let full: &Row<'_> = fuller(&rows[0], &rows[1]);
    let has_columns: bool = !has_unaligned_gap(rows, full);
    let cells = |row: &Row<'_>| -> String {
        let as_they_are = || pieces(row.text).map(|(_, piece)| piece).collect();
        row.cells_under(full).filter(|_| has_columns).unwrap_or_else(as_they_are).join(" ") + "/"
    };
    let explain = |error: BoardError| {
        let last: usize = rows[rows.len() - 1].line;
        let span: String = if last > rows[0].line {
            format!("in the rows down to line {last}, ")
        } else {
            String::new()
        };
        let advice = "; if these are several boards, put an empty line between them";
        format!("{span}{error}{}", if rows.len() > full.width() + 1 { advice } else { "" })
    };
    let text: String = rows.iter().map(cells).collect();
    Entry::new(rows[0].line, Board::parse(&text, size).map_err(explain))
}
