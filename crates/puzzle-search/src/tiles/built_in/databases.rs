//! The built-in heuristics that read pattern databases.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use puzzle_core::Metric;
use puzzle_heuristics::AnyHeuristic;
use puzzle_heuristics::internal::{HeavyDatabase, Library, MultiDatabase, PartialDatabase};
use puzzle_heuristics::pdb::{Groups, Lookahead, PatternDatabase, Recipe, TableSet};

use crate::tiles::packing::SMALL_CODE;
use crate::tiles::{Guide, Registry, Target};
use crate::{About, Parameter, Parameters, SolveError};

pub(super) fn register(registry: &mut Registry) {
    let with_groups = |about: About, sizes: &'static str| {
        about
            .with(Parameter::lists("partition", sizes, "the sizes of the groups"))
            .with(Parameter::lists("groups", "1.2.3-4.5.6-7.8", "the tiles of each group"))
    };
    let mirror = Parameter::switch("mirror", true, "also look up the mirrored board");

    let about =
        About::new("pdb", "additive pattern databases, up to 25 cells; alone, the small set");
    let about = with_groups(about, "6-6-3")
        .with(Parameter::whole("best-of", 1, 1..=6, "partitions to look up; at most 3 if mirrored"))
        .with(Parameter::switch(
            "lookahead",
            false,
            "far larger tables that know each child's value",
        ))
        .with(Parameter::whole("library", 0, 0..=16, "tables that make up many partitions"))
        .with(mirror.clone())
        .with(Parameter::switch("zero-aware", true, "mind the blank; consistent only if true"));
    registry.add_heuristic(about, pattern_database);

    let about = About::new("heavy-pdb", "the same for --metric heavy; light tiles may be left out");
    let about = with_groups(about, "7-7").with(Parameter::whole(
        "best-of",
        1,
        1..=2,
        "partitions to look up",
    ));
    registry.add_heuristic(about.in_any_metric(), |parameters, to| {
        let set: TableSet = own_set(parameters, to, Metric::Heavy)?;
        Ok(Guide::on_runs(HeavyDatabase::open(&set, to.tables)?, Metric::Heavy))
    });

    let about =
        About::new("multi-pdb", "for --metric multi, with each group's tiles alike; up to 4x4");
    registry.add_heuristic(
        with_groups(about, "4-4-4-3").with(mirror).in_any_metric(),
        |parameters, to| {
            let set: TableSet = own_set(parameters, to, Metric::Multi)?;
            Ok(Guide::on_runs(MultiDatabase::open(&set, to.tables)?, Metric::Multi))
        },
    );

    let about =
        About::new("partial-pdb", "the true cost for a few tiles of a goal with open cells");
    // Those that are in use. A plan asks for its own again, to build it within a search's limits.
    let in_use: Mutex<Vec<Weak<PartialDatabase>>> = Mutex::default();
    registry.add_heuristic(about.in_any_metric().with_open_cells(), move |_, to| {
        if to.pattern.whole().is_some() {
            return Err(SolveError::Unsuited(
                "`partial-pdb` is for a goal with open cells".to_owned(),
            ));
        }
        let mut in_use = in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            in_use.iter().filter_map(Weak::upgrade).find(|it| it.is_for(to.pattern, to.metric));
        let new = || PartialDatabase::new(to.pattern, to.metric).map(Arc::new);
        let database: Arc<PartialDatabase> = known.map_or_else(new, Ok)?;
        in_use.retain(|it| it.upgrade().is_some_and(|it| !Arc::ptr_eq(&it, &database)));
        in_use.push(Arc::downgrade(&database));
        let mut guide: Guide = AnyHeuristic::shared(database.clone()).into();
        guide.partial = Some(database);
        Ok(guide)
    });
}

/// The tables of a heuristic that is for one metric alone.
fn own_set(
    parameters: &Parameters<'_>,
    to: &Target<'_>,
    metric: Metric,
) -> Result<TableSet, SolveError> {
    let recipe: Recipe = recipe(parameters, metric)?;
    if to.metric != metric {
        return Err(SolveError::Unsuited(format!(
            "`{}` is for --metric {}",
            recipe.name(),
            metric.name()
        )));
    }
    Ok(TableSet::new(to.board, &recipe)?)
}

fn pattern_database(parameters: &Parameters<'_>, to: &Target<'_>) -> Result<Guide, SolveError> {
    let recipe: Recipe = recipe(parameters, Metric::Single)?;
    let set = TableSet::new(to.board, &recipe)?;
    if !set.looks_ahead() {
        return Ok(match (set.views(), set.groups()) {
            (3.., _) => Guide::new(PatternDatabase::<6, 4>::open(&set, to.tables)?),
            (_, ..=2) => Guide::new(PatternDatabase::<2, 2>::open(&set, to.tables)?),
            (_, ..=4) => Guide::compiled(Arc::new(PatternDatabase::<2, 4>::open(&set, to.tables)?)),
            _ => AnyHeuristic::new(<PatternDatabase>::open(&set, to.tables)?).into(),
        });
    } else if SMALL_CODE {
        return Err(SolveError::Unsuited("tables of moves are too large for a page".to_owned()));
    }
    Ok(match set.views() {
        _ if recipe.library > 0 => Guide::with_library(Library::open(&set, to.tables)?),
        ..=2 => Guide::with_kernel(Lookahead::<2>::open(&set, to.tables)?),
        _ => Guide::with_kernel(Lookahead::<6>::open(&set, to.tables)?),
    })
}

pub(super) fn recipe(parameters: &Parameters<'_>, metric: Metric) -> Result<Recipe, SolveError> {
    let groups: Groups = match (parameters.lists("partition"), parameters.lists("groups")) {
        (None, None) => Groups::Small,
        (Some(sizes), None) => Groups::Sizes(sizes.concat().into_iter().map(usize::from).collect()),
        (None, Some(groups)) => Groups::Tiles(groups),
        _ => Err(SolveError::Unsuited("`pdb` takes `partition` or `groups`, not both".to_owned()))?,
    };
    let mut recipe = Recipe::new(groups);
    recipe.metric = metric;
    if metric != Metric::Multi {
        recipe.partitions = parameters.whole("best-of");
    }
    if metric != Metric::Heavy {
        recipe.mirror = parameters.is_set("mirror");
    }
    if metric == Metric::Single {
        recipe.library = parameters.whole("library");
        recipe.lookahead = parameters.is_set("lookahead") || recipe.library > 0;
        recipe.zero_aware = parameters.is_set("zero-aware");
    }
    Ok(recipe)
}
