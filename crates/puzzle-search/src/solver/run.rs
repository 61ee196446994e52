//! One search of a problem, from making its budget to an answer that has been checked.

use puzzle_core::{Cost, Quality, Unit};

use super::{Answer, Impossibility, Moves, Options, Solutions, Status};
use crate::toolkit::Hooks;
use crate::trace::{Observers, Tracer};
use crate::{Budget, Claims, Guarantee, Limits, SolveError, Stop};

/// How a search with a fallback ended, and the algorithm that found the solution, unless that is the first.
pub(super) type Ending<P> = (Result<P, Stop>, Option<&'static str>);

/// A problem with the variant that is to search it. Tiles have one kind, and the other domains another.
pub(super) trait Job: Sync {
    /// A solution as the algorithm gives it.
    type Path;

    /// The algorithm's spec, and the heuristic's.
    fn names(&self) -> [&str; 2];

    /// What the algorithm promises here.
    fn claims(&self) -> Claims;

    /// What its heuristics promise.
    fn quality(&self) -> Quality;

    /// The heuristic's estimate for the start.
    fn estimate(&self) -> Cost;

    /// A lower bound that holds whatever the algorithm proves.
    fn floor(&self) -> Cost;

    /// Whether the problem is known to have a solution.
    fn is_solvable(&self) -> bool;

    /// Whether a few expansions can take long.
    fn may_be_slow(&self) -> bool;

    /// The cost that users read as 1.
    fn unit(&self) -> Unit {
        Unit::WHOLE
    }

    /// The cost of what the algorithm counts as 1. That is a move for one that counts moves, or 0 if those
    /// differ in cost.
    fn scale(&self) -> Cost {
        1
    }

    /// The depth limit as the algorithm counts it, given the dearest solution that is wanted.
    fn depth_limit(&self, cost: Cost) -> Option<Cost> {
        Some(cost)
    }

    /// May stop the search whenever its limits are checked, after so many expansions.
    fn check(&self, _expanded: u64) -> Result<(), Stop> {
        Ok(())
    }

    /// Finds out, after the search and outside its time, what the algorithm could not. It may show that a
    /// search which gave up had nothing to find, and gives a lower bound.
    fn review(&self, _end: &mut Result<Self::Path, Stop>, _budget: &Budget<'_>) -> Cost {
        0
    }

    /// Finishes any tables that the heuristic builds within the search's time.
    fn build(&mut self, _budget: &mut Budget<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// Runs the algorithm.
    fn search(&self, budget: &mut Budget<'_>) -> Result<Self::Path, Stop>;

    /// Runs the algorithm for part of the time, and then quicker ones.
    fn search_with_fallback(&self, budget: &mut Budget<'_>) -> Ending<Self::Path>;

    /// Up to `most` of the solutions that cost `shortest`.
    fn shortest_paths(
        &self,
        shortest: Cost,
        most: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Self::Path>, Stop>;

    /// A solution's moves and their cost, if they are legal and end at the goal.
    fn replay(&self, path: Self::Path) -> Option<(Moves, Cost)>;
}

/// Takes a job to its answer. `tracer` is the one that the job reports its expansions to.
pub(super) fn run(
    mut job: impl Job,
    options: &Options,
    observers: Observers<'_>,
    tracer: Option<&Tracer<'_>>,
) -> Result<Answer<Moves>, SolveError> {
    let (is_cancelled, scale) = (|| options.cancel.is_cancelled(), job.scale());
    let depth: Option<Cost> = options.limits.depth.and_then(|most| job.depth_limit(most));
    let mut budget: Budget<'_> =
        Budget::new(Limits { depth, ..options.limits }).with_cancellation(&is_cancelled);
    let built: Result<(), Stop> = job.build(&mut budget);

    // An algorithm proves bounds on the assumption that its heuristic is good enough.
    let (claims, floor): (Claims, Cost) = (job.claims(), job.floor());
    let bounds_hold: bool = claims.hold_with(job.quality());
    let proven = |bound: Cost| floor.max(if bounds_hold { bound.saturating_mul(scale) } else { 0 });
    let observe = observers.hook(tracer, &proven);
    let check = |expanded: u64| job.check(expanded);
    let mut budget: Budget<'_> =
        budget.with_hooks(Hooks { is_cancelled: &is_cancelled, check: &check, observe: &observe });
    if tracer.is_some() || job.may_be_slow() {
        budget.check_soon();
    }
    let (mut path, fallback_algorithm) = match built {
        Err(stop) => (Err(stop), None),
        Ok(()) if options.has_fallback() => job.search_with_fallback(&mut budget),
        Ok(()) => (job.search(&mut budget), None),
    };

    let mut answer: Answer<Moves> = Answer::new(Status::Solved);
    let [algorithm, heuristic]: [&str; 2] = job.names();
    let algorithm: &str = fallback_algorithm.unwrap_or(algorithm);
    answer.time = budget.elapsed();
    answer.lower_bound = Some(proven(budget.bound()).max(job.review(&mut path, &budget)));
    (answer.algorithm, answer.heuristic) = (Some(algorithm.to_owned()), Some(heuristic.to_owned()));
    answer.start_estimate = built.is_ok().then(|| job.estimate());
    let refuted =
        |fault: String| SolveError::Refuted(format!("`{algorithm}` with `{heuristic}` {fault}"));
    conclude(&mut answer, &job, path, options, &mut budget).map_err(refuted)?;

    if options.all_solutions
        && let Some(shortest) = answer.cost.filter(|_| answer.is_proven_optimal())
    {
        match list_solutions(&job, shortest, &mut budget) {
            Ok(solutions) => answer.solutions = Some(solutions),
            Err(stop) => answer.status = Status::Stopped(stop),
        }
        answer.time = budget.elapsed();
    }
    answer.counters = budget.counters();
    Ok(answer)
}

/// Gives the answer its solution, its status and its details. It refuses a result that cannot be true, and
/// says why. Variants from other crates pass through here too.
fn conclude<J: Job>(
    answer: &mut Answer<Moves>,
    job: &J,
    path: Result<J::Path, Stop>,
    options: &Options,
    budget: &mut Budget<'_>,
) -> Result<(), String> {
    let (claims, scale, bound) = (job.claims(), job.scale(), answer.lower_bound.unwrap_or(0));
    match path.map(|path| job.replay(path)) {
        Ok(None) if claims.is_bidirectional => Err(
            "returned moves that do not reach the goal; do the domain's moves backward mirror those forward?",
        )?,
        Ok(None) => Err("returned moves that do not reach the goal")?,
        Ok(Some((_, cost))) if cost < bound => Err(format!(
            "claimed that no solution costs less than {}, and found one of {}",
            job.unit().show(bound),
            job.unit().show(cost)
        ))?,
        Ok(Some((_, cost)))
            if cost > bound && options.must_prove() && budget.cut_short().is_none() =>
        {
            Err(format!(
                "promises the shortest, but found a cost of {} and proved only {}",
                job.unit().show(cost),
                job.unit().show(bound)
            ))?
        }
        // A search that counts moves knows nothing of costs, so its solution is held to the limit here.
        Ok(Some((_, cost))) if options.limits.depth.is_some_and(|most| cost > most) => {
            answer.status = Status::Stopped(Stop::Depth);
        }
        Ok(Some((moves, cost))) => (answer.moves, answer.cost) = (Some(moves), Some(cost)),
        Err(Stop::Exhausted) if job.is_solvable() => Err(
            "found no path where there is one; a search that gives up nodes returns `Stop::Discarded`",
        )?,
        Err(Stop::Exhausted) => {
            (answer.status, answer.lower_bound) = (Status::Unsolvable(Impossibility::NoPath), None)
        }
        Err(stop) => answer.status = Status::Stopped(stop),
    }

    if let Some(cost) = answer.cost.filter(|_| budget.has_noted_solutions()) {
        // A list of incumbents ends with the final cost.
        budget.note_solution(cost);
    }
    let is_own_proof: bool =
        claims.guarantee == Guarantee::Shortest && claims.hold_with(job.quality());
    let shortest: Option<Cost> = answer.cost.and_then(|cost| cost.checked_div(scale));
    answer.details = budget.details(shortest.filter(|&it| is_own_proof && it == budget.bound()));
    answer.details.max_depth = answer.details.max_depth.filter(|_| scale > 0).map(|it| it * scale);

    // An unproven solution is an answer, unless the user has stopped the search, or a bound on its cost
    // was demanded or promised.
    if answer.cost.is_some_and(|cost| cost > bound) {
        answer.cut_short = budget.cut_short();
        let must_finish: bool =
            options.must_prove() || claims.must_finish() && !options.has_fallback();
        let stop = options.cancel.is_cancelled().then_some(Stop::Cancelled);
        answer.status = stop
            .or(answer.cut_short.filter(|_| must_finish))
            .map_or(Status::Solved, Status::Stopped);
    }
    Ok(())
}

fn list_solutions(
    job: &impl Job,
    shortest: Cost,
    budget: &mut Budget<'_>,
) -> Result<Solutions<Moves>, Stop> {
    let paths = job.shortest_paths(shortest, Solutions::MOST + 1, budget)?;
    let is_complete: bool = paths.len() <= Solutions::MOST;
    let listed =
        paths.into_iter().take(Solutions::MOST).filter_map(|path| Some(job.replay(path)?.0));
    Ok(Solutions { listed: listed.collect(), is_complete })
}
