//! Tells tiles from words, and so a board with a typo from a title.

use puzzle_core::Board;

/// The pieces of a line between separators, each with the spreadsheet column that it is in.
pub(super) fn pieces(line: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_separator = |symbol: char| symbol.is_whitespace() || "/[](){}\"'".contains(symbol);
    let columns = line.split([',', ';', '\t', '|']).enumerate();
    columns.flat_map(move |(column, cell)| {
        cell.split(is_separator).filter(|piece| !piece.is_empty()).map(move |piece| (column, piece))
    })
}

/// The cells of a piece with one character a cell. Whatever is no number counts as 0.
pub(super) fn digits(piece: &str) -> impl Iterator<Item = u32> {
    piece.chars().map(|digit| digit.to_digit(16).unwrap_or(0))
}

/// Whether all but about one of some cells could be a board's.
fn is_nearly_a_permutation(cells: impl Iterator<Item = u32>) -> bool {
    let mut cells: Vec<u32> = cells.collect();
    let count: usize = cells.len();
    cells.retain(|&cell| cell as usize <= count);
    cells.sort_unstable();
    cells.dedup();
    cells.len() + (count / 8).max(1) >= count
}

/// Whether a line holds a board, give or take a typo, with at least `least` numbers if it is spaced.
pub(super) fn holds_a_board(line: &str, least: usize) -> bool {
    let numbers = pieces(line).filter_map(|(_, piece)| piece.parse().ok());
    let is_compact = |token: &str| {
        let cells: String = token.replace('/', "");
        cells.chars().count() >= 6 && is_nearly_a_permutation(digits(&cells))
    };
    numbers.clone().count() >= least && is_nearly_a_permutation(numbers)
        || line
            .split(|symbol: char| !symbol.is_alphanumeric() && !"/._*".contains(symbol))
            .any(is_compact)
}

/// Whether a piece is further from being cells than one typo.
fn is_word(piece: &str) -> bool {
    let count = |test: fn(char) -> bool| piece.chars().filter(|&symbol| test(symbol)).count();
    let foreign = count(|it| it.is_alphabetic() && !it.is_ascii_hexdigit() && !"xX".contains(it));
    let is_capitalised =
        piece.len() > 1 && piece.starts_with(char::is_uppercase) && count(char::is_uppercase) == 1;
    (foreign > 1 || foreign == 1 && (is_capitalised || !piece.is_ascii()))
        && count(char::is_alphabetic) >= count(char::is_numeric)
        && Board::parse(&format!("1 {piece}/"), None).is_err()
}

pub(super) fn has_a_word(line: &str) -> bool {
    line.contains(char::is_alphabetic) && pieces(line).any(|(_, piece)| is_word(piece))
}

/// Whether a line has words of its own, and is not a board or a row with a word in it.
pub(crate) fn is_title(line: &str) -> bool {
    if !has_a_word(line) {
        return false;
    }
    let pieces = pieces(line).map(|(_, piece)| piece);
    let words: usize = pieces.clone().filter(|piece| is_word(piece)).count();
    let others: usize = pieces.clone().count() - words;
    let is_tile = |piece: &&str| piece.len() <= 3 && piece.parse::<u32>().is_ok();
    let tiles: usize = pieces.clone().filter(is_tile).count();
    let starts_with_a_word = pieces.take(1).any(is_word);
    let is_a_row =
        words == 1 && tiles > 1 && tiles == others || !starts_with_a_word && tiles > words;
    !is_a_row && !holds_a_board(line, (2 * words + 1).min(6))
}
