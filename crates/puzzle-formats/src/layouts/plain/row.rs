//! A line of cells: a whole board, a row of one, or a size or a count.

use std::ops::Range;

use puzzle_core::{Board, BoardError, Size};

use crate::words::{holds_a_board, pieces};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) follows_a_gap: bool,
}

/// A line that announces what follows.
#[derive(Clone)]
pub(super) enum Heading {
    /// The side of square boards, or their count.
    Number(usize),
    /// A number after a label such as `Size:`. It is the side of square boards, their count, or
    /// their number of cells or tiles.
    Labelled(usize),
    Size(Size),
    /// What is wrong with a size that has a label.
    Broken(String),
    /// `7.` above a grid.
    Index(usize),
}

impl<'a> Row<'a> {
    /// Whether the line has rows of its own, so that it is no row of a grid.
    pub(super) fn has_rows(&self) -> bool {
        let inner: &str = self.text.trim_matches(|it: char| !it.is_alphanumeric());
        inner.contains(['/', ']', ')', '}'])
            || inner.contains(';') && inner.split(';').any(|part| pieces(part).count() > 1)
    }

    /// About how many cells it has.
    pub(super) fn width(&self) -> usize {
        let lengths = pieces(self.text).map(|(_, piece)| piece.chars().count());
        match (lengths.clone().count(), lengths.max().unwrap_or(0)) {
            (1, longest) | (_, longest @ 6..) => longest,
            (count, _) => count,
        }
    }

    /// Its cells, if they line up with those of a full row. A gap among them is then the blank.
    pub(super) fn cells_under(&self, full: &Row<'_>) -> Option<Vec<&'a str>> {
        let mut cells: Vec<&str> = pieces(self.text).map(|(_, cell)| cell).collect();
        let (own, wanted) = (self.places(), full.places());
        if own.len() + 1 == wanted.len() {
            let overlap =
                |(a, b): (&Range<usize>, &Range<usize>)| a.start < b.end && b.start < a.end;
            let gap: usize = own.iter().zip(&wanted).take_while(|&pair| lines_up(pair)).count();
            let reach: usize = if self.is_delimited() {
                self.text.matches(DELIMITERS).count() + 1
            } else {
                self.text.len()
            };
            if own[gap..].iter().zip(&wanted[gap + 1..]).all(lines_up)
                && (self.is_delimited()
                    || self.text.chars().all(|it| it == ' ' || it.is_ascii_digit()))
                && wanted[gap].end <= reach
                && self.is_delimited() == full.is_delimited()
                && !cells.iter().any(|cell| cell.len() > 1 && cell.starts_with('0'))
                && !own.iter().any(|place| overlap((place, &wanted[gap])))
            {
                cells.insert(gap, "0");
            }
        }
        (cells.len() == wanted.len() && !self.has_rows()).then_some(cells)
    }

    /// Whether it has as many cells as a full row, but not in line with them. A gap then shows nothing.
    pub(super) fn is_misaligned(&self, full: &Row<'_>) -> bool {
        let (own, wanted) = (self.places(), full.places());
        own.len() == wanted.len() && !own.iter().zip(&wanted).all(lines_up)
    }

    fn is_delimited(&self) -> bool {
        self.text.contains(DELIMITERS)
    }

    /// Where each cell is: in which column of a spreadsheet, or else at which characters.
    fn places(&self) -> Vec<Range<usize>> {
        let is_delimited: bool = self.is_delimited();
        let place = |(column, cell): (usize, &str)| {
            let start: usize = cell.as_ptr() as usize - self.text.as_ptr() as usize;
            if is_delimited { column..column + 1 } else { start..start + cell.len() }
        };
        pieces(self.text).map(place).collect()
    }

    /// The line as one board, and the bare index before it if it needs one to be that.
    pub(super) fn alone(&self, size: Option<Size>) -> (Option<&'a str>, Result<Board, BoardError>) {
        let whole = Board::parse(unquoted(self.text), size);
        let text: &str = self.text.trim_start();
        let (index, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(0));
        let is_a_board = || index.len() > 4 && Board::parse(index, size).is_ok();
        if whole.is_ok()
            || index.is_empty()
            || is_a_board()
            || !rest.starts_with([' ', '\t', ',', ';'])
        {
            return (None, whole);
        }
        match Board::parse(unquoted(rest), size) {
            // With these, the cells after the index at least have the shape of a board.
            indexed
            @ (Ok(_) | Err(BoardError::Repeated { .. } | BoardError::OutOfRange { .. }))
                if !matches!(
                    whole,
                    Err(BoardError::Repeated { .. } | BoardError::OutOfRange { .. })
                ) =>
            {
                (Some(index), indexed)
            }
            _ => (None, whole),
        }
    }

    /// Whether its cells would be a board with the index among them, given a size.
    pub(super) fn is_a_flat_board(&self) -> bool {
        let line = Size::new(1, pieces(self.text).count());
        line.is_ok_and(|line| Board::parse(self.text, Some(line)).is_ok())
    }

    pub(super) fn heading(&self) -> Option<Heading> {
        let pieces: Vec<&str> = pieces(self.text).map(|(_, piece)| piece).take(4).collect();
        match pieces[..] {
            [one] if holds_a_board(one, 4) => None,
            [one] if let Ok(number @ 1..) = one.parse() => Some(Heading::Number(number)),
            [one] if let Some(index) = one.strip_suffix('.') => {
                index.parse().ok().map(Heading::Index)
            }
            [size] => size.parse().ok().map(Heading::Size),
            [rows, columns] | [rows, "x" | "×" | "by", columns] => {
                Size::new(rows.parse().ok()?, columns.parse().ok()?).ok().map(Heading::Size)
            }
            _ => None,
        }
    }
}

fn lines_up((a, b): (&Range<usize>, &Range<usize>)) -> bool {
    a.start == b.start || a.end == b.end
}

/// A spreadsheet's cell without the empty ones beside it, and without its quotes.
pub(super) fn unquoted(text: &str) -> &str {
    let text: &str = text.trim_matches(|it: char| it.is_whitespace() || ",;".contains(it));
    let inner = |quote: char| {
        text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote))
    };
    inner('"').or(inner('\'')).unwrap_or(text)
}
