//! Boards in plain text. `docs/boards.md` is the grammar.
//!
//! Lines become rows and labels, rows become boards and headings, and then labels and headings are
//! matched with the boards that they speak of.

mod grid;
mod item;
mod line;
mod meaning;
mod row;
mod words;

use puzzle_core::{Board, BoardError, Size};
use rayon::prelude::*;

use super::entry::Contents;
use super::entry::Entry;
use grid::Splitter;
use item::Item;
use line::Line;
pub(super) use meaning::unlabelled_goal;
use row::Row;
pub(super) use words::is_title;

/// The boards, if every line is one. That is what large files are, and it reads on every core.
pub(super) fn one_a_line(text: &str, size: Option<Size>) -> Option<Vec<Entry>> {
    Board::parse(text.lines().next()?, size).ok()?;
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let entry = |(index, line): (usize, &&str)| Entry::new(index + 1, Board::parse(line, size));
    let entries: Vec<Entry> = lines.par_iter().enumerate().with_min_len(1024).map(entry).collect();
    entries.iter().all(|entry| entry.board.is_ok()).then_some(entries)
}

pub(super) fn read(text: &str, size: Option<Size>, contents: &mut Contents) {
    let text: String = line::cleaned(text);
    let (mut items, mut rows): (Vec<Item>, Vec<Row<'_>>) = (Vec::new(), Vec::new());
    let (mut splitter, mut follows_a_gap) = (Splitter::new(size), false);
    let (mut rest, mut number): (&str, usize) = (&text, 1);
    while let Some(whole) = rest.lines().next() {
        let line = if line::is_border(whole) { Line::default() } else { Line::of(whole) };
        if line.index.is_some() || line.label.is_some() {
            splitter.read(&std::mem::take(&mut rows), &mut items);
            items.extend(line.index.map(|index| Item::Index(index.to_owned())));
            items.extend(line.marks_a_goal().then(|| Item::Goal(number, line.named_goal())));
        }
        // A list in brackets runs on until they close.
        let start: usize = whole.len() - line.cells.len();
        let list: Option<&str> = line::list_length(&rest[start..]).map(|it| &rest[start..][..it]);
        let cells: &str = list.unwrap_or(line.cells);
        let row = Row { line: number, text: cells, follows_a_gap };
        if cells.trim_start().bytes().take_while(|it| b"[({".contains(it)).count()
            > Board::MAX_NESTING
        {
            splitter.read(&std::mem::take(&mut rows), &mut items);
            items.push(Item::Board(Entry::fault(number, BoardError::Nesting)));
        } else if words::pieces(cells).next().is_none() {
            follows_a_gap |= !line::is_border(whole);
        } else {
            follows_a_gap = add(row, list.is_some(), size, &mut rows);
        }
        number += 1 + cells.matches('\n').count();
        rest = &rest[start + cells.len() + 1..];
    }
    splitter.read(&rows, &mut items);
    meaning::assemble(items, contents);
}

/// Adds a row. A list of lists that is not one board adds each as a row, and then says so.
fn add<'a>(row: Row<'a>, is_a_list: bool, size: Option<Size>, rows: &mut Vec<Row<'a>>) -> bool {
    let inner = (is_a_list && (row.has_rows() || row.text.contains(['"', '\''])))
        .then(|| line::items(row.text))
        .flatten()
        .filter(|items| items.iter().any(|(_, item)| words::holds_a_board(item, 4)))
        .filter(|_| row.alone(size).1.is_err());
    let Some(inner) = inner else {
        rows.push(row);
        return false;
    };
    let (mut line, mut passed): (usize, usize) = (row.line, 0);
    for (start, text) in inner {
        line += row.text[passed..start].matches('\n').count();
        rows.push(Row { line, text, follows_a_gap: passed == 0 });
        passed = start;
    }
    true
}
