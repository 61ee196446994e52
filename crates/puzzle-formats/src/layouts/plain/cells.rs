//! The layout *a cell a line*: the side or the size of a board, and then each of its cells on a line.

use puzzle_core::{Board, Size};

use super::part::{Context, Form, Part};
use super::row::{Heading, Row};
use crate::entry::Entry;
use crate::words::pieces;

pub(super) fn read(mut rows: &[Row<'_>], context: &Context<'_>, parts: &mut Vec<Part>) {
    // With a size from elsewhere, the boards need none of their own.
    let given: Option<Size> = context.size().filter(|size| rows.len().is_multiple_of(size.cells()));
    while let Some(first) = rows.first() {
        let size: Option<Size> = given.or_else(|| match first.heading()? {
            Heading::Number(side) => Size::new(side, side).ok(),
            Heading::Size(size) => Some(size),
            _ => None,
        });
        rows = &rows[usize::from(given.is_none())..];
        let Some(size) = size.filter(|&size| context.settings.size.is_none_or(|it| it == size))
        else {
            let fault = Entry::fault(first.line, "a size should stand here");
            return parts.push(Part::Board(fault, Form::Grid));
        };
        let (cells, rest) = rows.split_at(size.cells().min(rows.len()));
        let board: Result<Board, String> =
            match cells.iter().find(|row| pieces(row.text).count() > 1) {
                Some(row) => Err(format!("line {} has more than one cell", row.line)),
                None => {
                    let text: Vec<&str> = cells.iter().map(|row| row.text).collect();
                    Board::parse(&text.join(" "), Some(size)).map_err(|error| error.to_string())
                }
            };
        parts.push(Part::Board(Entry::new(first.line, board), Form::Grid));
        rows = rest;
    }
}
