//! Says whether boards are solvable, what each heuristic estimates, and what a proof would take.

use puzzle_core::{Board, GoalPattern, Metric};
use puzzle_heuristics::Tables;
use puzzle_report::{Estimate, Inspection};
use puzzle_search::{Guide, Instance, Options, Registry, SolveError, Solver, Spec};

/// Inspects boards with some heuristics.
pub struct Inspector<'a> {
    registry: &'a Registry,
    tables: &'a Tables,
    specs: Vec<Spec>,
    metric: Metric,
    /// The last board's goal, which is most often the next one's too.
    goal: Option<GoalPattern>,
    /// Each heuristic as built for that goal, or why it does not serve.
    guides: Vec<Result<Guide, String>>,
    /// The solver whose proofs it forecasts, if it does.
    prover: Option<Solver>,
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
            chosen => chosen
                .iter()
                .map(|it| registry.canonical_heuristic(it))
                .collect::<Result<_, _>>()?,
        };
        Ok(Self { registry, tables, specs, metric, goal: None, guides: Vec::new(), prover: None })
    }

    /// Also forecasts the proof that `auto` would make with `heuristic`.
    pub fn with_effort(self, heuristic: Spec) -> Result<Self, SolveError> {
        let mut options = Options::default();
        (options.optimal, options.heuristic) = (true, heuristic);
        (options.metric, options.tables) = (self.metric, self.tables.clone());
        Ok(Self { prover: Some(Solver::with_registry(self.registry.clone(), options)?), ..self })
    }

    /// Inspects one board.
    pub fn inspect(
        &mut self,
        id: String,
        board: Board,
        goal: GoalPattern,
    ) -> Result<Inspection, SolveError> {
        if self.goal.as_ref() != Some(&goal) {
            let build =
                |spec: &Spec| match self.registry.guide(spec, &goal, self.metric, self.tables) {
                    Err(SolveError::Unsuited(reason)) => Ok(Err(reason)),
                    guide => guide.map(Ok),
                };
            self.guides = self.specs.iter().map(build).collect::<Result<_, _>>()?;
            self.goal = Some(goal.clone());
        }
        let is_solvable: bool = goal.is_reachable_from(&board);
        let estimate = |(spec, guide): (&Spec, &Result<Guide, String>)| match guide
            .as_ref()
            .map(Guide::heuristic)
        {
            Ok(it) if is_solvable || !it.needs_solvable() => {
                Estimate::new(spec, it.estimate(&board), it.quality())
            }
            Ok(_) => Estimate::missing(spec, "its table holds only solvable boards"),
            Err(reason) => Estimate::missing(spec, reason),
        };
        let estimates: Vec<Estimate> = self.specs.iter().zip(&self.guides).map(estimate).collect();
        let effort =
            self.prover.as_ref().map(|it| it.effort(&Instance::Tiles(board.clone(), goal.clone())));
        let inspection = Inspection::new(id, board, goal, self.metric, estimates);
        Ok(match effort {
            None => inspection,
            Some(Err(SolveError::Unsuited(reason))) if !is_solvable => {
                inspection.with_effort(Err(reason))
            }
            Some(effort) => inspection.with_effort(Ok(effort?)),
        })
    }
}
