//! Cuts plain text into labels, titles and rows of cells.

use puzzle_core::{Board, BoardError, Goal, Size};

use super::blocks::NEXT_LABEL;
use super::label::{self, ENDS};
use super::part::{Form, Item, Part};
use super::row::Row;
use super::tidy::is_border;
use crate::entry::Entry;
use crate::words::{has_a_word, holds_a_board, is_title, pieces};

pub(super) fn items(text: &str, size: Option<Size>) -> Vec<Item<'_>> {
    let (mut items, mut follows_a_gap): (Vec<Item<'_>>, bool) = (Vec::new(), false);
    let (mut rest, mut line): (&str, usize) = (text, 1);
    while let Some(end) = rest.find(['\n', NEXT_LABEL]) {
        let whole: &str = &rest[..end];
        let start: usize = end
            - if is_border(whole) { 0 } else { read_label(whole, size, line, &mut items).len() };
        // A list in brackets runs on until they close.
        let list: Option<usize> = list_length(&rest[start..]);
        let cells: &str = &rest[start..list.map_or(end, |length| start + length)];
        if cells.trim_start().bytes().take_while(|it| b"[({".contains(it)).count()
            > Board::MAX_NESTING
        {
            items
                .push(Item::Part(Part::Board(Entry::fault(line, BoardError::Nesting), Form::Line)));
        } else if pieces(cells).next().is_none() {
            follows_a_gap |= !is_border(whole);
        } else {
            let row = Row { line, text: cells, follows_a_gap };
            let inner: Option<Vec<Row<'_>>> = list.and_then(|_| boards_in_list(row, size));
            follows_a_gap = inner.is_some();
            match items.last_mut() {
                Some(Item::Rows(rows)) => rows.extend(inner.unwrap_or_else(|| vec![row])),
                _ => items.push(Item::Rows(inner.unwrap_or_else(|| vec![row]))),
            }
        }
        let (passed, later) = rest.split_at(start + cells.len() + 1);
        (rest, line) = (later, line + passed.matches('\n').count());
    }
    items
}

/// Adds what stands before a line's cells, and returns the cells. A title has none.
fn read_label<'a>(
    text: &'a str,
    size: Option<Size>,
    line: usize,
    items: &mut Vec<Item<'a>>,
) -> &'a str {
    let (index, rest) = split_index(text).map_or((None, text), |(it, rest)| (Some(it), rest));
    let cells: Option<&str> = cells_after_label(rest);
    let is_bare: bool = cells
        .is_some_and(|cells| pieces(cells).next().is_none() && !cells.contains(['[', '(', '{']));
    let index = index.map(|index| Item::Part(Part::Index(index.to_owned())));
    if let Some(size) = label::size(rest, line) {
        items.push(Item::Part(size));
        ""
    } else if let Some(goal) = label::open_goal(rest, size, line) {
        items.extend([Item::Title(""), Item::Part(goal)]);
        ""
    } else if let Some(cells) = cells.filter(|_| !is_bare) {
        let label: &str = &rest[..rest.len() - cells.len()];
        items.extend(index.into_iter().chain([Item::Title("")]));
        items.extend(
            label::of_cells(label, line)
                .into_iter()
                .chain(label::mentioned_size(label, line))
                .map(Item::Part),
        );
        cells
    } else if is_bare || is_title(rest) && !starts_with_a_row(rest) {
        items.extend(index.filter(|_| is_bare).into_iter().chain([Item::Title(rest)]));
        items.extend(label::of_title(rest, line).into_iter().map(Item::Part));
        ""
    } else {
        items.extend(index);
        rest
    }
}

/// Whether a line starts with several cells in square brackets. Words after those do not make it a title.
fn starts_with_a_row(text: &str) -> bool {
    let row = text.trim_start().strip_prefix('[').and_then(|it| it.split_once(']'));
    row.is_some_and(|(cells, _)| !has_a_word(cells) && cells.contains(','))
}

