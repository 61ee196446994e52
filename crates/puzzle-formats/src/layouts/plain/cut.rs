//! Cuts a line into columns.

use std::ops::Range;

use super::row::unquoted;
use crate::words::holds_a_board;

/// With fewer cells, part of a longer line is too likely to be a board by chance.
pub(super) const LEAST_CELLS: usize = 6;

/// A line, cut into columns.
pub(super) struct Cut<'a> {
    pub(super) text: &'a str,
    pub(super) columns: Vec<Range<usize>>,
}

impl<'a> Cut<'a> {
    /// Splits a line at spaces, or at other delimiters if a whole board stands between two of them.
    /// Text in brackets or quotes is never split.
    pub(super) fn new(text: &'a str) -> Self {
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
            let is_free: bool = depth == 0 && !is_quoted || !can_group;
            if at == text.len() || is_free && is_delimiter(symbol) && !is_within_a_number(text, at)
            {
                columns.extend((!text[start..at].trim().is_empty()).then_some(start..at));
                start = at + symbol.len_utf8();
            }
        }
        Self { text, columns }
    }

    pub(super) fn span(&self, columns: Range<usize>) -> Option<&'a str> {
        let columns: &[Range<usize>] = self.columns.get(columns)?;
        Some(unquoted(&self.text[columns.first()?.start..columns.last()?.end]))
    }

    pub(super) fn cells(&self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.columns.iter().map(|column| unquoted(&self.text[column.clone()]))
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.cells().filter_map(|cell| cell.parse().ok())
    }
}

/// Whether the mark at a place is one of the commas of a number such as `2,031,102`, which has spaces around it.
fn is_within_a_number(text: &str, at: usize) -> bool {
    const LONGEST: usize = 32;
    let near = |range: Range<usize>| text.get(range).unwrap_or_default();
    let Some((_, before)) = near(at.saturating_sub(LONGEST)..at).rsplit_once(char::is_whitespace)
    else {
        return false;
    };
    let after: &str = near(at..text.len().min(at + LONGEST))
        .split(char::is_whitespace)
        .next()
        .unwrap_or_default();
    let word: String = format!("{before}{after}");
    let is_group = |(index, group): (usize, &str)| {
        group.bytes().all(|it| it.is_ascii_digit())
            && (group.len() == 3 || index == 0 && (1..3).contains(&group.len()))
    };
    after.starts_with(',') && word.split(',').enumerate().all(is_group)
}
