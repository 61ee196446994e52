//! Reads a map that has no header: a maze as people draw one. `docs/domains.md` has the rules.

use puzzle_formats::{delimiter_of, plain_cells};

use super::map_file::{Fault, MAX_CELLS, MAX_SIDE, Map, Terrain};

const WALLS: &str = "#%█@OT";
/// `o` is one of Pac-Man's capsules.
const GROUND: &str = " ._o";
const STARTS: &str = "SAP";
const GOALS: &str = "GEB";

/// The number of a row's line, and its cells.
type Row = (usize, Vec<char>);

/// Given `walls`, those symbols are the walls and any other is ground.
pub(super) fn parse(text: &str, walls: Option<&str>) -> Result<Map, Fault> {
    let (rows, size) = rows(text)?;
    let (width, height): (usize, usize) = (rows[0].1.len(), rows.len());
    if width.max(height) > MAX_SIDE || width * height > MAX_CELLS {
        return Err((
            1,
            format!("a map has up to {MAX_SIDE} cells a side, and {MAX_CELLS} in all"),
        ));
    } else if let Some([one, other]) =
        size.filter(|&it| it != [width, height] && it != [height, width])
    {
        return Err((
            1,
            format!(
                "this gives the size as {one} by {other}, but the maze is {width} wide and {height} high"
            ),
        ));
    }
    let is_among = |symbols: &str, symbol: char| symbols.contains(symbol.to_ascii_uppercase());
    let terrain = |symbol: char| match walls {
        _ if walls.unwrap_or(WALLS).contains(symbol) => Ok(Terrain::Wall),
        None if symbol.is_ascii_digit() => {
            Err("a grid of numbers does not say which are its walls; give walls=1 or walls=0"
                .to_owned())
        }
        None if !GROUND.contains(symbol)
            && !is_among(STARTS, symbol)
            && !is_among(GOALS, symbol) =>
        {
            Err(format!(
                "`{}` is neither a wall, nor ground, nor a mark; give walls= with the symbols that are walls",
                symbol.escape_debug()
            ))
        }
        _ => Ok(Terrain::Ground),
    };
    let cells = rows
        .iter()
        .flat_map(|(line, row)| row.iter().map(|&it| terrain(it).map_err(|why| (*line, why))));
    let cells: Vec<Terrain> = cells.collect::<Result<_, _>>()?;
    let marked = |symbols: &str| -> Vec<(usize, char)> {
        let all = rows.iter().flat_map(|(_, row)| row).copied().enumerate();
        all.filter(|&(index, it)| cells[index] != Terrain::Wall && is_among(symbols, it)).collect()
    };
    let (starts, mut goals) = (marked(STARTS), marked(GOALS));
    // Pac-Man must eat every dot, and his `G` is a ghost. So only a single dot is a goal.
    let dots: Vec<(usize, char)> = marked(".");
    if matches!(starts[..], [(_, 'P')])
        && !dots.is_empty()
        && (dots.len() == 1 || rows[0].1.contains(&'%'))
    {
        goals = if dots.len() == 1 { dots } else { Vec::new() };
    }
    let are_alike: bool = goals.iter().all(|it| it.1 == goals[0].1);
    let start: Option<usize> = if let [(cell, _)] = starts[..] { Some(cell) } else { None };
    let goals: Vec<usize> = goals.iter().map(|it| it.0).filter(|_| are_alike).collect();
    Ok(Map { width, height, cells, has_header: false, start, goals })
}

/// The rows, all of one length, and the size that a line above them gives.
fn rows(text: &str) -> Result<(Vec<Row>, Option<[usize; 2]>), Fault> {
    let mut lines: Vec<(usize, &str)> =
        (1..).zip(text.lines()).skip_while(|(_, it)| it.is_empty()).collect();
    let last: usize = lines
        .iter()
        .rposition(|(_, it)| !it.trim().is_empty())
        .ok_or((1, "there is no map in it".to_owned()))?;
    let length: usize = lines[last].1.len();
    lines.truncate(
        last + 1 + lines[last + 1..].iter().take_while(|(_, it)| it.len() == length).count(),
    );
    let sides: Result<Vec<usize>, _> =
        lines[0].1.split([' ', ',', '\t']).filter(|it| !it.is_empty()).map(str::parse).collect();
    let size: Option<[usize; 2]> = sides
        .ok()
        .and_then(|it| it.try_into().ok())
        .filter(|it: &[usize; 2]| it[0].max(it[1]) > 1 && last > 0);
    lines.drain(..usize::from(size.is_some()));

    let mut rows: Vec<Row> = separated(&lines)
        .unwrap_or_else(|| lines.iter().map(|&(line, it)| (line, it.chars().collect())).collect());
    let filled =
        |row: &[char]| row.iter().rposition(|it| !it.is_whitespace()).map_or(0, |it| it + 1);
    let has_spaces: bool = rows.iter().any(|(_, row)| row[..filled(row)].contains(&' '));
    // Editors add and drop the spaces at the end of a line, so those count only if all rows are as long.
    let is_even: bool = has_spaces && rows.iter().all(|(_, row)| row.len() == rows[0].1.len());
    let width: usize = if is_even {
        rows[0].1.len()
    } else {
        rows.iter().map(|(_, row)| filled(row)).max().unwrap_or(0)
    };
    if rows.len().saturating_mul(width) > MAX_CELLS {
        return Err((1, format!("the map has more cells than the limit of {MAX_CELLS}")));
    }
    for (line, row) in &mut rows {
        if filled(row) < width && !has_spaces {
            return Err((
                *line,
                format!("this row has {} cells, and the longest has {width}", filled(row)),
            ));
        }
        row.resize(width, ' ');
    }
    Ok((rows, size))
}

/// The rows, if their cells have delimiters or single spaces between them. An empty cell is a space.
fn separated(lines: &[(usize, &str)]) -> Option<Vec<Row>> {
    let delimiter: char = delimiter_of(lines[0].1);
    let is_spaced = |line: &str| {
        line.starts_with('[')
            || line.starts_with(" [")
            || line.chars().skip(1).step_by(2).all(|it| it == ' ')
    };
    let row = |&(number, line): &(usize, &str)| -> Option<Row> {
        let cell = |text: &String| {
            Some(text.chars().next().unwrap_or(' ')).filter(|_| text.chars().count() <= 1)
        };
        match delimiter {
            ' ' if !is_spaced(line) => None,
            ' ' if !line.contains('[') => Some((number, line.chars().step_by(2).collect())),
            _ => Some((
                number,
                plain_cells(line, delimiter).iter().map(cell).collect::<Option<_>>()?,
            )),
        }
    };
    lines
        .iter()
        .filter(|(_, it)| !["[", "]"].contains(&it.trim()))
        .map(row)
        .collect::<Option<Vec<Row>>>()
        .filter(|it| !it.is_empty())
}
