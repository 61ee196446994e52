//! Plain text, which has no mark to tell its layout by.
//!
//! 1. [`lines`] finds the labels and the titles. What lies between them is rows of cells.
//! 2. Each layout in turn makes boards of the rows: [`grids`], [`cells`], [`lengths`] and [`columns`].
//! 3. [`mod@assemble`] gives the boards their ids, goals and sizes.
//!
//! The first layout that leaves no fault is the file's.

mod assemble;
mod blocks;
mod causes;
mod cells;
mod columns;
mod cut;
mod fields;
mod grids;
mod hash;
mod headings;
mod label;
mod lengths;
mod lines;
mod part;
mod row;
mod tidy;

use puzzle_core::{Board, Goal};
use rayon::prelude::*;

use crate::entry::{Entry, Reading};
use crate::words::{has_a_word, holds_a_board, is_goal_word, named_goal};
use crate::{FieldNames, Settings};
use assemble::assemble;
use columns::Columns;
pub(super) use headings::check_number;
use part::{Context, Item, Part};
use row::Row;

/// A way to make boards of rows.
#[derive(Clone, Copy)]
enum Layout {
    Grids,
    Cells,
    Lengths,
    Columns(Columns),
}

impl Layout {
    fn name(self) -> &'static str {
        match self {
            Layout::Grids => "lines and grids",
            Layout::Cells => "a cell a line",
            Layout::Lengths => "boards and lengths",
            Layout::Columns(_) => "columns",
        }
    }

    fn read(self, items: &[Item<'_>], settings: &Settings, is_above_records: bool) -> Reading {
        let (mut context, mut parts) = (Context::new(settings), Vec::<Part>::new());
        for item in items {
            match (item, self) {
                (Item::Rows(rows), Layout::Grids) => grids::read(rows, &mut context, &mut parts),
                (Item::Rows(rows), Layout::Cells) => cells::read(rows, &context, &mut parts),
                (Item::Rows(rows), Layout::Columns(it)) => it.read(rows, &mut context, &mut parts),
                (Item::Rows(rows), Layout::Lengths) => {
                    lengths::read(rows, &mut context, &mut parts)
                }
                (Item::Part(part), _) => parts.push(part.clone()),
                (Item::Title(_), _) => {}
            }
            context.pass(item);
        }
        assemble(parts, settings, is_above_records)
    }
}

pub(super) fn read(text: &str, settings: &Settings, is_above_records: bool) -> Reading {
    hash::read(text, |text| read_marked(text, settings, is_above_records))
}

/// The reading of a text in which no `#` is the blank.
fn read_marked(text: &str, settings: &Settings, is_above_records: bool) -> Reading {
    let has_column_flags: bool =
        !is_above_records && (settings.has_header || settings.fields != FieldNames::default());
    let mut reading: Reading = match a_board_a_line(text, settings).filter(|_| !has_column_flags) {
        Some(entries) => Reading { entries, ..Reading::default() },
        None => best_reading(text, settings, has_column_flags, is_above_records),
    };
    if let Some(Entry { line, board: Err(fault), .. }) =
        reading.entries.iter_mut().find(|it| it.board.is_err())
        && let Some(cause) = text.lines().skip(*line - 1).take(2).find_map(causes::of)
    {
        *fault = format!("{cause} ({fault})");
    }
    if !has_column_flags && !settings.has_pairs {
        reading.warnings.extend(ambiguity_warning(text, &reading.entries));
    }
    if settings.goal.is_none() && reading.entries.iter().all(|entry| entry.goal().is_none()) {
        reading.warnings.extend(goal_in_a_comment(text));
    }
    reading
}

/// The boards, if every line is one. That is what large files are, so it is read on every core.
fn a_board_a_line(text: &str, settings: &Settings) -> Option<Vec<Entry>> {
    Board::parse(text.lines().next()?, settings.size).ok()?;
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let entry =
        |(index, line): (usize, &&str)| Entry::new(index + 1, Board::parse(line, settings.size));
    let entries: Vec<Entry> = lines.par_iter().enumerate().with_min_len(1024).map(entry).collect();
    entries.iter().all(|entry| entry.board.is_ok()).then_some(entries)
}

