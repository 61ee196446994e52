//! A solution's path on a small map.

use super::GOOD;
use crate::Record;

/// The most columns and rows of a map that is drawn.
const MOST: [usize; 2] = [80, 60];

/// The column and the row of a state that is written `X,Y`.
pub(crate) fn cell_of(text: &str) -> Option<[usize; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([x.parse().ok()?, y.parse().ok()?])
}

/// The map with `S` at the start, `G` at the end and `*` between, and an empty line after it.
pub(super) fn with_path(record: &Record) -> Option<String> {
    let map: Vec<String> = record.instance.as_ref()?.family()?.map()?;
    if map.first()?.chars().count() > MOST[0] || map.len() > MOST[1] {
        return None;
    }
    let mut rows: Vec<Vec<String>> =
        map.iter().map(|row| row.chars().map(String::from).collect()).collect();
    let path: Vec<String> = record.states()?;
    for (index, state) in path.iter().enumerate() {
        let mark: char = if index == 0 {
            'S'
        } else if index + 1 == path.len() {
            'G'
        } else {
            '*'
        };
        let [x, y] = cell_of(state)?;
        *rows.get_mut(y)?.get_mut(x)? = format!("{GOOD}{mark}{GOOD:#}");
    }
    Some(rows.iter().map(|row| row.concat() + "\n").collect::<String>() + "\n")
}
