//! Tests the heuristic that a spec names, in whichever domain.

use puzzle_core::{Board, Metric, Shuffler};
use puzzle_formats::GoalText;
use puzzle_heuristics::Tables;
use puzzle_report::CheckReport;
use puzzle_search::{Check, Registry, Spec};

use crate::AnySize;
use crate::LabError;

/// What a test found.
pub struct CheckOutcome {
    /// The findings for people.
    pub text: String,
    /// The findings as one line of JSON.
    pub json: String,
    /// Whether the heuristic [passed](Check::passed).
    pub has_passed: bool,
}

/// Tests a heuristic for the goal that a text and a size give.
pub fn check_heuristic(
    registry: &Registry,
    spec: &Spec,
    (goal, size): (Option<&str>, Option<AnySize>),
    metric: Metric,
    tables: &Tables,
) -> Result<CheckOutcome, LabError> {
    let spec: Spec = registry.check_heuristic(spec)?;
    let outcome = |report: CheckReport, has_passed: bool| {
        Ok(CheckOutcome { text: report.to_text(), json: report.to_json(), has_passed })
    };
    if let Some(family) = registry.domain() {
        // The goal of a random problem of some size is the usual one.
        let drawn = |size: usize| family.draw(Some(size), &mut Shuffler::new(0));
        let usual =
            AnySize::of_instance(size)?.map(drawn).transpose()?.map(|it| it.goal().to_string());
        let goal: Option<String> = goal.map(str::to_owned).or(usual);
        let goal: String = goal.ok_or("give the --goal to test it for, or a --size".to_owned())?;
        let check: Check = registry.check_in_domain(&spec, &goal)?;
        return outcome(CheckReport::in_domain(&spec, &goal, family, &check), check.passed());
    }
    let goal: Board = GoalText::whole_for_flags(goal, AnySize::of_board(size)?)
        .map_err(|error| error.to_string())?;
    let guide = registry.guide(&spec, &goal, metric, tables)?;
    let check = Check::run(guide.heuristic(), &goal, metric, tables)?;
    outcome(CheckReport::new(&spec, &goal, metric, &check), check.passed())
}
