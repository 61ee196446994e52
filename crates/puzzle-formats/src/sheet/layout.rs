//! Finds the delimiter of a sheet, its header, and where each of its columns is.

use std::borrow::Cow;

use super::column::Column;
use super::lines::{Rest, is_comment, is_empty, is_number, width};
use crate::cell::DELIMITERS;

/// The header is among this many lines, after any title.
const HEAD: usize = 20;

type Cells<'a> = Vec<Cow<'a, str>>;
/// The number of the line that shows a layout, and the layout or what is wrong with it.
type Found<'a, const N: usize> = Option<(usize, Result<Layout<'a, N>, String>)>;

pub(super) struct Layout<'a, const N: usize> {
    /// The number of the line that the rows begin on.
    pub(super) first: usize,
    pub(super) delimiter: char,
    /// The header's line number and cells, if there is a header.
    pub(super) header: Option<(usize, Cells<'a>)>,
    /// Whether the header has names that are not known, so that its columns are taken in their usual order.
    pub(super) is_by_position: bool,
    pub(super) places: [Option<usize>; N],
    /// The most cells that a row may have.
    pub(super) width: usize,
}

/// The first lines of a text, as one delimiter cuts them.
struct Head<'a, const N: usize> {
    columns: &'a [Column; N],
    delimiter: char,
    /// The number of each row's first line, that of the line after it, and its cells.
    rows: Vec<(usize, usize, Cells<'a>)>,
}

