//! What `auto` does when no proof is demanded: it divides the time between a proof and a short solution.

use puzzle_core::{Cost, Metric, Move, Quality};
use puzzle_heuristics::Exact;

use super::anytime::{self, Shortener, Stretch};
use super::defaults;
use super::job::{Job, check_size};
use crate::{Budget, Limits, Stop};

/// The search for a shortest solution of the job.
type Prover<'a> = &'a dyn Fn(&mut Budget<'_>) -> Result<Vec<Move>, Stop>;

/// How `auto` ended, and the algorithm whose moves they are, unless the prover.
type Ending = (Result<Vec<Move>, Stop>, Option<&'static str>);

/// About how many times the work of a proof grows with each 2 moves of its bound.
const GROWTH: f64 = 6.0;
/// A proof that would take more expansions is not begun, even with nothing else left to do.
const HOPELESS: f64 = 1e12;

/// A solution to start from, and room for what is found to be wasteful in it.
pub(super) struct Given<'a> {
    pub(super) moves: &'a [Move],
    pub(super) stretches: &'a mut Vec<Stretch>,
}

/// Tries `prover`. If that is stopped, it builds a solution and shortens it, and returns to the proof
/// whenever that comes into reach.
///
/// It goes by counts of nodes wherever no time limit is near, so that its answers can be repeated.
pub(super) fn answer(
    prover: Prover<'_>,
    job: &Job<'_>,
    given: Option<Given<'_>>,
    budget: &mut Budget<'_>,
) -> Ending {
    let known: Vec<Vec<Move>> = given.map_or(Vec::new(), |given| review(given, job, budget).into());
    // A proof may take long, and whoever watches may stop it before it has found anything.
    if let Some(listener) = job.on_solution.filter(|_| !job.is_far_from_solved()) {
        anytime::construct(job, &mut budget.exempt(false)).iter().for_each(|moves| listener(moves));
    }
    let is_admissible: bool = job.to_goal.quality() >= Quality::Admissible;
    // What the prover had found when it was stopped.
    let mut unproven: Option<Vec<Move>> = None;
    if is_admissible {
        match (first_try(prover, job, budget), budget.take_cut_short()) {
            (Some(Ok(moves)), Some(_)) => unproven = Some(moves),
            (Some(end @ (Ok(_) | Err(Stop::Depth))), _) => return (end, None),
            _ => {}
        }
        budget.prove(job.to_goal.estimate(job.start));
        if !budget.admits(budget.bound()) {
            return (Err(Stop::Depth), None);
        }
    }
    let built = anytime::construct(job, &mut budget.exempt(job.is_far_from_solved()));
    let failure: Stop = built.as_ref().err().copied().unwrap_or(Stop::TooLong);
    let mut solutions = known.into_iter().chain(unproven.clone()).chain(built);
    let Some(first) = solutions.next() else { return (Err(failure), Some("anytime")) };
    let mut shortener = Shortener::new(job, first);
    solutions.for_each(|moves| shortener.offer(moves));
    budget.note_solution(shortener.cost());
    let can_prove: bool = is_admissible && job.metric == Metric::Single;
    let (end, finder) = take_turns(can_prove.then_some(prover), shortener, budget);
    let is_provers: bool = unproven.is_some_and(|moves| end.as_ref() == Ok(&moves));
    (end, finder.filter(|_| !is_provers))
}

/// Finds the wasteful stretches in a quarter of the time. It returns the given moves, and the same mended.
fn review(given: Given<'_>, job: &Job<'_>, budget: &mut Budget<'_>) -> [Vec<Move>; 2] {
    let time = budget.time_left().unwrap_or_default().map(|all| all / 4);
    let limits = Limits { time, ..Limits::default() };
    *given.stretches =
        budget.within(limits, |it| anytime::wasteful_stretches(job, given.moves, it));
    [given.moves.to_vec(), Stretch::mend(given.moves, given.stretches)]
}

/// Shortens in rounds. After each, it tries any `prover` if that seems to need no more work than they did.
fn take_turns(
    prover: Option<Prover<'_>>,
    mut shortener: Shortener<'_>,
    budget: &mut Budget<'_>,
) -> Ending {
    // The expansions that the last try took, and all of them up to its end.
    let (mut effort, mut tried_at): (u64, u64) =
        (budget.counters().expanded, budget.counters().expanded);
    let mut round: Result<bool, Stop> = Ok(true);
    while round == Ok(true) && shortener.cost() != budget.bound() {
        round = shortener.round(true, budget);
        let (best, now) = (shortener.cost(), budget.counters().expanded);
        let levels: Cost = best.saturating_sub(budget.bound()).div_ceil(2);
        let expected: f64 = effort.max(best) as f64 * GROWTH.powf(levels as f64) / 2.0;
        let (worth, nodes): (f64, Option<u64>) = match round {
            Ok(true) => (4.0 * (now - tried_at) as f64, Some((2.0 * expected) as u64)),
            Ok(false) | Err(Stop::Memory) => (HOPELESS, None),
            Err(_) => break,
        };
        if let Some(prover) = prover.filter(|_| levels > 0 && expected <= worth) {
            let limits = Limits { nodes, depth: Some(best - 1), ..Limits::default() };
            match budget.within(limits, |budget| prover(budget)) {
                Ok(moves) => return (Ok(moves), None),
                Err(Stop::Depth) if !budget.admits(best) => return (Err(Stop::Depth), None),
                _ => {
                    (effort, tried_at) =
                        (budget.counters().expanded - now, budget.counters().expanded)
                }
            }
        }
    }
    (shortener.best(round.err(), budget), Some("anytime"))
}

/// Most of the time where a proof is likely, a moment for a large board, and none if it is far from solved.
fn first_try(
    prover: Prover<'_>,
    job: &Job<'_>,
    budget: &mut Budget<'_>,
) -> Option<Result<Vec<Move>, Stop>> {
    let cells: usize = job.start.size().cells();
    if cells <= Exact::MAX_CELLS && job.pattern.is_none() {
        return Some(prover(budget));
    }
    let time = budget.time_left().ok()?;
    let limits: Limits =
        if cells <= defaults::SMALL || job.pattern.is_some_and(defaults::has_few_tiles) {
            Limits { time: time.map(|all| all.mul_f64(0.8)), ..Limits::default() }
        } else {
            check_size(job.start.size(), job.metric).ok()?;
            let steps: usize = Some(job.steps_to_go()).filter(|&it| it <= 500)?;
            let nodes = Some((3_000_000 / cells + 100 * steps) as u64);
            Limits { time: time.map(|all| all / 5), nodes, depth: None, memory: Some(512 << 20) }
        };
    Some(budget.within(limits, |budget| prover(budget)))
}
