//! The plan and the job for a problem of another domain than tiles.

use puzzle_core::tiles::Pruning;
use puzzle_core::{Cost, Heuristic, Quality, Unit};

use super::exploration::Exploration;
use super::run::{Ending, Job};
use super::{Moves, Options};
use crate::domains::{Aim, Estimate, FamilyInstance, FamilyProblem, Word};
use crate::parallel::Workers;
use crate::trace::Tracer;
use crate::variant::AnyAlgorithm;
use crate::{Budget, Claims, Limits, Registry, SolveError, Spec, Stop};

pub(super) struct FamilyPlan {
    pub(super) algorithm: AnyAlgorithm,
    pub(super) heuristic: Spec,
    to_goal: Estimate,
    names: [String; 2],
}

pub(super) struct FamilyJob<'a> {
    plan: &'a FamilyPlan,
    registry: &'a Registry,
    instance: &'a FamilyInstance,
    to_start: Option<Estimate>,
    tracer: Option<&'a Tracer<'a>>,
    workers: Workers<'a>,
    memory_limit: u64,
    /// Only a problem that is not known to have a solution needs one.
    exploration: Option<Exploration<'a>>,
}

impl FamilyPlan {
    pub(super) fn new(
        (registry, options): (&Registry, &Options),
        (algorithm, spec): (AnyAlgorithm, &Spec),
        FamilyInstance { family, goals, .. }: &FamilyInstance,
    ) -> Result<Self, SolveError> {
        if algorithm.may_go_backward() {
            let refusal = |why| format!("`{spec}` also searches from the goal, but {why}");
            let checked = if goals.len() > 1 {
                Err("there are several goals")
            } else {
                family.check_backward(&goals[0])
            };
            checked.map_err(refusal).map_err(SolveError::Unsuited)?;
        }
        let heuristic: Spec = match &options.heuristic {
            _ if algorithm.claims.is_blind => "zero".parse()?,
            named if !named.is_auto() => named.clone(),
            _ => family.usual()?[1].clone(),
        };
        let towards = |target| {
            registry
                .estimate(&heuristic, &Aim { target, is_backward: false, tables: &options.tables })
        };
        let to_goal =
            Estimate::least(goals.iter().map(towards).collect::<Result<_, _>>()?, family.unit());
        Ok(Self { algorithm, names: [spec.to_string(), heuristic.to_string()], heuristic, to_goal })
    }

    pub(super) fn quality(&self) -> Quality {
        self.to_goal.quality()
    }

    pub(super) fn estimate(&self, instance: &FamilyInstance) -> Cost {
        self.to_goal.evaluate(&instance.start).0
    }

    pub(super) fn job<'a>(
        &'a self,
        (registry, options): (&'a Registry, &Options),
        instance: &'a FamilyInstance,
        tracer: Option<&'a Tracer<'a>>,
        workers: Workers<'a>,
    ) -> Result<FamilyJob<'a>, SolveError> {
        let aim = Aim { target: &instance.start, is_backward: true, tables: &options.tables };
        let backward = || registry.estimate(&self.heuristic, &aim);
        let to_start: Option<Estimate> =
            self.algorithm.may_go_backward().then(backward).transpose()?;
        instance.family.begin_search();
        let memory_limit: u64 = options.limits.memory.unwrap_or(u64::MAX);
        let exploration = || Exploration::new(instance, self.algorithm.claims, memory_limit);
        let exploration: Option<Exploration<'_>> =
            instance.is_solvable().is_none().then(exploration);
        let plan: &Self = self;
        let job = FamilyJob {
            plan,
            registry,
            instance,
            to_start,
            tracer,
            workers,
            memory_limit,
            exploration,
        };
        let checked = job.claims().check_quality(job.quality(), options.must_prove(), job.names());
        checked.map(|()| job).map_err(SolveError::Unsuited)
    }
}

