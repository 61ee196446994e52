//! The names of the fields in a row of CSV or an object of JSON, in any domain.
//!
//! A list of names has the field's own first, and then those that other programs give it.

/// The names of the start.
pub const BOARD: &[&str] = &[
    "board",
    "start",
    "init",
    "initial",
    "state",
    "puzzle",
    "tiles",
    "start_state",
    "initial_state",
];
/// The names of the id.
pub const ID: &[&str] = &["id", "no", "index", "instance"];
/// The names of the goal.
pub const GOAL: &[&str] = &["goal", "target", "goal_state", "target_state", "final", "final_state"];
pub(crate) const LENGTH: &[&str] = &[
    "optimal",
    "solution_length",
    "optimal_length",
    "optimal_moves",
    "length",
    "cost",
    "moves",
    "depth",
    "distance",
];

/// The fields of a result that can be checked.
pub const RESULT: [&str; 9] = [
    "status",
    "moves",
    "notation",
    "metric",
    "length",
    "cost",
    "lower_bound",
    "proven_optimal",
    "solutions",
];

/// The fields of a result that hold only for the goal which it was found for.
pub const PROVEN: [&str; 2] = ["lower_bound", "proven_optimal"];

/// Whether a field has that name, in any case, and with `_`, a space or nothing between its words.
pub fn is_named(field: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" _".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(field).eq(letters(name))
}
