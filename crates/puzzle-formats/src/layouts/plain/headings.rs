//! Checks boards against the sizes and counts that are announced above them.

use puzzle_core::{Board, Size};

use super::row::Heading;
use crate::entry::{Entry, Reading};

/// A heading, with its line and the number of boards before it.
pub(super) type Placed = (usize, Heading, usize);

/// Checks the records of a file against the size or count that the text above them announces.
pub(crate) fn check_number(reading: &mut Reading) {
    if let Some((line, number)) = reading.number {
        let start: usize = reading.entries.partition_point(|entry| entry.line < line);
        check_headings(&[(line, Heading::Labelled(number), start)], 1, &mut reading.entries);
    }
}

/// Turns into errors the boards that contradict the size or count announced above them. A count may
/// be of tasks, where `each` is the number of boards in a task.
pub(super) fn check_headings(headings: &[Placed], each: usize, entries: &mut Vec<Entry>) {
    let sizes: Vec<Option<Size>> =
        entries.iter().map(|it| it.board.as_ref().ok().map(Board::size)).collect();
    for (number, (line, heading, start)) in headings.iter().enumerate() {
        // Headings that stand together speak of the same boards.
        let later: &[Placed] = &headings[number..];
        let end: usize =
            later.get(later.partition_point(|it| it.2 == *start)).map_or(sizes.len(), |it| it.2);
        let under: &[Option<Size>] = &sizes[*start..end];
        // A count at the top of the file reaches past the sizes under it.
        let is_count = |n: usize| {
            n == under.len()
                || n.saturating_mul(each) == under.len()
                || number == 0 && n == sizes.len() - start
                || under.contains(&None)
        };
        let agrees = |size: Size| match *heading {
            Heading::Size(stated) => size == stated,
            Heading::Labelled(n) if n == size.cells() || n == size.cells() - 1 => true,
            Heading::Number(n) | Heading::Labelled(n) => size.rows() == n && size.columns() == n,
            Heading::Index(_) | Heading::Broken(_) => false,
        };
        let claim: String = match heading {
            Heading::Number(n) | Heading::Labelled(n) if is_count(*n) => continue,
            Heading::Number(n) | Heading::Labelled(n) => {
                format!(
                    "announces a size of {n}x{n} or a count of {n} (the count is {})",
                    under.len()
                )
            }
            Heading::Size(size) => format!("announces {size} boards"),
            Heading::Broken(fault) => format!("gives no size: {fault}"),
            Heading::Index(_) => continue,
        };
        for (entry, size) in entries[*start..end].iter_mut().zip(under) {
            if let Some(size) = size.filter(|&size| !agrees(size)) {
                entry.board = Err(format!("this board is {size}, but line {line} {claim}"));
            }
        }
        if under.is_empty() {
            entries.push(Entry::fault(*line, format!("this {claim}, but no board follows")));
        }
    }
}
