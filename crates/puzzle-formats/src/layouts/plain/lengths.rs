//! The layout *boards and lengths*: each board has its shortest length on the line after it.

use super::grids;
use super::part::{Context, Form, Part};
use super::row::Row;
use crate::Known;
use crate::entry::Entry;

pub(super) fn read(rows: &[Row<'_>], context: &mut Context<'_>, parts: &mut Vec<Part>) {
    let length = |row: &Row<'_>| row.text.trim().parse::<u16>().ok();
    for rows in rows.split_inclusive(|row| length(row).is_some()) {
        let (last, board) = rows.split_last().expect("no part is empty");
        let mut found: Vec<Part> = Vec::new();
        grids::read(board, context, &mut found);
        match (&mut found[..], length(last)) {
            ([Part::Board(entry, _)], Some(length)) => {
                entry.notes().known = Some(Known::Length(length.into()));
                parts.append(&mut found);
            }
            _ => {
                let fault = Entry::fault(rows[0].line, "this is not one board and its length");
                parts.push(Part::Board(fault, Form::Line));
            }
        }
    }
}
