//! The cells of a CSV file, and users' text in one, which a spreadsheet must not run as a formula.

use std::borrow::Cow;

use puzzle_core::Board;

/// The delimiters of CSV files, in the order in which they are tried.
pub(crate) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// Whether a spreadsheet would run `text`, were any leading `'` taken off.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Puts `'` before text that a spreadsheet would run as a formula, so that it is safe to write to a
/// CSV cell. Other text is returned unchanged.
pub fn escape_formula(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`escape_formula`]: removes the leading `'` that kept a spreadsheet from running a cell.
pub fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// Whether a cell is what a spreadsheet writes for an error, in any language: `#N/A`, `#REF!`, `#NV`.
pub fn is_spreadsheet_error(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|name| {
        name.contains(char::is_uppercase)
            && !name.contains(|it: char| it.is_lowercase() || it.is_whitespace())
            && (name.contains('/') || name.ends_with(['!', '?']) || name == "NV")
    })
}

/// Whether the `#` that a text starts with is no comment, but a spreadsheet's error or a board's blank.
pub(crate) fn starts_with_a_cell(text: &str) -> bool {
    is_spreadsheet_error(text.trim()) || Board::parse(&text.replacen('#', "x", 1), None).is_ok()
}

/// Whether a character controls a terminal instead of being shown: a control character, a separator
/// of lines, or one that overrides, embeds or isolates the direction of writing.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The delimiter of a row that has only numbers or symbols: the first that it has of a tab, `;` and `,`, or else a space.
pub fn delimiter_of(row: &str) -> char {
    DELIMITERS.into_iter().find(|&it| row.contains(it)).unwrap_or(' ')
}

/// The cells of such a row, without the spaces around them. It may be a list in brackets, as programs print one.
pub fn plain_cells(row: &str, delimiter: char) -> Vec<String> {
    let is_list: bool = row.trim_start().starts_with('[');
    let row: &str = if is_list { row.trim_matches(['[', ']', ',', ' ']) } else { row };
    let bare =
        |cell: &Cow<'_, str>| cell.trim().trim_matches(|it| is_list && it == '\'').to_owned();
    cells(row, delimiter).unwrap_or_else(|| vec![row.into()]).iter().map(bare).collect()
}

/// The cells of a row, unless its last quote is still open. A quote may have spaces before it. The delimiter ` `
/// stands for any run of spaces and tabs.
pub(crate) fn cells(mut row: &str, delimiter: char) -> Option<Vec<Cow<'_, str>>> {
    let mut cells: Vec<Cow<'_, str>> = Vec::new();
    let is_delimiter = |it: char| it == delimiter || delimiter == ' ' && it == '\t';
    loop {
        row = if delimiter == ' ' { row.trim_matches(is_delimiter) } else { row };
        let mut quoted = String::new();
        if let Some(mut rest) = row.trim_start_matches(' ').strip_prefix('"') {
            loop {
                let (part, after) = rest.split_once('"')?;
                quoted += part;
                row = after;
                let Some(more) = after.strip_prefix('"') else { break };
                quoted.push('"');
                rest = more;
            }
        }
        let (plain, rest) =
            row.split_once(is_delimiter).map_or((row, None), |(it, rest)| (it, Some(rest)));
        let plain: &str = plain.trim_end_matches('\n');
        cells.push(if quoted.is_empty() { plain.into() } else { (quoted + plain).into() });
        let Some(rest) = rest else { return Some(cells) };
        row = rest;
    }
}
