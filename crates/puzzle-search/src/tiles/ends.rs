//! IDA* from the goal, or from whichever end is cheaper.
//!
//! A solution played backwards leads from the goal to the start at the same cost. But the two
//! searches see different estimates, so one may need many times the nodes of the other. Their ratio
//! changes little from one bound to the next, so early iterations tell which end to take.

use puzzle_core::{Cost, Move, Quality};

use super::idastar::{End, TileIdaStar};
use super::job::Job;
use super::{Guide, anytime};
use crate::algorithms::FastIdaStar;
use crate::{Budget, Limits, Stop};

/// The two ends are compared once they take this many expansions between them.
const LEAST_SAMPLE: u64 = 50_000;
/// After iterations smaller than this, the next would not repay a library's selection for the kernel.
const SMALL: u64 = 3_000;

/// Searches from the end that `idastar` asks for. `guides` aim at the goal and at the start.
pub(super) fn search(
    idastar: &TileIdaStar,
    job: &Job<'_>,
    guides: [&Guide; 2],
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let is_from_goal: bool = match (idastar.from, job.workers.saved_end()) {
        (End::Start, _) => false,
        (End::Goal, _) => true,
        (End::Cheaper, Some(is_from_goal)) => is_from_goal,
        // A trial is ended by a depth limit, which bounds only an admissible f.
        (End::Cheaper, None) if job.to_goal.quality() < Quality::Admissible => false,
        (End::Cheaper, None) => match try_both(idastar, job, guides, budget)? {
            Trial::Solved(moves) => return Ok(moves),
            Trial::Sizes([forward, backward]) => backward < forward,
        },
    };
    from_one_end(idastar, job, guides, is_from_goal, budget)
}

enum Trial {
    Solved(Vec<Move>),
    /// The expansions that the same bound took from the start and from the goal.
    Sizes([u64; 2]),
}

/// Searches from both ends within a rising bound, until the two searches are large enough to compare.
fn try_both(
    idastar: &TileIdaStar,
    job: &Job<'_>,
    guides: [&Guide; 2],
    budget: &mut Budget<'_>,
) -> Result<Trial, Stop> {
    let job = Job { workers: job.workers.without_support(), ..*job };
    let (mut sizes, mut bound): ([u64; 2], Cost) = ([0; 2], job.to_goal.estimate(job.start));
    while sizes[0] + sizes[1] < LEAST_SAMPLE && budget.admits(bound) {
        let search =
            if sizes[0] + sizes[1] < SMALL { FastIdaStar::default() } else { idastar.search };
        let plain = TileIdaStar { search, frontier: None, ..*idastar };
        for (size, is_from_goal) in sizes.iter_mut().zip([false, true]) {
            let (before, limits) =
                (budget.counters().expanded, Limits { depth: Some(bound), ..Limits::default() });
            match budget.within(limits, |it| from_one_end(&plain, &job, guides, is_from_goal, it)) {
                Err(Stop::Depth) => *size = budget.counters().expanded - before,
                end => return end.map(Trial::Solved),
            }
        }
        bound += 2;
    }
    Ok(Trial::Sizes(sizes))
}

fn from_one_end(
    idastar: &TileIdaStar,
    job: &Job<'_>,
    [to_goal, to_start]: [&Guide; 2],
    is_from_goal: bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    if !is_from_goal {
        return to_goal.run_idastar(idastar, job, budget);
    }
    let before: u64 = budget.counters().expanded;
    let moves: Result<Vec<Move>, Stop> = to_start.run_idastar(idastar, &job.reversed(), budget);
    budget.count_backward(budget.counters().expanded - before);
    Ok(anytime::undoing(&moves?).collect())
}
