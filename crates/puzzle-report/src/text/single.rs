//! All about one board.

use puzzle_core::{Board, GoalPattern, Metric, Move, Notation, Tile};
use puzzle_search::{Instance, Moves, State};

use super::{LABEL, count, counted, duration, harmless, map, review, style};
use crate::terms::Terms;
use crate::{Record, Status, Step};

const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 10;
/// Of a solution with more moves than this, only the first are shown.
const MOST_MOVES: usize = 2000;
const FIRST_MOVES: usize = 60;
/// A board with more cells is shown only by its top left corner, of this many rows and columns.
const MOST_CELLS: usize = 400;
const CORNER: usize = 5;
const REMEDY: &str = "Check that no two tiles were typed in each other's place. If the board is right, \
    lift out any two tiles and swap them: that makes it solvable.";

/// The board, the goal, the verdict, the moves and the effort.
pub fn full(record: &Record) -> String {
    let mut text = String::new();
    let (mut board, mut goal): (Option<&Board>, Option<&Board>) = (None, None);
    match (&record.instance, record.goal()) {
        (Some(Instance::Tiles(start, end)), Some(_)) => {
            (board, goal) = (Some(start), end.whole());
            text += &side_by_side(start, end);
        }
        (Some(other), Some(goal)) => {
            let [start, goal] = [other.start(), goal].map(|it| harmless(&it.to_string()));
            text += &(wrapped("start", &start) + &wrapped("goal", &goal) + "\n");
            text.extend(map::with_path(record));
        }
        _ => {}
    }
    let path: &[Move] = record.path.as_ref().map_or(&[], Moves::tiles);
    let style = style(record);
    text += &format!("{style}{}{style:#}\n", verdict(record));
    if let Some(reason) = record.reason.as_ref().filter(|_| record.status == Status::Unsolvable) {
        text += &wrapped("", &harmless(reason));
        if goal.is_some_and(|goal| !goal.size().is_line()) {
            text += &wrapped("", REMEDY);
        }
    }
    if let Some(board) = board.filter(|_| !path.is_empty()) {
        let letters = match record.notation {
            Notation::Numbers => Notation::Blank,
            chosen => chosen,
        };
        let label = if letters == Notation::Tile { "slides" } else { "blank" };
        let is_long: bool = path.len() > MOST_MOVES;
        let (shown, more) = if is_long { (&path[..FIRST_MOVES], " …") } else { (path, "") };
        text += &wrapped(label, &(letters.write(board, shown) + more));
        text += &wrapped("tiles", &(Notation::Numbers.write(board, shown) + more));
        if is_long {
            text += &wrapped(
                "shown",
                &format!("the first {FIRST_MOVES} moves; --format moves gives them all"),
            );
        }
    }
    if let Some(moves) = record.moves.as_ref().filter(|it| board.is_none() && !it.is_empty()) {
        text += &wrapped("moves", &harmless(moves));
    }
    if let (Some(algorithm), Some(heuristic)) = (&record.algorithm, &record.heuristic) {
        let threads = counted(record.threads as u64, "thread");
        text += &wrapped("search", &harmless(&format!("{algorithm} with {heuristic}, {threads}")));
        let (expanded, generated) = (counted(record.expanded, "node"), count(record.generated));
        let time = duration(record.seconds);
        text += &wrapped("effort", &format!("{expanded} expanded, {generated} generated, {time}"));
    }
    if let Some(solutions) = &record.solutions {
        let heading: String = match record.solutions_complete {
            Some(false) => format!("{} of the shortest solutions", count(solutions.len() as u64)),
            _ => counted(solutions.len() as u64, "shortest solution"),
        };
        text += &format!(
            "\n{LABEL}{heading}{LABEL:#}\n{}\n",
            solutions.iter().map(|it| harmless(it)).collect::<Vec<String>>().join("\n")
        );
    } else if let (Some(reason), Some(_)) = (&record.reason, &record.moves) {
        text += &wrapped("stopped", &harmless(reason));
    }
    if let Some((review, cost)) = record.review.as_ref().zip(record.cost) {
        text += &wrapped("given", &review::outcome(review, cost, record.terms.metric()));
        for (index, line) in review::stretches(review, cost).iter().enumerate() {
            text += &format!("{}{}", if index == 0 { "\n" } else { "" }, wrapped("", line));
        }
    }
    for (number, step) in record.steps.iter().flatten().enumerate() {
        let blank: Option<Move> = number.checked_sub(1).and_then(|it| path.get(it).copied());
        text += &position(number, step, blank);
    }
    text
}

