//! Matches indexes, sizes, counts and goals with the boards that they speak of.

use std::sync::Arc;

use puzzle_core::{Board, Goal, Size};

use super::headings::{Placed, check_headings};
use super::part::{Form, Part};
use super::row::Heading;
use crate::entry::{Entry, Reading};
use crate::{GoalText, Settings};

pub(super) const PAIR_ADVICE: &str = "is solved as a board of its own; if it is the goal of the first, give --pairs or put `Goal:` above it";

/// Combines the parts of a text into boards with their ids, goals and sizes. If `is_above_records`,
/// a last size or goal may be meant for the CSV or JSON records that follow the text.
pub(super) fn assemble(parts: Vec<Part>, settings: &Settings, is_above_records: bool) -> Reading {
    let (mut reading, mut forms) = (Reading::default(), Vec::<Form>::new());
    let mut headings: Vec<Placed> = Vec::new();
    let (mut index, mut goal_label, mut starts): (Option<String>, Option<usize>, usize) =
        Default::default();
    let goals_lead: bool = goals_lead(&parts);
    for part in parts {
        match part {
            Part::Index(text) => index = Some(text),
            Part::Heading(_, Heading::Index(number)) => index = Some(number.to_string()),
            Part::Heading(..) if goal_label.is_some() => {}
            Part::Heading(line, heading) => headings.push((line, heading, reading.entries.len())),
            Part::Start => starts += 1,
            Part::GoalLabel(line) => goal_label = Some(line),
            Part::NamedGoal(line, goal) => {
                goal_label = None;
                add_goal(line, goal, goals_lead, &mut reading);
            }
            Part::Board(Entry { line, board, .. }, _) if goal_label.take().is_some() => {
                add_goal(line, GoalText::on_line(line, board), goals_lead, &mut reading);
            }
            Part::Board(mut entry, form) => {
                if let Some(index) = index.take() {
                    let size = |entry: &Entry| entry.board.as_ref().map(Board::size).ok();
                    let above =
                        reading.entries.last().filter(|_| forms.last() == Some(&Form::Grid));
                    if above.is_some_and(|it| it.notes.is_none() && size(it) != size(&entry)) {
                        let warning = format!(
                            "`{index}` is read as this board's index, not as a row of the one above"
                        );
                        reading.warnings.push((entry.line, warning));
                    }
                    entry.notes().id = Some(index.into());
                }
                if reading.goal.is_some() && entry.goal().is_none() {
                    entry.notes().goal = reading.goal.clone();
                }
                reading.warnings.extend(
                    single_column_warning(&entry)
                        .filter(|_| form == Form::Grid && settings.size.is_none()),
                );
                reading.entries.push(entry);
                forms.push(form);
            }
            Part::MentionedSize(line, size) => reading.mentioned_sizes.push((line, size)),
            Part::Warning(line, warning) => reading.warnings.push((line, warning)),
        }
    }
    if let Some(line) = goal_label {
        add_goal(
            line,
            Err(format!("no board follows its goal label on line {line}")),
            false,
            &mut reading,
        );
    }
    let last_line: usize = reading.entries.last().map_or(1, |entry| entry.line);
    reading.warnings.extend(
        index.map(|it| (last_line, format!("no board follows the index `{it}` below this"))),
    );
    check_indexes(&forms, &mut reading);
    if is_above_records {
        let last = headings.pop_if(|(.., start)| *start == reading.entries.len());
        match last {
            Some((_, Heading::Size(size), _)) => reading.size = Some(Ok(size)),
            Some((line, Heading::Broken(fault), _)) => {
                reading.size = Some(Err(format!("on line {line}, {fault}")))
            }
            Some((line, Heading::Number(n) | Heading::Labelled(n), _)) => {
                reading.number = Some((line, n))
            }
            _ => {}
        }
    }
    check_headings(&headings, if settings.has_pairs { 2 } else { 1 }, &mut reading.entries);
    let is_counted: bool = matches!(headings[..], [(_, Heading::Number(2), 0), ..]);
    let may_be_pairs =
        2 * starts == forms.len() || starts == 0 && forms == [Form::Grid; 2] && !is_counted;
    reading
        .warnings
        .extend(goal_ambiguity_warning(&reading.entries, may_be_pairs && !settings.has_pairs));
    reading
}

