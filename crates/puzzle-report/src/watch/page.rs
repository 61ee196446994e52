//! One page that needs no other file: a solution to play, and any searches to watch.

use std::time::Duration;

use askama::Template;
use puzzle_core::{Metric, Notation};
use puzzle_search::Instance;
use puzzle_search::domains::{AnyFamily, Network, OR};
use serde::Serialize;

use super::map::MapPart;
use super::recording::Tree;
use super::{Recording, SCRIPT, STYLE};
use crate::json::{self, Amount, JsonState};
use crate::{Record, text};

/// A problem with its solutions, and the searches for them where those were recorded.
pub struct Page {
    instance: Instance,
    metric: Metric,
    runs: Vec<PageRun>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct PageRun {
    name: String,
    verdict: String,
    moves: Option<String>,
    /// In another domain, the states of the solution from the start on.
    path: Option<Vec<String>>,
    expanded: u64,
    generated: u64,
    /// Whether the search came to its end with a solution.
    is_finished: bool,
    search: Option<Tree>,
}

/// What the page's scripts read.
#[derive(Serialize)]
struct Data<'a> {
    board: JsonState,
    goal: JsonState,
    metric: &'static str,
    /// In another domain, each of the goals.
    goals: Vec<&'a str>,
    map: Option<MapPart>,
    network: Option<NetworkFields>,
    runs: &'a [PageRun],
}

#[derive(Serialize)]
struct NetworkFields {
    names: Vec<String>,
    places: Vec<[f64; 2]>,
    edges: Vec<(usize, usize, Amount)>,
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
            _ => {
                Ok(Self { instance: instance.clone(), metric: Metric::default(), runs: Vec::new() })
            }
        }
    }

    /// Adds a variant's result.
    pub fn add(&mut self, name: &str, record: &Record, search: Option<Recording>) {
        let (instance, solution) = (&self.instance, record.path.as_ref());
        let moves: Option<String> = solution.map(|it| instance.write_moves(it, Notation::Blank));
        let path: Option<Vec<String>> = record.states();
        let (name, verdict) = (name.to_owned(), text::verdict(record));
        let (&Record { expanded, generated, .. }, search) =
            (record, search.map(|it| it.into_tree(record)));
        let is_finished: bool = record.moves.is_some() && record.reason.is_none();
        self.metric = record.terms.metric();
        self.runs.push(PageRun {
            name,
            verdict,
            moves,
            path,
            expanded,
            generated,
            is_finished,
            search,
        });
    }

    /// Adds a variant that could not run, and why.
    pub fn add_refusal(&mut self, name: &str, why: String) {
        self.runs.push(PageRun { name: name.to_owned(), verdict: why, ..PageRun::default() });
    }

    /// What the page's scripts read.
    pub fn to_json(&self) -> String {
        let [board, goal] = [self.instance.start(), self.instance.goal()].map(JsonState);
        let (family, texts) = (self.instance.family(), [&board, &goal].map(|it| it.0.to_string()));
        let goals: Vec<&str> = texts[1].split(OR).filter(|_| family.is_some()).collect();
        let map: Option<MapPart> = family.and_then(AnyFamily::map).map(|map| {
            let searched = self.runs.iter().flat_map(|run| &run.search).flat_map(|it| &it.texts);
            let paths = self.runs.iter().flat_map(|run| &run.path).flatten();
            MapPart::around(
                &map,
                searched.chain(paths).chain([&texts[0]]).map(String::as_str).chain(goals.clone()),
            )
        });
        let network: Option<NetworkFields> = family.and_then(|family| {
            let Network { names, places, edges } = family.network()?;
            let edges =
                edges.into_iter().map(|(from, to, cost)| (from, to, Amount(cost, family.unit())));
            Some(NetworkFields { names, places, edges: edges.collect() })
        });
        json::line(&Data {
            board,
            goal,
            metric: self.metric.name(),
            goals,
            map,
            network,
            runs: &self.runs,
        })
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
