//! Splits rows into boards. A board holds each tile once, which tells where it ends.

use std::collections::{HashMap, HashSet};

use puzzle_core::{Board, BoardError, Size};

use super::item::Item;
use super::row::{Heading, Row};
use super::words::{digits, holds_a_board, pieces};
use crate::entry::Entry;

#[derive(Clone, Copy)]
pub(super) struct Splitter {
    /// The size that every board must have.
    size: Option<Size>,
    /// The last size that the text announced, which gives a flat list its shape.
    announced: Option<Size>,
}

impl Splitter {
    pub(super) fn new(size: Option<Size>) -> Self {
        Self { size, announced: None }
    }

    /// Reads the rows between two titles. Empty lines end boards, unless that leaves some broken
    /// and ignoring them does not.
    pub(super) fn read(&mut self, rows: &[Row<'_>], items: &mut Vec<Item>) {
        let paragraphs = rows.chunk_by(|_, next| !next.follows_a_gap);
        let (before, count) = (*self, items.len());
        if paragraphs.clone().all(|paragraph| self.split_wholly(paragraph, items)) {
            return;
        }
        *self = before;
        items.truncate(count);
        if !self.split_wholly(rows, items) {
            paragraphs.for_each(|paragraph| self.salvage(paragraph, items));
        }
    }

    /// Adds the rows as boards and the headings above them, or else adds nothing.
    fn split_wholly(&mut self, mut rows: &[Row<'_>], items: &mut Vec<Item>) -> bool {
        let (before, count, mut headings) = (*self, items.len(), 0_usize);
        while let Some(row) = rows.first() {
            let (taken, item) = match longest_grid(rows, self.size) {
                Some((taken, board)) => {
                    (taken, Item::Board(Entry::new(row.line, Ok::<_, String>(board))))
                }
                None => (1, self.line(row)),
            };
            match (item, row.heading()) {
                (item, _) if item.is_a_board() => {
                    items.push(item);
                    headings = 0;
                }
                // A count, a size and an index at most.
                (_, Some(heading)) if headings < 3 => {
                    self.announce(row, heading, items);
                    headings += 1;
                }
                _ => break,
            }
            rows = &rows[taken..];
        }
        let is_whole = rows.is_empty() && headings == 0;
        if !is_whole {
            *self = before;
            items.truncate(count);
        }
        is_whole
    }

    fn announce(&mut self, row: &Row<'_>, heading: Heading, items: &mut Vec<Item>) {
        self.announced = if let Heading::Size(size) = heading { Some(size) } else { None };
        items.push(Item::Heading(row.line, heading));
    }

    fn line(&self, row: &Row<'_>) -> Item {
        let announced =
            self.announced.filter(|_| self.size.is_none()).map(|it| row.alone(Some(it)));
        let (index, board) =
            announced.filter(|it| it.1.is_ok()).unwrap_or_else(|| row.alone(self.size));
        let mut entry = Entry::new(row.line, board);
        let Some(index) = index else { return Item::Board(entry) };
        entry.notes().id = Some(index.to_owned());
        let has_a_size = self.size.or(self.announced).is_some();
        if !has_a_size && row.is_a_flat_board() {
            Item::MaybeIndexed(entry)
        } else {
            Item::Board(entry)
        }
    }

    /// Reads adjacent rows among which there is a fault. Where most lines of a width are boards,
    /// they are a list and stand alone. Rows that are left together are one invalid board.
    fn salvage(&mut self, mut rows: &[Row<'_>], items: &mut Vec<Item>) {
        if self.split_wholly(rows, items) {
            return;
        }
        while let [row, rest @ ..] = rows
            && let Some(heading) = row.heading()
            && rest.last().is_none_or(|last| last.width() > row.width())
        {
            self.announce(row, heading, items);
            rows = rest;
        }
        let is_a_board =
            |row: &Row<'_>| holds_a_board(row.text, 4) || row.alone(self.size).1.is_ok();
        let traits: Vec<(usize, bool)> =
            rows.iter().map(|row| (row.width(), is_a_board(row))).collect();
        let mut votes: HashMap<usize, isize> = HashMap::new();
        for &(width, is_a_board) in &traits {
            for near in width.saturating_sub(1)..=width + 1 {
                *votes.entry(near).or_default() += if is_a_board { 1 } else { -1 };
            }
        }
        let stands_alone =
            |at: usize| rows[at].has_rows() || traits[at].1 && votes[&traits[at].0] > 0;
        let mut start: usize = 0;
        for end in (1..=rows.len())
            .filter(|&end| end == rows.len() || stands_alone(end - 1) || stands_alone(end))
        {
            match &rows[std::mem::replace(&mut start, end)..end] {
                [row] => items.push(self.line(row)),
                grid if self.split_wholly(grid, items) => {}
                grid => items.push(Item::Board(one_board(grid, self.size))),
            }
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
            false => cells.iter().map(|cell| cell.parse().unwrap_or(0)).collect(),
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
}

/// Two or more rows as one board, for the sake of its fault.
fn one_board(rows: &[Row<'_>], size: Option<Size>) -> Entry {
    let full: &Row<'_> = fuller(&rows[0], &rows[1]);
    let cells = |row: &Row<'_>| -> String {
        let as_they_are = || pieces(row.text).map(|(_, piece)| piece).collect();
        row.cells_under(full).unwrap_or_else(as_they_are).join(" ") + "/"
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
