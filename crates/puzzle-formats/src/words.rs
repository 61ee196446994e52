//! Tells tiles from words, and so a board with a typo from a title.

use puzzle_core::{Board, Goal};

/// The pieces of a line between separators, each with the spreadsheet column that it is in.
pub(crate) fn pieces(line: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_separator = |symbol: char| symbol.is_whitespace() || "/[](){}\"'".contains(symbol);
    let columns = line.split([',', ';', '\t', '|']).enumerate();
    columns.flat_map(move |(column, cell)| {
        cell.split(is_separator).filter(|piece| !piece.is_empty()).map(move |piece| (column, piece))
    })
}

/// The cells of a piece with one character a cell. Whatever is no number counts as 0.
pub(crate) fn digits(piece: &str) -> impl Iterator<Item = u32> {
    piece.chars().map(|digit| digit.to_digit(16).unwrap_or(0))
}

/// Whether all but about one of some cells could be a board's.
pub(crate) fn is_nearly_a_permutation(cells: impl Iterator<Item = u32>) -> bool {
    let mut cells: Vec<u32> = cells.collect();
    let count: usize = cells.len();
    cells.retain(|&cell| cell as usize <= count);
    cells.sort_unstable();
    cells.dedup();
    cells.len() + (count / 8).max(1) >= count
}

/// Whether a line holds a board, give or take a typo, with at least `least` numbers if it is spaced.
pub(crate) fn holds_a_board(line: &str, least: usize) -> bool {
    let numbers = pieces(line).filter_map(|(_, piece)| piece.parse().ok());
    let is_compact = |token: &str| {
        let cells: String = token.replace('/', "");
        cells.chars().count() >= 6 && is_nearly_a_permutation(digits(&cells))
    };
    let tokens = line.split(|symbol: char| !symbol.is_alphanumeric() && !"/._*".contains(symbol));
    let rows: Vec<&str> =
        line.split_whitespace().filter(|it| it.contains(char::is_numeric)).take(4).collect();
    numbers.clone().count() >= least && is_nearly_a_permutation(numbers)
        || tokens.clone().any(is_compact)
        // Its rows may stand side by side, as in `b12 345 678`.
        || rows.windows(3).any(|rows| rows.iter().all(|row| row.len() == 3) && is_compact(&rows.concat()))
        // A word may have run into it.
        || line.split(|it: char| !it.is_ascii_digit() && it != 'x').any(|it| it.len() >= 9 && is_compact(it))
        // The typo may be a mark that cuts the board in two.
        || tokens.clone().zip(tokens.skip(1)).any(|(first, second)| {
            first.len() + second.len() >= 8 && !has_a_word(first) && is_compact(&format!("{first}_{second}"))
        })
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

pub(crate) fn has_a_word(line: &str) -> bool {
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
    let is_tile = |piece: &&str| {
        let whole: &str = piece.strip_suffix(".0").or(piece.strip_suffix('.')).unwrap_or(piece);
        whole.len() <= 3 && whole.parse::<u32>().is_ok()
    };
    let tiles: usize = pieces.clone().filter(is_tile).count();
    let starts_with_a_word = pieces.take(1).any(is_word);
    let is_a_row =
        words == 1 && tiles > 1 && tiles == others || !starts_with_a_word && tiles > words;
    let list: &str =
        line.split_once('[').and_then(|(_, it)| it.rsplit_once(']')).unwrap_or_default().0;
    !is_a_row && !holds_a_board(line, (2 * words + 1).min(6)) && !holds_a_board(list, 6)
}

/// Whether a word starts as `goal` or `target` does, as in `goalState`. `Targets` does not count.
pub(crate) fn is_goal_word(word: &str) -> bool {
    let word: String = word.to_lowercase();
    let ending = ["goal", "target", "目标"].iter().find_map(|start| word.strip_prefix(start));
    ending.is_some_and(|ending| !["s", "ed", "ing"].contains(&ending))
}

/// The goal whose name ends a line, as in `Goal: blank first`.
pub(crate) fn named_goal(line: &str) -> Option<Goal> {
    let words: Vec<&str> =
        line.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let last =
        |count: usize| Goal::parse(&words[words.len().checked_sub(count)?..].join("-"), None).ok();
    [1, 2].into_iter().filter_map(last).find(|goal| goal.name().is_some())
}

/// A warning for a line that is not used as a goal, but names one or has a typo for `goal` in it.
pub(crate) fn mentions_a_goal(line: &str) -> Option<String> {
    let is_near = |word: &str, wanted: &str| {
        let (same, [own, other]) =
            (|pair: &(char, char)| pair.0 == pair.1, [word, wanted].map(str::chars));
        let start: usize = own.clone().zip(other.clone()).take_while(same).count();
        let end: usize = own.clone().rev().zip(other.clone().rev()).take_while(same).count();
        let [own, other]: [usize; 2] = [own.count(), other.count()];
        start + end + 1 >= own.max(other) && own.abs_diff(other) <= 1
    };
    let label: String = line.rsplit_once([':', '=']).map_or(line, |it| it.0).to_lowercase();
    let is_a_gap = |it: char| it.is_whitespace() || it == '"';
    let words: Vec<&str> = label.split(is_a_gap).filter(|it| !it.is_empty()).collect();
    let parts = words.iter().flat_map(|word| word.split(['_', ':', '='])).chain(words.clone());
    let is_like_a_label: bool = (words.len() <= 3 && line.contains([':', '='])
        || words.concat().chars().count() <= 7)
        && parts
            .chain([words.concat().as_str()])
            .any(|word| ["goal", "target", "目标"].iter().any(|it| is_near(word, it)));
    let warning = "this is not read as a goal; a goal needs a line that starts with `Goal:`, above the boards";
    (named_goal(line).is_some() || is_like_a_label).then(|| warning.to_owned())
}
