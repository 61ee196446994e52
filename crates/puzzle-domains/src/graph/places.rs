//! The coordinates of a graph's nodes, from a file of their own or from a section above the edges.

use puzzle_formats::{Column, Sheet, delimiter_of, plain_cells};

use super::dimacs;
use super::rows::{Names, Remark, filled_lines, without_first_lines};

const COLUMNS: [Column; 3] = [
    Column::text(&["node", "name", "city", "id", "vertex", "state"]),
    Column::number(&["x", "lon", "longitude", "lng", "long"]),
    Column::number(&["y", "lat", "latitude"]),
];

/// The x and y of each node. A node that has them and no edge is added to `names`.
pub(super) fn read(text: &str, names: &mut Names) -> Result<Vec<[f64; 2]>, Remark> {
    let rows: String = if dimacs::fits(text) { dimacs::coordinates(text) } else { text.to_owned() };
    let mut sheet = Sheet::new(&rows, &COLUMNS).map_err(|why| (0, why))?;
    let mut places: Vec<Option<[f64; 2]>> = vec![None; names.len()];
    while let Some((line, row)) = sheet.next_row() {
        let add = |[name, x, y]: [String; 3]| -> Result<(), String> {
            let (node, place) =
                (names.add(&name)? as usize, [sheet.number(&x)?, sheet.number(&y)?]);
            places.resize(names.len(), None);
            match places[node].replace(place) {
                Some(_) => Err(format!("`{name}` has a second place")),
                None if !place.iter().all(|it| it.is_finite()) => {
                    Err(format!("`{name}` has no finite place"))
                }
                None => Ok(()),
            }
        };
        row.and_then(add).map_err(|why| (line, why))?;
    }
    let found = names.all().zip(places).map(|(name, place)| {
        place.ok_or_else(|| (0, format!("it has no coordinates for `{name}`")))
    });
    found.collect()
}

/// A text as its section of coordinates and the rest, if it begins with rows of a word and two numbers, and all the
/// edges below join such words.
pub(super) fn split(text: &str) -> Option<(&str, String)> {
    const MOST_TITLES: usize = 4;
    let is_number = |cell: &str| cell.replace(',', ".").parse::<f64>().is_ok();
    let rows = filled_lines(text).map(|(line, it)| (line, plain_cells(it, delimiter_of(it))));
    let (mut placed, mut last, mut edges, mut titles) = (Names::default(), 0, 0, 0);
    for (line, row) in rows {
        match &row[..] {
            [name, x, y] if edges == 0 && !is_number(name) && is_number(x) && is_number(y) => {
                last = Some(line).filter(|_| placed.get(name).is_none())?;
                placed.add(name).ok()?;
            }
            [from, to, ..] if placed.get(from).and(placed.get(to)).is_some() => edges += 1,
            _ if edges == 0
                && titles < MOST_TITLES
                && !row.iter().skip(1).any(|it| is_number(it)) =>
            {
                titles += 1
            }
            // What is wrong with any other line is for the reader of the edges to say.
            _ if edges > 0 => break,
            _ => return None,
        }
    }
    let length: usize = text.split_inclusive('\n').take(last).map(str::len).sum();
    (edges > 0 && placed.len() > 1).then(|| (&text[..length], without_first_lines(text, last)))
}
