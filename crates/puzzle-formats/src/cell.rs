//! Users' text in a cell of a CSV file, which a spreadsheet must not run as a formula.

use std::borrow::Cow;

/// Whether a spreadsheet would run `text`, were any leading `'` taken off.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Text that a spreadsheet would run gets a leading `'`.
pub fn defuse(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// The text of a cell without the `'` that kept a spreadsheet from running it.
pub fn original(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}