impl<'a, const N: usize> Layout<'a, N> {
    /// The likelier forms come first: a known header, then rows with every column, and only then spaces for a
    /// delimiter, or rows that lack their number. A file with no column of numbers needs a header and a delimiter.
    pub(super) fn find(text: &'a str, columns: &'a [Column; N]) -> Result<Self, String> {
        let delimited: [Head<'a, N>; 3] = DELIMITERS.map(|it| Head::new(text, columns, it));
        let spaced: Option<Head<'a, N>> =
            columns.iter().any(|it| it.is_number).then(|| Head::new(text, columns, ' '));
        let groups: [&[Head<'a, N>]; 2] = [&delimited, spaced.as_slice()];
        let earliest = |heads: &[Head<'a, N>], find: &dyn Fn(&Head<'a, N>) -> Found<'a, N>| {
            heads.iter().filter_map(find).min_by_key(|(line, _)| *line).map(|(_, layout)| layout)
        };
        let whole = |heads| {
            earliest(heads, &Head::by_names).or_else(|| earliest(heads, &|it| it.by_position(N)))
        };
        let may_lack_last: bool = columns[N - 1].is_number && columns[N - 1].is_optional;
        let short = |heads| earliest(heads, &|it| it.by_position(N - 1)).filter(|_| may_lack_last);
        let found =
            groups.into_iter().find_map(whole).or_else(|| groups.into_iter().find_map(short));
        found.unwrap_or_else(|| {
            let mut firsts = groups
                .into_iter()
                .flatten()
                .filter_map(|it| it.rows.iter().find(|row| width(&row.2) > 1));
            let cause = firsts
                .next()
                .map(|(line, _, row)| format!("line {line} has {} fields, and ", width(row)));
            Err(format!(
                "{}no header names the columns {}",
                cause.unwrap_or_default(),
                names(columns)
            ))
        })
    }
}

fn names(columns: &[Column]) -> String {
    columns.iter().map(Column::name).collect::<Vec<&str>>().join(",")
}

impl<'a, const N: usize> Head<'a, N> {
    fn new(text: &'a str, columns: &'a [Column; N], delimiter: char) -> Self {
        let mut rest = Rest(1, text);
        let starts = std::iter::from_fn(move || Some((rest, rest.next()?.1)));
        let starts = starts.filter(|(_, line)| !is_empty(line) && !is_comment(line)).take(HEAD);
        let row = |(rest, _): (Rest<'a>, _)| {
            rest.row(delimiter).map(|(cells, lines)| (rest.0, rest.0 + lines, cells))
        };
        Self { columns, delimiter, rows: starts.filter_map(row).collect() }
    }

    fn has_numbers(&self, row: &[Cow<'_, str>]) -> bool {
        let mut numbers =
            self.columns.iter().zip(row).filter(|(column, _)| column.is_number).peekable();
        numbers.peek().is_some() && numbers.all(|(_, it)| is_number(it))
    }

    /// The layout under the first line that names the columns, with the number of that line.
    fn by_names(&self) -> Found<'a, N> {
        let is_header = |row: &Cells<'a>| {
            !self.has_numbers(row)
                && self.columns.iter().all(|it| it.is_optional || it.place(row).is_some())
        };
        let index: usize = self.rows.iter().position(|(.., row)| is_header(row))?;
        let (line, first, header) = self.rows[index].clone();
        let mut places: [Option<usize>; N] = self.columns.map(|column| column.place(&header));
        for (number, column) in self.columns.iter().enumerate().filter(|(_, it)| it.is_number) {
            let cells = |place: usize| {
                self.rows[index + 1..].iter().filter_map(move |row| row.2.get(place))
            };
            // A column that has any digits in it may be meant, even if it turns out to have units too.
            let is_candidate = |&place: &usize| {
                !places.contains(&Some(place))
                    && (column.may_stand_in)(header[place].trim())
                    && cells(place).any(|it| it.contains(char::is_numeric))
            };
            let mut candidates: Vec<usize> = (0..width(&header)).filter(is_candidate).collect();
            if candidates.iter().any(|&place| cells(place).any(|it| is_number(it))) {
                candidates.retain(|&place| cells(place).any(|it| is_number(it)));
            }
            if places[number].is_none() && candidates.len() > 1 {
                let (name, [one, other]) =
                    (column.name(), [0, 1].map(|it| header[candidates[it]].trim()));
                let why = format!(
                    "on line {line}, both `{one}` and `{other}` could be the {name}; call one of them `{name}`"
                );
                return Some((line, Err(why)));
            }
            places[number] = places[number].or(candidates.pop());
        }
        let (delimiter, width) = (self.delimiter, width(&header));
        Some((
            line,
            Ok(Layout {
                first,
                delimiter,
                header: Some((line, header)),
                is_by_position: false,
                places,
                width,
            }),
        ))
    }

    /// The layout of rows with the first `count` columns in their order, with the number of the first such row.
    fn by_position(&self, count: usize) -> Found<'a, N> {
        let is_row = |row: &Cells<'a>| {
            let is_split_wrongly = |(column, cell): (&Column, &Cow<'_, str>)| {
                self.delimiter == ' ' && !column.is_number && cell.contains(DELIMITERS)
            };
            width(row) == count
                && (count < N || self.has_numbers(row))
                && !self.columns.iter().zip(row).any(is_split_wrongly)
        };
        // Lines of one cell are titles. The first with more must be a row or a header, or a faulty row could be lost.
        let mut rows = self.rows.iter().filter(|(.., row)| width(row) > 1);
        let (found, ..) = *rows.clone().find(|(.., row)| is_row(row))?;
        let (line, next, top) = rows.next()?.clone();
        let is_in_place =
            |(index, column): (usize, &Column)| column.place(&top).is_none_or(|it| it == index);
        let is_header: bool = width(&top) == count
            && rows.next().is_some_and(|row| row.0 == found)
            && !top.iter().any(|cell| cell.trim().starts_with(char::is_numeric))
            && self.columns.iter().enumerate().all(is_in_place);
        let (delimiter, places) =
            (self.delimiter, std::array::from_fn(|it| (it < count).then_some(it)));
        let layout = Layout {
            first: line,
            delimiter,
            header: None,
            is_by_position: true,
            places,
            width: count,
        };
        Some((
            found,
            match () {
                _ if line == found => Ok(layout),
                _ if is_header => Ok(Layout { first: next, header: Some((line, top)), ..layout }),
                _ => Err(format!(
                    "line {line} is neither the header {} nor a row of those",
                    names(self.columns)
                )),
            },
        ))
    }
}
