//! What `auto` does when no proof is demanded: it divides the time between a proof and a short solution.

use std::sync::OnceLock;

use puzzle_core::{Cost, Metric, Move, Quality};
use puzzle_heuristics::Exact;

use super::defaults;
use crate::solver::run::Ending;
use crate::tiles::TileProblem;
use crate::tiles::problem::check_size;
use crate::tiles::suboptimal::{self, Shortener, Stretch};
use crate::{Budget, Limits, Stop};

/// The search for a shortest solution of the problem.
type Prover<'a> = &'a dyn Fn(&mut Budget<'_>) -> Result<Vec<Move>, Stop>;

/// About how many times the work of a proof grows with each 2 moves of its bound.
const GROWTH: f64 = 6.0;
/// A proof that would take more expansions is not begun, even with nothing else left to do.
const HOPELESS: f64 = 1e12;

/// A solution to start from, and room for what is found to be wasteful in it.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub(crate) moves: &'a [Move],
    pub(crate) stretches: &'a OnceLock<Vec<Stretch>>,
}

/// Tries `prover`. If that is stopped, it builds a solution and shortens it, and returns to the proof
/// whenever that comes into reach.
///
/// It goes by counts of nodes wherever no time limit is near, so that its answers can be repeated.
pub(super) fn answer(
    prover: Prover<'_>,
    problem: &TileProblem<'_>,
    given: Option<Given<'_>>,
    budget: &mut Budget<'_>,
) -> Ending<Vec<Move>> {
    let known: Vec<Vec<Move>> =
        given.map_or(Vec::new(), |given| review(given, problem, budget).into());
    // A proof may take long, and whoever watches may stop it before it has found anything.
    if let Some(listener) = problem.on_solution.filter(|_| !problem.is_far_from_solved()) {
        suboptimal::construct(problem, &mut budget.exempt(false))
            .iter()
            .for_each(|moves| listener(moves));
    }
    let is_admissible: bool = problem.to_goal.quality() >= Quality::Admissible;
    // What the prover had found when it was stopped.
    let mut unproven: Option<Vec<Move>> = None;
    if is_admissible {
        match (first_try(prover, problem, budget), budget.take_cut_short()) {
            (Some(Ok(moves)), Some(_)) => unproven = Some(moves),
            (Some(end @ (Ok(_) | Err(Stop::Depth))), _) => return (end, None),
            _ => {}
        }
        budget.prove(problem.to_goal.estimate(problem.start));
        if !budget.admits(budget.bound()) {
            return (Err(Stop::Depth), None);
        }
    }
    let built = suboptimal::construct(problem, &mut budget.exempt(problem.is_far_from_solved()));
    let failure: Stop = built.as_ref().err().copied().unwrap_or(Stop::TooLong);
    let mut solutions = known.into_iter().chain(unproven.clone()).chain(built);
    let Some(first) = solutions.next() else { return (Err(failure), Some("anytime")) };
    let mut shortener = Shortener::new(problem, first);
    solutions.for_each(|moves| shortener.offer(moves));
    budget.note_solution(shortener.cost());
    let can_prove: bool = is_admissible && problem.metric == Metric::Single;
    let (end, finder) =
        alternate_shortening_and_proof(can_prove.then_some(prover), shortener, budget);
    let is_provers: bool = unproven.is_some_and(|moves| end.as_ref() == Ok(&moves));
    (end, finder.filter(|_| !is_provers))
}

/// Finds the wasteful stretches in a quarter of the time. It returns the given moves, and the same mended.
fn review(given: Given<'_>, problem: &TileProblem<'_>, budget: &mut Budget<'_>) -> [Vec<Move>; 2] {
    let time = budget.time_left().unwrap_or_default().map(|all| all / 4);
    let limits = Limits { time, ..Limits::default() };
    let stretches: Vec<Stretch> =
        budget.within(limits, |it| suboptimal::wasteful_stretches(problem, given.moves, it));
    [given.moves.to_vec(), Stretch::mend(given.moves, given.stretches.get_or_init(|| stretches))]
}

/// Shortens in rounds. After each, it tries any `prover` if that seems to need no more work than they did.
fn alternate_shortening_and_proof(
    prover: Option<Prover<'_>>,
    mut shortener: Shortener<'_>,
    budget: &mut Budget<'_>,
) -> Ending<Vec<Move>> {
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

/// Tries for a proof: for 80 % of the time on a small board, and for at most 20 % on a large one. A large
/// board that is far from solved gets no try.
fn first_try(
    prover: Prover<'_>,
    problem: &TileProblem<'_>,
    budget: &mut Budget<'_>,
) -> Option<Result<Vec<Move>, Stop>> {
    let cells: usize = problem.start.size().cells();
    if cells <= Exact::MAX_CELLS && problem.pattern.is_none() {
        return Some(prover(budget));
    }
    let time = budget.time_left().ok()?;
    let limits: Limits =
        if cells <= defaults::SMALL || problem.pattern.is_some_and(defaults::has_few_tiles) {
            Limits { time: time.map(|all| all.mul_f64(0.8)), ..Limits::default() }
        } else {
            check_size(problem.start.size(), problem.metric).ok()?;
            let steps: usize = Some(problem.steps_to_go()).filter(|&it| it <= 500)?;
            let nodes = Some((3_000_000 / cells + 100 * steps) as u64);
            Limits { time: time.map(|all| all / 5), nodes, depth: None, memory: Some(512 << 20) }
        };
    Some(budget.within(limits, |budget| prover(budget)))
}
