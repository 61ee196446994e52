//! The layout of an adjacency matrix: a row and a column for each node, with or without their names.

use puzzle_formats::{Numbers, delimiter_of, plain_cells};

use super::edges::Node;
use super::rows::{Listed, Remark, Row, filled_lines};

const NO_EDGE: [&str; 8] = ["", "0", "-1", "-", "inf", "infinity", "∞", "0.0"];
/// A file with a longer first row is no matrix.
const MOST_NODES: usize = 10_000;

pub(super) struct Matrix {
    delimiter: char,
    /// Without a header, they count from 0.
    names: Vec<String>,
    /// The number of each row's line, and its cells without the name.
    rows: Vec<(usize, Vec<String>)>,
    has_header: bool,
    has_row_names: bool,
}

fn is_no_edge(cell: &str) -> bool {
    NO_EDGE.iter().any(|it| it.eq_ignore_ascii_case(cell))
        || cell.replace(',', ".").parse::<f64>().is_ok_and(|it| it == 0.0 || it == -1.0)
}

fn is_value(cell: &str) -> bool {
    is_no_edge(cell) || cell.replace(',', ".").parse::<f64>().is_ok()
}

impl Matrix {
    /// The matrix in a text that has that shape, below any line with the number of nodes.
    pub(super) fn of(text: &str) -> Option<Self> {
        let mut lines = filled_lines(text).peekable();
        let count: Option<usize> = lines
            .next_if(|(_, it)| it.trim().parse::<usize>().is_ok())
            .and_then(|it| it.1.trim().parse().ok());
        let delimiter: char = delimiter_of(lines.peek()?.1);
        let width: usize =
            Some(plain_cells(lines.peek()?.1, delimiter).len()).filter(|&it| it <= MOST_NODES)?;
        let mut rows: Vec<(usize, Vec<String>)> =
            lines.take(width + 2).map(|(line, it)| (line, plain_cells(it, delimiter))).collect();
        let (top, below): (&[String], &[(usize, Vec<String>)]) = (&rows[0].1, &rows[1..]);
        // Where there is a cell in the corner, it is no number.
        let columns: &[String] =
            &top[usize::from(width > below.len() && (top[0].is_empty() || !is_value(&top[0])))..];
        let has_row_names: bool = below.iter().map(|(_, row)| &row[0]).eq(columns)
            && below.iter().any(|(_, row)| row.len() > columns.len());
        let counts_from =
            |first: usize| (first..).zip(top).all(|(it, cell)| it.to_string() == *cell);
        let is_numbered: bool = below.len() == width && (counts_from(0) || counts_from(1));
        let has_header: bool = has_row_names || is_numbered || !top.iter().any(|it| is_value(it));
        let names: Vec<String> = match has_header {
            true => if has_row_names { columns } else { top }.to_vec(),
            false => (0..width).map(|it| it.to_string()).collect(),
        };
        rows.drain(..usize::from(has_header));
        for (_, row) in rows.iter_mut().filter(|_| has_row_names) {
            row.remove(0);
            row.resize(row.len().max(names.len()), String::new());
        }
        let is_square: bool = names.len() > 1
            && rows.len() == names.len()
            && rows.iter().all(|(_, row)| row.len() == names.len());
        let has_values: bool =
            has_row_names || rows.iter().flat_map(|(_, row)| row).all(|it| is_value(it));
        (is_square && has_values && count.is_none_or(|it| it == names.len())).then_some(Self {
            delimiter,
            names,
            rows,
            has_header,
            has_row_names,
        })
    }

    /// Whether it is a matrix and not a list of edges, or why that cannot be told.
    pub(super) fn is_meant(&self) -> Result<bool, Remark> {
        let diagonal = || self.rows.iter().enumerate().map(|(index, (_, row))| &row[index]);
        let has_only_bits: bool =
            self.rows.iter().flat_map(|(_, row)| row).all(|it| it == "0" || it == "1");
        let is_usual: bool = diagonal().all(|it| is_no_edge(it)) || has_only_bits;
        let refuse = |remedy: &str| {
            let doubt: &str = "this could be an adjacency matrix or a list of edges";
            Err((self.rows[0].0, format!("{doubt}; give layout=matrix{remedy}")))
        };
        match self.names.len() {
            _ if self.has_row_names => Ok(true),
            4.. if self.has_header => Ok(is_usual),
            ..4 if is_usual || !self.has_header && self.is_symmetric() => {
                refuse(" or layout=edges")
            }
            ..4 => Ok(false),
            // Some files give every node the same cost to itself.
            _ if is_usual
                || self.is_symmetric()
                || diagonal().all(|it| *it == self.rows[0].1[0]) =>
            {
                Ok(true)
            }
            _ => refuse(", or name the columns in a header such as from,to,cost,time"),
        }
    }

    /// The cost of an edge as it is written, if there is one.
    fn cell(&self, from: usize, to: usize) -> Option<&str> {
        Some(self.rows[from].1[to].as_str()).filter(|it| !is_no_edge(it))
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.names.len()).flat_map(|from| (0..self.names.len()).map(move |to| (from, to)))
    }

    fn is_symmetric(&self) -> bool {
        self.pairs().all(|(from, to)| self.cell(from, to) == self.cell(to, from))
    }

    /// A cell is an edge from its row's node to its column's. It leads one way, unless `is_directed` says otherwise.
    pub(super) fn read(self, is_directed: Option<bool>) -> Result<Listed, Remark> {
        let (mut listed, mut numbers, first) =
            (Listed::default(), Numbers::new(self.delimiter), self.rows[0].0);
        for (index, name) in self.names.iter().enumerate() {
            if listed.names.add(name).map_err(|why| (first, why))? as usize != index {
                return Err((self.rows[index].0, format!("`{name}` has a second row")));
            }
        }
        let is_one_way: bool = !self.is_symmetric() && is_directed != Some(false);
        for (from, to) in self.pairs() {
            let (line, Some(text)) = (self.rows[from].0, self.cell(from, to)) else { continue };
            let cost: f64 = numbers.read(text).map_err(|why| (line, why))?;
            listed.rows.push(Row { line, from: from as Node, to: to as Node, cost, is_one_way });
        }
        let is_half: bool = listed.rows.iter().all(|it| it.from <= it.to)
            || listed.rows.iter().all(|it| it.from >= it.to);
        let doubt = "only half of the matrix is filled, and is read as one-way edges; say which is meant with directed=false or directed=true";
        listed.warnings.extend(
            (is_half && is_one_way && is_directed.is_none()).then(|| (first, doubt.to_owned())),
        );
        listed.warnings.extend(numbers.warning().map(|why| (first, why)));
        Ok(listed)
    }
}
