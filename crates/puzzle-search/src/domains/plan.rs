//! One variant for the problems of a family: from its budget to an answer that has been checked.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use puzzle_core::{Cancel, Cost, Domain, Heuristic, Quality, Reversible, Shuffler};

use super::any_domain::AnyDomain;
use super::any_state::{AnyState, Word};
use super::estimate::Estimate;
use super::{AnyAlgorithm, AnyFamily, Instance};
use crate::algorithms::{Greedy, Policy, Reopening, Ties, WeightedAStar};
use crate::parallel::Workers;
use crate::toolkit::Hooks;
use crate::trace::{Observers, TracedDomain, TracedHeuristic, Tracer, View};
use crate::{
    Budget, Claims, Guarantee, Limits, Outcome, Path, Route, SolveError, Spec, Stop, Visit,
};

/// What a solver found out about an [`Instance`]. Costs are in the family's [unit](AnyFamily::unit).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InstanceAnswer {
    /// The names of the moves, which have been replayed, with the bound and the counts.
    /// [`Stop::Exhausted`] means that there is no solution.
    pub outcome: Outcome<String>,
    /// Why it does not count as solved, unless it does. If the search was cancelled, or stopped short of a
    /// proof that was demanded, the outcome may still have a solution.
    pub stop: Option<Stop>,
    /// The spec of the algorithm that found the moves.
    pub algorithm: String,
    /// The spec of the heuristic.
    pub heuristic: String,
    /// Its estimate for the start.
    pub start_estimate: Cost,
    /// The search's wall time.
    pub time: Duration,
}

/// What a solver's options say.
pub(crate) struct Settings {
    /// The depth is in users' units.
    pub(crate) limits: Limits,
    pub(crate) must_prove: bool,
    /// Whether quicker searches are to get the end of the time, if there is no proof by then.
    pub(crate) always_answers: bool,
}

pub(crate) struct InstancePlan {
    family: AnyFamily,
    algorithm: Box<dyn AnyAlgorithm>,
    algorithm_spec: Spec,
    heuristic: Spec,
    settings: Settings,
    /// The last goal and its heuristic. Most problems of a batch share theirs.
    last: Mutex<Option<(AnyState, Estimate)>>,
}

/// One problem, with the heuristics towards its goal and its start.
struct InstanceJob<'a> {
    instance: &'a Instance,
    estimates: [Estimate; 2],
    tracer: Option<&'a Tracer<'a, String>>,
    workers: Workers<'a>,
}

impl View<AnyState> for InstanceJob<'_> {
    fn report(
        &self,
        parent: Option<u64>,
        is_backward: bool,
        nodes: &dyn Fn() -> Vec<(AnyState, Cost)>,
    ) -> u64 {
        let (family, estimate) =
            (self.instance.family().erased(), &self.estimates[usize::from(is_backward)]);
        let visit = |(at, g): (AnyState, Cost)| Visit {
            board: family.show(&at),
            g,
            h: estimate.evaluate(&at).0,
        };
        self.tracer.map_or(0, |it| {
            it.report(parent, is_backward, || nodes().into_iter().map(visit).collect())
        })
    }
}

impl InstancePlan {
    pub(crate) fn new(
        family: &AnyFamily,
        (algorithm, algorithm_spec): (Box<dyn AnyAlgorithm>, Spec),
        heuristic: &Spec,
        settings: Settings,
    ) -> Result<Self, SolveError> {
        let heuristic: Spec = match heuristic {
            _ if algorithm.claims().is_blind => "zero".parse()?,
            spec if spec.is_auto() => family.usual_heuristic()?,
            spec => spec.clone(),
        };
        let (family, last) = (family.clone(), Mutex::default());
        let plan = Self { family, algorithm, algorithm_spec, heuristic, settings, last };
        plan.claims()
            .check_proof(plan.settings.must_prove, &plan.algorithm_spec)
            .map_err(SolveError::Unsuited)?;
        Ok(plan)
    }

    /// What the algorithm promises in this family.
    fn claims(&self) -> Claims {
        let claims: Claims = self.algorithm.claims();
        let holds: bool = !claims.needs_unit_costs || self.family.erased().has_unit_costs();
        if holds { claims } else { claims.for_any_solution() }
    }

    /// What the solution of a problem will be.
    pub(crate) fn guarantee(&self, instance: &Instance) -> Result<Guarantee, SolveError> {
        let quality: Quality = self
            .estimates(instance)?
            .iter()
            .map(Estimate::quality)
            .fold(Quality::Consistent, Quality::min);
        Ok(self.claims().guarantee_with(quality, self.settings.always_answers))
    }

