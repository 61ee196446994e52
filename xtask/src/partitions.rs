//! Chooses the partitions that `puzzle-heuristics` draws for 5x5, by measuring on random boards.
//!
//! With consistent heuristics, IDA* expands a node exactly if no heuristic puts it over the bound. So
//! one sample of the nodes that a first partition leaves tells what any further ones would save.

use std::collections::{BTreeMap, BTreeSet};

use puzzle_core::tiles::{Packed, Packed128, Pruning, Slides};
use puzzle_core::{Board, Cost, Domain, Goal, Heuristic, Shuffler, Size};
use puzzle_heuristics::pdb::{Groups, PatternDatabase, Recipe, TableSet};
use puzzle_heuristics::{AnyHeuristic, Tables};
use rayon::prelude::*;

use crate::groups::{Group, Partition, SIDE, connected_groups, cover};

const BOARDS: u64 = 400;
const NODES_A_BOARD: usize = 128;
/// A random board's last whole iteration has a bound about this far above its estimate.
const ABOVE: Cost = 16;
const MOST_PARTITIONS: usize = 6;

/// A bit for each node of the sample.
type Nodes = Vec<u64>;

pub(crate) fn run() -> anyhow::Result<()> {
    let goal: Board = Goal::BlankFirst.board(Size::new(SIDE, SIDE)?)?;
    let first: Partition = [
        [1, 2, 5, 6, 7, 12],
        [3, 4, 8, 9, 13, 14],
        [10, 11, 15, 16, 20, 21],
        [17, 18, 19, 22, 23, 24],
    ]
    .map(|tiles| tiles.iter().map(|tile| 1 << tile).sum())
    .into();
    let guide = open(&goal, &first)?;
    let sample: Vec<(Board, Cost)> =
        (0..BOARDS).into_par_iter().flat_map(|seed| sample(&goal, &guide, seed)).collect();

    let partitions: Vec<Partition> = cover(0, &connected_groups(6));
    let groups: BTreeSet<Group> = partitions.concat().into_iter().collect();
    eprintln!("{} partitions into {} compact groups", partitions.len(), groups.len());
    let mut values: BTreeMap<Group, Vec<Cost>> = BTreeMap::new();
    for &group in groups.iter().filter(|&&group| group <= mirrored(group)) {
        let table = AnyHeuristic::new(open(&goal, &[group])?);
        values.insert(group, sample.par_iter().map(|node| table.estimate(&node.0)).collect());
        let turned = sample.par_iter().map(|node| table.estimate(&mirrored_board(&node.0)));
        values.insert(mirrored(group), turned.collect());
    }
    let left_by = |partition: &Partition| -> Nodes {
        let mut left: Nodes = vec![0; sample.len().div_ceil(64)];
        for (node, (_, slack)) in sample.iter().enumerate() {
            let sum: Cost = partition.iter().map(|group| values[group][node]).sum();
            left[node / 64] |= u64::from(sum <= *slack) << (node % 64);
        }
        left
    };
    let left: Vec<Nodes> = partitions.par_iter().map(left_by).collect();
    // The tables of some partitions and their mirrors may also add up in other ways.
    let judge = |chosen: &[&Partition]| -> (u32, usize) {
        let has = |&group: &Group| {
            chosen.iter().any(|it| it.contains(&group) || it.contains(&mirrored(group)))
        };
        let sums = partitions.iter().zip(&left).filter(|(partition, _)| partition.iter().all(has));
        let sums: Vec<&Nodes> = sums.map(|(_, left)| left).collect();
        let common = |word: usize| sums.iter().fold(u64::MAX, |all, left| all & left[word]);
        ((0..left[0].len()).map(|word| common(word).count_ones()).sum(), sums.len())
    };

    for count in 1..=MOST_PARTITIONS {
        let climb = |seed: u64| {
            let mut shuffler = Shuffler::new(seed);
            let drawn = (1..count).map(|_| &partitions[shuffler.below(partitions.len())]);
            let mut chosen: Vec<&Partition> = [&first].into_iter().chain(drawn).collect();
            for place in (1..count).cycle().take(3 * count) {
                let with = |other| [&chosen[..place], &[other], &chosen[place + 1..]].concat();
                chosen = partitions.iter().map(with).min_by_key(|it| judge(it)).unwrap_or_default();
            }
            (judge(&chosen), chosen)
        };
        let ((nodes, sums), chosen) = (0..16).into_par_iter().map(climb).min().unwrap_or_default();
        let drawings: Vec<String> = chosen.into_iter().map(drawing).collect();
        println!(
            "{:.2}x fewer nodes, {sums} sums: {drawings:?}",
            sample.len() as f64 / f64::from(nodes)
        );
    }
    Ok(())
}

