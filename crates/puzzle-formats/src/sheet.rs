//! Records as CSV, under a header that names a `board` column.

use super::cell::original;
use super::entry::{Contents, Entry, Fields, Lines, field};
use super::error::{ReadError, ensure};
use super::plain::is_title;
use csv::{ReaderBuilder, StringRecord};
use puzzle_core::Size;

/// The delimiter, if `line` is a header. `board` alone is read as a title over plain boards.
pub(super) fn delimiter(line: &str) -> Option<u8> {
    let is_header = |&delimiter: &u8| {
        let names = line.split(char::from(delimiter)).map(|name| name.trim().trim_matches('"'));
        names.clone().any(|name| name.eq_ignore_ascii_case("board"))
            && names.filter(|name| !name.is_empty()).count() > 1
    };
    [b'\t', b';', b','].into_iter().find(is_header).filter(|_| !line.trim_start().starts_with('#'))
}

pub(super) fn read(
    lines: &mut Lines<'_>,
    delimiter: u8,
    size: Option<Size>,
    contents: &mut Contents,
) -> Result<(), ReadError> {
    let text: &str = lines.text;
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).comment(Some(b'#'));
    let (mut reader, mut row) = (builder.from_reader(text.as_bytes()), StringRecord::new());
    let (mut columns, mut start): (Vec<Option<&'static str>>, usize) = (Vec::new(), 0);
    loop {
        let has_row = reader.read_record(&mut row).map_err(|error| ReadError(error.to_string()))?;
        let end = reader.position().byte() as usize;
        for skipped in text[start..end].split_inclusive('\n') {
            match skipped.as_bytes() {
                [b'#', b'0'..=b'9', ..] => contents.warnings.push((
                    lines.at(start),
                    "this is a comment; if it starts with an id, put that in quotes".to_owned(),
                )),
                [b'#' | b'\n', ..] => {}
                _ => break,
            }
            start += skipped.len();
        }
        if !has_row {
            return Ok(());
        }
        let (line, source) = (lines.at(start), text[start..end].trim_end());
        start = end;

        let filled: Vec<&str> = row.iter().map(str::trim).filter(|it| !it.is_empty()).collect();
        // Files that were joined have a header each.
        if columns.is_empty() || self::delimiter(source).is_some() && filled.iter().all(is_name) {
            columns = header(&row, line)?;
        } else if source.contains('\n') && source.matches('"').count() % 2 == 1 {
            let fault = "a quote is never closed, so the lines after it were not read";
            contents.entries.push(Entry::fault(line, fault));
        } else if row.iter().skip(columns.len()).any(|extra| !extra.trim().is_empty()) {
            let (found, named) = (row.len(), columns.len());
            let fault = format!(
                "there are {found} fields under {named} names; put a board with `{}` in quotes",
                char::from(delimiter).escape_default()
            );
            contents.entries.push(Entry::fault(line, fault));
        } else if !matches!(filled[..], []) && !matches!(filled[..], [only] if is_heading(only)) {
            let cells = columns.iter().zip(&row);
            let fields: Fields =
                cells.filter_map(|(name, cell)| Some(((*name)?, value((*name)?, cell)))).collect();
            contents.entries.push(Entry::of_fields(line, fields, size));
        }
    }
}

fn header(row: &StringRecord, line: usize) -> Result<Vec<Option<&'static str>>, ReadError> {
    let columns: Vec<Option<&str>> =
        row.iter().map(|it| field(it.trim().trim_matches('"'))).collect();
    for name in ["id", "board", "goal", "optimal"] {
        let count = columns.iter().filter(|column| **column == Some(name)).count();
        ensure(count <= 1, &format!("the header on line {line} names `{name}` twice"))?;
    }
    Ok(columns)
}

fn is_name(cell: &&str) -> bool {
    !cell.contains(char::is_numeric)
}

/// Whether a cell that stands alone in its row is a comment or a title. One word may be an id.
fn is_heading(cell: &str) -> bool {
    cell.starts_with("# ") || cell.contains(' ') && is_title(cell)
}

fn value(name: &str, cell: &str) -> String {
    match name {
        "id" => original(cell).trim().to_owned(),
        _ => cell.split('#').next().unwrap_or_default().trim().to_owned(),
    }
}
