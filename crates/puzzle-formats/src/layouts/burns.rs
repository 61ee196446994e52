//! The instance files of Burns's search code: the width and the height, and then under a caption each
//! the cell of every tile at the start and in the goal. The blank is tile 0, and comes first.

use puzzle_core::{Board, Size, Tile};

use crate::entry::{Entry, Reading};

const START: &str = "starting positions for each tile:";
const GOAL: &str = "goal positions:";

pub(super) fn read(text: &str) -> Option<Reading> {
    if !text.contains(START) && !text.contains(GOAL) {
        return None;
    }
    let mut words = text
        .lines()
        .zip(1..)
        .flat_map(|(line, number)| {
            let line: &str = line.split('#').next().unwrap_or_default();
            line.split_whitespace().map(move |word| (word, number))
        })
        .peekable();
    // Without the other caption, `goal positions:` may be a label in plain text.
    if !text.contains(START)
        && !words
            .clone()
            .nth(2)
            .is_some_and(|it| it.0.starts_with(char::is_alphabetic) && text.contains("tile"))
    {
        return None;
    }
    let mut reading = Reading::default();
    while let Some(&(_, line)) = words.peek() {
        let instance = instance(&mut words.by_ref().map(|(word, _)| word));
        let instance = instance.map_err(|fault| format!("in this instance of Burns's, {fault}"));
        if reading.entries.push_mut(Entry::with_goal(line, instance)).board.is_err() {
            break;
        }
    }
    Some(reading)
}

fn instance<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<(Board, Board), String> {
    let (columns, rows): (usize, usize) = (number(words)?, number(words)?);
    let size = Size::new(rows, columns).map_err(|error| error.to_string())?;
    Ok((board(START, size, words)?, board(GOAL, size, words)?))
}

fn number<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<usize, String> {
    let word: &str = words.next().ok_or("the file ends too soon")?;
    word.parse().map_err(|_| format!("`{word:.20}` stands where a number should"))
}

fn board<'a>(
    caption: &str,
    size: Size,
    words: &mut impl Iterator<Item = &'a str>,
) -> Result<Board, String> {
    if !caption.split(' ').all(|word| words.next() == Some(word)) {
        return Err(format!("`{caption}` is not where a {size} board has it"));
    }
    let mut tiles: Vec<Option<Tile>> = vec![None; size.cells()];
    for tile in 0..size.cells() {
        let cell: usize = number(words)?;
        match tiles.get_mut(cell) {
            Some(empty @ None) => *empty = Some(tile as Tile),
            _ => {
                return Err(format!(
                    "tile {tile} is in cell {cell}, which is taken or off the board"
                ));
            }
        }
    }
    Board::new(size, &tiles.into_iter().flatten().collect::<Vec<Tile>>())
        .map_err(|it| it.to_string())
}
