//! A CSV file of named columns, as spreadsheets save it. It is for domains other than tiles.

mod column;
mod layout;
mod lines;
mod numbers;

use std::borrow::Cow;

use crate::cell::{DELIMITERS, cells, is_spreadsheet_error, is_unprintable, unescape_formula};
pub use column::Column;
use layout::Layout;
use lines::{Rest, is_comment, is_empty, is_number, width};
pub use numbers::Numbers;

/// The rows of a CSV file, with the cells of N columns.
///
/// The delimiter is a comma, a semicolon or a tab, or else spaces. A header may name the columns in any order, beside
/// others and below a title. With no header, they are in the order given.
///
/// ```
/// use puzzle_formats::{Column, Sheet};
///
/// const COLUMNS: [Column; 2] = [Column::text(&["town"]), Column::number(&["height", "altitude"])];
/// let mut sheet = Sheet::new("Altitude (m);Town\n3,5;Delft\n", &COLUMNS)?;
/// let (line, cells) = sheet.next_row().ok_or("no row")?;
/// let [town, height] = cells?;
/// assert_eq!((line, town.as_str(), sheet.number(&height)?), (2, "Delft", 3.5));
/// # Ok::<(), String>(())
/// ```
pub struct Sheet<'a, const N: usize> {
    rest: Rest<'a>,
    columns: &'a [Column; N],
    layout: Layout<'a, N>,
    /// All cells of the last row.
    last: Vec<Cow<'a, str>>,
    /// The lines so far that were not read as rows, each with its number.
    passed: Vec<(usize, &'a str)>,
    numbers: Numbers,
}

impl<'a, const N: usize> Sheet<'a, N> {
    /// Finds the columns in a text, or says why it cannot.
    pub fn new(text: &'a str, columns: &'a [Column; N]) -> Result<Self, String> {
        let (layout, mut rest) = (Layout::find(text, columns)?, Rest(1, text));
        let passed: Vec<(usize, &str)> = rest.by_ref().take(layout.first - 1).collect();
        Ok(Self {
            rest,
            columns,
            numbers: Numbers::new(layout.delimiter),
            layout,
            last: Vec::new(),
            passed,
        })
    }

    /// Whether the file has a column, given by its index among those passed to [`Sheet::new`].
    pub fn has(&self, column: usize) -> bool {
        self.layout.places[column].is_some()
    }

    /// The number of columns in the file, with those that were not asked for.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// The line number of the header, if the file has one.
    pub fn header_line(&self) -> Option<usize> {
        self.layout.header.as_ref().map(|&(line, _)| line)
    }

    /// The cells of a header that is not known by its names, but only by its place above the rows.
    pub fn unknown_header(&self) -> Option<impl Iterator<Item = &str>> {
        let (_, cells) = self.layout.header.as_ref().filter(|_| self.layout.is_by_position)?;
        Some(cells.iter().map(|cell| cell.trim()))
    }

    /// The next row's line number, and its cells or what is wrong with it. A column that the file
    /// lacks gives an empty cell.
    pub fn next_row(&mut self) -> Option<(usize, Result<[String; N], String>)> {
        loop {
            let (start, (number, line)) = (self.rest, self.rest.next()?);
            if is_empty(line) {
                continue;
            } else if is_comment(line) {
                self.passed.push((number, line));
                continue;
            }
            let Some((row, lines)) = start.row(self.layout.delimiter) else {
                return Some((number, Err("a quote is not closed".to_owned())));
            };
            self.passed.extend(self.rest.by_ref().take(lines - 1));
            // Files that were joined have a header each.
            if self.layout.header.as_ref().is_some_and(|(_, header)| *header == row) {
                self.passed.push((number, line));
                continue;
            }
            let found: Result<[String; N], String> = self.pick(&row, self.layout.places);
            self.last = row;
            return Some((number, found));
        }
    }

    /// The last row's cells in the columns that were not asked for, each after its column's name.
    pub fn other_cells(&self) -> impl Iterator<Item = (&str, &str)> {
        let names = self.layout.header.iter().flat_map(|(_, names)| names);
        let others = names
            .zip(&self.last)
            .enumerate()
            .filter(|it| !self.layout.places.contains(&Some(it.0)));
        others.map(|(_, (name, cell))| (name.trim(), unescape_formula(cell.trim())))
    }

    /// The lines so far that have the form of a row but were not read as one, each with its number and
    /// its cells: titles, headers, comments, and lines within quotes. Only the caller can tell whether
    /// one of them was meant as a row.
    pub fn passed_over(&self) -> impl Iterator<Item = (usize, [String; N])> {
        let has_numbers: bool = (0..N).any(|it| self.has(it) && self.columns[it].is_number);
        // A row above the header may be written otherwise than those below it.
        let marks = DELIMITERS
            .into_iter()
            .chain([' '])
            .filter(move |&it| has_numbers || it == self.layout.delimiter);
        let in_order: [Option<usize>; N] = std::array::from_fn(|it| self.has(it).then_some(it));
        self.passed.iter().filter_map(move |&(number, line)| {
            let rows = marks.clone().filter_map(|mark| cells(line, mark));
            let mut found = rows
                .flat_map(|row| [self.layout.places, in_order].map(|it| self.pick(&row, it)))
                .flatten();
            let is_sound = |cells: &[String; N]| {
                (0..N)
                    .all(|it| !self.has(it) || !self.columns[it].is_number || is_number(&cells[it]))
            };
            Some((number, found.find(is_sound)?))
        })
    }

    /// The cells of a row that are in those places.
    fn pick(
        &self,
        row: &[Cow<'_, str>],
        places: [Option<usize>; N],
    ) -> Result<[String; N], String> {
        if width(row) > self.layout.width {
            let (found, mark) = (width(row), self.layout.delimiter.escape_default().to_string());
            let mark: String = if mark == " " { "a space".to_owned() } else { format!("`{mark}`") };
            return Err(format!(
                "there are {found} fields and not {}; put one with {mark} in quotes",
                self.layout.width
            ));
        }
        let cell = |place: Option<usize>| {
            unescape_formula(place.and_then(|it| row.get(it)).map_or("", |it| it.trim())).to_owned()
        };
        let found: [String; N] = places.map(cell);
        for (index, (column, cell)) in self.columns.iter().zip(&found).enumerate() {
            let name: &str = column.name();
            if !self.has(index) || column.is_optional && !column.is_number {
                continue;
            } else if cell.is_empty() {
                return Err(format!("there is no `{name}`"));
            } else if is_spreadsheet_error(cell) {
                return Err(format!("`{cell}` under `{name}` is a spreadsheet's error"));
            } else if let Some(symbol) = cell.chars().find(|&it| is_unprintable(it)) {
                let code = u32::from(symbol);
                return Err(format!(
                    "`{name}` has the control character U+{code:04X} in it; remove that"
                ));
            }
        }
        Ok(found)
    }

    /// The number in a cell. See [`Numbers::read`].
    pub fn number(&mut self, cell: &str) -> Result<f64, String> {
        self.numbers.read(cell)
    }

    /// Any [warning](Numbers::warning) about the numbers so far.
    pub fn thousands_separator_warning(&self) -> Option<String> {
        self.numbers.warning()
    }
}
