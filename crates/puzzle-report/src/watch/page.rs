//! One page that needs no other file: a solution to play, and any searches to watch.

use std::time::Duration;

use askama::Template;
use puzzle_core::Notation;
use puzzle_search::Instance;
use serde::Serialize;

use super::{Recording, SCRIPT, STYLE};
use crate::json::{self, JsonState};
use crate::{Record, text};

/// A problem with its solutions, and the searches for them where those were recorded.
pub struct Page {
    instance: Instance,
    runs: Vec<PageRun>,
}

#[derive(Serialize)]
struct PageRun {
    name: String,
    verdict: String,
    moves: Option<String>,
    /// In another domain, the states of the solution from the start on.
    path: Option<Vec<String>>,
    expanded: u64,
    search: Option<Recording>,
}

/// What the page's scripts read.
#[derive(Serialize)]
struct Data<'a> {
    board: JsonState,
    goal: JsonState,
    map: Option<Vec<String>>,
    runs: &'a [PageRun],
}

#[derive(Template)]
#[template(path = "watch.html")]
struct Html<'a> {
    title: String,
    has_searches: bool,
    has_boards: bool,
    runs: &'a [PageRun],
    data: String,
}

impl Page {
    /// The most rows, and the most columns, that fit a screen.
    pub const MAX_SIDE: usize = 32;
    /// A page waits for its searches to end, so by default one that is hopeless is stopped after this time.
    pub const TIME_LIMIT: Duration = Duration::from_secs(10);

    /// A page with no run yet, or why the board does not fit one. In a domain other than tiles, each
    /// of its runs needs a search.
    pub fn new(instance: &Instance) -> Result<Self, String> {
        match instance {
            Instance::Tiles(board, _)
                if board.size().rows().max(board.size().columns()) > Self::MAX_SIDE =>
            {
                let (most, size) = (Self::MAX_SIDE, board.size());
                Err(format!(
                    "a page shows up to {most} rows and {most} columns, and this board is {size}"
                ))
            }
            _ => Ok(Self { instance: instance.clone(), runs: Vec::new() }),
        }
    }

    /// Adds a variant's result.
    pub fn add(&mut self, name: &str, record: &Record, search: Option<Recording>) {
        let (instance, solution) = (&self.instance, record.path.as_ref());
        let moves: Option<String> = solution.map(|it| instance.write_moves(it, Notation::Blank));
        let path: Option<Vec<String>> = record.states();
        let (name, verdict) = (name.to_owned(), text::verdict(record));
        self.runs.push(PageRun { name, verdict, moves, path, expanded: record.expanded, search });
    }

    /// What the page's scripts read.
    pub fn to_json(&self) -> String {
        let [board, goal] = [self.instance.start(), self.instance.goal()].map(JsonState);
        let map: Option<Vec<String>> = self.instance.family().and_then(|family| family.map());
        json::line(&Data { board, goal, map, runs: &self.runs })
    }

    /// The page.
    pub fn to_html(&self) -> String {
        let runs: &[PageRun] = &self.runs;
        let has_searches: bool = runs.iter().all(|run| run.search.is_some());
        let searches: String = if runs.len() == 1 {
            "A search".to_owned()
        } else {
            format!("{} searches", runs.len())
        };
        let title: String = match &self.instance {
            Instance::Tiles(board, _) if has_searches => {
                format!("{searches} of one {} board", board.size())
            }
            Instance::Tiles(board, _) => format!("Solving this {} board", board.size()),
            other => format!("{searches} from {} to {}", other.start(), other.goal()),
        };
        // Within a script, only `<` can end the data early.
        let data: String = self.to_json().replace('<', "\\u003c");
        let has_boards: bool = self.instance.family().is_none();
        Html { title, has_searches, has_boards, runs, data }.render().expect("writing to memory")
    }
}
