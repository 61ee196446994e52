//! Fills a table for the [multi metric](crate::pdb::lookup::multi).

use std::ops::ControlFlow;

use puzzle_core::{Move, Size};

use crate::abstraction::Abstraction;
use crate::pdb::index::classes::{self, Classes, Numbering};
use crate::pdb::index::pattern::Pattern;

struct Boards {
    cells: usize,
    numbering: Numbering,
    sequences: Vec<Classes>,
    /// From each cell, the cells in each direction up to the edge.
    lines: Vec<[Vec<usize>; 4]>,
}

/// Fills a table.
pub(super) fn build(
    pattern: &Pattern,
    table: &mut [u8],
    progress: &dyn Fn(f64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (size, numbering): (Size, Numbering) = (pattern.size, pattern.numbering());
    let line = |cell: usize, step: Move| {
        std::iter::successors(Some(cell), |&it| size.neighbour(it, step)).skip(1).collect()
    };
    let lines = (0..size.cells()).map(|cell| Move::ALL.map(|step| line(cell, step))).collect();
    let goal: usize = numbering.number(pattern.classes(), pattern.blank);
    let boards = Boards { cells: size.cells(), sequences: numbering.sequences(), numbering, lines };
    boards.fill(table, [goal], progress)
}

impl Abstraction for Boards {
    #[inline(always)]
    fn predecessors(&self, state: usize, mut visit: impl FnMut(usize, u8)) {
        let (rank, start) = (state / self.cells, state % self.cells);
        for line in &self.lines[start] {
            let (mut classes, mut blank) =
                (classes::with_blank(self.sequences[rank], start), start);
            for &from in line {
                let class: Classes = classes >> (2 * from) & 3;
                (classes, blank) = (classes ^ class << (2 * from) ^ class << (2 * blank), from);
                visit(self.numbering.number(classes, blank), 1);
            }
        }
    }
}
