//! The solver: where a problem comes in.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use puzzle_core::{Board, BoardError, Cancel, Cost, GoalPattern, Metric, Move, Parity};
use puzzle_heuristics::TableError;

use super::on_tiles::{Given, TileJob};
use super::plan::{Backend, Plan, checked_algorithm};
use super::plans::Plans;
use super::run::run;
use super::{Answer, Impossibility, Instance, Moves, Options, Setup, Status};
use crate::parallel::{ProofSupport, ThreadPermits, Workers};
use crate::trace::{Observers, Tracer};
use crate::{Progress, Registry, SolveError, Stop, Stretch};

/// How long `auto` works on a problem unless told otherwise.
const AUTO_TIME: Duration = Duration::from_secs(10);

/// Solves a board for the blank-last goal with `auto`, keeping any tables in memory.
/// For several boards, make one [`Solver`].
pub fn solve(board: &Board) -> Result<Answer, SolveError> {
    Solver::new(Options::default())?.solve(board)
}

/// Solves problems with one variant: boards of any size, or those of its registry's
/// [domain](Registry::in_domain). It may be shared between threads.
///
/// ```
/// use puzzle_core::Goal;
/// use puzzle_search::{Options, Solver};
///
/// let mut options = Options::default();
/// options.goal = Goal::Spiral;
/// options.algorithm = "astar".parse()?;
/// options.heuristic = "manhattan".parse()?;
/// assert_eq!(Solver::new(options)?.solve(&"283164705".parse()?)?.cost, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    registry: Registry,
    options: Options,
    /// The options as searches take them, with the depth limit in the domain's unit.
    pub(super) settings: Options,
    permits: Arc<ThreadPermits>,
    plans: Arc<Plans>,
}

impl Solver {
    /// A solver that knows the built-in variants.
    pub fn new(options: Options) -> Result<Self, SolveError> {
        Self::with_registry(Registry::default(), options)
    }

    /// A solver that knows the variants in `registry`.
    pub fn with_registry(registry: Registry, mut options: Options) -> Result<Self, SolveError> {
        options.algorithm = registry.canonical_algorithm(&options.algorithm)?;
        options.heuristic = registry.canonical_heuristic(&options.heuristic)?;
        if registry.domain().is_some()
            && (options.metric != Metric::Single || !options.move_order.is_default())
        {
            Err(SolveError::Unsuited(
                "only sliding tiles have a metric and a move order".to_owned(),
            ))?;
        }
        if options.algorithm.is_auto() && options.textbook {
            Err(SolveError::Unsuited("--textbook needs an algorithm to be named".to_owned()))?;
        } else if options.algorithm.is_auto() {
            options.threads = NonZeroUsize::new(options.thread_count());
            options.limits.time =
                options.limits.time.or(options.has_fallback().then_some(AUTO_TIME));
        } else {
            checked_algorithm(&registry, &options.algorithm, &options)?;
        }
        let permits = Arc::new(ThreadPermits::new(options.thread_count()));
        Ok(Self::of_parts(registry, options, permits, Arc::default()))
    }

    fn of_parts(
        registry: Registry,
        mut options: Options,
        permits: Arc<ThreadPermits>,
        plans: Arc<Plans>,
    ) -> Self {
        options.tables = options.tables.with_cancel(options.cancel.clone());
        let mut settings: Options = options.clone();
        settings.limits.depth =
            options.limits.depth.map(|it| it.saturating_mul(registry.unit().one()));
        Self { registry, options, settings, permits, plans }
    }

