//! Where pattern databases are kept, and which to build.

use std::path::PathBuf;

use bytesize::ByteSize;
use etcetera::BaseStrategy;
use puzzle_core::{Board, Goal, Metric, Size};
use puzzle_heuristics::Tables;
use puzzle_heuristics::pdb::{Recipe, TableEvent, TableSet};

use crate::{LabError, spare_memory};

/// The most memory that a build takes unless told otherwise.
const DEFAULT_MEMORY: u64 = 12 << 30;

/// The tables in `folder`, or else in `$PUZZLE_TABLES`, or else in the user's cache.
pub fn open_tables(folder: Option<PathBuf>) -> Tables {
    let from_environment = std::env::var_os("PUZZLE_TABLES").filter(|folder| !folder.is_empty());
    let cache = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("puzzle"));
    let folder = folder.or(from_environment.map(PathBuf::from)).or_else(cache);
    let tables: Tables = folder.map(Tables::in_folder).unwrap_or_default();
    tables.with_check_marks(cache().map(|it| it.join("checked")))
}

/// The warning that an event calls for.
pub fn table_warning(event: &TableEvent<'_>) -> Option<String> {
    match event {
        TableEvent::Rebuilding(error) => Some(format!("{error}; building it again")),
        TableEvent::NotStored(error) => Some(format!("{error}; keeping the tables in memory")),
        _ => None,
    }
}

/// The goals to build tables for, where none is named. Heavy tables depend on the tiles' numbers, so
/// there the two usual goals each need their own.
pub fn usual_goals(size: Size, metric: Metric) -> Vec<Board> {
    let count: usize = if metric == Metric::Heavy { 2 } else { 1 };
    [Goal::BlankLast, Goal::BlankFirst][..count].iter().flat_map(|goal| goal.board(size)).collect()
}

/// Whether the tables of the [usual goals](usual_goals) serve this one too.
pub fn has_usual_tables(goal: &Board, metric: Metric) -> bool {
    let size: Size = goal.size();
    let (row, column) = size.locate(goal.blank());
    match metric {
        Metric::Heavy => usual_goals(size, metric).contains(goal),
        _ => [0, size.rows() - 1].contains(&row) && [0, size.columns() - 1].contains(&column),
    }
}

/// The bytes on disk of a goal's strongest standard set of tables, unless that is stored.
pub fn missing_tables(goal: &Board, metric: Metric, tables: &Tables) -> Option<u64> {
    let sets =
        Recipe::standard(goal, metric).into_iter().map(|recipe| TableSet::new(goal, &recipe));
    sets.flatten().next().filter(|set| !tables.has(set)).map(|set| set.needs().disk)
}

/// The set of `recipe`, or else the strongest standard one that is stored or can be built within
/// `memory`. There is none for a size that uses no tables.
pub fn choose_tables(
    goal: &Board,
    metric: Metric,
    recipe: Option<Recipe>,
    memory: Option<u64>,
    tables: &Tables,
) -> Result<Option<(Recipe, TableSet)>, LabError> {
    let with_set = |recipe: Recipe| TableSet::new(goal, &recipe).map(|set| (recipe, set));
    let sets: Vec<(Recipe, TableSet)> = match recipe {
        Some(recipe) => vec![with_set(recipe)?],
        None => Recipe::standard(goal, metric).into_iter().flat_map(with_set).collect(),
    };
    let Some(least) = sets.last().map(|(_, set)| ByteSize(set.needs().memory)) else {
        return Ok(None);
    };
    let limit: u64 =
        memory.unwrap_or_else(|| spare_memory().unwrap_or(u64::MAX).min(DEFAULT_MEMORY));
    match sets.into_iter().find(|(_, set)| set.needs().memory <= limit || tables.has_sound(set)) {
        None => {
            Err(format!("building takes {least} of memory, and the limit is {}", ByteSize(limit)))?
        }
        chosen => Ok(chosen),
    }
}