    /// The algorithm, the heuristic, and what that promises for a problem.
    pub(crate) fn variant(&self, instance: &Instance) -> Result<(Spec, Spec, Quality), SolveError> {
        let quality: Quality = self.estimates(instance)?[0].quality();
        Ok((self.algorithm_spec.clone(), self.heuristic.clone(), quality))
    }

    pub(crate) fn sample_estimates(
        &self,
        instance: &Instance,
        states: usize,
    ) -> Result<Vec<Cost>, SolveError> {
        let ([to_goal, _], [start, goal]) = (self.estimates(instance)?, &instance.ends);
        let (domain, mut shuffler) = (self.family.erased().domain(start), Shuffler::new(0));
        let mut estimates: Vec<Cost> = Vec::new();
        for (domain, end) in [(domain.clone(), start), (domain.reversed(), goal)] {
            let mut at: AnyState = end.clone();
            for _ in 0..states / 2 {
                estimates.push(to_goal.evaluate(&at).0);
                at = match &domain.all_moves(&at).collect::<Vec<(Word, Cost)>>()[..] {
                    [] => end.clone(),
                    moves => domain.apply(&at, moves[shuffler.below(moves.len())].0),
                };
            }
        }
        Ok(estimates)
    }

    fn estimates(&self, instance: &Instance) -> Result<[Estimate; 2], SolveError> {
        if !self.family.is(instance.family()) {
            return Err(SolveError::Unsuited(
                "the problem is not of the solver's domain".to_owned(),
            ));
        }
        let [start, goal]: &[AnyState; 2] = &instance.ends;
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let kept: Option<Estimate> = last().clone().filter(|it| it.0 == *goal).map(|it| it.1);
        let to_goal: Estimate =
            kept.map_or_else(|| self.family.estimate(&self.heuristic, goal, false), Ok)?;
        *last() = Some((goal.clone(), to_goal.clone()));
        let to_start: Estimate = match self.algorithm.is_bidirectional() {
            true => self.family.estimate(&self.heuristic, start, true)?,
            false => Estimate::Zero,
        };
        let (quality, specs) =
            (to_goal.quality().min(to_start.quality()), [&self.algorithm_spec, &self.heuristic]);
        self.claims()
            .check_quality(quality, self.settings.must_prove, specs)
            .map_err(SolveError::Unsuited)?;
        Ok([to_goal, to_start])
    }

