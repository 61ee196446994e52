//! `#`, which starts a comment, but which some files write for the blank, and spreadsheets for an error.

use std::collections::HashSet;

use puzzle_core::Board;

use crate::cell::is_spreadsheet_error;
use crate::entry::Reading;
use crate::words::{has_a_word, holds_a_board};

/// What `read` makes of a text, once each `#` that is the blank has been written as `x`.
///
/// A `#` with no word after it may be the blank. It is, if that makes other boards of the text and no
/// more faults. If the text also reads well with a comment there, the user is told.
pub(super) fn read(text: &str, read: impl Fn(&str) -> Reading) -> Reading {
    if !text.contains('#') {
        return read(text);
    }
    let (with_comments, with_blanks) = (marked(text, cuts_a_board), marked(text, may_be_the_blank));
    let mut reading: Reading = read(&with_comments);
    if with_blanks != with_comments {
        reading = choose(reading, read(&with_blanks), &with_comments);
    }
    let mut words =
        (1..).zip(text.lines()).filter(|(_, it)| it.contains('#')).flat_map(|(line, text)| {
            text.split([' ', '\t', ',', ';', '"']).map(move |word| (line, word))
        });
    reading.warnings.extend(words.find(|(_, word)| is_spreadsheet_error(word)).map(
        |(line, word)| {
            (line, format!("`{word}` is a spreadsheet's error, and is read as a comment"))
        },
    ));
    reading
}

/// The text with `x` for the first `#` of each line that `is_blank`, given the parts before and after it.
fn marked(text: &str, is_blank: fn(&str, &str) -> bool) -> String {
    let line = |line: &str| match line.split_once('#') {
        Some((before, after)) if is_blank(before, after) => format!("{before}x{after}\n"),
        _ => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

/// Whether a `#` could be the blank: it is not in a label such as `Puzzle #3`, nor beside a board
/// of 3x3 cells or more that is whole without it.
fn may_be_the_blank(before: &str, after: &str) -> bool {
    let is_whole = |it: &str| Board::parse(it, None).is_ok_and(|it| it.size().cells() >= 9);
    let is_a_label: bool = before.split_whitespace().next_back().is_some_and(|word| {
        word.ends_with(char::is_alphabetic) && has_a_word(word) && !holds_a_board(after, 6)
    });
    [before, after].iter().any(|it| it.contains(char::is_numeric))
        && !(has_a_word(after) || is_a_label || is_whole(before) || is_whole(after))
}

/// Whether a `#` stands in the middle of a board, give or take a typo, so that it is no comment.
fn cuts_a_board(before: &str, after: &str) -> bool {
    may_be_the_blank(before, after)
        && before.contains(char::is_numeric)
        && !holds_a_board(before, 6)
        && !holds_a_board(after, 6)
        && holds_a_board(&format!("{before}x{after}"), 6)
}

/// Chooses between two readings of a text: one with each ambiguous `#` as a comment, and one with
/// it as the blank.
fn choose(mut comments: Reading, mut blanks: Reading, text: &str) -> Reading {
    fn boards(reading: &Reading) -> impl Iterator<Item = (usize, &Board)> {
        reading.entries.iter().filter_map(|it| Some((it.line, it.board.as_ref().ok()?)))
    }
    let first_only_in = |own: &Reading, other: &Reading| {
        let others: HashSet<&Board> = boards(other).map(|(_, board)| board).collect();
        boards(own).find(|(_, board)| !others.contains(board)).map(|(line, _)| line)
    };
    let Some(first) = first_only_in(&blanks, &comments) else {
        return comments;
    };
    let mut lines = (1..).zip(text.lines()).skip(first - 1);
    let line: usize = lines
        .find(|(_, it)| it.split_once('#').is_some_and(|(a, b)| may_be_the_blank(a, b)))
        .map_or(first, |(line, _)| line);
    let is_sound: bool = comments.faults() == 0 && comments.boards() > 0;
    // A comment of numbers beside sound boards more likely names their columns than adds a board.
    let only_adds: bool = is_sound && first_only_in(&comments, &blanks).is_none();
    if blanks.faults() > comments.faults() || only_adds {
        let warning = "`#` is read as the start of a comment; if it is the blank, write 0 or x";
        comments.warnings.push((line, warning.to_owned()));
        return comments;
    }
    let warning = "`#` is read as the blank; if it starts a comment, put a word after it";
    blanks.warnings.extend(is_sound.then(|| (line, warning.to_owned())));
    blanks
}
