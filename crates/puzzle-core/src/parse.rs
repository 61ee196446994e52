//! Reads one board from text.

use std::str::FromStr;

use smallvec::SmallVec;

use crate::{Board, BoardError, Size, SizeError};

/// The words of a board's text, and where its rows end.
#[derive(Default)]
struct Words<'a> {
    words: SmallVec<[&'a str; 32]>,
    /// The number of words before each `/`, line break or inner closing bracket.
    row_ends: SmallVec<[usize; 8]>,
    /// The number of words before each `;`.
    semicolons: SmallVec<[usize; 8]>,
}

impl<'a> Words<'a> {
    fn split(text: &'a str) -> Result<Self, BoardError> {
        let mut this = Self::default();
        let mut start: usize = 0;
        // The closing brackets that are still to come, the innermost last.
        let mut open: SmallVec<[char; Board::MAX_NESTING]> = SmallVec::new();
        for (at, symbol) in text.char_indices() {
            let is_mark =
                matches!(symbol, '/' | ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}');
            if !is_mark && !symbol.is_whitespace() {
                continue;
            }
            this.push(&text[start..at]);
            start = at + symbol.len_utf8();
            let count = this.words.len();
            match symbol {
                _ if count > Size::MAX_CELLS => return Err(SizeError::TooLarge.into()),
                '[' | '(' | '{' if open.len() == Board::MAX_NESTING => {
                    return Err(BoardError::Nesting);
                }
                '[' => open.push(']'),
                '(' => open.push(')'),
                '{' => open.push('}'),
                ']' | ')' | '}' => {
                    open.pop().filter(|&it| it == symbol).ok_or(BoardError::Brackets)?;
                    // The parentheses of a call, as in `array([…])`, do not make a flat list into a single row.
                    let is_outermost: bool = open.is_empty() || open[..] == [')'] && symbol != ')';
                    let is_filler = |it: char| it.is_whitespace() || ",;|()[]{}".contains(it);
                    if !is_outermost || !text[start..].trim_start_matches(is_filler).is_empty() {
                        mark(&mut this.row_ends, count);
                    }
                }
                // Inside brackets, a line break only wraps a long list.
                '\n' if !open.is_empty() => {}
                '/' | '\n' => mark(&mut this.row_ends, count),
                ';' => mark(&mut this.semicolons, count),
                _ => {}
            }
        }
        this.push(&text[start..]);
        if open.is_empty() { Ok(this) } else { Err(BoardError::Brackets) }
    }

    #[inline]
    fn push(&mut self, word: &'a str) {
        match word.as_bytes() {
            [] => {}
            [b'"', _, .., b'"'] | [b'\'', _, .., b'\''] => {
                self.words.push(&word[1..word.len() - 1])
            }
            _ => self.words.push(word),
        }
    }

    /// Whether each word is a whole row with one character a cell, as in `234/15x/768`.
    /// A column of numbers is never taken for that, since it holds the one-character tile 1.
    fn is_compact(&self) -> bool {
        self.every_word_stands_alone() && self.words.iter().all(|word| word.len() > 1)
    }

    /// Whether its words are the rows of a board side by side, as in `142 305 678`. Tiles that are written at one width,
    /// as `001` or `1.0`, are not.
    fn are_rows(&self, size: Option<Size>) -> bool {
        let count: usize = self.words.len();
        let columns: usize = size.filter(|it| it.rows() == count).map_or(count, Size::columns);
        (self.row_ends.is_empty() && self.semicolons.is_empty() && columns >= 3 && count >= 2)
            && self.words.iter().all(|word| word.len() == columns)
            && !self.words.iter().all(|word| word.starts_with('0') || word.contains('.'))
    }

    fn every_word_stands_alone(&self) -> bool {
        let ends_here = |ends: &[usize], count: usize| ends.binary_search(&count).is_ok();
        (1..self.words.len())
            .all(|count| ends_here(&self.row_ends, count) || ends_here(&self.semicolons, count))
    }
}

