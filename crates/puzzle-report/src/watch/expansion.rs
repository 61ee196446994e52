//! One expansion, for people and for programs.

use puzzle_core::{Cost, Unit};
use puzzle_search::{Expansion, State, Visit};
use serde::Serialize;

use super::recording::OpenNodes;
use crate::json::{self, Amount, JsonState};
use crate::text::{LABEL, count, grid, harmless};

/// The expansion's numbers, with its state: a board below them, or text after them. Any `open` list follows.
pub fn expansion_text(expansion: &Expansion, open: Option<&OpenNodes<'_>>, unit: Unit) -> String {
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
    let open: String = open.map(|it| open_text(it, unit)).unwrap_or_default();
    match state {
        State::Board(board) => format!("{title}   {numbers}\n{}\n{open}\n", grid(board).join("\n")),
        _ => format!("{title}   {}   {numbers}\n{open}", harmless(&state.to_string())),
    }
}

/// A line for each node, with the columns lined up.
fn open_text(OpenNodes { count: all, first }: &OpenNodes<'_>, unit: Unit) -> String {
    let cells = |(Visit { state, g, h, .. }, _): &(&Visit, bool)| -> [String; 4] {
        let [g, h, f] = [*g, *h, g.saturating_add(*h)].map(|cost| unit.show(cost).to_string());
        [harmless(&state.to_string()), g, h, f]
    };
    let rows: Vec<[String; 4]> = first.iter().map(cells).collect();
    let [states, gs, hs, fs] =
        [0, 1, 2, 3].map(|it| rows.iter().map(|row| row[it].chars().count()).max().unwrap_or(0));
    let mut text: String = format!("   open: {}\n", count(*all as u64));
    for ([state, g, h, f], (_, is_backward)) in rows.iter().zip(first) {
        let side: &str = if *is_backward { "   backward" } else { "" };
        text += &format!("      {state:states$}   g {g:>gs$}  h {h:>hs$}  f {f:>fs$}{side}\n");
    }
    if *all > first.len() {
        text += &format!("      and {} more\n", count((all - first.len()) as u64));
    }
    text
}

#[derive(Serialize)]
struct OpenFields {
    board: JsonState,
    g: Amount,
    h: Amount,
    f: Amount,
    side: &'static str,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<Vec<OpenFields>>,
}

/// One line of JSON, with its line break.
pub fn expansion_json(expansion: &Expansion, open: Option<&OpenNodes<'_>>, unit: Unit) -> String {
    let &Expansion { step, parent, node: Visit { ref state, g, h, .. }, frontier, bound, .. } =
        expansion;
    let side = |is_backward: bool| if is_backward { "backward" } else { "forward" };
    let amount = |cost: Cost| Amount(cost, unit);
    let ([g, h, f], bound) = ([g, h, g.saturating_add(h)].map(amount), bound.map(amount));
    let listed = |&(Visit { state, g, h, .. }, is_backward): &(&Visit, bool)| {
        let [g, h, f] = [*g, *h, g.saturating_add(*h)].map(amount);
        OpenFields { board: JsonState(state.clone()), g, h, f, side: side(is_backward) }
    };
    json::line(&Fields {
        step,
        parent,
        board: JsonState(state.clone()),
        g,
        h,
        f,
        frontier,
        bound,
        side: side(expansion.is_backward),
        waiting: open.map(|it| it.count),
        open: open.map(|it| it.first.iter().map(listed).collect()),
    }) + "\n"
}
