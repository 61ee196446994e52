//! A search from the goal, or from whichever end is cheaper.
//!
//! A solution played backwards leads from the goal to the start at the same cost. But the two
//! searches see different estimates, so one may need many times the nodes of the other. Their ratio
//! changes little from one bound to the next, so early iterations of IDA* tell which end to take.

use puzzle_core::{Cost, Move, Quality};

use crate::tiles::{TileProblem, suboptimal};
use crate::variant::{AnyAlgorithm, End};
use crate::{Budget, Guide, Limits, Registry, Spec, SpecError, Stop};

/// The two ends are compared once they take this many expansions between them.
const LEAST_SAMPLE: u64 = 50_000;
/// After iterations smaller than this, the next would not repay a library's selection for the kernel.
const SMALL: u64 = 3_000;

/// IDA* for the early iterations: a node at a time for the smallest, and then in the algorithm's own batches.
pub(super) struct Trials {
    small: AnyAlgorithm,
    large: AnyAlgorithm,
}

impl Trials {
    pub(super) fn new(registry: &Registry, algorithm: &Spec) -> Result<Self, SpecError> {
        let small: AnyAlgorithm = registry.algorithm(&"idastar".parse()?)?;
        let batched: Spec =
            format!("idastar:batch={}", algorithm.value("batch").unwrap_or("1")).parse()?;
        Ok(Self { small, large: registry.algorithm(&batched)? })
    }
}

/// Searches from the end that the algorithm asks for. `guides` aim at the goal and at the start.
pub(super) fn search(
    algorithm: &AnyAlgorithm,
    trials: Option<&Trials>,
    problem: &TileProblem<'_>,
    guides: [&Guide; 2],
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let is_from_goal: bool = match (trials, problem.workers.saved_end()) {
        (None, _) => algorithm.from == End::Goal,
        (Some(_), Some(is_from_goal)) => is_from_goal,
        // A trial is ended by a depth limit, which bounds only an admissible f.
        (Some(_), None) if problem.to_goal.quality() < Quality::Admissible => false,
        (Some(trials), None) => match try_both(trials, problem, guides, budget)? {
            Trial::Solved(moves) => return Ok(moves),
            Trial::Sizes([forward, backward]) => backward < forward,
        },
    };
    from_one_end(algorithm, problem, guides, is_from_goal, budget)
}

enum Trial {
    Solved(Vec<Move>),
    /// The expansions that the same bound took from the start and from the goal.
    Sizes([u64; 2]),
}

/// Searches from both ends within a rising bound, until the two searches are large enough to compare.
fn try_both(
    trials: &Trials,
    problem: &TileProblem<'_>,
    guides: [&Guide; 2],
    budget: &mut Budget<'_>,
) -> Result<Trial, Stop> {
    let problem = TileProblem { workers: problem.workers.without_support(), ..*problem };
    let (mut sizes, mut bound): ([u64; 2], Cost) =
        ([0; 2], problem.to_goal.estimate(problem.start));
    while sizes[0] + sizes[1] < LEAST_SAMPLE && budget.admits(bound) {
        let idastar: &AnyAlgorithm =
            if sizes[0] + sizes[1] < SMALL { &trials.small } else { &trials.large };
        for (size, is_from_goal) in sizes.iter_mut().zip([false, true]) {
            let (before, limits) =
                (budget.counters().expanded, Limits { depth: Some(bound), ..Limits::default() });
            match budget
                .within(limits, |it| from_one_end(idastar, &problem, guides, is_from_goal, it))
            {
                Err(Stop::Depth) => *size = budget.counters().expanded - before,
                end => return end.map(Trial::Solved),
            }
        }
        bound += 2;
    }
    Ok(Trial::Sizes(sizes))
}

fn from_one_end(
    algorithm: &AnyAlgorithm,
    problem: &TileProblem<'_>,
    [to_goal, to_start]: [&Guide; 2],
    is_from_goal: bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    if !is_from_goal {
        return algorithm.search_tiles(problem, to_goal, budget);
    }
    let before: u64 = budget.counters().expanded;
    let moves: Result<Vec<Move>, Stop> =
        algorithm.search_tiles(&problem.reversed(), to_start, budget);
    budget.count_backward(budget.counters().expanded - before);
    Ok(suboptimal::undoing(&moves?).collect())
}
