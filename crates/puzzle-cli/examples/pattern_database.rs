//! The `puzzle` command with a heuristic that has pattern databases of its own.
//!
//! `cargo run --release --example pattern_database -- solve --random 1 --size 3x4 -a idastar -H rows`

use std::process::ExitCode;

use bytemuck::{Pod, Zeroable};
use puzzle_core::tiles::{Packed, Slide, Slides};
use puzzle_core::{Board, Cost, Heuristic, Quality, Tile};
use puzzle_heuristics::pdb::{Groups, Memo, PatternDatabase, Recipe, TableSet};
use puzzle_heuristics::{HeuristicError, Tables};
use puzzle_search::{About, Guide, Registry};

/// The larger of two sums: one with a table for each of the goal's rows, and one for each column.
struct RowsAndColumns([PatternDatabase; 2]);

/// A board's entries in all of the tables. A slide changes few of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entries([Memo; 2]);

impl RowsAndColumns {
    fn new(goal: &Board, tables: &Tables) -> Result<Self, HeuristicError> {
        let open =
            |line_of: fn((usize, usize)) -> usize| -> Result<PatternDatabase, HeuristicError> {
                let mut groups: Vec<Vec<Tile>> = vec![Vec::new(); goal.size().cells()];
                for (cell, &tile) in goal.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0)
                {
                    groups[line_of(goal.size().locate(cell))].push(tile);
                }
                groups.retain(|group| !group.is_empty());
                let set = TableSet::new(goal, &Recipe::new(Groups::Tiles(groups)))?;
                // This builds the tables that are not stored yet, whatever their size, and stores them.
                tables.build(&set)?;
                PatternDatabase::open(&set, tables)
            };
        Ok(Self([open(|(row, _)| row)?, open(|(_, column)| column)?]))
    }
}

impl<P: Packed> Heuristic<Slides<P>> for RowsAndColumns {
    type Memo = Entries;

    // Every search is then to keep the memo, and update it.
    const SLOW_AFRESH: bool = true;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, Entries) {
        let [rows, columns] = self.0.each_ref().map(|it| Heuristic::<Slides<P>>::evaluate(it, at));
        (rows.0.max(columns.0), Entries([rows.1, columns.1]))
    }

    fn finish(&self, Entries(memos): &mut Entries, slide: Slide, child: &P) -> Cost {
        let update = |(database, memo): (&PatternDatabase, &mut Memo)| -> Cost {
            Heuristic::<Slides<P>>::prepare(database, memo, slide, child);
            Heuristic::<Slides<P>>::finish(database, memo, slide, child)
        };
        self.0.iter().zip(memos).map(update).fold(0, Cost::max)
    }
}

fn main() -> ExitCode {
    let mut registry = Registry::default();
    let about = About::new("rows", "pattern databases for the rows, and for the columns");
    registry
        .add_heuristic(about, |_, to| Ok(Guide::new(RowsAndColumns::new(to.board, to.tables)?)));
    puzzle_cli::run(registry)
}
