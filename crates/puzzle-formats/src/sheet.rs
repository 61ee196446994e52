//! A CSV file of named columns, as spreadsheets save it. It is for domains other than tiles.

use std::borrow::Cow;
use std::cell::Cell;

use crate::cell::{DELIMITERS, cells, is_spreadsheet_error, is_unprintable, unescape_formula};

/// A quoted cell may run over this many lines.
const MOST_LINES: usize = 100;
/// The header is among this many lines, after any title.
const HEAD: usize = 20;

/// A column that a [`Sheet`] is read for.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    names: &'static [&'static str],
    is_number: bool,
    is_optional: bool,
}

impl Column {
    /// A column of text, under any of these names in lower case. The first is the usual one.
    pub const fn text(names: &'static [&'static str]) -> Self {
        Self { names, is_number: false, is_optional: false }
    }

    /// A column of numbers, under any of these names in lower case. The first is the usual one.
    pub const fn number(names: &'static [&'static str]) -> Self {
        Self { is_number: true, ..Self::text(names) }
    }

    /// Makes the column one that a file may leave out.
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// The column's usual name, which is the first of its [names](Column::names).
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Every name that a header may give the column, in lower case.
    pub fn names(&self) -> &'static [&'static str] {
        self.names
    }

    /// The column's index in a header. A name may have a unit after it, as in `Distance (km)`, or
    /// more lines.
    fn place(&self, header: &[Cow<'_, str>]) -> Option<usize> {
        let is_called = |cell: &str, name: &str| {
            let cell: String = cell.trim().to_lowercase();
            cell.strip_prefix(name).is_some_and(|rest| {
                rest.is_empty()
                    || rest.trim_start().starts_with(['(', '['])
                    || rest.starts_with('\n')
            })
        };
        self.names.iter().find_map(|name| header.iter().position(|cell| is_called(cell, name)))
    }
}

/// The rows of a CSV file, with the cells of N columns.
///
/// The delimiter is a comma, a semicolon or a tab. A header may name the columns in any order, beside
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
    delimiter: char,
    /// The header's line number and cells, if there is a header.
    header: Option<(usize, Vec<Cow<'a, str>>)>,
    places: [Option<usize>; N],
    /// The most cells that a row may have.
    width: usize,
    /// All cells of the last row.
    last: Vec<Cow<'a, str>>,
    /// The lines so far that were not read as rows, each with its number.
    passed: Vec<(usize, &'a str)>,
    numbers: Cell<Numbers>,
}

/// What the numbers so far show of how they are written.
#[derive(Clone, Copy, Default)]
struct Numbers {
    /// The decimal mark, `.` or `,`, of the numbers that had one.
    mark: Option<char>,
    /// The first number that had a decimal mark.
    first: Option<f64>,
    /// Whether some number had a mark that cannot be a thousands separator.
    has_decimals: bool,
    /// The largest number that had no decimal mark.
    largest_whole: f64,
}

/// A text from the start of some line, with that line's number.
#[derive(Clone, Copy)]
struct Rest<'a>(usize, &'a str);

impl<'a> Rest<'a> {
    /// The cells of the next row and the number of its lines, unless a quote in it is not closed.
    fn row(self, delimiter: char) -> Option<(Vec<Cow<'a, str>>, usize)> {
        let mut end: usize = 0;
        (1..=MOST_LINES).zip(self.1.split_inclusive('\n')).find_map(|(count, line)| {
            end += line.len();
            let text: &str = self.1[..end].trim_start_matches('\u{feff}');
            Some((cells(text.trim_end_matches(['\r', '\n']), delimiter)?, count))
        })
    }
}

impl<'a> Iterator for Rest<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<(usize, &'a str)> {
        let (number, line) = (self.0, self.1.split_inclusive('\n').next()?);
        *self = Self(number + 1, &self.1[line.len()..]);
        Some((number, line.trim_end_matches(['\r', '\n'])))
    }
}

