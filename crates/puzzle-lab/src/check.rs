//! Tests the heuristic that a spec names, in whichever domain.

use puzzle_core::{Board, Metric, Shuffler};
use puzzle_heuristics::Tables;
use puzzle_report::CheckReport;
use puzzle_search::{Check, Registry, Spec};

use crate::error::ensure;
use crate::{Input, LabError};

/// Tests a heuristic for the goal that the input's goal and size give. In another domain than tiles, a
/// `start` makes it test the states that can be reached from there.
pub fn check_heuristic(
    registry: &Registry,
    spec: &Spec,
    input: &Input,
    start: Option<&str>,
    metric: Metric,
    tables: &Tables,
) -> Result<CheckReport, LabError> {
    let spec: Spec = registry.canonical_heuristic(spec)?;
    if let Some(family) = registry.domain() {
        // The goal of a random problem of some size is the usual one.
        let drawn = |size: usize| family.draw(Some(size), &mut Shuffler::new(0));
        let usual =
            input.size_in_place_of_goal()?.map(drawn).transpose()?.map(|it| it.goal().to_string());
        let goal: Option<String> = input.goal.clone().or(usual).or(family.marks().goal);
        let goal: String = goal.ok_or("give the --goal to test it for, or a --size".to_owned())?;
        let check: Check = registry.check_in_domain(&spec, (start, &goal), tables)?;
        return Ok(CheckReport::in_domain(&spec, start, &goal, family, &check));
    }
    ensure!(start.is_none(), "on sliding tiles, a test takes no start");
    let goal: Board = input.whole_goal()?;
    let guide = registry.guide(&spec, &goal, metric, tables)?;
    let check = Check::run(guide.heuristic(), &goal, metric, tables)?;
    Ok(CheckReport::new(&spec, &goal, metric, &check))
}