    /// A solver that shares this one's tables and threads, but that `cancel` stops in place of the
    /// options' flag. Make one for each call that is to be stopped on its own.
    ///
    /// ```
    /// use puzzle_core::Cancel;
    /// use puzzle_search::{Options, Solver, Status, Stop};
    ///
    /// let mut options = Options::default();
    /// options.algorithm = "bfs".parse()?;
    /// let (solver, board, cancel) = (Solver::new(options)?, "23415x768".parse()?, Cancel::default());
    /// cancel.cancel();
    /// assert_eq!(solver.with_cancel(cancel).solve(&board)?.status, Status::Stopped(Stop::Cancelled));
    /// assert_eq!(solver.solve(&board)?.cost, Some(19));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_cancel(&self, cancel: Cancel) -> Self {
        let options = Options { cancel, ..self.options.clone() };
        Self::of_parts(self.registry.clone(), options, self.permits.clone(), self.plans.clone())
    }

    /// Its options, with the specs under their main names and with `auto`'s defaults filled in.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The variants that it knows, and its domain.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Its threads, which the problems of a batch share with the searches within them.
    pub fn threads(&self) -> &ThreadPermits {
        &self.permits
    }

    /// Solves a board for the goal in the options.
    pub fn solve(&self, board: &Board) -> Result<Answer, SolveError> {
        self.solve_for(board, self.options.goal.board(board.size())?, |_| {})
    }

    /// Solves a board for a goal of its own, which may have open cells. A long search reports to
    /// `observer` as it goes.
    pub fn solve_for(
        &self,
        board: &Board,
        goal: impl Into<GoalPattern>,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<Answer, SolveError> {
        let instance = Instance::Tiles(board.clone(), goal.into());
        Ok(self.solve_instance(&instance, observer)?.map(|moves| moves.tiles().to_vec()))
    }

    /// Solves a problem of the solver's domain. A long search reports to `observer` as it goes.
    pub fn solve_instance(
        &self,
        instance: &Instance,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<Answer<Moves>, SolveError> {
        let observers = Observers { progress: Some(&observer), ..Observers::default() };
        self.solve_with(instance, observers, ProofSupport::default())
    }

    /// Solves a problem with any `observers`, and with any checkpoint or other processes in `support`. The
    /// answer's counts are those of this call alone.
    pub fn solve_with(
        &self,
        instance: &Instance,
        observers: Observers<'_>,
        support: ProofSupport<'_>,
    ) -> Result<Answer<Moves>, SolveError> {
        self.answer(instance, observers, support, None)
    }

    /// A solution that costs no more than `moves`, which must solve the board, and the stretches of
    /// them that were wasteful. The solver's algorithm must be `auto`, with no proof demanded.
    pub fn shorten(
        &self,
        board: &Board,
        goal: impl Into<GoalPattern>,
        moves: &[Move],
        observer: impl Fn(Progress) + Sync,
    ) -> Result<(Answer, Vec<Stretch>), SolveError> {
        let (goal, refuse) = (goal.into(), |why: &str| Err(SolveError::Unsuited(why.to_owned())));
        if !self.options.has_fallback() {
            return refuse("only `auto` shortens a solution, and only with no proof demanded");
        } else if !board.after(moves).is_ok_and(|end| goal.matches(&end)) {
            return refuse("the moves do not solve the board");
        }
        let (instance, stretches) = (Instance::Tiles(board.clone(), goal), OnceLock::new());
        let observers = Observers { progress: Some(&observer), ..Observers::default() };
        let given = Given { moves, stretches: &stretches };
        let answer: Answer<Moves> =
            self.answer(&instance, observers, ProofSupport::default(), Some(given))?;
        Ok((answer.map(|moves| moves.tiles().to_vec()), stretches.into_inner().unwrap_or_default()))
    }

    /// What it runs for the problems with this one's goal. That opens or builds the stored tables.
    pub fn setup(&self, instance: &Instance) -> Result<Arc<Setup>, SolveError> {
        Ok(self.plan(instance)?.setup.clone())
    }

    /// Gives the [setup](Solver::setup), after doing all that a first search would otherwise do in its own time.
    pub fn prepare(&self, instance: &Instance) -> Result<Arc<Setup>, SolveError> {
        let solved: Instance = instance.at_goal();
        self.estimate(&solved)?;
        self.search(&solved, Observers::default(), ProofSupport::default(), None)?;
        self.setup(instance)
    }

    /// The estimate that its heuristic gives the start of a problem.
    pub fn estimate(&self, instance: &Instance) -> Result<Cost, SolveError> {
        Ok(self.plan(instance)?.estimate(instance))
    }

    /// Every way of solving a problem comes through here.
    fn answer(
        &self,
        instance: &Instance,
        observers: Observers<'_>,
        support: ProofSupport<'_>,
        given: Option<Given<'_>>,
    ) -> Result<Answer<Moves>, SolveError> {
        self.check_domain(instance)?;
        if instance.is_solvable() == Some(false) {
            return Ok(Answer::new(Status::Unsolvable(match instance {
                Instance::Tiles(board, goal) => {
                    Impossibility::Parity(Parity::of(board, goal.example()))
                }
                Instance::Other(_) => Impossibility::NoPath,
            })));
        }
        let answer = self.search(instance, observers, support, given);
        self.options.tables.check_unchanged()?;
        match answer {
            Err(SolveError::Table(TableError::Cancelled)) => {
                Ok(Answer::new(Status::Stopped(Stop::Cancelled)))
            }
            answer => answer,
        }
    }

    fn search(
        &self,
        instance: &Instance,
        observers: Observers<'_>,
        support: ProofSupport<'_>,
        given: Option<Given<'_>>,
    ) -> Result<Answer<Moves>, SolveError> {
        let (plan, context) = (self.plan(instance)?, (&self.registry, &self.settings));
        let precedence = |g: Cost, h: Cost| plan.algorithm().precedence(g, h);
        let tracer: Option<Tracer<'_>> =
            observers.expansions.map(|it| Tracer::new(it, &precedence));
        let workers: Workers<'_> = match tracer {
            Some(_) => Workers::alone(),
            None if plan.setup.has_subtrees => Workers::new(&self.permits).with_support(support),
            None => Workers::new(&self.permits),
        };
        match (&plan.backend, instance) {
            (Backend::Tiles(plan), Instance::Tiles(board, _)) => {
                let mut job = TileJob::new(plan, context, board, workers)?;
                (job.tracer, job.on_solution, job.given) =
                    (tracer.as_ref(), observers.solutions, given);
                run(job, &self.settings, observers, tracer.as_ref())
            }
            (Backend::Family(plan), Instance::Other(other)) => {
                let job = plan.job(context, other, tracer.as_ref(), workers)?;
                run(job, &self.settings, observers, tracer.as_ref())
            }
            _ => unreachable!("a plan is for the problems of one goal"),
        }
    }

    pub(super) fn plan(&self, instance: &Instance) -> Result<Cow<'_, Arc<Plan>>, SolveError> {
        self.check_domain(instance)?;
        self.plans.get(instance, || Plan::new(&self.registry, &self.settings, instance))
    }

    /// Refuses a problem of another domain, and a board whose goal has another size.
    fn check_domain(&self, instance: &Instance) -> Result<(), SolveError> {
        match (self.registry.domain(), instance) {
            (None, Instance::Tiles(board, goal)) if board.size() != goal.size() => {
                Err(BoardError::GoalSize { goal: goal.size(), board: board.size() })?
            }
            (None, Instance::Tiles(..)) => Ok(()),
            (Some(family), Instance::Other(other)) if family.is(&other.family) => Ok(()),
            (own, _) => Err(SolveError::Unsuited(format!(
                "the problem is not of the solver's domain, `{}`",
                own.map_or("tiles".to_owned(), |family| family.spec().to_string())
            ))),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}
