//! A line of cells: a whole board, a row of one, or a size or a count.

use puzzle_core::{Board, BoardError, Size};

use super::words::pieces;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) follows_a_gap: bool,
}

/// A line that announces what follows.
#[derive(Clone, Copy)]
pub(super) enum Heading {
    /// The side of square boards, or their count.
    Number(usize),
    Size(Size),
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

    /// Its cells, if they line up with those of a full row. An empty column is then the blank.
    pub(super) fn cells_under(&self, full: &Row<'_>) -> Option<Vec<&'a str>> {
        let (columns, mut cells): (Vec<usize>, Vec<&str>) = pieces(self.text).unzip();
        let wanted: Vec<usize> = pieces(full.text).map(|(column, _)| column).collect();
        if cells.len() + 1 == wanted.len() {
            let gap = columns.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
            let delimiters = self.text.matches([',', ';', '\t', '|']).count();
            if columns[gap..] == wanted[gap + 1..]
                && wanted[gap] <= delimiters
                && !columns.contains(&wanted[gap])
            {
                cells.insert(gap, "0");
            }
        }
        (cells.len() == wanted.len() && !self.has_rows()).then_some(cells)
    }

    /// The line as one board, and the bare index before it if it needs one to be that.
    pub(super) fn alone(&self, size: Option<Size>) -> (Option<&'a str>, Result<Board, BoardError>) {
        let whole = Board::parse(unquoted(self.text), size);
        let text: &str = self.text.trim_start();
        let (index, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(0));
        if whole.is_ok() || index.is_empty() || !rest.starts_with([' ', '\t', ',', ';']) {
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
            [one] if let Ok(number @ 1..) = one.parse() => Some(Heading::Number(number)),
            [one] if let Some(index) = one.strip_suffix('.') => {
                index.parse().ok().map(Heading::Index)
            }
            [size] => size.parse().ok().map(Heading::Size),
            [rows, columns] | [rows, "x" | "×", columns] => {
                Size::new(rows.parse().ok()?, columns.parse().ok()?).ok().map(Heading::Size)
            }
            _ => None,
        }
    }
}

/// A spreadsheet's cell without the empty ones beside it, and without its quotes.
fn unquoted(text: &str) -> &str {
    let text: &str = text.trim_matches(|it: char| it.is_whitespace() || ",;".contains(it));
    let inner = |quote: char| {
        text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote))
    };
    inner('"').or(inner('\'')).unwrap_or(text)
}