/// The rows of a list of lists that is not one board, but has boards in it.
fn boards_in_list(list: Row<'_>, size: Option<Size>) -> Option<Vec<Row<'_>>> {
    let inner =
        (list.has_rows() || list.text.contains(['"', '\''])).then(|| inner_lists(list.text))??;
    if !inner.iter().any(|(_, item)| holds_a_board(item, 4)) || list.alone(size).1.is_ok() {
        return None;
    }
    let (mut line, mut passed): (usize, usize) = (list.line, 0);
    let row = |(start, text)| {
        line += list.text[passed..start].matches('\n').count();
        Row { line, text, follows_a_gap: std::mem::replace(&mut passed, start) == 0 }
    };
    Some(inner.into_iter().map(row).collect())
}

/// `7:`, `7)` or `7. `, and what follows. A `.` at the end of a line may be a blank.
fn split_index(text: &str) -> Option<(&str, &str)> {
    // NumPy writes a row as `2. 3. 4.`.
    let is_decimal =
        |piece: &str| piece.strip_suffix('.').is_some_and(|it| it.parse::<u32>().is_ok());
    let text: &str = text.trim_start();
    let (index, rest) =
        text.split_at(text.find(|it: char| !it.is_ascii_digit()).filter(|&end| end > 0)?);
    let after_a_stop = rest.strip_prefix('.').filter(|rest| {
        rest.starts_with(char::is_whitespace)
            && pieces(rest).any(|(_, piece)| !is_decimal(piece) || pieces(rest).count() == 1)
    });
    let is_a_time =
        rest.starts_with(':') && rest[1..].starts_with(char::is_numeric) && has_a_word(rest);
    rest.strip_prefix([':', ')'])
        .or(after_a_stop)
        .filter(|_| !is_a_time && !holds_a_board(index, 4))
        .map(|rest| (index, rest))
}

/// The board or the first row that follows some words, if the line is like that. It may be empty.
fn cells_after_label(text: &str) -> Option<&str> {
    let text: &str = text.trim_start();
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    if text.trim_end().ends_with('=') && !holds_a_board(text, 4) {
        return Some("");
    }
    // A line may have two labels, as in `Input: board = […]`.
    let ends =
        text.match_indices(ENDS).take(3).take_while(|&(at, _)| !holds_a_board(&text[..at], 4));
    let mut after_ends = ends.map(|(at, end)| &text[at + end.len()..]).peekable();
    if after_ends.peek().is_none() {
        return cells_after_words(text);
    }
    after_ends.find_map(|rest| {
        // A call such as `np.array(` goes with the label.
        let cells: &str = cells_after_words(rest.trim_start()).unwrap_or(rest);
        let is_a_row = !cells.contains(['/', ':', '-']) && pieces(cells).count() > 1;
        let is_cells =
            cells.trim_start().starts_with(['[', '(', '{']) || is_a_row || holds_a_board(cells, 4);
        let has_a_label: bool = cells
            .split_once(ENDS)
            .is_some_and(|(it, _)| it.contains(char::is_alphabetic) && !holds_a_board(it, 4));
        (pieces(cells).next().is_none() || is_cells && !is_title(cells) && !has_a_label)
            .then_some(cells)
    })
}

/// Without a colon, only a whole board or a list in brackets shows where a label ends.
fn cells_after_words(text: &str) -> Option<&str> {
    let mut ends = text.match_indices(|it: char| it.is_whitespace() || "[({,;".contains(it));
    let end = ends.find(|&(at, _)| {
        let next: &str = &text[at..text.floor_char_boundary(at + 80)];
        !next.starts_with("[]") && pieces(next).next().is_none_or(|(_, next)| !has_a_word(next))
    });
    let (label, cells) = text.split_at(end?.0);
    let is_cells = cells.starts_with("([")
        || label.contains("[]") && cells.trim_start().starts_with('{')
        || Goal::parse(cells, None).is_ok();
    (has_a_word(label) && !holds_a_board(label, 4) && is_cells).then_some(cells)
}

/// The length of the list that `text` opens, up to the end of the line where it closes.
/// `None` if it opens none, never closes, or nests too deeply.
fn list_length(text: &str) -> Option<usize> {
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
            '\n' | NEXT_LABEL if depth == 0 => return Some(at),
            _ => {}
        }
    }
    None
}

/// The inner lists or quoted strings that make up a list, if there is nothing else in it.
fn inner_lists(list: &str) -> Option<Vec<(usize, &str)>> {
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
    (depth == 0 && !items.is_empty()).then_some(items)
}
