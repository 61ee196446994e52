//! Decides which cells make up groups of given sizes.

use puzzle_core::{Board, Metric, Size, Tile};

use crate::HeuristicError;
use crate::error::refuse_if;
use crate::pdb::index::grid::CellSet;
use crate::pdb::index::symmetry::Symmetry;
use crate::pdb::{MAX_GROUPS, MAX_TILES};

/// Partitions into compact groups, whose tiles get in each other's way more than those of rows cut
/// into pieces. They are drawn in the standard orientation, a letter a group. The first for 5x5 is
/// Korf and Felner's (2002), and `cargo xtask partitions` finds the two that add most to it.
const DRAWN: &[&str] = &[
    ".abb/aabb/aabb/accc",
    ".aaa/bbac/bbac/bccc",
    ".aabb/aaabb/ccabb/ccddd/ccddd",
    ".aaab/aaabb/ccbbb/cccdd/cdddd",
    ".aabb/aaabb/accdb/ccddb/ccddd",
];

/// The sizes of as few groups of up to `largest` tiles as cover a board, largest first.
pub(crate) fn sizes(size: Size, largest: usize) -> Vec<usize> {
    let tiles = size.cells() - 1;
    (0..tiles).step_by(largest).map(|taken| largest.min(tiles - taken)).collect()
}

/// The sizes of the groups in the small set and in the large one, for the heavy or the multi metric.
pub(crate) fn standard_sizes(metric: Metric, cells: usize) -> [Vec<usize>; 2] {
    let tiles: usize = cells - 1;
    let even = |groups: usize| {
        (0..groups).map(|it| (tiles + it) / groups).filter(|&it| it > 0).rev().collect()
    };
    match (metric, cells) {
        (Metric::Multi, ..=14) => [even(4), even(4)],
        (Metric::Multi, _) => [vec![tiles - 7, 3, 2, 2], even(4)],
        (_, ..=12) => [even(2), even(2)],
        (_, ..=16) => [vec![6, 6, tiles - 12], vec![7, (tiles - 7).min(7)]]
            .map(|sizes| sizes.into_iter().filter(|&size| size > 0).collect()),
        _ => [vec![5; (tiles / 5).min(4)], vec![6; tiles / 6]],
    }
}

/// Different partitions into groups of the given sizes, which add up to the number of tiles, around
/// a blank's home. The drawn ones come first, and then the board cut up along various paths.
pub(crate) fn partitions(size: Size, blank: usize, sizes: &[usize]) -> Vec<Vec<CellSet>> {
    let mut sizes: Vec<usize> = sizes.to_vec();
    sizes.sort_unstable();
    let fits = |groups: &Vec<CellSet>| {
        groups.iter().map(|group| group.count_ones() as usize).eq(sizes.iter().copied())
    };
    let drawn = |is_transposed: bool| {
        DRAWN.iter().filter_map(move |drawing| read(drawing, size, blank, is_transposed))
    };
    distinct(drawn(false).chain(drawn(true)).filter(fits).chain(cuts(size, 1 << blank, &sizes)))
}

/// The cells that are not `taken`, cut up into groups of the given sizes along each of some paths.
pub(crate) fn cuts(
    size: Size,
    taken: CellSet,
    sizes: &[usize],
) -> impl Iterator<Item = Vec<CellSet>> {
    paths(size).map(move |path| {
        let mut cells = path.into_iter().filter(|&cell| taken >> cell & 1 == 0);
        sizes.iter().map(|&count| cells.by_ref().take(count).map(|cell| 1 << cell).sum()).collect()
    })
}

/// Each partition once.
pub(crate) fn distinct(all: impl Iterator<Item = Vec<CellSet>>) -> Vec<Vec<CellSet>> {
    let mut partitions: Vec<Vec<CellSet>> = Vec::new();
    for groups in all {
        if !partitions.iter().any(|earlier| groups.iter().all(|group| earlier.contains(group))) {
            partitions.push(groups);
        }
    }
    partitions
}