fn is_empty(line: &str) -> bool {
    line.trim_matches(|it: char| it.is_whitespace() || ",;\"".contains(it)).is_empty()
}

fn is_comment(line: &str) -> bool {
    line.starts_with("# ")
}

fn is_number(cell: &str) -> bool {
    cell.trim().replace(',', ".").parse::<f64>().is_ok()
}

/// The number of cells up to the last that is filled.
fn width(row: &[Cow<'_, str>]) -> usize {
    row.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
}

impl<'a, const N: usize> Sheet<'a, N> {
    /// Finds the columns in a text, or says why it cannot.
    pub fn new(text: &'a str, columns: &'a [Column; N]) -> Result<Self, String> {
        let mut rest = Rest(1, text);
        let head = std::iter::from_fn(move || Some((rest, rest.next()?.1)));
        let head = head.filter(|(_, line)| !is_empty(line) && !is_comment(line)).take(HEAD);
        let rows = head.flat_map(|(rest, _)| {
            DELIMITERS.into_iter().filter_map(move |mark| {
                let (row, lines) = rest.row(mark)?;
                Some((rest.0, lines, mark, row))
            })
        });
        let has_numbers = |row: &[Cow<'_, str>]| {
            let mut numbers =
                columns.iter().zip(row).filter(|(column, _)| column.is_number).peekable();
            numbers.peek().is_some() && numbers.all(|(_, it)| is_number(it))
        };
        let sheet = |first: usize, delimiter: char, header, places, width: usize| {
            let mut rest = Rest(1, text);
            let passed: Vec<(usize, &str)> = rest.by_ref().take(first - 1).collect();
            let (last, numbers) = Default::default();
            Self { rest, columns, delimiter, header, places, width, last, passed, numbers }
        };

        for (number, lines, delimiter, row) in rows.clone().filter(|(.., row)| !has_numbers(row)) {
            let places: [Option<usize>; N] = columns.map(|column| column.place(&row));
            let lacking = || {
                columns.iter().zip(places).filter(|(_, place)| place.is_none()).map(|(it, _)| it)
            };
            if lacking().any(|column| !column.is_optional) {
                continue;
            }
            // Beside a column of an unknown name, one of numbers is more likely misnamed than absent.
            return match lacking().find(|column| column.is_number) {
                Some(column) if width(&row) > N - lacking().count() => Err(format!(
                    "the header on line {number} has no column `{}`; give one that name, or remove the others",
                    column.name()
                )),
                _ => Ok(sheet(
                    number + lines,
                    delimiter,
                    Some((number, row.clone())),
                    places,
                    width(&row),
                )),
            };
        }

        // With no header, the first line that has several cells must be a row, or a faulty one could be lost.
        let names: String = columns.map(|column| column.name()).join(",");
        let is_a_row = |row: &[Cow<'_, str>]| width(row) == N && has_numbers(row);
        let delimiter: Option<char> = rows.clone().find(|(.., row)| is_a_row(row)).map(|it| it.2);
        match rows.clone().find(|(_, _, mark, row)| Some(*mark) == delimiter && width(row) > 1) {
            Some((first, _, mark, row)) if is_a_row(&row) => {
                Ok(sheet(first, mark, None, std::array::from_fn(Some), N))
            }
            Some((first, ..)) => {
                Err(format!("line {first} is neither the header {names} nor a row of those"))
            }
            None => Err(format!("it is not a CSV file with the columns {names}")),
        }
    }

    /// Whether the file has a column, given by its index among those passed to [`Sheet::new`].
    pub fn has(&self, column: usize) -> bool {
        self.places[column].is_some()
    }

    /// The line number of the header, if the file has one.
    pub fn header_line(&self) -> Option<usize> {
        self.header.as_ref().map(|&(line, _)| line)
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
            let Some((row, lines)) = start.row(self.delimiter) else {
                return Some((number, Err("a quote is not closed".to_owned())));
            };
            self.passed.extend(self.rest.by_ref().take(lines - 1));
            // Files that were joined have a header each.
            if self.header.as_ref().is_some_and(|(_, header)| *header == row) {
                self.passed.push((number, line));
                continue;
            }
            let found: Result<[String; N], String> = self.pick(&row, self.places);
            self.last = row;
            return Some((number, found));
        }
    }

    /// The last row's cells in the columns that were not asked for, each after its column's name.
    pub fn other_cells(&self) -> impl Iterator<Item = (&str, &str)> {
        let names = self.header.iter().flat_map(|(_, names)| names);
        let others =
            names.zip(&self.last).enumerate().filter(|it| !self.places.contains(&Some(it.0)));
        others.map(|(_, (name, cell))| (name.trim(), cell.trim()))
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
            .filter(move |&it| has_numbers || it == self.delimiter);
        let in_order: [Option<usize>; N] = std::array::from_fn(|it| self.has(it).then_some(it));
        self.passed.iter().filter_map(move |&(number, line)| {
            let rows = marks.clone().filter_map(|mark| cells(line, mark));
            let mut found = rows
                .flat_map(|row| [self.places, in_order].map(|it| self.pick(&row, it)))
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
        if width(row) > self.width {
            let (found, mark) = (width(row), self.delimiter.escape_default());
            return Err(format!(
                "there are {found} fields and not {}; put one with `{mark}` in quotes",
                self.width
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

    /// The number in a cell, with a decimal point or a decimal comma. `inf` is one too.
    pub fn number(&self, cell: &str) -> Result<f64, String> {
        let value =
            cell.replace(',', ".").replace('∞', "inf").parse().ok().filter(|it: &f64| !it.is_nan());
        let value: f64 = value.ok_or(format!(
            "`{cell}` is not a number; write it with no unit and no mark for thousands"
        ))?;
        let mut seen: Numbers = self.numbers.get();
        let Some((place, mark)) = cell.char_indices().find(|(_, it)| ".,".contains(*it)) else {
            seen.largest_whole =
                seen.largest_whole.max(if value.is_finite() { value } else { 0.0 });
            self.numbers.set(seen);
            return Ok(value);
        };
        // Where commas divide the cells, the decimal mark is a point, and the other way round.
        let may_be_thousands: bool =
            cell.len() - place == 4 && !cell.starts_with('0') && (1..=3).contains(&place);
        let is_foreign: bool =
            if mark == ',' { self.delimiter != ';' } else { self.delimiter == ';' };
        let earlier: Option<char> = seen.mark.replace(mark);
        seen.has_decimals |= !may_be_thousands;
        seen.first = seen.first.or(Some(value));
        self.numbers.set(seen);
        match earlier {
            Some(earlier) if earlier != mark => {
                Err(format!("`{cell}` has another decimal mark than a number above it"))
            }
            None if may_be_thousands && is_foreign => Err(format!(
                "`{cell}` may have a mark for thousands; remove it, or write a fourth decimal"
            )),
            _ => Ok(value),
        }
    }

    /// A warning if every decimal mark in the [numbers](Sheet::number) so far could also be a
    /// thousands separator, as in `1.250`. In a file delimited by commas or semicolons, it is given
    /// only if the largest whole number has three digits.
    pub fn thousands_separator_warning(&self) -> Option<String> {
        let Numbers { mark, first, has_decimals, largest_whole } = self.numbers.get();
        let least: f64 = if self.delimiter == '\t' { 0.0 } else { 100.0 };
        let (mark, value) = mark
            .zip(first)
            .filter(|_| !has_decimals && (least..1000.0).contains(&largest_whole))?;
        let cell: String = format!("{value:.3}").replace('.', &mark.to_string());
        Some(format!(
            "`{cell}` is read as {value}; if its mark is for thousands, remove that, and if not, write a fourth decimal"
        ))
    }
}
