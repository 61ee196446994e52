//! `puzzle inspect`.

use puzzle_core::{Board, Metric, Notation, Parity};
use puzzle_heuristics::Tables;
use puzzle_report::internal::{Estimate, Inspection};
use puzzle_search::{Guide, Registry, SolveError, Spec};

use crate::exit::Exit;
use crate::flags::MetricFlag;
use crate::input::BoardFlags;
use crate::output::{TextOrJson, print, terminal};

/// Say whether a board is solvable and why, and what each heuristic estimates
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle inspect 23415x768
  puzzle inspect 283164705 --goal spiral -H manhattan -H pdb:groups=1.2.3.4-5.6.7.8")]
pub(super) struct Inspect {
    #[command(flatten)]
    boards: BoardFlags,
    /// Show this heuristic, and not all of them. May be repeated
    #[arg(short = 'H', long, value_name = "SPEC", help_heading = "Estimates")]
    heuristic: Vec<Spec>,
    #[command(flatten, next_help_heading = "Estimates")]
    metric: MetricFlag,
    /// How results are written
    #[arg(long, value_enum, default_value = "text", help_heading = "Output")]
    format: TextOrJson,
}

/// Each heuristic as built for one goal, or why it does not serve.
struct Guides {
    goal: Board,
    guides: Vec<(String, Result<Guide, String>)>,
}

impl Inspect {
    pub(super) fn run(&self, registry: &Registry, tables: &Tables) -> anyhow::Result<Exit> {
        let specs: Vec<Spec> = match &self.heuristic[..] {
            [] => registry.heuristics().filter_map(|about| about.bare()).collect(),
            chosen => chosen
                .iter()
                .map(|spec| registry.check_heuristic(spec))
                .collect::<Result<_, _>>()?,
        };
        let cases = self.boards.read(Notation::default())?;
        let (is_batch, metric) = (cases.len() > 1, self.metric.metric);
        let (mut exit, mut last): (Exit, Option<Guides>) = (Exit::Success, None);
        for case in cases {
            let (board, goal) = match case.task {
                Ok(task) => task,
                Err(reason) => {
                    terminal::error(&reason);
                    exit = exit.max(Exit::BadInput);
                    continue;
                }
            };
            let guides = match last.take().filter(|last| last.goal == goal) {
                Some(guides) => guides,
                None => Guides::new(registry, &specs, &goal, metric, tables)?,
            };
            let parity = Parity::of(&board, &goal);
            let estimates = last.insert(guides).estimates(&board, parity);
            exit = exit.max(if parity.is_solvable() { Exit::Success } else { Exit::No });
            let inspection = Inspection::new(case.id, board, goal, metric, estimates);
            print(match self.format {
                TextOrJson::Text => inspection.to_text(is_batch),
                TextOrJson::Json => inspection.to_json() + "\n",
            })?;
        }
        Ok(exit)
    }
}

impl Guides {
    fn new(
        registry: &Registry,
        specs: &[Spec],
        goal: &Board,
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

    fn estimates(&self, board: &Board, parity: Parity) -> Vec<Estimate> {
        let estimate = |(spec, guide): &(String, Result<Guide, String>)| match guide {
            Ok(guide) if parity.is_solvable() || !guide.heuristic().needs_solvable() => {
                Estimate::new(spec, guide.heuristic().estimate(board), guide.heuristic().quality())
            }
            Ok(_) => Estimate::missing(spec, "its table holds only solvable boards"),
            Err(reason) => Estimate::missing(spec, reason),
        };
        self.guides.iter().map(estimate).collect()
    }
}