impl FamilyJob<'_> {
    fn problem(&self, claims: Claims) -> FamilyProblem<'_> {
        let (to_goal, Self { instance, tracer, workers, .. }) = (&self.plan.to_goal, self);
        let to_start: &Estimate = self.to_start.as_ref().unwrap_or(to_goal);
        let prunes_nothing: bool = self.plan.algorithm.pruning == Pruning::Nothing;
        FamilyProblem {
            instance,
            to_goal,
            to_start,
            claims,
            prunes_nothing,
            tracer: *tracer,
            workers: *workers,
        }
    }

    fn search_by(
        &self,
        algorithm: &AnyAlgorithm,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Word>, Stop> {
        algorithm.search_family(&self.problem(algorithm.claims), budget)
    }

    /// A solution by weighted A* in half of the time that is left, or else by greedy search, and its spec.
    fn any_solution(&self, budget: &mut Budget<'_>) -> Option<(Vec<Word>, &'static str)> {
        let half = Limits { time: budget.time_left().ok()?.map(|it| it / 2), ..Limits::default() };
        let tries = [("weighted-astar:weight=2,reopen=false", half), ("greedy", Limits::default())];
        tries.into_iter().find_map(|(spec, limits)| {
            let algorithm: AnyAlgorithm = self.registry.algorithm(&spec.parse().ok()?).ok()?;
            let found =
                budget.for_subproblem(|it| it.within(limits, |it| self.search_by(&algorithm, it)));
            Some((found.ok()?, spec))
        })
    }
}

impl Job for FamilyJob<'_> {
    type Path = Vec<Word>;

    fn names(&self) -> [&str; 2] {
        self.plan.names.each_ref().map(String::as_str)
    }

    fn claims(&self) -> Claims {
        self.plan.algorithm.claims
    }

    fn quality(&self) -> Quality {
        self.problem(self.claims()).quality()
    }

    fn estimate(&self) -> Cost {
        self.plan.estimate(self.instance)
    }

    fn floor(&self) -> Cost {
        if self.plan.quality() >= Quality::Admissible { self.estimate() } else { 0 }
    }

    fn is_solvable(&self) -> bool {
        self.instance.is_solvable() == Some(true)
    }

    fn may_be_slow(&self) -> bool {
        true
    }

    fn unit(&self) -> Unit {
        self.instance.family.unit()
    }

    fn scale(&self) -> Cost {
        match (self.claims().needs_unit_costs, self.instance.family.has_unit_costs()) {
            (false, _) => 1,
            (true, true) => self.unit().one(),
            (true, false) => 0,
        }
    }

    fn depth_limit(&self, cost: Cost) -> Option<Cost> {
        // A search that counts moves of different costs has no limit in those. But in a space that may be
        // endless it must stop somewhere, so there each move counts as 1.
        let in_moves =
            || self.exploration.as_ref().map(|_| cost / self.instance.family.unit().one());
        cost.checked_div(self.scale()).or_else(in_moves)
    }

    fn check(&self, expanded: u64) -> Result<(), Stop> {
        if self.instance.family.memory_in_use() > self.memory_limit {
            return Err(Stop::Memory);
        }
        self.exploration.as_ref().map_or(Ok(()), |it| it.keep_pace(expanded))
    }

    fn review(&self, end: &mut Result<Vec<Word>, Stop>, budget: &Budget<'_>) -> Cost {
        let Some(exploration) = &self.exploration else { return 0 };
        match end {
            Err(Stop::Discarded) if exploration.flood(budget).reaches_goal() == Some(false) => {
                *end = Err(Stop::Exhausted);
                0
            }
            // It has the fewest moves, which are the cheapest if no move on the way costs less than they do.
            Ok(_) if self.scale() == 0 => exploration.flood(budget).lower_bound(),
            _ => 0,
        }
    }

    fn search(&self, budget: &mut Budget<'_>) -> Result<Vec<Word>, Stop> {
        self.search_by(&self.plan.algorithm, budget)
    }

    fn search_with_fallback(&self, budget: &mut Budget<'_>) -> Ending<Vec<Word>> {
        let path = budget.within(budget.share_of_time(0.8), |it| self.search(it));
        match path {
            Err(Stop::Time | Stop::Memory)
                if let Some((path, spec)) = self.any_solution(budget) =>
            {
                (Ok(path), Some(spec))
            }
            path => (path, None),
        }
    }

    fn shortest_paths(
        &self,
        shortest: Cost,
        most: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Vec<Word>>, Stop> {
        self.problem(self.claims()).shortest_paths(shortest, most, budget)
    }

    fn replay(&self, path: Vec<Word>) -> Option<(Moves, Cost)> {
        self.problem(self.claims()).replay(&path).map(|path| (Moves::Named(path.moves), path.cost))
    }
}
