//! Blocks of rows that hold more than one grid: two grids side by side, or one with its rows and columns numbered.

use std::borrow::Cow;
use std::iter::{from_fn, once};

use puzzle_core::Board;

use crate::words::{has_a_word, pieces};

/// Separates the labels of a line that has several. It does not count as a line break.
pub(super) const NEXT_LABEL: char = '\r';

/// The most rows of such a block.
const MOST_ROWS: usize = 32;

/// The text with plain grids in place of such blocks. Its lines keep their numbers.
pub(super) fn with_blocks_apart(text: String) -> String {
    let mut lines: Vec<Cow<'_, str>> = text.split('\n').map(Cow::from).collect();
    // A file may have millions of rows, so only those of one block are cut into cells at a time.
    let mut rows = text.split('\n').map(cells).peekable();
    let (mut block, mut first): (Vec<Vec<&str>>, usize) = (Vec::new(), 0);
    while let Some(row) = rows.next() {
        let (row_above, width) = (block.pop().unwrap_or_default(), row.len());
        block = once(row).chain(from_fn(|| rows.next_if(|it| it.len() == width))).collect();
        let (above, span) = (first.checked_sub(1), first..first + block.len());
        first = span.end;
        if !(2..=MOST_ROWS).contains(&block.len()) || width < 3 {
            continue;
        }
        let is_counting = |cells: &mut dyn Iterator<Item = &&str>| {
            let numbers: Vec<Option<usize>> = cells.map(|it| it.parse().ok()).collect();
            [0, 1]
                .into_iter()
                .any(|from| numbers.iter().copied().eq((from..from + numbers.len()).map(Some)))
        };
        let header: Option<usize> =
            above.filter(|_| row_above.len() + 1 == width && is_counting(&mut row_above.iter()));
        if let (Some(header), Some(grid)) = (header, grid(&block, 1..width))
            && is_counting(&mut block.iter().map(|row| &row[0]))
        {
            lines[header..span.end].fill("".into());
            lines[span.start] = grid.into();
        } else if let [Some(left), Some(right)] =
            [0..width / 2, width / 2..width].map(|it| grid(&block, it))
        {
            let labels: Option<[String; 2]> = above.and_then(|it| two_labels(&lines[it]));
            lines[span.start - usize::from(labels.is_some())..span.end].fill("".into());
            let [one, other] = labels.unwrap_or_default();
            lines[span.start] = [one, left, other, right].join(&NEXT_LABEL.to_string()).into();
        }
    }
    lines.join("\n")
}

/// A row's cells, without any arrow between two grids. A line of words has none.
fn cells(line: &str) -> Vec<&str> {
    let all = pieces(line).map(|(_, piece)| piece).filter(|it| !it.ends_with(['>', '→']));
    all.filter(|_| !has_a_word(line)).take(2 * MOST_ROWS + 1).collect()
}

/// Some columns of a block as the rows of a grid, if they make a board.
fn grid(block: &[Vec<&str>], columns: std::ops::Range<usize>) -> Option<String> {
    let rows: Vec<String> = block.iter().map(|row| row[columns.clone()].join(" ")).collect();
    let is_a_board: bool = columns.len() > 1 && Board::parse(&rows.join("/"), None).is_ok();
    is_a_board.then(|| rows.join(&NEXT_LABEL.to_string()))
}

/// The two halves of a line such as `Start state     Goal state`.
fn two_labels(line: &str) -> Option<[String; 2]> {
    let line: String = line.replace(['\t', ',', ';', '|', NEXT_LABEL], "  ");
    let (one, other) = line.trim().split_once("  ").or_else(|| line.trim().split_once(' '))?;
    (has_a_word(one) && has_a_word(other)).then(|| [one, other].map(|it| it.trim().to_owned()))
}
