//! What a label or a title says: that a goal, a start or a size follows, or nothing.

use puzzle_core::{GoalPattern, Size};

use super::part::Part;
use super::row::{Heading, Row};
use crate::GoalText;
use crate::words::{has_a_word, is_goal_word, mentions_a_goal, named_goal};

pub(super) const ENDS: [char; 3] = [':', '：', '='];

/// What `label` says of the cells after it. It includes any `:` or `=` that ends it.
pub(super) fn of_cells(label: &str, line: usize) -> Option<Part> {
    let is_start =
        |word: &String| ["start", "init", "source", "初始"].iter().any(|it| word.starts_with(it));
    if marks_a_goal(label) && named_goal(label).is_none() {
        Some(Part::GoalLabel(line))
    } else if let Some(warning) = mentions_a_goal(label).or_else(|| {
        words(label).iter().find_map(|it| mentions_a_goal(it).filter(|_| is_goal_word(it)))
    }) {
        Some(Part::Warning(line, warning))
    } else {
        words(label).iter().any(is_start).then_some(Part::Start)
    }
}

/// A line such as `Goal: 1 2 3/? ? ?/? ? ?` or `Goal: row`.
pub(super) fn open_goal(text: &str, size: Option<Size>, line: usize) -> Option<Part> {
    let (name, value) = text.split_once(ENDS)?;
    let has_open_cells: bool = value.contains('?') && value.contains(char::is_numeric);
    if !(has_open_cells || GoalPattern::is_name(value)) || !marks_a_goal(&format!("{name}:")) {
        return None;
    }
    let goal = GoalText::parse(Some(value.trim()), size);
    Some(Part::NamedGoal(line, goal.map_err(|fault| format!("on line {line}, {fault}"))))
}

/// What a line says that has no cells.
pub(super) fn of_title(title: &str, line: usize) -> Vec<Part> {
    let title: &str = title.trim_start_matches(|it: char| !it.is_alphanumeric());
    let (name, value) = title.split_once(ENDS).unwrap_or((title, ""));
    let value: &str = value.trim_matches(|it: char| it.is_whitespace() || ",;.".contains(it));
    // `Goal depth: 20` and `Goal reached!` are about something else.
    let is_a_measure =
        |word: &str| ["depth", "length", "cost", "moves", "reached", "found"].contains(&word);
    if marks_a_goal(title.split_inclusive(ENDS).next().unwrap_or_default())
        && !words(name).iter().any(|word| is_a_measure(word))
    {
        return goal(title, name, value, line);
    }
    mentioned_size(title, line)
        .into_iter()
        .chain(mentions_a_goal(title).map(|warning| Part::Warning(line, warning)))
        .chain(of_cells(title, line).filter(|it| matches!(it, Part::Start)))
        .collect()
}

/// A size such as `2x8` anywhere in a label or a title.
pub(super) fn mentioned_size(text: &str, line: usize) -> Option<Part> {
    let runs = text
        .split(|it: char| !it.is_ascii_digit() && !"x×".contains(it))
        .map(|it| it.trim_matches('x'));
    let size: Size = runs.filter(|it| it.contains(['x', '×'])).find_map(|it| it.parse().ok())?;
    Some(Part::MentionedSize(line, size))
}

fn words(label: &str) -> Vec<String> {
    label
        .split(|it: char| !it.is_alphabetic())
        .filter(|it| !it.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// A label marks a goal if its first word does. In a program's assignment, any name may.
fn marks_a_goal(label: &str) -> bool {
    let mut names = label.split(|it: char| !it.is_alphanumeric() && it != '_');
    let words: Vec<String> = words(label);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        _ if label.contains('=') && names.any(is_goal_word) => true,
        _ if names_the_final_state(&words, label.contains('=')) => true,
        ["goals" | "targets"] => label.contains(ENDS),
        ["the", first, ..]
            if words.len() <= 3 && label.contains(ENDS) || words.last() == Some(&"is") =>
        {
            is_goal_word(first)
        }
        [first, ..] => is_goal_word(first),
        [] => false,
    }
}

/// `final` names a goal alone, or with a word for a state. In `Final exam` and in Java's
/// `final int[] start =` it does not.
fn names_the_final_state(words: &[&str], is_an_assignment: bool) -> bool {
    const NOUNS: &str = "state board config configuration position puzzle grid matrix node goal";
    let is_the_name = |words: &[&str]| {
        let name: String = words.concat();
        name.strip_prefix("final")
            .is_some_and(|rest| rest.is_empty() || NOUNS.split(' ').any(|noun| noun == rest))
    };
    match words {
        _ if is_an_assignment => (0..words.len()).rev().take(2).any(|at| is_the_name(&words[at..])),
        ["final", second, ..] if second.starts_with("state") => true,
        ["the", name @ ..] | name => is_the_name(name),
    }
}

/// A line that starts as a goal's label: it names a goal, or else the goal is the next board.
fn goal(title: &str, name: &str, value: &str, line: usize) -> Vec<Part> {
    let is_a_remark: bool = value.starts_with('(') && value.contains(')')
        || value.ends_with(ENDS) && words(value).len() > 2;
    if let Some(goal) = named_goal(title) {
        vec![Part::NamedGoal(line, Ok(GoalText::Known(goal)))]
    } else if value.contains(char::is_alphanumeric) && !is_a_remark {
        let fault = format!(
            "its goal on line {line}, `{value:.40}`, is not {} or a board",
            GoalText::NAMES
        );
        vec![Part::NamedGoal(line, Err(fault))]
    } else if words(name).len() > 2 && !title.contains(ENDS) {
        let warning = "this makes the next board a goal; if it is only a title, put `#` before it";
        vec![Part::Warning(line, warning.to_owned()), Part::GoalLabel(line)]
    } else {
        vec![Part::GoalLabel(line)]
    }
}

/// Whether a size is followed by words, or is itself words, as in `3x3 and up` or `8-puzzle`.
fn is_prose(value: &str) -> bool {
    let first: &str = value.split_whitespace().next().unwrap_or_default();
    let is_sound =
        first.trim_end_matches(',').parse::<Size>().is_ok() || !first.contains(char::is_numeric);
    first.ends_with("puzzle") || is_sound && has_a_word(value)
}

/// A line such as `Size: 2x8` or `n = 3`.
pub(super) fn size(title: &str, line: usize) -> Option<Part> {
    let digits: usize = title.find(|it: char| it.is_ascii_digit())?;
    let (name, value) = title.split_at(
        title[..digits].rfind(ENDS).map_or(digits, |at| title.ceil_char_boundary(at + 1)),
    );
    let words: Vec<String> = words(name);
    let is_size: bool = match words.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["n"] => name.contains(ENDS),
        ["size" | "dimension" | "dimensions"]
        | ["board" | "grid" | "puzzle" | "int", "size"]
        | ["int", "n"] => true,
        _ => false,
    };
    if !is_size {
        return None;
    }
    // A remark may follow, as in `3x3 (the 8-puzzle)`.
    let value: &str = value
        .split(" (")
        .find(|it| !it.is_empty())
        .unwrap_or_default()
        .trim_end_matches([';', ' ']);
    let heading: Heading = match (Row { line, text: value, follows_a_gap: false }).heading() {
        Some(Heading::Number(number) | Heading::Index(number)) => Heading::Labelled(number),
        Some(heading) => heading,
        None if is_prose(value) => return None,
        None => Heading::Broken(format!("`{:.20}` is not a size such as 3x4", value.trim())),
    };
    Some(Part::Heading(line, heading))
}