/// Every way to make up `all` from some of `sets`, with no two overlapping.
pub(crate) fn covers(all: CellSet, sets: &[CellSet]) -> Vec<Vec<CellSet>> {
    let (mut found, mut partial) = (Vec::new(), vec![(all, Vec::new())]);
    while let Some((rest, taken)) = partial.pop() {
        let fits =
            |set: &&CellSet| *set & !rest == 0 && set.trailing_zeros() == rest.trailing_zeros();
        for &set in sets.iter().filter(fits) {
            partial.push((rest & !set, [&taken[..], &[set]].concat()));
        }
        found.extend((rest == 0).then_some(taken));
    }
    found
}

/// The cells in reading order, and then to and fro in bands of columns or rows, from either end.
fn paths(size: Size) -> impl Iterator<Item = Vec<usize>> {
    let snake = move |(is_across, width): (bool, usize)| -> [Vec<usize>; 2] {
        let mut cells: Vec<usize> = (0..size.cells()).collect();
        cells.sort_by_key(|&cell| {
            let (row, column) = size.locate(cell);
            let (band, along) =
                if is_across { (row / width, column) } else { (column / width, row) };
            (band, if band % 2 == 0 { along } else { usize::MAX - along })
        });
        [cells.iter().rev().copied().collect(), cells]
    };
    let snakes = [(false, 2), (true, 2), (true, 3), (true, 1)].into_iter().flat_map(snake);
    [(0..size.cells()).collect()].into_iter().chain(snakes)
}

/// A drawing's groups, smallest first, if it is of this size. Only a square can be transposed.
fn read(drawing: &str, size: Size, blank: usize, is_transposed: bool) -> Option<Vec<CellSet>> {
    let rows: Vec<&[u8]> = drawing.split('/').map(str::as_bytes).collect();
    if (rows.len(), rows[0].len()) != (size.rows(), size.columns()) {
        return None;
    }
    let letter = |(row, column): (usize, usize)| match is_transposed {
        true => rows[column][row],
        false => rows[row][column],
    };
    let mut letters: Vec<u8> = (0..size.cells()).map(|cell| letter(size.locate(cell))).collect();
    letters.swap(0, blank);
    let group = |letter: u8| -> CellSet {
        (0..size.cells()).filter(|&cell| letters[cell] == letter).map(|cell| 1 << cell).sum()
    };
    let mut groups: Vec<CellSet> = (b'a'..).map(group).take_while(|&group| group != 0).collect();
    groups.sort_by_key(|group| group.count_ones());
    Some(groups)
}

pub(crate) fn check_sizes(sizes: &[usize]) -> Result<(), HeuristicError> {
    let count = sizes.len();
    refuse_if(!(1..=MAX_GROUPS).contains(&count), || {
        format!("`pdb` takes 1 to {MAX_GROUPS} groups, not {count}")
    })?;
    sizes.iter().try_for_each(|tiles| {
        refuse_if(!(1..=MAX_TILES).contains(tiles), || {
            format!("a group of `pdb` has 1 to {MAX_TILES} tiles, not {tiles}")
        })
    })
}

/// The homes of each group of tiles, in the standard orientation.
pub(crate) fn of_tiles(
    goal: &Board,
    turn: &Symmetry,
    groups: &[Vec<Tile>],
) -> Result<Vec<CellSet>, HeuristicError> {
    let places = goal.places();
    let mut taken: CellSet = 0;
    let mut home = |&tile: &Tile| -> Result<CellSet, HeuristicError> {
        refuse_if(tile == 0 || usize::from(tile) >= places.len(), || {
            format!("a {} board has no tile {tile} to put in a group", goal.size())
        })?;
        let home: CellSet = 1 << turn[places[usize::from(tile)]];
        refuse_if(taken & home != 0, || {
            format!("tile {tile} is listed twice, so the groups' moves would not add up")
        })?;
        taken |= home;
        Ok(home)
    };
    groups.iter().map(|group| group.iter().map(&mut home).sum()).collect()
}
