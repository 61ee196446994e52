//! Takes from plain text what is not content: comments, drawing and markup.

use puzzle_core::Size;

use super::blocks::{NEXT_LABEL, with_blocks_apart};
use crate::words::{has_a_word, holds_a_board, is_goal_word};

/// The text without comments or markup, and with `|` for every drawn upright. Its lines keep their numbers.
pub(super) fn tidied(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for line in text.lines() {
        let content: &str = if line.starts_with("```") { "" } else { without_comment(line) };
        // MATLAB and Python prompt with `>>` and `>>>`.
        let content: &str =
            content.strip_prefix(">>").map_or(content, |it| it.trim_start_matches('>'));
        let mut content: String = without_r_indexes(content).chars().map(undrawn).collect();
        if content.matches("**").count() > 1 && content.contains(char::is_alphanumeric) {
            content = content.replace("**", "  ");
        }
        if let Some((list, size)) = without_array_code(&content) {
            tidy.extend(size.map(|size| format!("Size: {size}{NEXT_LABEL}")));
            content = list;
        }
        let mut rest: &str = &content;
        while let Some(start) = next_label(rest) {
            tidy.extend([&rest[..start], NEXT_LABEL.encode_utf8(&mut [0; 4])]);
            rest = &rest[start..];
        }
        // An empty line would end a grid, which a comment does not.
        tidy.extend([rest, if line.trim_start().starts_with('#') { "--\n" } else { "\n" }]);
    }
    with_blocks_apart(tidy)
}

/// A line that ends an array, without the code after that, and with the size that the code gives it. The code may say
/// how the numbers are stored, as in `tensor([…], device='cuda:0')`. Any other could change their order, and so stays.
fn without_array_code(line: &str) -> Option<(String, Option<Size>)> {
    const HARMLESS: &str = "dtype device requires_grad shape astype to cuda cpu tolist copy";
    let (list, code) = line.split_at(line.rfind(']')? + 1);
    let (mut size, mut rest): (Option<Size>, &str) = (None, code);
    let mut closed = String::new();
    while let Some(start) = rest.find(|it: char| !" ,.;)".contains(it)) {
        closed.extend(rest[..start].matches(')'));
        let (name, after) = rest[start..].split_at(rest[start..].find(['=', '('])?);
        let mut depth: isize = 0;
        let end = after.find(|it: char| {
            depth += isize::from(it == '(') - isize::from(it == ')');
            depth < 0 || depth == 0 && (it == ',' || it == ')')
        });
        let (value, later) =
            after.split_at(end.map_or(after.len(), |it| it + usize::from(depth == 0)));
        let sides: Vec<&str> =
            value.split(['(', ')', ',', ' ']).filter(|it| !it.is_empty()).collect();
        match name {
            "reshape" | "view" if list.contains('[') => {
                size = Some(
                    Size::new(
                        sides.first()?.parse().ok()?,
                        sides.get(1).filter(|_| sides.len() == 2)?.parse().ok()?,
                    )
                    .ok()?,
                )
            }
            _ if HARMLESS.split(' ').any(|it| it == name) => {}
            _ => return None,
        }
        rest = later;
    }
    closed.extend(rest.matches(')'));
    (rest.len() < code.len()).then(|| (format!("{list}{closed}"), size))
}

/// `#` starts a comment anywhere but in a label such as `Puzzle #3`. So do `%` and `//`, as MATLAB
/// and Java have them, between code and words.
fn without_comment(line: &str) -> &str {
    let starts_a_comment = |&(at, mark): &(usize, &str)| {
        let (before, after) = (line[..at].trim_end(), &line[at + 1..]);
        match mark {
            "#" => !(after.starts_with(char::is_numeric) && before.ends_with(char::is_alphabetic)),
            "/" if !after.starts_with('/') => false,
            _ => {
                before.ends_with([';', ',', ']', '}'])
                    && has_a_word(after)
                    && !after.contains(['[', ']', '{', '}'])
            }
        }
    };
    line.match_indices(['#', '%', '/']).find(starts_a_comment).map_or(line, |(at, _)| &line[..at])
}

/// R prints a matrix under `[,1] [,2] [,3]`, with `[1,]` before its first row.
fn without_r_indexes(line: &str) -> &str {
    let is_index = |word: &str, start: &str, end: &str| {
        let number = word.strip_prefix(start).and_then(|it| it.strip_suffix(end));
        number.is_some_and(|it| it.parse::<u32>().is_ok())
    };
    match line.trim_start().split_once(' ') {
        Some(_) if line.split_whitespace().all(|word| is_index(word, "[,", "]")) => "",
        Some((first, cells)) if is_index(first, "[", ",]") => cells,
        _ => line,
    }
}

fn undrawn(symbol: char) -> char {
    match symbol {
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '-',
        '\u{feff}' => ' ',
        other => other,
    }
}

/// Where a second label starts, after a whole board, as in `start: 283164705 goal: 123804765`.
fn next_label(line: &str) -> Option<usize> {
    const MOST_TRIED: usize = 16;
    let words = line.match_indices([' ', '\t', ',', ';']).map(|(at, _)| at + 1);
    let mut words =
        words.filter(|&at| line[at..].starts_with(char::is_alphabetic)).take(MOST_TRIED);
    words.find(|&at| {
        let (before, rest) = line.split_at(at);
        let word: &str = rest.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
        let is_label: bool = is_goal_word(word)
            || word.eq_ignore_ascii_case("final")
            || has_a_word(word) && rest.contains([':', '：', '=']);
        is_label && holds_a_board(before, if before.contains([']', '}', '/']) { 4 } else { 6 })
    })
}

/// Whether a line is only drawn, as a rule or a border.
pub(super) fn is_border(line: &str) -> bool {
    line.chars().all(|it| it.is_whitespace() || "+-=|:~*_,;".contains(it))
        && line.chars().filter(|&it| "+-=~*_".contains(it)).count() > 1
}
