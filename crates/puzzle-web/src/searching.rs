//! Solving a board, reviewing a game, and recording searches of it.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use puzzle_core::{Board, GoalPattern, Metric, Move, Notation, Unit};
use puzzle_formats::GoalText;
use puzzle_heuristics::Tables;
use puzzle_report::{Page, Record, Recording};
use puzzle_search::parallel::ProofSupport;
use puzzle_search::{
    Expansion, Instance, Observers, Options, Progress, Registry, SolveError, Solver,
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The bytes of nodes that a search may store. A phone's browser ends a page that takes much more.
const MEMORY: u64 = 400 << 20;

#[wasm_bindgen]
extern "C" {
    /// Tells the page how a search is going.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(json: &str);
}

type Fault = Box<dyn std::error::Error>;

#[derive(Deserialize)]
struct Request {
    board: String,
    goal: String,
    metric: String,
    seconds: f64,
    /// Each is an algorithm's spec and a heuristic's.
    variants: Vec<[String; 2]>,
    /// A game to review.
    moves: String,
}

/// Runs searches, and keeps their tables for the next.
#[wasm_bindgen]
#[derive(Default)]
pub struct Searches {
    registry: Registry,
    tables: Tables,
}

#[wasm_bindgen]
impl Searches {
    /// One with no tables yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Solves a board with `auto`, and posts each better solution and bound on the
    /// way. The result is a record, as the command writes it.
    pub fn solve(&self, request: &str) -> Result<String, JsError> {
        let (request, board, goal) = Request::read(request)?;
        let solver: Solver = self.solver(&request, None).map_err(thrown)?;
        let metric: Metric = solver.options().metric;
        let progress = |it: Progress| post(&json!({ "lower_bound": it.bound }).to_string());
        let solution = |moves: &[Move]| {
            let (text, cost) = (Notation::Blank.write(&board, moves), metric.cost(&board, moves));
            post(&json!({ "moves": text, "cost": cost }).to_string());
        };
        let observers =
            Observers { progress: Some(&progress), solutions: Some(&solution), expansions: None };
        Ok(record(&solver, Instance::Tiles(board.clone(), goal), observers)?.to_json())
    }

    /// Says which of the request's moves lost ground, as `puzzle hint` does.
    pub fn review(&self, request: &str) -> Result<String, JsError> {
        let (request, board, goal) = Request::read(request)?;
        let solver: Solver = self.solver(&request, None).map_err(thrown)?;
        let case = (String::new(), board, goal);
        Ok(puzzle_lab::hint(&solver, case, &request.moves, Notation::Blank)?.to_json())
    }

    /// Runs each of the request's variants, and gives the data that a page of `trace --html` has.
    pub fn race(&self, request: &str) -> Result<String, JsError> {
        let (request, board, goal) = Request::read(request)?;
        let instance = Instance::Tiles(board, goal);
        let mut page = Page::new(&instance).map_err(|_| JsError::new("the board is too large"))?;
        for (done, variant @ [algorithm, heuristic]) in request.variants.iter().enumerate() {
            post(&json!({ "done": done }).to_string());
            match self.recorded(&request, variant, &instance) {
                Ok((record, recording)) => {
                    let name: String =
                        format!("{algorithm}/{}", record.heuristic.as_ref().unwrap_or(heuristic));
                    page.add(&name, &record, Some(recording));
                }
                Err(why) => page.add_refusal(&variant.join("/"), why.to_string()),
            }
        }
        Ok(page.to_json())
    }

    fn recorded(
        &self,
        request: &Request,
        variant: &[String; 2],
        instance: &Instance,
    ) -> Result<(Record, Recording), Fault> {
        let (solver, recording) =
            (self.solver(request, Some(variant))?, Mutex::new(Recording::default()));
        let listener = |expansion: &Expansion| {
            recording.lock().unwrap_or_else(PoisonError::into_inner).add(expansion, Unit::WHOLE)
        };
        let observers = Observers { expansions: Some(&listener), ..Observers::default() };
        let record: Record = record(&solver, instance.clone(), observers)?;
        Ok((record, recording.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    fn solver(&self, request: &Request, variant: Option<&[String; 2]>) -> Result<Solver, Fault> {
        let mut options = Options::default();
        if let Some([algorithm, heuristic]) = variant {
            (options.algorithm, options.heuristic) = (algorithm.parse()?, heuristic.parse()?);
        }
        (options.metric, options.tables) = (request.metric.parse()?, self.tables.clone());
        options.limits.time = Some(Duration::try_from_secs_f64(request.seconds)?);
        options.limits.memory = Some(MEMORY);
        Ok(Solver::with_registry(self.registry.clone(), options)?)
    }
}

fn record(
    solver: &Solver,
    instance: Instance,
    observers: Observers<'_>,
) -> Result<Record, SolveError> {
    let answer = solver.solve_with(&instance, observers, ProofSupport::default())?;
    Ok(Record::new(String::new(), solver, Notation::default()).answered(instance, answer))
}

fn thrown(fault: Fault) -> JsError {
    JsError::new(&fault.to_string())
}

impl Request {
    /// A request, with its board and its goal.
    fn read(json: &str) -> Result<(Self, Board, GoalPattern), JsError> {
        let request: Self = serde_json::from_str(json)?;
        let board: Board = request.board.parse()?;
        let goal: GoalPattern = GoalText::for_flags(Some(&request.goal), Some(board.size()))?;
        Ok((request, board, goal))
    }
}
