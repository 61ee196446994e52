//! The solver: where a board comes in.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use puzzle_core::{Board, BoardError, Cancel, Cost, GoalPattern, Move, Parity};
use puzzle_heuristics::TableError;

use super::auto::Given;
use super::idastar::End;
use super::plan::{self, Plan};
use super::plans::Plans;
use super::{Answer, Guide, Options, Registry, Status, Stretch};
use super::{domain_plan, run};
use crate::SolveError;
use crate::parallel::proof::ProofSupport;
use crate::parallel::{ThreadPermits, Workers};
use crate::trace::{Expansion, Observers};
use crate::{Guarantee, Progress, Stop, domains};

/// How long `auto` works on a board unless told otherwise.
const AUTO_TIME: Duration = Duration::from_secs(10);

/// Solves a board for the blank-last goal with `auto`, keeping any tables in memory.
/// For several boards, make one [`Solver`].
pub fn solve(board: &Board) -> Result<Answer, SolveError> {
    Solver::new(Options::default())?.solve(board)
}

/// Solves boards of any size with one variant. It may be shared between threads.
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
    pub(super) registry: Registry,
    pub(super) options: Options,
    pub(super) permits: Arc<ThreadPermits>,
    plans: Arc<Plans>,
    /// What it runs if its registry is for another domain.
    pub(super) domain_plan: Option<Arc<domains::InstancePlan>>,
}

impl Solver {
    /// A solver that knows the built-in variants.
    pub fn new(options: Options) -> Result<Self, SolveError> {
        Self::with_registry(Registry::default(), options)
    }

    /// A solver that knows the variants in `registry`.
    pub fn with_registry(registry: Registry, mut options: Options) -> Result<Self, SolveError> {
        options.algorithm = registry.check_algorithm(&options.algorithm)?;
        options.heuristic = registry.check_heuristic(&options.heuristic)?;
        options.tables = options.tables.with_cancel(options.cancel.clone());
        if options.algorithm.is_auto() {
            options.threads = NonZeroUsize::new(options.thread_count());
            options.limits.time =
                options.limits.time.or((!options.must_prove()).then_some(AUTO_TIME));
        } else if registry.domain().is_none() {
            plan::engine_for(&registry, &options.algorithm, &options)?;
        }
        let plan = |family| domain_plan::for_family(&registry, family, &options).map(Arc::new);
        let domain_plan = registry.domain().map(plan).transpose()?;
        let permits = Arc::new(ThreadPermits::new(options.thread_count()));
        Ok(Self { registry, options, permits, plans: Arc::default(), domain_plan })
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
        let tables = self.options.tables.clone().with_cancel(cancel.clone());
        Self {
            registry: self.registry.clone(),
            options: Options { cancel, tables, ..self.options.clone() },
            permits: self.permits.clone(),
            plans: self.plans.clone(),
            domain_plan: self.domain_plan.clone(),
        }
    }

    /// Its options, with the specs under their main names and with `auto`'s defaults filled in.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The variants that it knows.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The domain that it is for, unless that is tiles.
    pub fn domain(&self) -> Option<&domains::AnyFamily> {
        self.registry.domain()
    }

    /// The most threads that it keeps busy.
    #[doc(hidden)]
    pub fn threads(&self) -> usize {
        self.permits.threads()
    }

    /// Calls `work` on up to `most` of the solver's threads, for each to solve boards of a batch.
    /// A thread whose call returns goes on to help with the boards still being solved.
    #[doc(hidden)]
    pub fn spread(&self, most: usize, work: impl Fn() + Sync) {
        self.permits.spread(most, work);
    }

    /// Solves a board for the goal in the options.
    pub fn solve(&self, board: &Board) -> Result<Answer, SolveError> {
        self.answer(
            board,
            &self.options.goal.board(board.size())?.into(),
            Observers::NONE,
            None,
            None,
        )
    }

