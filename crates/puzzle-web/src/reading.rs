//! Boards and goals from text or from a seed, and the names of the variants.

use puzzle_core::{Board, Goal, GoalPattern, Parity, Shuffler, Size};
use puzzle_formats::{GoalText, Reader, Settings};
use puzzle_report::{JsonState, argument, reachable_goals};
use puzzle_search::{About, Registry, State};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The most rows, and the most columns, that fit a phone.
const MAX_SIDE: usize = 10;

/// Reads a board in any form that the command reads. Without a `goal`, it has the one that the text states.
/// `size` is for a flat list of tiles that is not square.
#[wasm_bindgen]
pub fn read(text: &str, goal: Option<String>, size: &str) -> Result<String, JsError> {
    let read_as = |size: Option<Size>| first_case(text, goal.as_deref(), size);
    let ((board, goal), notes) =
        read_as(None).or_else(|fault| read_as(size.parse().ok()).map_err(|_| fault))?;
    let size: Size = board.size();
    if size.rows().max(size.columns()) > MAX_SIDE {
        return Err(JsError::new(&format!(
            "this page takes up to {MAX_SIDE} rows and {MAX_SIDE} columns, and the board is {size}; \
             the `puzzle` command takes larger ones"
        )));
    }
    let named = goal.whole().and_then(Goal::named);
    // The page offers the other goals as buttons, so a whole goal's argument leaves them out.
    let why =
        || goal.whole().map_or(argument(&board, &goal), |it| Parity::of(&board, it).to_string());
    let reading = json!({
        "board": JsonState(State::Board(board.clone())),
        "goal": JsonState(State::Pattern(goal.clone())),
        "boardText": board.to_string(),
        "goalText": named.map_or(goal.to_string(), Goal::to_string),
        "whyUnsolvable": (!goal.is_reachable_from(&board)).then(why),
        "reachableGoals": reachable_goals(&board),
        "notes": notes,
    });
    Ok(reading.to_string())
}

/// The first board of a text with its goal, and any doubts about the text.
fn first_case(
    text: &str,
    goal: Option<&str>,
    size: Option<Size>,
) -> Result<((Board, GoalPattern), Vec<String>), JsError> {
    let mut settings = Settings::default();
    settings.size = size;
    settings.goal = goal.map(|it| GoalText::parse(Some(it), size)).transpose()?;
    let mut reader = Reader::new(settings);
    reader.add_argument(text)?;
    let mut notes: Vec<String> = reader.warnings().to_vec();
    let mut cases = reader.cases();
    if cases.len() > 1 {
        notes.push(format!("the text has {} boards, and this is the first", cases.len()));
    }
    let task = cases.next().map_or(Err("there are no tiles".to_owned()), |case| case.task);
    Ok((task.map_err(|fault| JsError::new(&fault))?, notes))
}

/// A random board that can reach a goal: any such, or one so many `steps` from it.
#[wasm_bindgen]
pub fn shuffle(size: &str, goal: &str, steps: Option<usize>, seed: u32) -> Result<String, JsError> {
    let goal: GoalPattern = GoalText::for_flags(Some(goal), Some(size.parse()?))?;
    let mut shuffler = Shuffler::new(seed.into());
    let mut draw = || match steps {
        Some(steps) => shuffler.walk(goal.example(), steps),
        None => shuffler.solvable(goal.example()),
    };
    // A walk can end where it began. On the smallest boards it always does, so the tries are limited.
    let board: Board = (0..20).map(|_| draw()).find(|it| !goal.matches(it)).unwrap_or_else(draw);
    Ok(board.to_string())
}

/// The algorithms and the heuristics that need no parameters.
#[wasm_bindgen]
pub fn variants() -> String {
    let registry = Registry::default();
    let entry = |about: &About| {
        about.bare().map(|_| json!({ "name": about.name, "summary": about.summary }))
    };
    let algorithms: Vec<_> = registry.algorithms().filter_map(entry).collect();
    let heuristics: Vec<_> = registry.heuristics().filter_map(entry).collect();
    json!({ "algorithms": algorithms, "heuristics": heuristics }).to_string()
}