/// The reading of the first layout that fits, or else of the one that comes nearest.
/// `has_column_flags` means that the user gave a header or the names of fields.
fn best_reading(
    text: &str,
    settings: &Settings,
    has_column_flags: bool,
    is_above_records: bool,
) -> Reading {
    let text: String = tidy::tidied(text);
    let mut items: Vec<Item<'_>> = lines::items(&text, settings.size);
    let fitting: Vec<Columns> = Columns::fitting(&items, settings);
    // A header may also stand above a grid.
    let heads_a_grid: bool =
        has_column_flags && fitting.is_empty() && settings.fields == FieldNames::default();
    if heads_a_grid && let Some(Item::Rows(rows)) = items.first_mut() {
        rows.remove(0);
    }
    let read = |layout: Layout| layout.read(&items, settings, is_above_records);
    let columns: Option<Layout> = fitting.first().copied().map(Layout::Columns);
    let layouts: Vec<Layout> = match columns {
        _ if heads_a_grid => vec![Layout::Grids],
        _ if has_column_flags => vec![columns.unwrap_or(Layout::Columns(Columns::default()))],
        Some(columns)
            if columns::header(&items)
                .is_some_and(|it| it.contains([',', ';', '\t']) || !has_a_word(it)) =>
        {
            vec![columns, Layout::Grids]
        }
        _ => [Layout::Grids, Layout::Cells, Layout::Lengths].into_iter().chain(columns).collect(),
    };

    let mut nearest: Option<(Layout, Reading)> = None;
    for layout in layouts {
        let mut reading: Reading = read(layout);
        if reading.faults() == 0 {
            // Where the boards could start in another column, the user is told.
            if let [best, other, ..] = fitting[..]
                && best != Columns::default()
                && let Some(first) = reading.entries.first()
                && read(Layout::Columns(other)).faults() == 0
            {
                reading.warnings.push((first.line, other.advice(&items)));
            }
            return reading;
        }
        let is_nearer =
            |(_, best): &(Layout, Reading)| reading.boards() > best.boards().max(reading.faults());
        if nearest.as_ref().is_none_or(is_nearer) {
            nearest = Some((layout, reading));
        }
    }
    let (layout, mut reading) = nearest.expect("at least one layout");
    let has_rows = |item: &Item<'_>| matches!(item, Item::Rows(rows) if matches!(rows[..], [Row { .. }, _, ..]));
    let first_fault = reading.entries.iter_mut().find_map(|entry| entry.board.as_mut().err());
    if let Some(fault) = first_fault.filter(|_| items.iter().any(has_rows)) {
        *fault += &format!(" (the nearest layout is {})", layout.name());
    }
    reading
}

/// The first comment that names a goal, or says that the board beside it is one.
fn goal_in_a_comment(text: &str) -> Option<(usize, String)> {
    let speaks_of_one = |(before, comment): (&str, &str)| {
        comment.split_whitespace().next().is_some_and(is_goal_word)
            && (named_goal(comment).is_some()
                || holds_a_board(before, 4)
                || holds_a_board(comment, 4))
    };
    let mut lines = Some(text).filter(|it| it.contains('#'))?.lines();
    let line: usize = 1 + lines.position(|line| line.split_once('#').is_some_and(speaks_of_one))?;
    Some((line, "a comment gives no goal; write `Goal:` before it, or give --goal".to_owned()))
}

/// A warning if a board may have been meant as a header, or as the goal of the only other board.
fn ambiguity_warning(text: &str, entries: &[Entry]) -> Option<(usize, String)> {
    let is = |goal: &Goal, entry: &Entry| {
        entry
            .board
            .as_ref()
            .is_ok_and(|it| entry.notes.is_none() && goal.board(it.size()).as_ref() == Ok(it))
    };
    match entries {
        [first, _, ..]
            if text.trim_start_matches(',').starts_with("0,1,2,3,4")
                && first.line == 1
                && first.board.is_ok() =>
        {
            Some((
                1,
                "this is solved as a board; if it numbers the columns, give --header".to_owned(),
            ))
        }
        [_, second] => {
            let goal: &Goal = Goal::NAMED.iter().find(|goal| is(goal, second))?;
            Some((second.line, format!("this is the {goal} goal, and {}", assemble::PAIR_ADVICE)))
        }
        _ => None,
    }
}
