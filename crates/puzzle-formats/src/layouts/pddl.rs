//! A PDDL problem of the n-puzzle, as the planning competitions write it: `(at t_5 p_2_1)` puts
//! tile 5 in row 2 and column 1. A cell may also be two objects, as in `(at t5 x1 y2)` or `(at t5 p1 p2)`.

use std::collections::BTreeSet;

use puzzle_core::{Board, Goal, Size, Tile};

use crate::entry::{Entry, Reading};

/// A row and a column, counted from wherever the file counts from.
type Place = [usize; 2];

pub(super) fn read(text: &str) -> Option<Reading> {
    let has = |mark: &str| text.contains(mark) || text.contains(&mark.to_uppercase());
    if !text.contains('(') || !has("(define") && !has("(:init") {
        return None;
    }
    let lines = text.lines().map(|line| line.split(';').next().unwrap_or_default().to_lowercase());
    let text: String = lines.collect::<Vec<String>>().join("\n");
    let starts: Vec<usize> = text.match_indices("(define").map(|(at, _)| at).skip(1).collect();
    let (mut reading, mut line) = (Reading::default(), 1);
    for (start, end) in
        [0].into_iter().chain(starts.clone()).zip(starts.into_iter().chain([text.len()]))
    {
        let (problem, is_sure) = start_and_goal(&text[start..end]);
        if !is_sure && problem.is_ok() {
            let warning = "a cell's two objects are read as its column and then its row; if the row comes first, name them as in `r1 c2`";
            reading.warnings.push((line, warning.to_owned()));
        }
        let problem = problem.map_err(|fault| format!("in this PDDL problem, {fault}"));
        reading.entries.push(Entry::with_goal(line, problem));
        line += text[start..end].matches('\n').count();
    }
    Some(reading)
}

/// The start and the goal, and whether it is sure which of a cell's two objects is its row.
///
/// Their names may say so. If not, the column comes first in the domain `strips-sliding-tile`, and in
/// another the order is the one that makes the goal a usual one.
fn start_and_goal(text: &str) -> (Result<(Board, Board), String>, bool) {
    let [by_column, by_row] = [true, false].map(|is_column_first| problem(text, is_column_first));
    let is_usual = |it: &Result<(Board, Board), String>| {
        it.as_ref().is_ok_and(|(_, goal)| Goal::named(goal).is_some())
    };
    if by_column == by_row || text.contains("strips-sliding-tile") || is_usual(&by_column) {
        (by_column, true)
    } else if is_usual(&by_row) {
        (by_row, true)
    } else {
        (by_column, false)
    }
}

/// The innermost lists of some text, each as its words.
fn facts(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.split('(').filter_map(|part| Some(part.split_once(')')?.0.split_whitespace().collect()))
}

fn numbers(words: &[&str]) -> Vec<usize> {
    let digits = words.iter().flat_map(|word| word.split(|it: char| !it.is_ascii_digit()));
    digits.filter_map(|it| it.parse().ok()).collect()
}

/// `is_column_first` is for two objects whose names do not say.
fn place(words: &[&str], is_column_first: bool) -> Result<Place, String> {
    let is_column_first: bool = match words {
        [first, second] if first.get(..1) == second.get(..1) => is_column_first,
        [first, _] if first.starts_with(['r', 'y']) => false,
        [first, _] => first.starts_with(['c', 'x']) || is_column_first,
        _ => words.first().is_some_and(|it| it.starts_with('x')),
    };
    match numbers(words)[..] {
        [column, row] if is_column_first => Ok([row, column]),
        [row, column] => Ok([row, column]),
        _ => Err(format!("`{:.40}` does not name a row and a column", words.join(" "))),
    }
}

/// Each tile that some facts place, with the blank as 0.
fn placements(text: &str, is_column_first: bool) -> Result<Vec<(Tile, Place)>, String> {
    let place = |cell: &[&str]| place(cell, is_column_first);
    let placement = |fact: Vec<&str>| match fact[..] {
        ["empty" | "blank", ref cell @ ..] => Some(place(cell).map(|place| (0, place))),
        ["at", tile, ref cell @ ..] => Some(match numbers(&[tile])[..] {
            [tile] if let Ok(tile) = Tile::try_from(tile) => place(cell).map(|place| (tile, place)),
            _ => Err(format!("`{tile:.20}` is not a tile with a number")),
        }),
        _ => None,
    };
    facts(text).filter_map(placement).collect()
}

fn problem(text: &str, is_column_first: bool) -> Result<(Board, Board), String> {
    let (init, goal) = text.split_once("(:goal").ok_or("there is no `:goal`")?;
    let (_, init) = init.split_once("(:init").ok_or("there is no `:init`")?;
    if facts(goal).any(|fact| !matches!(fact[..], ["at" | "empty" | "blank" | "total-cost", ..]))
        || ["(not", "(or"].iter().any(|it| goal.contains(it))
    {
        return Err("the goal asks for more than that tiles are in their cells".to_owned());
    }
    let (start, goal) = (placements(init, is_column_first)?, placements(goal, is_column_first)?);
    let span = |axis: usize| {
        let all = start.iter().map(|(_, place)| place[axis]);
        all.clone().min().zip(all.max()).ok_or("it places no tiles")
    };
    let ((top, bottom), (left, right)) = (span(0)?, span(1)?);
    let size = Size::new((bottom - top).saturating_add(1), (right - left).saturating_add(1))
        .map_err(|error| error.to_string())?;
    let cell = |[row, column]: Place| -> Result<usize, String> {
        let is_inside: bool = (top..=bottom).contains(&row) && (left..=right).contains(&column);
        let cell = is_inside.then(|| (row - top) * size.columns() + column - left);
        cell.ok_or_else(|| format!("row {row}, column {column} is off the {size} board"))
    };
    check_neighbours(init, size, cell)?;
    let board = |placements: &[(Tile, Place)], part: &str| -> Result<Board, String> {
        let mut tiles: Vec<Option<Tile>> = vec![None; size.cells()];
        for &(tile, place) in placements {
            if tiles[cell(place)?].replace(tile).is_some() {
                return Err(format!("the {part} has two tiles in one cell"));
            }
        }
        let tiles: Vec<Tile> = tiles.into_iter().map(Option::unwrap_or_default).collect();
        Board::new(size, &tiles).map_err(|error| format!("the {part} is no board: {error}"))
    };
    Ok((board(&start, "start")?, board(&goal, "goal")?))
}

/// Refuses a problem that lists other neighbours than those of a rectangle.
fn check_neighbours(
    init: &str,
    size: Size,
    cell: impl Fn(Place) -> Result<usize, String>,
) -> Result<(), String> {
    let mut edges: BTreeSet<[usize; 2]> = BTreeSet::new();
    for fact in facts(init) {
        if let ["neighbor" | "neighbour" | "adjacent", from, to] = fact[..]
            && numbers(&[from]).len() == 2
        {
            edges.insert([cell(place(&[from], false)?)?, cell(place(&[to], false)?)?]);
        }
    }
    let all: usize = 2 * (2 * size.cells() - size.rows() - size.columns());
    let is_a_grid =
        edges.len() == all && edges.iter().all(|&[from, to]| size.distance(from, to) == 1);
    if edges.is_empty() || is_a_grid {
        Ok(())
    } else {
        Err(format!("the neighbours are not those of a {size} board"))
    }
}
