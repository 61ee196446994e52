//! Forms that are not read, and whose errors would otherwise name only a symptom.

use crate::words::pieces;

/// Why a line that did not read as a board is in a form that cannot, if it is.
pub(super) fn of(line: &str) -> Option<&'static str> {
    let longest: &str = pieces(line).map(|(_, it)| it).max_by_key(|it| it.len())?;
    let has_call: bool =
        line.match_indices('(').any(|(at, _)| line[..at].ends_with(char::is_alphabetic));
    let is_joined = |mark: char| {
        let mut cells = longest.split(mark);
        cells.clone().count() > 2 && cells.all(|it| (1..=2).contains(&it.len()))
    };
    if has_call
        && line.rsplit([']', ')']).skip(1).any(|it| {
            it.contains(['=', '.']) && !it.contains(['[']) && it.contains(char::is_alphabetic)
        })
        || line.contains("matrix(")
        || line.ends_with(".T")
    {
        Some(
            "this is code that may rearrange its numbers, and is not run; write the board's rows, or print it",
        )
    } else if ['-', ':'].into_iter().any(is_joined) {
        Some("cells are separated by spaces or commas, and by no other mark")
    } else if longest.len() >= 8 && !longest.contains(char::is_numeric) && pieces(line).count() == 1
    {
        Some("tiles are numbers; write 1 for A, 2 for B and so on, with 0 for the blank")
    } else if line.trim_start_matches(['[', '(', ' ']).contains("[[")
        && line.trim_start_matches(['[', '(', ' ']).starts_with(char::is_numeric)
    {
        Some("this list has other numbers beside a board; keep only the board")
    } else {
        None
    }
}