pub(crate) fn verdict(record: &Record) -> String {
    let reason = harmless(record.reason.as_deref().unwrap_or_default());
    let terms: Terms = record.terms;
    let is_single: bool = terms == Terms::Tiles(Metric::Single);
    let bound: String = match record.lower_bound {
        Some(bound) if is_single && record.length.is_some() => {
            format!("; the shortest has at least {}", count(bound))
        }
        Some(bound) if is_single => {
            format!("; the shortest has at least {}", counted(bound, "move"))
        }
        Some(bound) => format!("; the cheapest costs at least {}", terms.cost(bound)),
        None => String::new(),
    };
    let (Some(length), Some(cost)) = (record.length, record.cost) else {
        return match record.status {
            Status::Unsolvable => "Unsolvable".to_owned(),
            Status::Invalid => format!("Invalid: {reason}"),
            _ => format!("No solution yet: {reason}{bound}"),
        };
    };
    let moves = counted(length as u64, "move");
    let metric: String =
        record.conventions()[0].map(|it| format!(" in the {it} metric")).unwrap_or_default();
    let priced = format!("Cost {}{metric} ({moves})", terms.cost(cost));
    match (record.proven_optimal, is_single) {
        _ if length == 0 => "Already solved: 0 moves".to_owned(),
        (true, true) => format!("{moves}, proven shortest"),
        (true, false) => format!("{priced}, proven cheapest"),
        (false, true) => moves + &bound,
        (false, false) => priced + &bound,
    }
}

/// A position, and the move of the `blank` that led to it.
fn position(number: usize, step: &Step, blank: Option<Move>) -> String {
    let title: String = match (&step.step, step.tile.zip(blank)) {
        (Some(name), Some((tile, blank))) => {
            format!("{number}. {name} (tile {tile} slides {})", blank.opposite().name())
        }
        (Some(name), None) => format!("{number}. {}", harmless(name)),
        (None, _) => "start".to_owned(),
    };
    let [g, h, f] = [step.g, step.h, step.f()].map(|cost| step.unit.show(cost));
    let state: String = match &step.state {
        State::Board(board) => grid(board).join("\n"),
        other => harmless(&other.to_string()),
    };
    format!("\n{LABEL}{title}{LABEL:#}   g {g}  h {h}  f {f}\n{state}\n")
}

fn digits(board: &Board) -> usize {
    (board.size().cells() - 1).to_string().len()
}

/// A row with the columns lined up, a dot for the blank and `?` for a tile that `is_free`.
fn line(row: &[Tile], width: usize, is_free: impl Fn(Tile) -> bool) -> String {
    let cell = |&tile: &Tile| match tile {
        _ if is_free(tile) => format!("{:>width$}", '?'),
        0 => format!("{:>width$}", '.'),
        _ => format!("{tile:>width$}"),
    };
    row.iter().map(cell).collect::<Vec<String>>().join(" ")
}

pub(crate) fn grid(board: &Board) -> Vec<String> {
    board.rows().map(|row| line(row, digits(board), |_| false)).collect()
}

pub(crate) fn side_by_side(board: &Board, goal: &GoalPattern) -> String {
    let (size, width) = (board.size(), digits(board));
    let is_large: bool = size.cells() > MOST_CELLS;
    let title: String = if is_large { format!("board, {size}") } else { "board".to_owned() };
    let [rows, columns] =
        [size.rows(), size.columns()].map(|it| if is_large { it.min(CORNER) } else { it });
    let draw = |cells: &GoalPattern| -> Vec<String> {
        let more: &str = if size.columns() > columns { " …" } else { "" };
        let cut = |row: &[Tile]| line(&row[..columns], width, |tile| cells.is_free(tile)) + more;
        let below = (size.rows() > rows).then(|| format!("{:>width$}", '⋮'));
        cells.example().rows().take(rows).map(cut).chain(below).collect()
    };
    let [board, goal] = [&board.into(), goal].map(draw);
    let width: usize = board[0].chars().count().max(title.len()) + 5;
    if 2 * width > WIDTH {
        let [board, goal] = [board, goal].map(|rows| rows.join("\n"));
        return format!("{LABEL}board{LABEL:#}\n{board}\n\n{LABEL}goal{LABEL:#}\n{goal}\n\n");
    }
    let rows = board.iter().zip(&goal).map(|(left, right)| format!("{left:width$}{right}\n"));
    format!("{LABEL}{:width$}goal{LABEL:#}\n{}\n", title, rows.collect::<String>())
}

/// Text after a label, if any, broken at spaces where it has them to fit 80 columns.
pub(crate) fn wrapped(label: &str, text: &str) -> String {
    let indent: usize = if label.is_empty() { 0 } else { LABEL_WIDTH };
    let lines: Vec<&str> = lines(text, WIDTH - indent).collect();
    format!("{LABEL}{label:indent$}{LABEL:#}{}\n", lines.join(&format!("\n{:indent$}", "")))
}

/// Text in lines of at most `length` characters, broken at spaces where it has them.
pub(crate) fn lines(text: &str, length: usize) -> impl Iterator<Item = &str> {
    let mut left: Option<&str> = Some(text);
    std::iter::from_fn(move || {
        let rest: &str = left.take()?;
        let Some((edge, _)) = rest.char_indices().nth(length) else { return Some(rest) };
        let (line, after) = rest.split_at(rest[..edge].rfind(' ').unwrap_or(edge));
        left = Some(after.trim_start());
        Some(line)
    })
}
