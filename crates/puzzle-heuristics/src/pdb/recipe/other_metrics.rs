//! The groups and the views of the tables for the heavy and the multi metric.

use puzzle_core::{Board, Metric, Tile};

use super::definition::{Groups, Recipe};
use super::partition;
use super::view::View;
use crate::HeuristicError;
use crate::error::refuse_if;
use crate::pdb::index::classes::{self, MAX_CLASSES};
use crate::pdb::index::grid::{CellSet, members};
use crate::pdb::index::pattern::{Kind, Pattern};
use crate::pdb::index::symmetry::Orientation;
use crate::pdb::{MAX_CELLS, MAX_GROUPS_PER_VIEW};

/// The views that a recipe for one of these metrics takes.
pub(crate) fn views(goal: &Board, recipe: &Recipe) -> Result<Vec<View>, HeuristicError> {
    let (name, is_multi): (&str, bool) = (recipe.name(), recipe.metric == Metric::Multi);
    let most: usize = if is_multi { classes::MAX_CELLS } else { MAX_CELLS };
    HeuristicError::check_cell_count(most, name, goal.size())?;
    refuse_if(recipe.lookahead || recipe.library > 0 || !recipe.zero_aware, || {
        format!("`{name}` is zero-aware, and has neither a library nor tables that look ahead")
    })?;
    let orientation = Orientation::of(goal);
    // The tile that belongs in each cell, in the standard orientation.
    let mut tiles: Vec<Tile> = vec![0; goal.size().cells()];
    orientation.turns[0].iter().zip(goal.tiles()).for_each(|(&cell, &tile)| tiles[cell] = tile);

    let partitions: Vec<Vec<CellSet>> = match &recipe.groups {
        Groups::Tiles(groups) => vec![partition::of_tiles(goal, &orientation.turns[0], groups)?],
        groups => {
            let [small, _] = partition::standard_sizes(recipe.metric, tiles.len());
            let sizes: &[usize] = if let Groups::Sizes(sizes) = groups { sizes } else { &small };
            let (total, all): (usize, usize) = (sizes.iter().sum(), tiles.len() - 1);
            refuse_if(total > all || is_multi && total < all || sizes.contains(&0), || {
                format!("a {} board has {all} tiles to make up the groups", goal.size())
            })?;
            match is_multi {
                true => vec![classes(&orientation, sizes)],
                false => by_weight(&orientation, &tiles, sizes),
            }
        }
    };
    match is_multi {
        true => multi_views(orientation, &partitions[0], recipe),
        false => heavy_views(&orientation, &tiles, &partitions, recipe),
    }
}

/// Classes cut in reading order, the smallest nearest the blank. Whole rows do best, since the mirrored
/// lookup then has the columns.
fn classes(&Orientation { size, blank, .. }: &Orientation, sizes: &[usize]) -> Vec<CellSet> {
    let mut sizes: Vec<usize> = sizes.to_vec();
    sizes.sort_unstable();
    partition::cuts(size, 1 << blank, &sizes).next().unwrap_or_default()
}

/// Partitions that leave out the lightest tiles, and give the next lightest to a smallest group.
fn by_weight(orientation: &Orientation, tiles: &[Tile], sizes: &[usize]) -> Vec<Vec<CellSet>> {
    let mut sizes: Vec<usize> = sizes.to_vec();
    sizes.sort_unstable();
    let lightest = |count: usize| -> CellSet {
        (0..tiles.len()).filter(|&it| usize::from(tiles[it]) < count).map(|it| 1 << it).sum()
    };
    // The blank counts as the lightest of all.
    let left_out: usize = tiles.len() - sizes.iter().sum::<usize>();
    let smallest: usize = if sizes.first() < sizes.last() { sizes.remove(0) } else { 0 };
    let taken: CellSet = lightest(left_out + smallest);
    let own = Some(taken ^ lightest(left_out)).filter(|&group| group != 0);
    let cuts = partition::cuts(orientation.size, taken, &sizes);
    partition::distinct(cuts.map(|groups| groups.into_iter().chain(own).collect()))
}

/// A mirror image has other weights, so each view is a partition of its own.
fn heavy_views(
    &Orientation { size, blank, ref turns }: &Orientation,
    tiles: &[Tile],
    partitions: &[Vec<CellSet>],
    recipe: &Recipe,
) -> Result<Vec<View>, HeuristicError> {
    let sizes: Vec<usize> = partitions[0].iter().map(|it| it.count_ones() as usize).collect();
    partition::check_sizes(&sizes)?;
    refuse_if(sizes.len() > MAX_GROUPS_PER_VIEW || recipe.partitions > 2, || {
        format!("`heavy-pdb` takes up to 2 partitions of up to {MAX_GROUPS_PER_VIEW} groups")
    })?;
    let pattern = |&homes: &CellSet| {
        Pattern::heavy(size, blank, homes, members(homes).map(|home| tiles[home]))
    };
    let view = |groups: &Vec<CellSet>| View {
        turn: turns[0].clone(),
        is_mirrored: false,
        patterns: groups.iter().map(pattern).collect(),
    };
    Ok(partitions.iter().take(recipe.partitions.max(1)).map(view).collect())
}

/// Tiles in no group are a class of their own.
fn multi_views(
    Orientation { size, blank, turns }: Orientation,
    groups: &[CellSet],
    recipe: &Recipe,
) -> Result<Vec<View>, HeuristicError> {
    let rest: CellSet = (1 << size.cells()) - 1 - (1 << blank) - groups.iter().sum::<CellSet>();
    let mut groups: Vec<CellSet> = [groups, &[rest]].concat();
    groups.retain(|&group| group != 0);
    groups.sort_unstable();
    refuse_if(groups.len() > MAX_CLASSES || recipe.partitions > 1, || {
        format!("`multi-pdb` takes one partition of all tiles into up to {MAX_CLASSES} groups")
    })?;
    let classes = groups.iter().zip(0..).flat_map(|(&group, class): (&CellSet, u64)| {
        members(group).map(move |home| class << (2 * home))
    });
    let pattern = Pattern { size, blank, homes: 1, kind: Kind::Multi, labels: classes.sum() };
    let views = turns.into_iter().zip([false, true]).take(1 + usize::from(recipe.mirror));
    Ok(views
        .map(|(turn, is_mirrored)| View { turn, is_mirrored, patterns: vec![pattern] })
        .collect())
}
