//! True distances, by the plainest means. It shares no move or search code with the product.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use puzzle_core::{Board, Metric, Shuffler, Size};

/// Every board that can reach `goal`, with its distance, in a fixed order.
pub(crate) fn distances(goal: &Board, metric: Metric) -> BTreeMap<Board, u64> {
    let (rows, columns) = (goal.size().rows() as isize, goal.size().columns() as isize);
    let mut known = BTreeMap::new();
    let mut waiting = BinaryHeap::from([Reverse((0, goal.tiles().to_vec()))]);
    while let Some(Reverse((distance, tiles))) = waiting.pop() {
        if known.contains_key(&tiles) {
            continue;
        }
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap() as isize;
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (mut next, mut row, mut column) = (tiles.clone(), blank / columns, blank % columns);
            while (0..rows).contains(&(row + down)) && (0..columns).contains(&(column + right)) {
                let here = (row * columns + column) as usize;
                (row, column) = (row + down, column + right);
                next.swap(here, (row * columns + column) as usize);
                let cost = if metric == Metric::Heavy { next[here].into() } else { 1 };
                waiting.push(Reverse((distance + cost, next.clone())));
                if metric != Metric::Multi {
                    break;
                }
            }
        }
        known.insert(tiles, distance);
    }
    known
        .into_iter()
        .map(|(tiles, cost)| (Board::new(goal.size(), &tiles).unwrap(), cost))
        .collect()
}

/// A random goal of each size.
pub(crate) fn goals(seed: u64, sizes: &[&str]) -> Vec<Board> {
    let mut shuffler = Shuffler::new(seed);
    sizes.iter().map(|size| shuffler.arrangement(size.parse::<Size>().unwrap())).collect()
}