    /// Solves a board for a goal of its own. A long search reports to `observer` as it goes.
    pub fn solve_to(
        &self,
        board: &Board,
        goal: &Board,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<Answer, SolveError> {
        self.solve_for(board, &goal.into(), observer)
    }

    /// The same for a goal that may have open cells.
    pub fn solve_for(
        &self,
        board: &Board,
        goal: &GoalPattern,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<Answer, SolveError> {
        self.answer(
            board,
            goal,
            Observers { progress: Some(&observer), ..Observers::NONE },
            None,
            None,
        )
    }

    /// The same, and shows `on_solution` the solutions that `auto` and `anytime` find on their way. One is
    /// not always cheaper than the one before.
    #[doc(hidden)]
    pub fn solve_showing(
        &self,
        board: &Board,
        goal: &GoalPattern,
        observer: impl Fn(Progress) + Sync,
        on_solution: impl Fn(&[Move]) + Sync,
    ) -> Result<Answer, SolveError> {
        let observers = Observers {
            progress: Some(&observer),
            solutions: Some(&on_solution),
            ..Observers::NONE
        };
        self.answer(board, goal, observers, None, None)
    }

    /// A solution that costs no more than `moves`, which must solve the board, and the stretches of
    /// them that were wasteful. The solver's algorithm must be `auto`, with no proof demanded.
    pub fn shorten(
        &self,
        board: &Board,
        goal: &GoalPattern,
        moves: &[Move],
        observer: impl Fn(Progress) + Sync,
    ) -> Result<(Answer, Vec<Stretch>), SolveError> {
        let refuse = |why: &str| Err(SolveError::Unsuited(why.to_owned()));
        if !self.options.always_answers() {
            return refuse("only `auto` shortens a solution, and only with no proof demanded");
        } else if !board.after(moves).is_ok_and(|end| goal.matches(&end)) {
            return refuse("the moves do not solve the board");
        }
        let observers = Observers { progress: Some(&observer), ..Observers::NONE };
        let mut stretches: Vec<Stretch> = Vec::new();
        let given = Given { moves, stretches: &mut stretches };
        Ok((self.answer(board, goal, observers, None, Some(given))?, stretches))
    }

    /// Solves a board as [`Solver::solve_to`] does on one thread, and shows `listener` each
    /// expansion for as long as that returns `true`.
    pub fn trace(
        &self,
        board: &Board,
        goal: &Board,
        listener: impl Fn(&Expansion) -> bool + Sync,
    ) -> Result<Answer, SolveError> {
        self.trace_for(board, &goal.into(), listener)
    }

    /// The same for a goal that may have open cells.
    pub fn trace_for(
        &self,
        board: &Board,
        goal: &GoalPattern,
        listener: impl Fn(&Expansion) -> bool + Sync,
    ) -> Result<Answer, SolveError> {
        self.answer(
            board,
            goal,
            Observers { expansions: Some(&listener), ..Observers::NONE },
            None,
            None,
        )
    }

    /// The estimate that the solver's heuristic for `goal` gives a board.
    pub fn estimate(&self, board: &Board, goal: &Board) -> Result<Cost, SolveError> {
        self.estimate_for(board, &goal.into())
    }

    /// The same for a goal that may have open cells.
    pub fn estimate_for(&self, board: &Board, goal: &GoalPattern) -> Result<Cost, SolveError> {
        same_size(board, goal)?;
        Ok(self.plan(goal)?.guide.heuristic.estimate(board))
    }

    /// Builds or opens all that boards with this goal need, and says what their solutions will be.
    pub fn prepare(&self, goal: &Board) -> Result<Guarantee, SolveError> {
        self.prepare_for(&goal.into())
    }

    /// The same for a goal that may have open cells.
    pub fn prepare_for(&self, goal: &GoalPattern) -> Result<Guarantee, SolveError> {
        let plan = self.plan(goal)?;
        // The first estimate finishes any table that a search would otherwise build in its own time.
        plan.guide.heuristic.estimate(goal.example());
        self.search(&plan, [goal.example(); 2], Observers::NONE, None, None)?;
        Ok(plan
            .engine
            .claims()
            .guarantee_with(plan.guide.heuristic.quality(), self.options.always_answers()))
    }

    /// Every way of solving a board comes through here.
    pub(super) fn answer(
        &self,
        board: &Board,
        goal: &GoalPattern,
        observers: Observers<'_>,
        support: Option<ProofSupport<'_>>,
        given: Option<Given<'_>>,
    ) -> Result<Answer, SolveError> {
        same_size(board, goal)?;
        let completion: Option<Board> =
            goal.whole().is_none().then(|| goal.completion_for(board)).flatten();
        let end: &Board = completion.as_ref().unwrap_or(goal.example());
        let parity = Parity::of(board, end);
        if !parity.is_solvable() {
            return Ok(Answer::unsearched(Status::Unsolvable(parity)));
        }
        match self
            .plan(goal)
            .and_then(|it| self.search(&it, [board, end], observers, support, given))
        {
            Err(SolveError::Table(TableError::Cancelled)) => {
                Ok(Answer::unsearched(Status::Stopped(Stop::Cancelled)))
            }
            answer => answer,
        }
    }

    fn search(
        &self,
        plan: &Plan,
        ends @ [board, _]: [&Board; 2],
        observers: Observers<'_>,
        support: Option<ProofSupport<'_>>,
        given: Option<Given<'_>>,
    ) -> Result<Answer, SolveError> {
        let backward: Option<Guide> = self.backward(plan, board)?;
        let workers: Workers<'_> = match support {
            _ if observers.expansions.is_some() => Workers::alone(),
            Some(support) if plan.setup.has_subtrees => {
                Workers::new(&self.permits).with_support(support)
            }
            _ => Workers::new(&self.permits),
        };
        let answer =
            run::search(plan, &self.options, ends, given, backward.as_ref(), workers, observers);
        self.options.tables.check_unchanged()?;
        answer
    }

    /// The plan's heuristic aimed at `board`, if its search may go that way.
    pub(super) fn backward(&self, plan: &Plan, board: &Board) -> Result<Option<Guide>, SolveError> {
        let from: End = plan.engine.as_idastar().map_or(End::Start, |idastar| idastar.from);
        if from == End::Start && !plan.engine.is_bidirectional() || plan.goal.whole().is_none() {
            return Ok(None);
        }
        match plan.backward(&self.registry, board, self.options.metric, &self.options.tables) {
            Err(SolveError::Unsuited(_)) if from == End::Cheaper => Ok(None),
            guide => guide.map(Some),
        }
    }

    pub(super) fn plan(&self, goal: &GoalPattern) -> Result<Cow<'_, Arc<Plan>>, SolveError> {
        if let Some(family) = self.registry.domain() {
            return Err(SolveError::Unsuited(format!("this solver is for `{}`", family.spec())));
        }
        self.plans.get(goal, || Plan::new(&self.registry, &self.options, goal))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

pub(super) fn same_size(board: &Board, goal: &GoalPattern) -> Result<(), BoardError> {
    let (board, goal) = (board.size(), goal.size());
    if board == goal { Ok(()) } else { Err(BoardError::GoalSize { goal, board }) }
}
