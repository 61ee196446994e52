//! Tables and notes as plain text, Markdown and LaTeX.

use super::latex;
use super::table::{Column, Table};
use crate::text::{LABEL, harmless, wrapped};

/// A wider table is broken into blocks, for a terminal.
const TEXT_WIDTH: usize = 106;

/// A way to write a summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// For a terminal, with ANSI styles.
    Text,
    /// With GitHub's tables.
    Markdown,
    /// For the body of a document. It needs no package.
    Latex,
}

impl Markup {
    pub(super) fn write(self, tables: &[Table]) -> String {
        let write = |table: &Table| {
            let (title, width): (String, usize) = match self {
                Markup::Text => {
                    (format!("{LABEL}{}{LABEL:#}", self.escape(&table.title)), TEXT_WIDTH)
                }
                Markup::Markdown => (format!("**{}**", self.escape(&table.title)), usize::MAX),
                Markup::Latex => return latex::table(table),
            };
            let blocks = table
                .blocks(width, usize::MAX)
                .into_iter()
                .map(|it| self.block(&it, table.rows()) + "\n");
            format!("{title}\n\n{}", blocks.collect::<String>())
        };
        tables.iter().map(write).collect()
    }

    pub(super) fn notes(self, notes: &[String]) -> String {
        let note = |note: &String| match self {
            Markup::Text => wrapped("", &self.escape(note)),
            Markup::Markdown => format!("- {}\n", self.escape(note)),
            Markup::Latex => latex::note(note),
        };
        notes.iter().map(note).collect()
    }

    /// Some columns as text or Markdown.
    fn block(self, columns: &[&Column], rows: std::ops::Range<usize>) -> String {
        let widths: Vec<usize> = columns.iter().map(|column| column.width()).collect();
        let line = |text: &dyn Fn(&Column) -> &str| -> String {
            let cell = |(column, &width): (&&Column, &usize)| match self.escape(text(column)) {
                text if column.is_numeric => format!("{text:>width$}"),
                text => format!("{text:<width$}"),
            };
            let cells: Vec<String> = columns.iter().zip(&widths).map(cell).collect();
            if self == Markup::Text {
                cells.join("  ")
            } else {
                format!("| {} |", cells.join(" | "))
            }
        };
        let head: String = line(&|column| &column.name);
        let body: String = rows.map(|row| line(&|column| &column.cells[row].text) + "\n").collect();
        let rule: String =
            columns.iter().map(|it| if it.is_numeric { "|--:" } else { "|---" }).collect();
        if self == Markup::Text {
            format!("{LABEL}{head}{LABEL:#}\n{body}")
        } else {
            format!("{head}\n{rule}|\n{body}")
        }
    }

    /// Text that shows as it is.
    fn escape(self, text: &str) -> String {
        let symbol =
            |symbol: char| match self == Markup::Markdown && "\\`*_[]<>|&~$".contains(symbol) {
                true => format!("\\{symbol}"),
                false => symbol.into(),
            };
        harmless(text).chars().map(symbol).collect()
    }
}
