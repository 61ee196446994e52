//! One board's way from parity, through a search, to an answer that has been checked.

use puzzle_core::{Board, Cost, Move, Parity, Quality};
use puzzle_heuristics::TableError;

use super::engine::Job;
use super::plan::Plan;
use super::trace::{Listener, Tracer};
use super::{Answer, Options, Solutions, SolveError, Solver, Status, auto, same_size};
use crate::parts::{Observer, Support};
use crate::{Budget, Outcome, Path, Stop};

/// Above this many cells, a few expansions can take long.
const LARGE_BOARD: usize = 100;

/// Who watches a search, and who helps it. By default, nobody.
#[derive(Clone, Copy, Default)]
pub(super) struct Company<'a> {
    pub(super) observer: Option<Observer<'a>>,
    pub(super) listener: Option<Listener<'a>>,
    pub(super) support: Support<'a>,
}

impl Solver {
    pub(super) fn answer(
        &self,
        board: &Board,
        goal: &Board,
        company: Company<'_>,
    ) -> Result<Answer, SolveError> {
        same_size(board, goal)?;
        let parity = Parity::of(board, goal);
        if !parity.is_solvable() {
            return Ok(Answer::unsearched(Status::Unsolvable(parity)));
        }
        match self.plan(goal).and_then(|plan| self.search(&plan, board, company)) {
            Err(SolveError::Table(TableError::Cancelled)) => {
                Ok(Answer::unsearched(Status::Stopped(Stop::Cancelled)))
            }
            answer => answer,
        }
    }

    pub(super) fn search(
        &self,
        plan: &Plan,
        board: &Board,
        company: Company<'_>,
    ) -> Result<Answer, SolveError> {
        let Options { metric, limits, tables, cancel, .. } = &self.options;
        let backward = (plan.engine.is_bidirectional())
            .then(|| plan.backward(&self.registry, board, *metric, tables))
            .transpose()?;
        let (guide, to_start) = (&plan.guide, &backward.as_ref().unwrap_or(&plan.guide).heuristic);
        let tracer: Option<Tracer<'_>> =
            company.listener.map(|listener| Tracer::new(listener, [&guide.heuristic, to_start]));
        let tracer: Option<&Tracer<'_>> = tracer.as_ref();
        let job = Job { start: board, goal: &plan.goal, metric: *metric, guide, to_start, tracer };

        let witness = |standing| tracer.is_some_and(|tracer| tracer.begin(standing));
        let budget = Budget::new(*limits).cancelled_by(cancel);
        let mut budget: Budget<'_> = match tracer {
            Some(_) => budget.witnessed(&witness),
            None => budget.with(&self.crew, company.observer),
        };
        if self.has_subtrees(plan) {
            budget = budget.supported(company.support);
        }
        if board.size().cells() > LARGE_BOARD {
            budget = budget.polling_at_once();
        }
        let (moves, stand_in) = match self.options.always_answers() {
            true => auto::answer(&*plan.engine, &job, &mut budget),
            false => (plan.engine.run(&job, &mut budget), None),
        };
        let path = moves.map(|moves| Path { cost: metric.cost(board, &moves), moves });
        let (claims, quality): (_, Quality) =
            (plan.engine.claims(), guide.heuristic.quality().min(to_start.quality()));
        let Outcome { path, lower_bound, .. } = Outcome::new(path, &budget, claims, quality);
        let lower_bound = lower_bound.max(plan.floor.estimate(board));
        audit(plan, board, &path, lower_bound, self.options.must_prove())?;

        let solutions = (path.is_ok() && self.options.all_solutions).then(|| {
            let heuristic = if claims.is_blind { &plan.floor } else { &guide.heuristic };
            Solutions::find([board, &plan.goal], *metric, heuristic, lower_bound, &mut budget)
        });
        let solutions: Result<Option<Solutions>, Stop> = solutions.transpose();
        let is_unproven: bool = path.as_ref().is_ok_and(|path| path.cost > lower_bound);
        let cut_short = (is_unproven && cancel.is_cancelled()).then_some(&Stop::Cancelled);
        let stop: Option<&Stop> = path.as_ref().err().or(solutions.as_ref().err()).or(cut_short);
        Ok(Answer {
            time: budget.elapsed(),
            status: stop.map_or(Status::Solved, |&stop| Status::Stopped(stop)),
            cost: path.as_ref().ok().map(|path| path.cost),
            moves: path.ok().map(|path| path.moves),
            solutions: solutions.unwrap_or_default(),
            lower_bound: Some(lower_bound),
            algorithm: Some(stand_in.unwrap_or(&plan.algorithm).to_owned()),
            heuristic: Some(plan.heuristic.clone()),
            start_estimate: Some(guide.heuristic.estimate(board)),
            counters: budget.counters(),
        })
    }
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
        Ok(path) if board.after(&path.moves).as_ref() != Ok(&plan.goal) => {
            "returned moves that do not reach the goal".to_owned()
        }
        Ok(Path { cost, .. }) if *cost < bound => {
            format!("claimed that no solution costs less than {bound}, and found one of {cost}")
        }
        Ok(Path { cost, .. }) if must_prove && *cost > bound => {
            format!("promises the shortest, but found a cost of {cost} and proved only {bound}")
        }
        Err(Stop::Exhausted) => "found no path from a solvable board".to_owned(),
        _ => return Ok(()),
    };
    Err(SolveError::Refuted(format!("`{}` with `{}` {fault}", plan.algorithm, plan.heuristic)))
}
