//! True distances, by the plainest means. It shares no move or search code with the product.

use std::collections::BTreeMap;

use puzzle_core::{Board, Metric, Shuffler, Size, Tile};

/// The most cells of a board whose states can all be listed here.
const CELLS: usize = 9;

/// The place of an arrangement among all arrangements of its tiles, in the order of a dictionary.
fn rank(tiles: &[Tile]) -> usize {
    let mut rank = 0;
    for at in 0..tiles.len() {
        let smaller = tiles[at..].iter().filter(|&&later| later < tiles[at]).count();
        rank = rank * (tiles.len() - at) + smaller;
    }
    rank
}

/// Every board that can reach `goal`, with its distance, in a fixed order.
pub(crate) fn distances(goal: &Board, metric: Metric) -> BTreeMap<Board, u64> {
    let (rows, columns) = (goal.size().rows() as isize, goal.size().columns() as isize);
    let (cells, mut first) = (goal.size().cells(), [0; CELLS]);
    first[..cells].copy_from_slice(goal.tiles());
    // This is Dijkstra's algorithm, with a list of the boards that wait at each distance.
    let mut known: Vec<Option<([Tile; CELLS], u64)>> = vec![None; (1..=cells).product()];
    let mut waiting = BTreeMap::from([(0, vec![first])]);
    while let Some((distance, boards)) = waiting.pop_first() {
        for tiles in boards {
            let entry = &mut known[rank(&tiles[..cells])];
            if entry.is_some() {
                continue;
            }
            *entry = Some((tiles, distance));
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap() as isize;
            for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let (mut next, mut row, mut column) = (tiles, blank / columns, blank % columns);
                while (0..rows).contains(&(row + down)) && (0..columns).contains(&(column + right))
                {
                    let here = (row * columns + column) as usize;
                    (row, column) = (row + down, column + right);
                    next.swap(here, (row * columns + column) as usize);
                    let cost = if metric == Metric::Heavy { next[here].into() } else { 1 };
                    waiting.entry(distance + cost).or_default().push(next);
                    if metric != Metric::Multi {
                        break;
                    }
                }
            }
        }
    }
    let board = |tiles: [Tile; CELLS]| Board::new(goal.size(), &tiles[..cells]).unwrap();
    known.into_iter().flatten().map(|(tiles, cost)| (board(tiles), cost)).collect()
}

/// A random goal of each size.
pub(crate) fn goals(seed: u64, sizes: &[&str]) -> Vec<Board> {
    let mut shuffler = Shuffler::new(seed);
    sizes.iter().map(|size| shuffler.arrangement(size.parse::<Size>().unwrap())).collect()
}
