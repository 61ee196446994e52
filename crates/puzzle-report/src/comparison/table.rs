//! A table, before it is written in any markup.

use super::statistics::Ratio;
use crate::numbers::significant;
use crate::text::{count, duration};

pub(super) struct Table {
    pub(super) title: String,
    pub(super) columns: Vec<Column>,
    /// How many columns at the left say which row is which.
    pub(super) keys: usize,
}

pub(super) struct Column {
    pub(super) name: String,
    pub(super) cells: Vec<Cell>,
    pub(super) is_numeric: bool,
}

pub(super) struct Cell {
    pub(super) text: String,
    /// What it sorts by.
    pub(super) value: Option<f64>,
}

impl Table {
    pub(super) fn rows(&self) -> std::ops::Range<usize> {
        0..self.columns[0].cells.len()
    }

    /// The columns in blocks of about `width` characters at most. Each starts with the keys. No
    /// column counts as wider than `widest`.
    pub(super) fn blocks(&self, width: usize, widest: usize) -> Vec<Vec<&Column>> {
        let (keys, rest) = self.columns.split_at(self.keys);
        let mut blocks: Vec<Vec<&Column>> = Vec::new();
        for column in rest {
            let fits = |block: &&mut Vec<&Column>| {
                block.iter().map(|it| it.width().min(widest) + 2).sum::<usize>()
                    + column.width().min(widest)
                    <= width
            };
            match blocks.last_mut().filter(fits) {
                Some(block) => block.push(column),
                None => blocks.push(keys.iter().chain([column]).collect()),
            }
        }
        blocks
    }
}

impl Column {
    pub(super) fn words(name: &str, texts: impl Iterator<Item = String>) -> Self {
        let cells = texts.map(|text| Cell { text, value: None }).collect();
        Self { name: name.to_owned(), cells, is_numeric: false }
    }

    pub(super) fn numbers(name: &str, cells: impl Iterator<Item = Cell>) -> Self {
        Self { name: name.to_owned(), cells: cells.collect(), is_numeric: true }
    }

    pub(super) fn width(&self) -> usize {
        let texts = self.cells.iter().map(|cell| &cell.text).chain([&self.name]);
        texts.map(|text| text.chars().count()).max().unwrap_or(0)
    }
}

/// A way to write a number.
pub(super) type Style = fn(f64) -> String;

pub(super) const WHOLE: Style = |value| count(value.round() as u64);
/// A mean of costs, which may be of any size.
pub(super) const AMOUNT: Style = |value| match value {
    1.0..1000.0 | 0.0 => format!("{value:.2}"),
    _ => significant(value, if value < 1.0 { 3 } else { 5 }),
};
/// One cost: whole if it is, and else to six digits.
pub(super) const EXACT: Style = |value| match significant(value, 6) {
    text if text.contains('.') && !text.contains('e') => {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
    text => text,
};
pub(super) const DECIMAL: Style = |value| format!("{value:.2}");
/// A small share is not shown as none.
pub(super) const PERCENT: Style = |share| match 100.0 * share {
    1e-9..0.05 => "<0.1%".to_owned(),
    percent => format!("{percent:.1}%"),
};
pub(super) const TIME: Style = duration;

impl Cell {
    pub(super) fn new(value: Option<f64>, style: Style) -> Self {
        Self { text: value.map_or("–".to_owned(), style), value }
    }

    pub(super) fn ratio(ratio: Option<Ratio>, with_interval: bool) -> Self {
        let mut cell = Self::new(ratio.map(|ratio| ratio.mean), rounded);
        if let Some((low, high)) = ratio.and_then(|ratio| ratio.interval).filter(|_| with_interval)
        {
            cell.text += &format!(" ({}–{})", rounded(low), rounded(high));
        }
        cell
    }
}

/// To three digits, or two below a tenth.
fn rounded(value: f64) -> String {
    if !(1e-5..1e7).contains(&value) {
        return format!("{value:.2e}");
    }
    let digits: f64 = if value < 0.1 { 2.0 } else { 3.0 };
    format!("{value:.*}", (digits - 1.0 - value.log10().floor()).max(0.0) as usize)
}
