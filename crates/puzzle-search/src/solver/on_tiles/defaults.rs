//! The algorithm and the heuristic that the spec `auto` stands for.

use puzzle_core::{Board, GoalPattern, Metric};
use puzzle_heuristics::Exact;
use puzzle_heuristics::pdb::{self, Recipe, TableSet};

use crate::Spec;
use crate::registry::usual_heuristic;
use crate::solver::Options;

/// Up to here the small tables build faster than a search without them ends, and most boards are
/// proven in moments.
pub(super) const SMALL: usize = 16;

/// Whether a goal places so few tiles that `partial-pdb` holds most of the work.
pub(super) fn has_few_tiles(goal: &GoalPattern) -> bool {
    let most: usize = match goal.size().cells() {
        ..=36 => 7,
        ..=64 => 4,
        ..=256 => 2,
        _ => return false,
    };
    goal.placed().count() <= most
}

/// The fastest way to a proof.
pub(crate) fn usual_algorithm(goal: &GoalPattern, options: &Options) -> String {
    let (metric, heuristic): (Metric, &Spec) = (options.metric, &options.heuristic);
    let Some(goal) = goal.whole() else {
        return match metric {
            Metric::Single => "idastar:prune=automaton".to_owned(),
            Metric::Heavy => heavy_algorithm(goal.example(), ""),
            _ => "idastar".to_owned(),
        };
    };
    let recipe = || heuristic.is_auto().then(|| strongest_recipe(goal, options)).flatten();
    let has_library = || match recipe() {
        Some(recipe) => recipe.library > 0,
        None => heuristic.value("library").is_some_and(|tables| tables != "0"),
    };
    let has_own_tables =
        || recipe().is_some() || heuristic.name() == format!("{}-pdb", metric.name());
    let spec: &str = match (goal.size().cells(), metric) {
        (..=Exact::MAX_CELLS, _) => "idastar",
        (..=SMALL, Metric::Single) => "astar-idastar:prune=automaton,batch=16,frontier=200",
        // A library's tables serve the start as a goal too.
        (_, Metric::Single) if has_library() => {
            "astar-idastar:prune=automaton,batch=16,from=cheaper"
        }
        (..=pdb::MAX_CELLS, Metric::Single) => "astar-idastar:prune=automaton,batch=16",
        (_, Metric::Single) => "idastar:prune=automaton",
        (_, Metric::Heavy) if has_own_tables() => return heavy_algorithm(goal, ",batch=16"),
        _ if has_own_tables() => "astar-idastar:batch=64,frontier=300",
        // With only a weak heuristic, meeting in the middle pays.
        _ if heuristic.is_auto() => "bae",
        _ => "bidirectional-astar",
    };
    spec.to_owned()
}

/// A step of about the mean weight makes each iteration two or three times as large as the last.
fn heavy_algorithm(goal: &Board, more: &str) -> String {
    format!("astar-idastar:frontier=2000,step={}{more}", goal.size().cells() / 2)
}

/// The strongest heuristic that is at hand, for `auto` itself.
pub(super) fn strongest_heuristic(goal: &GoalPattern, options: &Options) -> String {
    let (usual, cells): (&str, usize) =
        (usual_heuristic(goal, options.metric), goal.size().cells());
    match goal.whole() {
        None if goal.size().is_line() => usual.to_owned(),
        None if cells <= pdb::MAX_CELLS || has_few_tiles(goal) => {
            format!("max:of={usual}+partial-pdb")
        }
        None => usual.to_owned(),
        Some(_) if cells <= Exact::MAX_CELLS => "exact".to_owned(),
        Some(goal) => strongest_recipe(goal, options).map_or(usual.to_owned(), |it| it.to_string()),
    }
}

/// The strongest set that is stored. A small one is worth building for a small board, or for a proof.
fn strongest_recipe(goal: &Board, options: &Options) -> Option<Recipe> {
    let recipes: Vec<Recipe> = Recipe::standard(goal, options.metric);
    let is_stored =
        |recipe: &&Recipe| TableSet::new(goal, recipe).is_ok_and(|set| options.tables.has(&set));
    let is_worth_building: bool = options.must_prove() || goal.size().cells() <= SMALL;
    recipes.iter().find(is_stored).or(recipes.last().filter(|_| is_worth_building)).cloned()
}
