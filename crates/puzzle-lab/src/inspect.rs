//! Says whether boards are solvable, and what each heuristic estimates.

use puzzle_core::{Board, GoalPattern, Metric};
use puzzle_heuristics::Tables;
use puzzle_report::{Estimate, Inspection};
use puzzle_search::{Guide, Registry, SolveError, Spec};

/// Inspects boards with some heuristics.
pub struct Inspector<'a> {
    registry: &'a Registry,
    tables: &'a Tables,
    specs: Vec<Spec>,
    metric: Metric,
    /// The heuristics for the last board's goal, which is most often the next one's too.
    last: Option<Guides>,
}

impl<'a> Inspector<'a> {
    /// With no `heuristics`, it uses all that need no parameters.
    pub fn new(
        registry: &'a Registry,
        tables: &'a Tables,
        heuristics: &[Spec],
        metric: Metric,
    ) -> Result<Self, SolveError> {
        let specs: Vec<Spec> = match heuristics {
            [] => registry.heuristics().filter_map(|about| about.bare()).collect(),
            chosen => {
                chosen.iter().map(|it| registry.check_heuristic(it)).collect::<Result<_, _>>()?
            }
        };
        Ok(Self { registry, tables, specs, metric, last: None })
    }

    /// Inspects one board.
    pub fn inspect(
        &mut self,
        id: String,
        board: Board,
        goal: GoalPattern,
    ) -> Result<Inspection, SolveError> {
        let guides: Guides = match self.last.take().filter(|last| last.goal == goal) {
            Some(guides) => guides,
            None => Guides::new(self.registry, &self.specs, &goal, self.metric, self.tables)?,
        };
        let estimates = self.last.insert(guides).estimates(&board, goal.is_reachable_from(&board));
        Ok(Inspection::new(id, board, goal, self.metric, estimates))
    }
}

/// Each heuristic as built for one goal, or why it does not serve.
struct Guides {
    goal: GoalPattern,
    guides: Vec<(String, Result<Guide, String>)>,
}

impl Guides {
    fn new(
        registry: &Registry,
        specs: &[Spec],
        goal: &GoalPattern,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Self, SolveError> {
        let build = |spec: &Spec| match registry.guide(spec, goal, metric, tables) {
            Err(SolveError::Unsuited(reason)) => Ok((spec.to_string(), Err(reason))),
            guide => Ok((spec.to_string(), Ok(guide?))),
        };
        Ok(Self {
            goal: goal.clone(),
            guides: specs.iter().map(build).collect::<Result<_, SolveError>>()?,
        })
    }

    fn estimates(&self, board: &Board, is_solvable: bool) -> Vec<Estimate> {
        let estimate = |(spec, guide): &(String, Result<Guide, String>)| match guide {
            Ok(guide) if is_solvable || !guide.heuristic().needs_solvable() => {
                Estimate::new(spec, guide.heuristic().estimate(board), guide.heuristic().quality())
            }
            Ok(_) => Estimate::missing(spec, "its table holds only solvable boards"),
            Err(reason) => Estimate::missing(spec, reason),
        };
        self.guides.iter().map(estimate).collect()
    }
}