    pub(crate) fn solve(
        &self,
        instance: &Instance,
        workers: Workers<'_>,
        observers: Observers<'_, String>,
        cancel: &Cancel,
    ) -> Result<InstanceAnswer, SolveError> {
        let Settings { mut limits, must_prove, always_answers } = self.settings;
        let tracer: Option<Tracer<'_, String>> = observers.expansions.map(Tracer::new);
        let job = InstanceJob {
            instance,
            estimates: self.estimates(instance)?,
            tracer: tracer.as_ref(),
            workers,
        };
        let (claims, one): (Claims, Cost) = (self.claims(), self.family.unit().one());
        // A search that counts moves knows nothing of costs, so its solution is held to the limit afterwards.
        let (depth, is_exact) =
            (limits.depth.map(|it| it.saturating_mul(one)), self.family.erased().has_unit_costs());
        limits.depth =
            if claims.needs_unit_costs { limits.depth.filter(|_| is_exact) } else { depth };
        let quality: Quality = job.estimates[0].quality().min(job.estimates[1].quality());
        let as_cost = |bound: Cost| match (claims.needs_unit_costs, is_exact) {
            (false, _) => bound,
            (true, true) => bound * one,
            (true, false) => 0,
        };
        let proven = |bound: Cost| if claims.hold_with(quality) { as_cost(bound) } else { 0 };
        let (is_solvable, observe) = (instance.is_solvable(), observers.hook(job.tracer, &proven));
        let hooks = Hooks { is_cancelled: &|| cancel.is_cancelled(), observe: &observe };
        let mut budget: Budget<'_> = Budget::new(limits).with_hooks(hooks);
        budget.check_soon();

        let mut algorithm: String = self.algorithm_spec.to_string();
        let time: Option<Duration> =
            limits.time.filter(|_| always_answers).map(|all| all.mul_f64(0.8));
        let mut path: Result<Path<Word>, Stop> = match is_solvable {
            Some(false) => Err(Stop::Exhausted),
            _ => budget
                .within(Limits { time, ..Limits::default() }, |it| job.run(&*self.algorithm, it)),
        };
        if always_answers
            && matches!(path, Err(Stop::Time | Stop::Memory))
            && let Some((found, name)) = job.any_solution(&mut budget)
        {
            (path, algorithm) = (Ok(found), name.to_owned());
        }
        let time: Duration = budget.elapsed();

        let refuted = |fault: &str| {
            SolveError::Refuted(format!("`{algorithm}` with `{}` {fault}", self.heuristic))
        };
        let path: Result<Path<String>, Stop> = match path {
            Ok(path) => Ok(self
                .family
                .erased()
                .name_moves(&instance.ends, &path.moves)
                .ok_or_else(|| refuted("returned moves that do not reach the goal"))?),
            Err(Stop::Exhausted) if is_solvable == Some(true) => {
                Err(refuted("found no path where there is one"))?
            }
            Err(stop) => Err(stop),
        };
        let path = path.and_then(|it| {
            if depth.is_some_and(|most| it.cost > most) { Err(Stop::Depth) } else { Ok(it) }
        });
        let mut outcome: Outcome<String> = Outcome::new(path, &budget, claims, quality);
        outcome.lower_bound = as_cost(outcome.lower_bound);
        if claims.needs_unit_costs {
            outcome.details.max_depth =
                outcome.details.max_depth.filter(|_| is_exact).map(|it| it * one);
            let shortest =
                outcome.path.as_ref().ok().filter(|it| is_exact && it.cost == outcome.lower_bound);
            outcome.details.necessary_expanded =
                budget.details(shortest.map(|it| it.cost / one)).necessary_expanded;
        }
        let start_estimate: Cost = job.estimates[0].evaluate(&instance.ends[0]).0;
        if quality >= Quality::Admissible {
            outcome.lower_bound = outcome.lower_bound.max(start_estimate);
        }
        let cost: Option<Cost> = outcome.path.as_ref().ok().map(|path| path.cost);
        if cost.is_some_and(|cost| cost < outcome.lower_bound) {
            return Err(refuted("found a solution that is cheaper than its own lower bound"));
        }
        let is_unproven: bool = cost.is_some_and(|cost| cost > outcome.lower_bound);
        if is_unproven && must_prove && outcome.cut_short.is_none() {
            return Err(refuted("promises the shortest, but has not proven its solution"));
        }
        outcome.cut_short = outcome.cut_short.filter(|_| is_unproven);
        let must_finish: bool = must_prove || claims.must_finish() && !always_answers;
        let unfinished = outcome.cut_short.filter(|&stop| must_finish || stop == Stop::Cancelled);
        let stop: Option<Stop> = outcome.path.as_ref().err().copied().or(unfinished);
        let heuristic: String = self.heuristic.to_string();
        Ok(InstanceAnswer { outcome, stop, algorithm, heuristic, start_estimate, time })
    }
}

impl InstanceJob<'_> {
    /// A solution by weighted A* in half of the time that is left, or else by greedy search, and its spec.
    fn any_solution(&self, budget: &mut Budget<'_>) -> Option<(Path<Word>, &'static str)> {
        let policy = Policy::new(Ties::LowH, Reopening::Never);
        let half = Limits { time: budget.time_left().ok()?.map(|it| it / 2), ..Limits::default() };
        budget.for_subproblem(|budget| {
            let weighted = WeightedAStar::new(2.0).with_policy(policy);
            match budget.within(half, |it| self.run(&weighted, it)) {
                Ok(path) => Some((path, "weighted-astar:weight=2,reopen=false")),
                Err(_) => Some((self.run(&Greedy.with_policy(policy), budget).ok()?, "greedy")),
            }
        })
    }

    fn run(
        &self,
        algorithm: &dyn AnyAlgorithm,
        budget: &mut Budget<'_>,
    ) -> Result<Path<Word>, Stop> {
        let (family, ends @ [start, goal]) = (self.instance.family().erased(), &self.instance.ends);
        let (mut domain, claims): (AnyDomain, Claims) = (family.domain(start), algorithm.claims());
        // A free cycle would hold a depth-first search for ever, and maps and graphs are full of cheap ones.
        domain.prunes_cycles =
            claims.stores_only_path && (domain.least_cost() == 0 || domain.rank(start).is_some());
        domain.counts_moves = claims.needs_unit_costs;
        if let (Some(tuned), Estimate::Own(own), None) =
            (algorithm.tuned(), &self.estimates[0], self.tracer)
            && !domain.prunes_cycles
        {
            return family.run((tuned, &**own), ends, &self.workers, budget);
        }
        let (reverse, view) = (domain.reversed(), self.tracer.map(|_| self as &dyn View<AnyState>));
        let traced = TracedDomain { domain: &domain, reverse: &reverse, view, is_backward: false };
        let [to_goal, to_start] = &self.estimates.each_ref().map(TracedHeuristic);
        algorithm.run(
            Route::new(&traced, start.clone(), goal.clone(), to_goal, to_start),
            &self.workers,
            budget,
        )
    }
}
