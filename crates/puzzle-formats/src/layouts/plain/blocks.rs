//! Blocks of rows that hold more than one grid: two grids side by side, or one with its rows and columns numbered.

use puzzle_core::Board;

use crate::words::{has_a_word, pieces};

/// Separates the labels of a line that has several. It does not count as a line break.
pub(super) const NEXT_LABEL: char = '\r';

/// The most rows of such a block.
const MOST_ROWS: usize = 32;

/// The text with plain grids in place of such blocks. Its lines keep their numbers.
pub(super) fn with_blocks_apart(text: String) -> String {
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    let rows: Vec<Vec<&str>> = text.split('\n').map(cells).collect();
    let mut first: usize = 0;
    for block in rows.chunk_by(|row, next| row.len() == next.len()) {
        let (above, span) = (first.checked_sub(1), first..first + block.len());
        first = span.end;
        if !(2..=MOST_ROWS).contains(&block.len()) || block[0].len() < 3 {
            continue;
        }
        let columns: usize = block[0].len();
        let is_counting = |cells: &mut dyn Iterator<Item = &&str>| {
            let numbers: Vec<Option<usize>> = cells.map(|it| it.parse().ok()).collect();
            [0, 1]
                .into_iter()
                .any(|from| numbers.iter().copied().eq((from..from + numbers.len()).map(Some)))
        };
        let header: Option<usize> =
            above.filter(|&it| rows[it].len() + 1 == columns && is_counting(&mut rows[it].iter()));
        if let (Some(header), Some(grid)) = (header, grid(block, 1..columns))
            && is_counting(&mut block.iter().map(|row| &row[0]))
        {
            lines[header..span.end].fill(String::new());
            lines[span.start] = grid;
        } else if let [Some(left), Some(right)] =
            [0..columns / 2, columns / 2..columns].map(|it| grid(block, it))
        {
            let labels: Option<[String; 2]> = above.and_then(|it| two_labels(&lines[it]));
            lines[span.start - usize::from(labels.is_some())..span.end].fill(String::new());
            let [one, other] = labels.unwrap_or_default();
            lines[span.start] = [one, left, other, right].join(&NEXT_LABEL.to_string());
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
