//! What batches and comparisons need of a problem, in whichever domain.

use std::sync::Arc;

use puzzle_core::{Board, Cost, GoalPattern, Shuffler};
use puzzle_formats::Case;
use puzzle_report::Record;
use puzzle_report::internal::{Shown, split_moves};
use puzzle_search::domains::Instance;
use puzzle_search::internal::Setup;
use puzzle_search::{Expansion, Guarantee, SolveError, Solver};

/// A problem to solve: a board with its goal, or an [`Instance`] of another domain.
///
/// No other type can implement it. A domain of your own becomes an [`Instance`] by way of its
/// [`Family`](puzzle_search::domains::Family).
pub trait Task: Clone + Send + Sync + 'static {
    /// How a trace gives its states.
    #[doc(hidden)]
    type State: Shown;

    /// Says which of the two kinds a case is.
    #[doc(hidden)]
    fn classify(case: Case<Self>) -> AnyCase;

    /// Its start and its goal as text. Stored files depend on it.
    #[doc(hidden)]
    fn ends(&self) -> [String; 2];

    /// False only if it is known to have no solution.
    #[doc(hidden)]
    fn may_be_solvable(&self) -> bool;

    /// Whether it is solved in about the time that taking a lock needs.
    #[doc(hidden)]
    fn is_tiny(&self) -> bool;

    /// A board's size, or else the domain.
    #[doc(hidden)]
    fn kind(&self) -> String;

    /// A board's size, or else the goal. A variant promises the same for all tasks with the same target.
    #[doc(hidden)]
    fn target(&self) -> String {
        self.kind()
    }

    /// Makes a solver ready for it.
    #[doc(hidden)]
    fn prepare(&self, solver: &Solver) -> Result<Guarantee, SolveError>;

    /// What a solver runs for it.
    #[doc(hidden)]
    fn setup(&self, solver: &Solver) -> Result<Arc<Setup>, SolveError>;

    /// The solver's estimates for so many states near its two ends, which are the same in every release.
    #[doc(hidden)]
    fn sample_estimates(&self, solver: &Solver, states: usize) -> Result<Vec<Cost>, SolveError>;

    /// Fills in a record with it, but with no result.
    #[doc(hidden)]
    fn pose(&self, record: Record) -> Record;

    /// Fills in a record with its result. A `listener` is shown each expansion.
    #[doc(hidden)]
    fn solve(
        &self,
        solver: &Solver,
        record: Record,
        listener: Option<Listener<'_, Self>>,
    ) -> Result<Record, SolveError>;

    /// The length and the cost of moves as that record writes them, if they solve it.
    #[doc(hidden)]
    fn replay(&self, moves: &str, record: &Record) -> Option<(usize, Cost)>;
}

/// A case of either kind of [`Task`].
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub enum AnyCase {
    Board(Case),
    Instance(Case<Instance>),
}

/// Is shown each expansion of a search for a task, until it says no more.
type Listener<'a, T> = &'a (dyn Fn(&Expansion<<T as Task>::State>) -> bool + Sync);

impl Task for (Board, GoalPattern) {
    type State = Board;

    fn classify(case: Case) -> AnyCase {
        AnyCase::Board(case)
    }

    fn ends(&self) -> [String; 2] {
        [self.0.to_string(), self.1.to_string()]
    }

    fn may_be_solvable(&self) -> bool {
        self.1.is_reachable_from(&self.0)
    }

    fn is_tiny(&self) -> bool {
        self.0.size().cells() <= 9
    }

    fn kind(&self) -> String {
        self.1.size().to_string()
    }

    fn prepare(&self, solver: &Solver) -> Result<Guarantee, SolveError> {
        solver.prepare_for(&self.1)
    }

    fn setup(&self, solver: &Solver) -> Result<Arc<Setup>, SolveError> {
        solver.setup(&self.1)
    }

    fn sample_estimates(&self, solver: &Solver, states: usize) -> Result<Vec<Cost>, SolveError> {
        let ((board, goal), mut shuffler) = (self, Shuffler::new(0));
        let walk = |index: usize| shuffler.walk([board, goal.example()][index % 2], index / 2);
        (0..states).map(walk).map(|at| solver.estimate_for(&at, goal)).collect()
    }

    fn pose(&self, record: Record) -> Record {
        record.posed_board(self.0.clone(), self.1.clone())
    }

    fn solve(
        &self,
        solver: &Solver,
        record: Record,
        listener: Option<Listener<'_, Self>>,
    ) -> Result<Record, SolveError> {
        let (board, goal) = self.clone();
        let answer = match listener {
            Some(listener) => solver.trace_for(&board, &goal, listener)?,
            None => solver.solve_for(&board, &goal, |_| {})?,
        };
        Ok(record.answered_for(board, goal, answer))
    }

    fn replay(&self, moves: &str, record: &Record) -> Option<(usize, Cost)> {
        let ((board, goal), moves) = (self, record.notation.read(&self.0, moves).ok()?);
        goal.matches(&board.after(&moves).ok()?)
            .then(|| (moves.len(), record.metric.cost(board, &moves)))
    }
}

impl Task for Instance {
    type State = String;

    fn classify(case: Case<Self>) -> AnyCase {
        AnyCase::Instance(case)
    }

    fn ends(&self) -> [String; 2] {
        Instance::ends(self)
    }

    fn may_be_solvable(&self) -> bool {
        self.is_solvable() != Some(false)
    }

    fn is_tiny(&self) -> bool {
        false
    }

    fn kind(&self) -> String {
        self.family().spec().to_string()
    }

    fn target(&self) -> String {
        let [_, goal] = self.ends();
        goal
    }

    fn prepare(&self, solver: &Solver) -> Result<Guarantee, SolveError> {
        solver.prepare_instance(self)
    }

    fn setup(&self, solver: &Solver) -> Result<Arc<Setup>, SolveError> {
        solver.setup_instance(self)
    }

    fn sample_estimates(&self, solver: &Solver, states: usize) -> Result<Vec<Cost>, SolveError> {
        solver.sample_estimates(self, states)
    }

    fn pose(&self, record: Record) -> Record {
        record.posed(self)
    }

    fn solve(
        &self,
        solver: &Solver,
        record: Record,
        listener: Option<Listener<'_, Self>>,
    ) -> Result<Record, SolveError> {
        let answer = match listener {
            Some(listener) => solver.trace_instance(self, listener)?,
            None => solver.solve_instance(self, |_| {})?,
        };
        Ok(record.answered_instance(self, answer))
    }

    fn replay(&self, moves: &str, _: &Record) -> Option<(usize, Cost)> {
        Instance::replay(self, &split_moves(moves)).ok().map(|path| (path.moves.len(), path.cost))
    }
}

/// Tells one input from another by its ids, starts and goals. Stored files depend on it.
#[derive(Default)]
pub(crate) struct Checksum(xxhash_rust::xxh3::Xxh3);

impl Checksum {
    pub(crate) fn add(&mut self, Case { id, task, .. }: &Case<impl Task>) {
        let task: String = task.as_ref().map(|task| task.ends().join(">")).unwrap_or_default();
        [id, "\0", &task, "\n"].into_iter().for_each(|part| self.0.update(part.as_bytes()));
    }

    pub(crate) fn finish(self) -> String {
        format!("{:016x}", self.0.digest())
    }
}

/// The task of each case that has one.
pub(crate) fn tasks<T>(cases: &[Case<T>]) -> impl DoubleEndedIterator<Item = &T> {
    cases.iter().filter_map(|case| case.task.as_ref().ok())
}
