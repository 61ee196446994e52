//! Plain text, which has no mark to tell its layout by.
//!
//! 1. [`lines`] finds the labels and the titles. What lies between them is rows of cells.
//! 2. Each layout in turn makes boards of the rows: [`grids`], [`cells`] and [`columns`].
//! 3. [`assemble`] gives the boards their ids, goals and sizes.
//!
//! The first layout that leaves no fault is the file's.

mod assemble;
mod cells;
mod columns;
mod grids;
mod label;
mod lines;
mod part;
mod row;
mod tidy;

use puzzle_core::{Board, Goal};
use rayon::prelude::*;

use crate::entry::{Entry, Reading};
use crate::{FieldNames, Settings};
use assemble::assemble;
pub(super) use assemble::check_number;
use columns::Columns;
use part::{Context, Item, Part};
use row::Row;

/// A way to make boards of rows.
#[derive(Clone, Copy)]
enum Layout {
    Grids,
    Cells,
    Columns(Columns),
}

impl Layout {
    fn name(self) -> &'static str {
        match self {
            Layout::Grids => "lines and grids",
            Layout::Cells => "a cell a line",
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
                (Item::Part(part), _) => parts.push(part.clone()),
                (Item::Title(_), _) => {}
            }
            context.pass(item);
        }
        assemble(parts, settings, is_above_records)
    }
}

pub(super) fn read(text: &str, settings: &Settings, is_above_records: bool) -> Reading {
    let is_told: bool =
        !is_above_records && (settings.has_header || settings.fields != FieldNames::default());
    let mut reading: Reading = match a_board_a_line(text, settings).filter(|_| !is_told) {
        Some(entries) => Reading { entries, ..Reading::default() },
        None => best_reading(text, settings, is_told, is_above_records),
    };
    if !is_told && !settings.has_pairs {
        reading.warnings.extend(doubt(text, &reading.entries));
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

/// The reading of the first layout that fits, or else of the one that comes nearest. `is_told` means
/// that the settings speak of columns.
fn best_reading(text: &str, settings: &Settings, is_told: bool, is_above_records: bool) -> Reading {
    let text: String = tidy::tidied(text);
    let items: Vec<Item<'_>> = lines::items(&text, settings.size);
    let read = |layout: Layout| layout.read(&items, settings, is_above_records);
    let fitting: Vec<Columns> = Columns::fitting(&items, settings);
    let columns: Option<Layout> = fitting.first().copied().map(Layout::Columns);
    let layouts: [Option<Layout>; 3] = match columns {
        _ if is_told => [columns.or(Some(Layout::Columns(Columns::default()))), None, None],
        Some(_) if columns::has_header(&items) => [columns, Some(Layout::Grids), None],
        _ => [Some(Layout::Grids), Some(Layout::Cells), columns],
    };

    let mut nearest: Option<(Layout, Reading)> = None;
    for layout in layouts.into_iter().flatten() {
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

/// A board that may have been meant as something else: a header, or the goal of the other one.
fn doubt(text: &str, entries: &[Entry]) -> Option<(usize, String)> {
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
