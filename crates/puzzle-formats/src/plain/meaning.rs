//! Matches indexes, headings and goal labels with the boards that they speak of.

use puzzle_core::{Board, Goal, Size};

use super::item::Item;
use super::row::Heading;
use crate::GoalText;
use crate::entry::Contents;
use crate::entry::Entry;

pub(super) fn assemble(items: Vec<Item>, contents: &mut Contents) {
    let has_id = |entry: &Entry| entry.notes.as_ref().is_some_and(|notes| notes.id.is_some());
    let is_indexed = items.iter().any(|item| matches!(item, Item::Board(entry) if has_id(entry)));
    // Each heading, with its line and the number of boards before it.
    let mut headings: Vec<(usize, Heading, usize)> = Vec::new();
    let (mut index, mut label): (Option<String>, Option<usize>) = (None, None);
    let mut shared_goal: Option<Result<GoalText, String>> = None;

    for item in items {
        match item {
            Item::Index(text) => index = Some(text),
            Item::Heading(_, Heading::Index(number)) => index = Some(number.to_string()),
            Item::Heading(..) if label.is_some() => {}
            Item::Heading(line, heading) => headings.push((line, heading, contents.entries.len())),
            Item::Goal(line, None) => label = Some(line),
            Item::Goal(line, Some(named)) => {
                label = None;
                add_goal(line, Ok(named), &mut shared_goal, contents);
            }
            Item::Board(entry) | Item::MaybeIndexed(entry) if label.is_some() => {
                label = None;
                add_goal(entry.line, entry.board.map(Goal::Exactly), &mut shared_goal, contents);
            }
            Item::MaybeIndexed(entry) if !is_indexed => {
                let fault =
                    "the first number may be an index or a tile; write it as `7:`, or give --size";
                contents.entries.push(Entry::fault(entry.line, fault));
            }
            Item::Board(mut entry) | Item::MaybeIndexed(mut entry) => {
                if let Some(index) = index.take() {
                    entry.notes().id = Some(index);
                }
                if shared_goal.is_some() {
                    entry.notes().goal = shared_goal.clone();
                }
                contents.entries.push(entry);
            }
        }
    }

    let mut faults: Vec<Entry> = disagreements(&headings, &contents.entries);
    faults.extend(label.map(|line| Entry::fault(line, "no board follows this goal label")));
    if !faults.is_empty() {
        contents.entries.append(&mut faults);
        contents.entries.sort_by_key(|entry| entry.line);
    }
}

/// Gives a goal to the board before it or, if there is none, to all.
fn add_goal(
    line: usize,
    goal: Result<Goal, String>,
    shared: &mut Option<Result<GoalText, String>>,
    Contents { entries, warnings }: &mut Contents,
) {
    let goal =
        goal.map(GoalText::Known).map_err(|fault| format!("in its goal on line {line}: {fault}"));
    match entries.last_mut().map(Entry::notes) {
        None if shared.is_none() => *shared = Some(goal),
        Some(notes) if notes.goal.is_none() => notes.goal = Some(goal),
        Some(notes) if shared.is_some() => {
            notes.goal = Some(goal);
            let doubt = "this is the goal of the board before it, not of those after it";
            warnings.push((line, doubt.to_owned()));
        }
        _ => entries.push(Entry::fault(line, "this is a second goal with no board of its own")),
    }
}

/// A fault for each size or count that the boards under it do not bear out.
fn disagreements(headings: &[(usize, Heading, usize)], entries: &[Entry]) -> Vec<Entry> {
    let mut faults: Vec<Entry> = Vec::new();
    for (number, &(line, heading, start)) in headings.iter().enumerate() {
        let end: usize = headings.get(number + 1).map_or(entries.len(), |next| next.2);
        // A count at the top of the file reaches past the sizes under it.
        let counts = [end - start, if number == 0 { entries.len() - start } else { 0 }];
        let under: &[Entry] = &entries[start..end];
        let sizes = || under.iter().filter_map(|entry| entry.board.as_ref().ok().map(Board::size));
        let all_are = |size: Size| !under.is_empty() && sizes().all(|each| each == size);
        let has_a_fault = sizes().count() < under.len();
        let claim: String = match heading {
            Heading::Size(size) if !all_are(size) => format!("{size} boards"),
            Heading::Number(n)
                if !counts.contains(&n) && !has_a_fault && !Size::new(n, n).is_ok_and(all_are) =>
            {
                format!("a size of {n}x{n} or a count of {n}")
            }
            _ => continue,
        };
        let found: String = match sizes().next() {
            Some(size) if under.len() == 1 => format!("one {size} board follows"),
            Some(size) => format!("{} boards follow, the first {size}", under.len()),
            None => "no board follows".to_owned(),
        };
        faults.push(Entry::fault(line, format!("this announces {claim}, but {found}")));
    }
    faults
}

/// A warning if the second of just two boards looks like the goal of the first.
pub(crate) fn unlabelled_goal(entries: &[Entry]) -> Option<(usize, String)> {
    let [_, Entry { line, board: Ok(board), notes: None }] = entries else { return None };
    let goal = Goal::NAMED.iter().find(|goal| goal.board(board.size()).as_ref() == Ok(board))?;
    let advice = "if it is the goal of the first board, put a line `Goal:` above it";
    Some((*line, format!("this is the {goal} goal, and is solved as a board of its own; {advice}")))
}