/// Whether each goal stands above its boards: the text starts with a goal, and does not end with one.
fn goals_lead(parts: &[Part]) -> bool {
    let is_goal = |part: &&Part| matches!(part, Part::GoalLabel(_) | Part::NamedGoal(..));
    let mut sequence = parts.iter().filter(|part| is_goal(part) || matches!(part, Part::Board(..)));
    let starts_with_one: bool = sequence.next().is_some_and(|part| is_goal(&part));
    let (last, before) = (sequence.next_back(), sequence.next_back());
    starts_with_one
        && matches!(last, Some(Part::Board(..)))
        && !matches!(before, Some(Part::GoalLabel(_)))
}

/// A warning if a board may be the goal of another, or if a last goal may be meant for all.
fn goal_ambiguity_warning(entries: &[Entry], may_be_pairs: bool) -> Option<(usize, String)> {
    let ([first, second, ..], [others @ .., last]) = (entries, entries) else { return None };
    if last.goal().is_some() && others.iter().all(|entry| entry.goal().is_none()) {
        let warning =
            "the goal below governs this board alone; put it above them all, or give --goal";
        return Some((last.line, warning.to_owned()));
    }
    let (one, other) = (first.board.as_ref().ok()?, second.board.as_ref().ok()?);
    // A second of two that is a named goal has a warning of its own.
    let is_named = || Goal::named(other).is_some();
    let are_plain: bool =
        first.notes.is_none() && second.notes.is_none() && one.size() == other.size();
    (may_be_pairs && are_plain && !(entries.len() == 2 && is_named()))
        .then(|| (second.line, format!("this {PAIR_ADVICE}")))
}

/// Gives a goal to the board before it or, if there is none or goals lead, to those after it.
fn add_goal(
    line: usize,
    mut goal: Result<GoalText, String>,
    goals_lead: bool,
    reading: &mut Reading,
) {
    if goals_lead && !reading.entries.is_empty() {
        reading.goal = Some(Arc::new(goal));
        return;
    }
    let (slot, is_shared) = match reading.entries.last_mut() {
        Some(entry) => {
            let is_shared =
                entry.goal().zip(reading.goal.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
            (&mut entry.notes().goal, is_shared)
        }
        None => (&mut reading.goal, false),
    };
    if is_shared {
        let warning = "this is the goal of the board before it, not of those after it";
        reading.warnings.push((line, warning.to_owned()));
    } else if slot.is_some() {
        goal = Err(format!("it has a second goal on line {line}"));
    }
    *slot = Some(Arc::new(goal));
}

/// A warning for a board of one column, which may be a square with a cell a line.
fn single_column_warning(entry: &Entry) -> Option<(usize, String)> {
    let size: Size = entry.board.as_ref().ok()?.size();
    let side: usize = size.cells().isqrt();
    (size.columns() == 1 && side > 1 && size.cells() <= side * side + 1).then(|| {
        (
            entry.line,
            format!("this is read as one column; if it is a square, give --size {side}x{side}"),
        )
    })
}

/// A bare number before a board is its index if the other lines show that. A line that lacks the
/// index that most have may instead have lost a tile.
fn check_indexes(forms: &[Form], Reading { entries, warnings, .. }: &mut Reading) {
    let has_id = |entry: &Entry| entry.notes.as_ref().is_some_and(|notes| notes.id.is_some());
    let sure: usize = forms.iter().filter(|&&form| form == Form::Indexed).count();
    for (entry, &form) in entries.iter_mut().zip(forms) {
        if form == Form::MaybeIndexed && sure == 0 {
            let fault =
                "the first number may be an index or a tile; write it as `7:`, or give --size";
            *entry = Entry::fault(entry.line, fault);
        } else if form == Form::Line
            && 2 * sure >= forms.len()
            && entry.board.is_ok()
            && !has_id(entry)
        {
            warnings.push((
                entry.line,
                "unlike the other lines, this one is read with no index".to_owned(),
            ));
        }
    }
}
