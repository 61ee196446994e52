//! The lines of a sheet.

use std::borrow::Cow;

use crate::cell::cells;

/// A quoted cell may run over this many lines.
const MOST_LINES: usize = 100;

/// A text from the start of some line, with that line's number.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a>(pub(super) usize, pub(super) &'a str);

impl<'a> Rest<'a> {
    /// The cells of the next row and the number of its lines, unless a quote in it is not closed.
    pub(super) fn row(self, delimiter: char) -> Option<(Vec<Cow<'a, str>>, usize)> {
        let mut end: usize = 0;
        (1..=MOST_LINES).zip(self.1.split_inclusive('\n')).find_map(|(count, line)| {
            end += line.len();
            let text: &str = self.1[..end].trim_start_matches('\u{feff}');
            Some((cells(text.trim_end_matches(['\r', '\n']), delimiter)?, count))
        })
    }
}

impl<'a> Iterator for Rest<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<(usize, &'a str)> {
        let (number, line) = (self.0, self.1.split_inclusive('\n').next()?);
        *self = Self(number + 1, &self.1[line.len()..]);
        Some((number, line.trim_end_matches(['\r', '\n'])))
    }
}

pub(super) fn is_empty(line: &str) -> bool {
    line.trim_matches(|it: char| it.is_whitespace() || ",;\"".contains(it)).is_empty()
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with("# ")
}

pub(super) fn is_number(cell: &str) -> bool {
    cell.trim().replace(',', ".").parse::<f64>().is_ok()
}

/// The number of cells up to the last that is filled.
pub(super) fn width(row: &[Cow<'_, str>]) -> usize {
    row.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
}