/// Notes a boundary after `count` words, once.
fn mark(ends: &mut SmallVec<[usize; 8]>, count: usize) {
    if count > ends.last().copied().unwrap_or(0) {
        ends.push(count);
    }
}

/// The number that a word stands for, with 0 for any of the blank's spellings.
fn number(word: &str, radix: u32) -> Option<u32> {
    match word {
        _ if let &[digit @ b'0'..=b'9'] = word.as_bytes() => Some((digit - b'0').into()),
        "x" | "X" | "_" | "__" | "." | "*" | "None" | "null" => Some(0),
        _ if word.starts_with('+') => None,
        // A grid with an empty cell is often saved as decimals.
        _ => u32::from_str_radix(word.strip_suffix(".0").unwrap_or(word), radix).ok(),
    }
}

/// A whole number as NumPy writes a float: `2.` or `2.000e+00`.
fn whole_float(word: &str) -> Option<u32> {
    let number: f64 =
        word.parse().ok().filter(|_| word.starts_with(|it: char| it.is_ascii_digit()))?;
    (number.fract() == 0.0).then_some(number as u32)
}

/// Whether a word that is no tile could stand for the blank. `?` is an open cell, `#` may start a comment,
/// and the letter `O` among numbers is a typing error.
fn may_be_the_blank(word: &str) -> bool {
    word == "-1"
        || word.chars().count() == 1
            && !word.contains(['?', '#', 'O', '\u{fffd}'])
            && !word.contains(char::is_numeric)
}

/// Whether the numbers apart from one cell's are all the tiles of a board. A small one would too often be that by chance.
#[cold]
fn lacks_only_the_blank(numbers: &[u32], cell: usize) -> bool {
    let mut others: Vec<u32> = [&numbers[..cell], &numbers[cell + 1..]].concat();
    others.sort_unstable();
    numbers.len() >= 6 && others.into_iter().eq(1..numbers.len() as u32)
}

fn not_a_tile(word: &str) -> BoardError {
    const SHOWN: usize = 20;
    let shown: String = word.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    BoardError::NotATile(if word.chars().nth(SHOWN).is_some() { shown + "…" } else { shown })
}

/// The size of `cells` cells whose rows end at `row_ends`. No rows at all make a flat list.
fn shape(cells: usize, row_ends: &[usize], given: Option<Size>) -> Result<Size, BoardError> {
    let Some(&columns) = row_ends.first() else {
        return match (given, cells.isqrt()) {
            (Some(size), _) => Ok(size),
            (None, side) if side * side == cells => Ok(Size::new(side, side)?),
            (None, _) => Err(BoardError::NotSquare(cells)),
        };
    };
    let last_end = (row_ends.last() != Some(&cells)).then_some(&cells);
    for (index, end) in row_ends.iter().chain(last_end).enumerate() {
        let found = end - index * columns;
        if found != columns {
            return Err(BoardError::Ragged { row: index + 1, found, expected: columns });
        }
    }
    let found = Size::new(cells / columns, columns)?;
    match given {
        Some(expected) if expected != found => Err(BoardError::Shape { found, expected }),
        _ => Ok(found),
    }
}

impl Board {
    /// How deeply the brackets in a board's text may nest.
    pub const MAX_NESTING: usize = 16;

    /// Reads a board as people type it, or as programming languages print a list or a matrix.
    ///
    /// The text's own rows give the size. A flat list is square, unless `size` says otherwise.
    /// The blank is `0`, `x`, `X`, `_`, `__`, `.`, `*`, `None` or `null`, or else the number of cells. From six cells
    /// up, it may also be `-1` or a single character other than `?`, `#` and `O`, if all the tiles are there.
    ///
    /// ```
    /// # use puzzle_core::Board;
    /// for text in ["2 3 4 1 5 0 7 6 8", "234/15x/768", "[[2,3,4],[1,5,9],[7,6,8]]"] {
    ///     assert_eq!(Board::parse(text, None)?.to_string(), "2 3 4/1 5 0/7 6 8");
    /// }
    /// # Ok::<(), puzzle_core::BoardError>(())
    /// ```
    pub fn parse(text: &str, size: Option<Size>) -> Result<Board, BoardError> {
        let (size, numbers) = read_cells(text, size, &[])?;
        Board::from_numbers(size, &numbers)
    }
}

