//! One expansion, for people and for programs.

use puzzle_core::{Cost, Unit};
use puzzle_search::{Expansion, State, Visit};
use serde::Serialize;

use crate::json::{self, Amount, JsonState};
use crate::text::{LABEL, grid, harmless};

/// The expansion's numbers, with its state: a board below them, or text after them.
pub fn expansion_text(expansion: &Expansion, unit: Unit) -> String {
    let Expansion { step, parent, node: Visit { state, g, h, .. }, frontier, bound, .. } =
        expansion;
    let origin: String = parent.map_or("root".to_owned(), |parent| format!("from {parent}"));
    let notes: [Option<String>; 3] = [
        frontier.map(|waiting| format!("   frontier {waiting}")),
        bound.map(|bound| format!("   bound {}", unit.show(bound))),
        expansion.is_backward.then(|| "   backward".to_owned()),
    ];
    let notes: String = notes.into_iter().flatten().collect();
    let [g, h, f] = [*g, *h, g.saturating_add(*h)].map(|cost| unit.show(cost));
    let (title, numbers) =
        (format!("{LABEL}{step}. {origin}{LABEL:#}"), format!("g {g}  h {h}  f {f}{notes}"));
    match state {
        State::Board(board) => format!("{title}   {numbers}\n{}\n\n", grid(board).join("\n")),
        _ => format!("{title}   {}   {numbers}\n", harmless(&state.to_string())),
    }
}

#[derive(Serialize)]
struct Fields {
    step: u64,
    parent: Option<u64>,
    board: JsonState,
    g: Amount,
    h: Amount,
    f: Amount,
    frontier: Option<usize>,
    bound: Option<Amount>,
    side: &'static str,
}

/// One line of JSON, with its line break.
pub fn expansion_json(expansion: &Expansion, unit: Unit) -> String {
    let &Expansion { step, parent, node: Visit { ref state, g, h, .. }, frontier, bound, .. } =
        expansion;
    let side: &str = if expansion.is_backward { "backward" } else { "forward" };
    let amount = |cost: Cost| Amount(cost, unit);
    let ([g, h, f], bound) = ([g, h, g.saturating_add(h)].map(amount), bound.map(amount));
    json::line(&Fields {
        step,
        parent,
        board: JsonState(state.clone()),
        g,
        h,
        f,
        frontier,
        bound,
        side,
    }) + "\n"
}
