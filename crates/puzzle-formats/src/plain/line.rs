//! Says what each line of plain text is.

use puzzle_core::{Board, Goal};

use super::words::{has_a_word, holds_a_board, is_title, pieces};

/// A line, in the order of its parts. A title is a label with no cells after it.
#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) index: Option<&'a str>,
    pub(super) label: Option<&'a str>,
    /// The end of the line, where that is meant as cells.
    pub(super) cells: &'a str,
}

/// The text without comments, and with `|` for every drawn upright. Its lines stay where they are.
pub(super) fn cleaned(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.lines() {
        // `Puzzle #3: …` is a label, not a comment.
        let is_a_number_sign = |at: usize| {
            line[at + 1..].starts_with(char::is_numeric)
                && line[..at].trim_end().ends_with(char::is_alphabetic)
        };
        let end = line.match_indices('#').map(|(at, _)| at).find(|&at| !is_a_number_sign(at));
        clean.extend(line[..end.unwrap_or(line.len())].chars().map(|symbol| match symbol {
            '│' | '┃' | '║' => '|',
            '\u{2500}'..='\u{257f}' => '-',
            '\u{feff}' => ' ',
            other => other,
        }));
        // An empty line would end a grid, which a comment does not.
        clean += if end.is_some_and(|end| line[..end].trim().is_empty()) { "--\n" } else { "\n" };
    }
    clean
}

/// Whether a line is only drawn, as a rule or a border.
pub(super) fn is_border(line: &str) -> bool {
    line.chars().all(|it| it.is_whitespace() || "+-=|:~*_,;".contains(it))
        && line.chars().filter(|&it| "+-=~*_".contains(it)).count() > 1
}

impl<'a> Line<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let (index, rest) = split_index(text).map_or((None, text), |(it, rest)| (Some(it), rest));
        match split_label(rest) {
            Some((label, cells)) => Line { index, label: Some(label), cells },
            None if is_title(rest) => Line { label: Some(rest), ..Line::default() },
            None => Line { index, label: None, cells: rest },
        }
    }

    pub(super) fn marks_a_goal(&self) -> bool {
        let label: &str = self.label.unwrap_or_default();
        let label = label.trim_start_matches(|it: char| !it.is_alphanumeric()).to_lowercase();
        ["goal", "target", "final state", "目标"]
            .iter()
            .any(|start| label.replace('_', " ").starts_with(start))
    }

    /// The goal that a title such as `Goal: spiral` names.
    pub(super) fn named_goal(&self) -> Option<Goal> {
        let (_, last) = pieces(self.label?.rsplit([':', '=']).next()?).last()?;
        Goal::parse(last, None).ok().filter(|goal| goal.name().is_some())
    }
}

/// `7:`, `7)` or `7. `, and what follows. A `.` at the end of a line may be a blank.
fn split_index(text: &str) -> Option<(&str, &str)> {
    let text: &str = text.trim_start();
    let (index, rest) =
        text.split_at(text.find(|it: char| !it.is_ascii_digit()).filter(|&end| end > 0)?);
    let after_a_stop = rest
        .strip_prefix('.')
        .filter(|rest| rest.starts_with(char::is_whitespace) && pieces(rest).next().is_some());
    let is_a_time =
        rest.starts_with(':') && rest[1..].starts_with(char::is_numeric) && has_a_word(rest);
    rest.strip_prefix([':', ')']).or(after_a_stop).filter(|_| !is_a_time).map(|rest| (index, rest))
}

/// Words, and the board or the first row that follows them.
fn split_label(text: &str) -> Option<(&str, &str)> {
    let start: &str = text.trim_start();
    if !start.starts_with(char::is_alphabetic) {
        return None;
    }
    if let Some((label, cells)) =
        start.split_once([':', '：', '=']).filter(|it| !holds_a_board(it.0, 4))
    {
        // A call such as `np.array(` goes with the label.
        let cells: &str = split_label_without_colon(cells.trim_start()).map_or(cells, |it| it.1);
        let is_a_row =
            !cells.contains('/') && pieces(cells).count() > 1 && !cells.contains([':', '-']);
        let is_cells =
            cells.trim_start().starts_with(['[', '(', '{']) || is_a_row || holds_a_board(cells, 4);
        return (pieces(cells).next().is_none() || is_cells && !is_title(cells))
            .then_some((label, cells));
    }
    split_label_without_colon(start)
}

/// Without a colon, only a whole board or a list in brackets shows where a label ends.
fn split_label_without_colon(text: &str) -> Option<(&str, &str)> {
    let mut ends = text.match_indices(|it: char| it.is_whitespace() || "[(,;".contains(it));
    let end = ends.find(|&(at, _)| {
        pieces(&text[at..text.floor_char_boundary(at + 80)])
            .next()
            .is_none_or(|(_, next)| !has_a_word(next))
    });
    let (label, cells) = text.split_at(end?.0);
    let is_cells = cells.starts_with("([") || Goal::parse(cells, None).is_ok();
    (has_a_word(label) && is_cells).then_some((label, cells))
}

/// The length of the list that `text` opens, up to the end of the line where it closes.
/// `None` if it opens none, never closes, or nests too deeply.
pub(super) fn list_length(text: &str) -> Option<usize> {
    if !text.trim_start_matches([' ', '\t']).starts_with(['[', '(', '{']) {
        return None;
    }
    let mut depth: usize = 0;
    for (at, symbol) in text.char_indices() {
        match symbol {
            '[' | '(' | '{' => {
                depth = Some(depth + 1).filter(|&depth| depth <= Board::MAX_NESTING)?
            }
            ']' | ')' | '}' => depth = depth.checked_sub(1)?,
            '\n' if depth == 0 => return Some(at),
            _ => {}
        }
    }
    None
}

/// The inner lists or quoted strings that make up a list, if there is nothing else in it.
pub(super) fn items(list: &str) -> Option<Vec<(usize, &str)>> {
    let (mut items, mut start, mut depth): (Vec<(usize, &str)>, usize, usize) = (Vec::new(), 0, 0);
    let mut is_quoted = false;
    for (at, symbol) in list.char_indices() {
        let is_quote = "\"'".contains(symbol) && depth == 1 + usize::from(is_quoted);
        if !is_quoted && (is_quote || "[({".contains(symbol)) {
            (depth, is_quoted) = (depth + 1, is_quote);
            start = if depth == 2 { at } else { start };
        } else if "])}".contains(symbol) && !is_quoted || is_quote {
            (depth, is_quoted) = (depth.checked_sub(1)?, false);
            if depth == 1 {
                items.push((start, &list[start..=at]));
            }
        } else if depth < 2 && !symbol.is_whitespace() && !",;".contains(symbol) {
            return None;
        }
    }
    (!items.is_empty()).then_some(items)
}
