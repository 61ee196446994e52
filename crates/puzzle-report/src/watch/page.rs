//! One page that needs no other file: a solution to play, and any searches to watch.

use askama::Template;
use puzzle_core::{Board, Notation, Size};
use serde::Serialize;

use super::Recording;
use crate::{Record, json, text};

/// A board with its solutions, and the searches for them where those were recorded.
#[derive(Serialize)]
pub struct Page {
    #[serde(serialize_with = "json::board")]
    board: Board,
    #[serde(serialize_with = "json::board")]
    goal: Board,
    runs: Vec<PageRun>,
}

#[derive(Serialize)]
struct PageRun {
    name: String,
    verdict: String,
    moves: Option<String>,
    expanded: u64,
    search: Option<Recording>,
}

#[derive(Template)]
#[template(path = "watch.html")]
struct Html {
    title: String,
    has_searches: bool,
    data: String,
}

impl Page {
    /// The most rows, and the most columns, that fit a screen.
    pub const MAX_SIDE: usize = 32;

    /// A page with no run yet, if the board fits.
    pub fn new(board: &Board, goal: &Board) -> Option<Self> {
        let size: Size = board.size();
        let fits: bool = size.rows().max(size.columns()) <= Self::MAX_SIDE;
        fits.then(|| Self { board: board.clone(), goal: goal.clone(), runs: Vec::new() })
    }

    /// Adds a variant's result.
    pub fn add(&mut self, name: &str, record: &Record, search: Option<Recording>) {
        self.runs.push(PageRun {
            name: name.to_owned(),
            verdict: text::verdict(record),
            moves: record.moves.as_ref().map(|_| Notation::Blank.write(&self.board, &record.path)),
            expanded: record.expanded,
            search,
        });
    }

    /// The page.
    pub fn to_html(&self) -> String {
        let has_searches: bool = self.runs.iter().all(|run| run.search.is_some());
        let size: Size = self.board.size();
        let title: String = match self.runs.len() {
            _ if !has_searches => format!("Solving this {size} board"),
            1 => format!("A search of one {size} board"),
            runs => format!("{runs} searches of one {size} board"),
        };
        // Within a script, only `<` can end the data early.
        let data: String = json::line(self).replace('<', "\\u003c");
        Html { title, has_searches, data }.render().expect("writing to memory")
    }
}
