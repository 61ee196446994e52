//! Tables and notes as LaTeX that needs no package.

use std::ops::Range;

use super::table::{Column, Table};
use crate::text::harmless;

/// The characters of small type that fit the text of the `article` class, and one column of a paper's two.
const PAGE: usize = 78;
const COLUMN: usize = 56;
/// A longer table is cut, since a `tabular` cannot go on over the page.
const ROWS: usize = 40;
/// A longer text of the user's, such as an id, is cut.
const LONGEST: usize = 36;

/// Text that shows as it is.
fn escape(text: &str) -> String {
    let symbol = |symbol: char| -> String {
        match symbol {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{symbol}"),
            // After a line's end, these two would be read as part of it.
            '[' | '*' => format!("{{{symbol}}}"),
            '<' | '>' | '|' => format!("${symbol}$"),
            '~' | '^' => format!("\\{symbol}{{}}"),
            '\\' => "\\textbackslash{}".to_owned(),
            'µ' => "$\\mu$".to_owned(),
            '≥' => "$\\geq$".to_owned(),
            '†' => "$^\\dagger$".to_owned(),
            '…' => "\\ldots{}".to_owned(),
            '"' => "''".to_owned(),
            '–' => "--".to_owned(),
            // Plain LaTeX stops at a letter that it has no font for.
            '\u{100}'.. => "?".to_owned(),
            _ => symbol.into(),
        }
    };
    harmless(text).chars().map(symbol).collect()
}

fn line<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let cell = |text: &str| match text.char_indices().nth(LONGEST) {
        Some((end, _)) => escape(&format!("{}…", &text[..end])),
        None => escape(text),
    };
    format!("{} \\\\\n", cells.map(cell).collect::<Vec<String>>().join(" & "))
}

fn head(columns: &[&Column]) -> String {
    line(columns.iter().map(|it| it.name.as_str()))
}

fn body(columns: &[&Column], rows: Range<usize>) -> String {
    rows.map(|row| line(columns.iter().map(|it| it.cells[row].text.as_str()))).collect()
}

fn tabular(columns: &[&Column], content: &str) -> String {
    let alignments: String =
        columns.iter().map(|it| if it.is_numeric { 'r' } else { 'l' }).collect();
    format!(
        "\\smallskip\\noindent{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}%\n\
         \\begin{{tabular}}{{@{{}}{alignments}@{{}}}}\n\\hline\n{content}\\hline\n\\end{{tabular}}}}\\smallskip\n\n"
    )
}

fn title(text: &str) -> String {
    format!("\\medskip\\noindent\\textbf{{{}}}\\nopagebreak\n\n", escape(text))
}

/// A table, in as many parts as it takes to fit a page.
pub(super) fn table(table: &Table) -> String {
    let mut text: String = title(&table.title);
    for block in table.blocks(PAGE, LONGEST + 3) {
        for first in table.rows().step_by(ROWS) {
            let rows: Range<usize> = first..table.rows().end.min(first + ROWS);
            text += &tabular(&block, &format!("{}\\hline\n{}", head(&block), body(&block, rows)));
        }
    }
    text
}

/// Some tables with the same rows and columns, one below another in a `tabular` that fits a column. Columns
/// that are too many for that go on below, under their own headings.
pub(super) fn stacked(heading: &str, tables: &[Table]) -> String {
    let Some(first) = tables.first() else { return String::new() };
    // The space between two columns is about that of one character.
    let width = |column: usize| tables.iter().map(|it| it.columns[column].width() + 1).max();
    let widths: Vec<usize> = (1..first.columns.len()).filter_map(width).collect();
    let (values, room): (usize, usize) =
        (widths.len(), COLUMN.saturating_sub(first.columns[0].width()));
    // A column of the `tabular` is as wide as the widest of those that lie in it.
    let fits = |&across: &usize| {
        (0..across).filter_map(|it| widths[it..].iter().step_by(across).max()).sum::<usize>()
            <= room
    };
    let across: usize = (1..=values).map(|parts| values.div_ceil(parts)).find(fits).unwrap_or(1);
    let mut parts: Vec<String> = Vec::new();
    for start in (1..=values).step_by(across) {
        for (index, table) in tables.iter().enumerate() {
            let columns: Vec<&Column> = table.columns[..1]
                .iter()
                .chain(table.columns[start..].iter().take(across))
                .collect();
            parts.extend((index == 0).then(|| head(&columns)));
            let name: String = escape(&table.title);
            parts.push(format!(
                "\\multicolumn{{{}}}{{@{{}}l}}{{\\emph{{{name}}}}} \\\\\n{}",
                across + 1,
                body(&columns, table.rows())
            ));
        }
    }
    title(heading)
        + &tabular(
            &first.columns[..=across].iter().collect::<Vec<&Column>>(),
            &parts.join("\\hline\n"),
        )
}

/// A note in small type. A variant's name may be broken at its punctuation.
pub(super) fn note(text: &str) -> String {
    let word = |word: &str| match word.len() > 16 {
        true => word
            .split_inclusive([':', '/', '+', ',', '=', '-', '.'])
            .map(escape)
            .collect::<Vec<String>>()
            .join("\\allowbreak{}"),
        false => escape(word),
    };
    format!(
        "{{\\footnotesize\\raggedright\\noindent {}\\par}}\n",
        text.split(' ').map(word).collect::<Vec<String>>().join(" ")
    )
}
