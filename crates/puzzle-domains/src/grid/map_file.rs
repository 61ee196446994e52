//! A map, and the `.map` files of the Moving AI benchmarks: a header, the word `map`, and a line of characters for each row.

pub(super) const MAX_SIDE: usize = 1 << 15;
pub(super) const MAX_CELLS: usize = 1 << 26;

/// A step stays within one kind of terrain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terrain {
    Wall,
    Ground,
    Water,
}

pub(super) struct Map {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Row by row, from the top.
    pub(super) cells: Vec<Terrain>,
    pub(super) has_header: bool,
    /// The indices of the cells that a maze marks.
    pub(super) start: Option<usize>,
    pub(super) goals: Vec<usize>,
}

/// The number of a line, and what is wrong there.
pub(super) type Fault = (usize, String);

impl Map {
    /// The terrain of a cell, if that is on the map.
    pub(super) fn at(&self, x: usize, y: usize) -> Option<Terrain> {
        (x < self.width && y < self.height).then(|| self.cells[y * self.width + x])
    }

    /// Whether a text begins as a `.map` file does.
    pub(super) fn has_header(text: &str) -> bool {
        let first: String =
            text.split_whitespace().next().unwrap_or_default().chars().take(7).collect();
        ["type", "height", "width"].contains(&first.to_lowercase().as_str())
    }

    /// Given `walls`, those symbols are the walls and any other is ground.
    pub(super) fn parse(text: &str, walls: Option<&str>) -> Result<Self, Fault> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (mut last, [width, height]) = header(&mut lines)?;
        let mut cells: Vec<Terrain> = Vec::with_capacity(width * height);
        for (number, row) in lines {
            let (length, is_extra) = (row.chars().count(), cells.len() == width * height);
            if is_extra {
                return Err((number, format!("the map has more rows than its height of {height}")));
            } else if length != width {
                return Err((
                    number,
                    format!("this row has {length} cells, and the width is {width}"),
                ));
            }
            for symbol in row.chars() {
                cells.push(terrain(symbol, walls).map_err(|why| (number, why))?);
            }
            last = number;
        }
        match cells.len() / width {
            rows if rows < height => {
                Err((last, format!("the map ends after {rows} rows, and its height is {height}")))
            }
            _ => {
                Ok(Self { width, height, cells, has_header: true, start: None, goals: Vec::new() })
            }
        }
    }
}

/// The number of the header's last line, and the width and the height.
fn header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(usize, [usize; 2]), Fault> {
    const FORM: &str = "a map begins with the lines `type octile`, `height H`, `width W` and `map`";
    let side = |text: &str| {
        let side = text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        side.ok_or(format!("a side of a map is 1 to {MAX_SIDE} cells long, not `{text}`"))
    };
    let (mut width, mut height): (Option<usize>, Option<usize>) = (None, None);
    for (number, line) in lines {
        let (line, fault) = (line.to_lowercase(), |why: String| (number, why));
        match (&line.split_whitespace().collect::<Vec<&str>>()[..], width.zip(height)) {
            (["type", "octile"], _) => {}
            (["width", text], _) => width = Some(side(text).map_err(fault)?),
            (["height", text], _) => height = Some(side(text).map_err(fault)?),
            (["map"], Some((width, height))) if width * height <= MAX_CELLS => {
                return Ok((number, [width, height]));
            }
            (["map"], Some(_)) => {
                return Err(fault(format!("the map has more cells than the limit of {MAX_CELLS}")));
            }
            _ => return Err(fault(FORM.to_owned())),
        }
    }
    Err((1, FORM.to_owned()))
}

fn terrain(symbol: char, walls: Option<&str>) -> Result<Terrain, String> {
    match symbol {
        _ if let Some(walls) = walls => {
            Ok(if walls.contains(symbol) { Terrain::Wall } else { Terrain::Ground })
        }
        '.' | 'G' | 'S' => Ok(Terrain::Ground),
        '@' | 'O' | 'T' | '#' => Ok(Terrain::Wall),
        'W' => Ok(Terrain::Water),
        _ => Err(format!(
            "`{symbol}` is no terrain; `.`, `G` and `S` are ground, `W` is water, and `@`, `O`, `T` and `#` are walls"
        )),
    }
}