/// The number that stands for an open cell.
pub(crate) const OPEN: u32 = u32::MAX;

/// The size of the board in a text, and the number in each cell. Any of the words in `open` is [`OPEN`].
#[inline]
pub(crate) fn read_cells(
    text: &str,
    size: Option<Size>,
    open: &[&str],
) -> Result<(Size, SmallVec<[u32; 32]>), BoardError> {
    let number = |word: &str, radix: u32| match open.contains(&word) {
        true => Some(OPEN),
        false => number(word, radix).map(|it| it.min(OPEN - 1)),
    };
    // A 4x4 board as one 64-bit number.
    let hex = text
        .trim()
        .strip_prefix("0x")
        .filter(|it| it.len() == 16 && it.bytes().all(|it| it.is_ascii_hexdigit()));
    let mut text = Words::split(hex.unwrap_or(text.trim()))?;
    if text.words.is_empty() {
        return Err(BoardError::Empty);
    }
    // A `;` after the last cell ends a statement or a spreadsheet's cell, not a row.
    if text.semicolons.last() == Some(&text.words.len()) {
        text.semicolons.pop();
    }
    if text.are_rows(size) {
        text.row_ends.extend(1..=text.words.len());
    }
    let compact = text.is_compact();
    if !text.semicolons.is_empty() && (compact || !text.every_word_stands_alone()) {
        text.row_ends.append(&mut text.semicolons);
        text.row_ends.sort_unstable();
        text.row_ends.dedup();
    }

    let mut numbers: SmallVec<[u32; 32]> = SmallVec::new();
    // Where only some words have a point, `1.` is more likely an index than a tile.
    let has_floats: bool = text.words.iter().all(|word| word.contains('.'));
    // In a compact board that is too small for hex, a letter such as `b` is no number.
    let radix: u32 =
        if compact && text.words.iter().map(|it| it.len()).sum::<usize>() > 10 { 16 } else { 10 };
    // The one cell that is no number but may be a sign for the blank, with its word.
    let mut sign: Option<(usize, &str)> = None;
    for (index, &word) in text.words.iter().enumerate() {
        let mut add = |cell: &str, number: Option<u32>| {
            match (number, sign) {
                (Some(_), _) => {}
                (None, None) if may_be_the_blank(cell) => sign = Some((numbers.len(), word)),
                (None, _) => return Err(not_a_tile(sign.map_or(word, |(_, first)| first))),
            }
            numbers.push(number.unwrap_or(0));
            Ok(())
        };
        if !compact {
            let float = || whole_float(word).filter(|&it| has_floats && it != OPEN);
            add(word, number(word, radix).or_else(float))?;
            continue;
        }
        word.split_inclusive(|_| true).try_for_each(|digit| add(digit, number(digit, radix)))?;
        if let Some(end) = text.row_ends.get_mut(index) {
            *end = numbers.len();
        }
    }
    if let Some((_, word)) = sign.filter(|&(cell, _)| !lacks_only_the_blank(&numbers, cell)) {
        return Err(not_a_tile(word));
    }

    let size = shape(numbers.len(), &text.row_ends, size)?;
    // Beside open cells, nothing would tell the blank written as the number of cells from a typo.
    if !numbers.iter().any(|&number| number == 0 || number == OPEN)
        && let Some(blank) = numbers.iter_mut().find(|number| **number as usize == size.cells())
    {
        *blank = 0;
    }
    Ok((size, numbers))
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::parse(text, None)
    }
}
