//! The part of a map that a page draws.

use serde::Serialize;

use crate::text::cell_of;

/// The cells that are kept around those that matter.
const MARGIN: usize = 12;

#[derive(Serialize)]
pub(super) struct MapPart {
    left: usize,
    top: usize,
    rows: Vec<String>,
}

impl MapPart {
    /// The part of a map around some cells, which are written `X,Y`.
    pub(super) fn around<'a>(map: &[String], cells: impl Iterator<Item = &'a str>) -> Self {
        let cells: Vec<[usize; 2]> = cells.filter_map(cell_of).collect();
        let [(left, width), (top, height)] = [0, 1].map(|axis| {
            let values = cells.iter().map(|cell| cell[axis]);
            let first: usize = values.clone().min().unwrap_or(0).saturating_sub(MARGIN);
            (first, values.max().unwrap_or(0) + MARGIN + 1 - first)
        });
        let rows = map
            .iter()
            .skip(top)
            .take(height)
            .map(|row| row.chars().skip(left).take(width).collect());
        Self { left, top, rows: rows.collect() }
    }
}
