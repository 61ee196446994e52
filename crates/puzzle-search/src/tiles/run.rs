//! One search of a solvable board, from making its budget to an answer that has been checked.

use puzzle_core::{Board, Cost, Move, Quality};
use puzzle_heuristics::AnyHeuristic;

use super::auto::Given;
use super::board_view::BoardTracer;
use super::job::Job;
use super::plan::Plan;
use super::{Answer, Guide, Options, Solutions, Status, auto};
use crate::SolveError;
use crate::parallel::Workers;
use crate::toolkit::Hooks;
use crate::trace::{Observers, Tracer};
use crate::{Budget, Outcome, Path, Stop};

/// Above this many cells, a few expansions can take long.
const LARGE_BOARD: usize = 100;
/// Runs a plan from a board to a board that completes its goal. `backward` is the heuristic for a
/// search towards the start, if it makes one.
pub(super) fn search(
    plan: &Plan,
    options: &Options,
    [board, goal]: [&Board; 2],
    given: Option<Given<'_>>,
    backward: Option<&Guide>,
    workers: Workers<'_>,
    observers: Observers<'_>,
) -> Result<Answer, SolveError> {
    let Options { metric, limits, cancel, .. } = options;
    let is_cancelled = || cancel.is_cancelled();
    let mut budget: Budget<'_> = Budget::new(*limits).with_cancellation(&is_cancelled);
    let (guide, heuristic): (&Guide, &str) = match plan.built_guide(&mut budget) {
        Ok(built) => built,
        Err(stop) => {
            return Ok(Answer {
                time: budget.elapsed(),
                counters: budget.counters(),
                lower_bound: Some(plan.floor.estimate(board)),
                algorithm: Some(plan.algorithm.clone()),
                heuristic: Some(plan.heuristic.clone()),
                ..Answer::unsearched(Status::Stopped(stop))
            });
        }
    };
    let [to_goal, to_start]: [&AnyHeuristic; 2] =
        [guide, backward.unwrap_or(guide)].map(Guide::heuristic);
    let plain: Option<Tracer<'_>> = observers.expansions.map(Tracer::new);
    let tracer =
        plain.as_ref().map(|tracer| BoardTracer { tracer, heuristics: [to_goal, to_start] });
    let tracer: Option<&BoardTracer<'_>> = tracer.as_ref();
    let (claims, quality): (_, Quality) =
        (plan.engine.claims(), to_goal.quality().min(to_start.quality()));
    // Subtrees that are cut off by their g hold for one depth limit alone, so none is saved or sent.
    let cuts_by_g: bool = limits.depth.is_some() && quality < Quality::Admissible;
    let workers: Workers<'_> = if cuts_by_g { workers.without_support() } else { workers };
    let job = Job {
        start: board,
        goal,
        pattern: plan.goal.whole().is_none().then_some(&plan.goal),
        metric: *metric,
        order: options.move_order,
        to_goal,
        to_start,
        workers,
        tracer,
        on_solution: observers.solutions,
    };

    let proven = |bound: Cost| match claims.hold_with(quality) {
        true => bound,
        false => plan.floor.estimate(board),
    };
    let observe = observers.hook(plain.as_ref(), &proven);
    let hooks = Hooks { is_cancelled: &is_cancelled, observe: &observe };
    let mut budget: Budget<'_> = budget.with_hooks(hooks);
    // A heuristic that the user names may be as slow as a neural network.
    if tracer.is_some() || board.size().cells() > LARGE_BOARD || !options.heuristic.is_auto() {
        budget.check_soon();
    }

    let engine = |budget: &mut Budget<'_>| plan.engine.run(&job, (guide, backward), budget);
    let (moves, stand_in) = match options.always_answers() {
        true => auto::answer(&engine, &job, given, &mut budget),
        false => (engine(&mut budget), None),
    };
    let path = moves.map(|moves| Path { cost: metric.cost(board, &moves), moves });
    // A list of incumbents ends with the final cost.
    if let Ok(path) = &path
        && budget.has_noted_solutions()
    {
        budget.note_solution(path.cost);
    }
    let Outcome { path, lower_bound, details, cut_short, .. } =
        Outcome::new(path, &budget, claims, quality);
    let lower_bound = lower_bound.max(plan.floor.estimate(board));
    audit(plan, board, &path, lower_bound, options.must_prove() && cut_short.is_none())?;

    let is_unproven: bool = path.as_ref().is_ok_and(|path| path.cost > lower_bound);
    let solutions = (path.is_ok() && !is_unproven && options.all_solutions).then(|| {
        let heuristic = if claims.is_blind { &plan.floor } else { &guide.heuristic };
        Solutions::find(&job, heuristic, lower_bound, &mut budget)
    });
    let solutions: Result<Option<Solutions>, Stop> = solutions.transpose();
    let cut_short: Option<Stop> = cut_short.filter(|_| is_unproven);
    // An unproven solution is an answer, unless the user has stopped the search, or a bound on its cost
    // was demanded or promised.
    let must_finish: bool =
        options.must_prove() || claims.must_finish() && !options.always_answers();
    let refusal: Option<Stop> = match is_unproven && cancel.is_cancelled() {
        true => Some(Stop::Cancelled),
        false => cut_short.filter(|_| must_finish),
    };
    let stop: Option<&Stop> = path.as_ref().err().or(solutions.as_ref().err()).or(refusal.as_ref());
    Ok(Answer {
        time: budget.elapsed(),
        status: stop.map_or(Status::Solved, |&stop| Status::Stopped(stop)),
        cost: path.as_ref().ok().map(|path| path.cost),
        moves: path.ok().map(|path| path.moves),
        solutions: solutions.unwrap_or_default(),
        lower_bound: Some(lower_bound),
        algorithm: Some(stand_in.unwrap_or(&plan.algorithm).to_owned()),
        heuristic: Some(heuristic.to_owned()),
        start_estimate: Some(guide.heuristic.estimate(board)),
        counters: budget.counters(),
        details,
        cut_short,
    })
}

/// Refuses a result that cannot be true. Variants from other crates pass through here too.
fn audit(
    plan: &Plan,
    board: &Board,
    path: &Result<Path<Move>, Stop>,
    bound: Cost,
    must_prove: bool,
) -> Result<(), SolveError> {
    let fault: String = match path {
        Ok(path) if !board.after(&path.moves).is_ok_and(|end| plan.goal.matches(&end)) => {
            "returned moves that do not reach the goal".to_owned()
        }
        Ok(Path { cost, .. }) if *cost < bound => {
            format!("claimed that no solution costs less than {bound}, and found one of {cost}")
        }
        Ok(Path { cost, .. }) if must_prove && *cost > bound => {
            format!("promises the shortest, but found a cost of {cost} and proved only {bound}")
        }
        Err(Stop::Exhausted) => {
            "found no path from a solvable board; a search that gives up nodes returns `Stop::Discarded`"
                .to_owned()
        }
        _ => return Ok(()),
    };
    Err(SolveError::Refuted(format!("`{}` with `{}` {fault}", plan.algorithm, plan.heuristic)))
}