fn open(goal: &Board, groups: &[Group]) -> anyhow::Result<PatternDatabase> {
    let tiles = |group: &Group| (0..32).filter(|tile| group >> tile & 1 == 1).collect();
    let mut recipe = Recipe::new(Groups::Tiles(groups.iter().map(tiles).collect()));
    recipe.mirror = false;
    Ok(PatternDatabase::open(&TableSet::new(goal, &recipe)?, &Tables::default())?)
}

/// Nodes drawn evenly from one iteration on a random board, each with the moves that it has left.
/// The tree is followed level by level, and a level that grows too wide is thinned at random.
fn sample(goal: &Board, guide: &PatternDatabase, seed: u64) -> Vec<(Board, Cost)> {
    let (puzzle, mut shuffler) =
        (Slides::new(goal.size(), Pruning::Automaton), Shuffler::new(seed));
    let root = Packed128::pack(&shuffler.solvable(goal));
    let (estimate, memo) = guide.evaluate(&root);
    let (mut level, mut weight, mut total) = (vec![(root, puzzle.trail(&root), memo)], 1.0, 0.0);
    let mut sample: Vec<(Board, Cost)> = vec![(goal.clone(), 0); NODES_A_BOARD];
    for slack in (0..estimate + ABOVE).rev() {
        for (state, trail, memo) in std::mem::take(&mut level) {
            for (slide, _, trail) in puzzle.moves(&state, trail) {
                let child = puzzle.apply(&state, slide);
                let (estimate, memo) = guide.update(&memo, slide, &child);
                level.extend((estimate <= slack).then_some((child, trail, memo)));
            }
        }
        total += weight * level.len() as f64;
        for node in &mut sample {
            if (shuffler.below(1 << 30) as f64)
                < f64::from(1 << 30) * weight * level.len() as f64 / total
            {
                *node = (level[shuffler.below(level.len())].0.unpack(goal.size()), slack);
            }
        }
        if level.len() > 4000 {
            level.retain(|_| shuffler.below(2) == 0);
            weight *= 2.0;
        }
    }
    sample
}

fn mirrored_cell(cell: usize) -> usize {
    cell % SIDE * SIDE + cell / SIDE
}

fn mirrored(group: Group) -> Group {
    (0..SIDE * SIDE).map(|cell| (group >> cell & 1) << mirrored_cell(cell)).sum()
}

fn mirrored_board(board: &Board) -> Board {
    let tile = |cell: usize| mirrored_cell(board.tiles()[mirrored_cell(cell)].into()) as u16;
    let tiles: Vec<u16> = (0..SIDE * SIDE).map(tile).collect();
    Board::new(board.size(), &tiles).expect("a mirrored board is a board")
}

fn drawing(partition: &Partition) -> String {
    let letter = |cell: usize| {
        ('a'..).zip(partition).find(|(_, group)| *group >> cell & 1 == 1).map_or('.', |it| it.0)
    };
    let row = |row: usize| (row * SIDE..).take(SIDE).map(letter).collect::<String>();
    (0..SIDE).map(row).collect::<Vec<String>>().join("/")
}
