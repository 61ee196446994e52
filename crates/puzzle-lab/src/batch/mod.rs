//! Solves many boards with one variant.

mod in_order;

use std::collections::BTreeSet;
use std::sync::Mutex;

use puzzle_core::{Board, GoalPattern, Move, Notation};
use puzzle_formats::{Case, Cases};
use puzzle_report::internal::text::count;
use puzzle_report::{Record, Review};
use puzzle_search::domains::Instance;
use puzzle_search::internal::{ProofState, ProofSupport};
use puzzle_search::{Answer, Progress, SolveError, Solver};

use crate::ranks::{BoardCluster, Ranks};
use crate::task::AnyCase;
use crate::{Checkpoint, LabError, Task, verify};

/// Solves cases side by side on a solver's threads. A thread with no board left to take helps with
/// those that are still being solved.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    solver: &'a Solver,
    notation: Notation,
    checkpoint: Option<&'a Checkpoint>,
    ranks: Option<&'a dyn Ranks>,
}

/// What came of one case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseResult {
    /// The result. It is invalid if the case was no board that the variant can search.
    pub record: Record,
    /// How it contradicts the answer that the input expects, if it does.
    pub contradiction: Option<String>,
}

impl CaseResult {
    /// The most cells that the steps of one solution have together.
    const MAX_STEP_CELLS: usize = 50_000_000;

    /// Adds each position of the solution to the record. If they are too many, it returns a warning.
    pub fn add_steps(&mut self, solver: &Solver) -> Result<Option<String>, SolveError> {
        let record: &mut Record = &mut self.record;
        let (Some(length), Some(goal)) = (record.length, record.goal_pattern()) else {
            return Ok(None);
        };
        if length * goal.size().cells() <= Self::MAX_STEP_CELLS {
            return record.add_steps(|board| solver.estimate_for(board, &goal)).map(|()| None);
        }
        let (id, most) = (&record.id, count(Self::MAX_STEP_CELLS as u64));
        Ok(Some(format!("board {id}: --steps shows up to {most} cells, so these are left out")))
    }
}

impl<'a> Batch<'a> {
    /// A batch on that solver.
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, notation: Notation::default(), checkpoint: None, ranks: None }
    }

    /// Writes moves in another notation.
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Saves its progress in a checkpoint, and takes from that what earlier runs have done.
    pub fn with_checkpoint(self, checkpoint: &'a Checkpoint) -> Self {
        Self { checkpoint: Some(checkpoint), ..self }
    }

    /// Solves one board at a time, with the help of other processes.
    #[doc(hidden)]
    pub fn with_ranks(self, ranks: &'a dyn Ranks) -> Self {
        Self { ranks: Some(ranks), ..self }
    }

    /// Has any ranks make ready for every goal. It says whether each search can be cut into subtrees,
    /// and so be saved and shared within a board.
    #[doc(hidden)]
    pub fn prepare(&self, cases: &Cases) -> Result<bool, LabError> {
        let (mut has_subtrees, mut goals): (bool, BTreeSet<GoalPattern>) = (true, BTreeSet::new());
        goals.extend(cases.clone().filter_map(|case| Some(case.task.ok()?.1)));
        for goal in &goals {
            // A goal that the variant does not suit is reported with its boards.
            let Ok(setup) = self.solver.setup(goal) else { continue };
            has_subtrees &= setup.has_subtrees;
            self.ranks.map_or(Ok(()), |ranks| ranks.prepare(self.solver, goal))?;
        }
        Ok(has_subtrees)
    }

    /// The results in the order of the cases. After a cancellation, the rest are left out.
    pub fn solve_all<T: Task>(
        &self,
        cases: impl IntoIterator<Item = Case<T>, IntoIter: Send>,
    ) -> Result<Vec<CaseResult>, LabError> {
        let mut all: Vec<CaseResult> = Vec::new();
        let solve = |case: Case<T>, results: &mut Vec<CaseResult>| {
            let result: Result<CaseResult, LabError> = match T::classify(case) {
                AnyCase::Board(case) => self.solve(case, |_, _| {}),
                AnyCase::Instance(case) => self.solve_instance(case, |_| {}),
            };
            result.map(|result| results.push(result))
        };
        self.run(cases.into_iter(), solve, |results| {
            all.extend(results);
            Ok(())
        })?;
        Ok(all)
    }

    /// The general form of [`Batch::solve_all`], for a caller that shows results as they come.
    ///
    /// Threads take cases a few at a time. On its own thread, `work` [solves](Batch::solve) each and
    /// adds what it makes of the result to an output for those few. `deliver` gets the outputs in the
    /// order of the cases. The first error cancels the solver, and is returned.
    pub fn run<T: Task, O: Default + Send, E: From<LabError> + Send>(
        &self,
        cases: impl Iterator<Item = Case<T>> + Send,
        work: impl Fn(Case<T>, &mut O) -> Result<(), E> + Sync,
        deliver: impl FnMut(O) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let threads: usize = if self.ranks.is_some() { 1 } else { self.solver.threads() };
        let run = || in_order::run(self.solver, threads, cases, work, deliver);
        match self.checkpoint {
            Some(checkpoint) => checkpoint.during(&self.solver.options().cancel, run)?,
            None => run(),
        }
    }

    /// Solves one case. A long search reports to `observer` as it goes.
    pub fn solve(
        &self,
        case: Case,
        observer: impl Fn(&Case, Progress) + Sync,
    ) -> Result<CaseResult, LabError> {
        let watch = |progress: Progress| observer(&case, progress);
        let answer = case.task.as_ref().ok().map(|(board, goal)| self.answer((board, goal), watch));
        self.conclude(case, answer)
    }

    /// [Shortens](Solver::shorten) `moves`, or else those of the result that was read with the case.
    /// If they do not solve it, the record is invalid.
    pub fn shorten(
        &self,
        case: Case,
        moves: Option<&str>,
        observer: impl Fn(&Case, Progress) + Sync,
    ) -> Result<CaseResult, LabError> {
        let mut review: Option<Review> = None;
        let answer = case.task.as_ref().ok().map(|(board, goal)| {
            let given: Vec<Move> = verify::given(&case, (board, goal), moves, self.notation)
                .map_err(|it| {
                    SolveError::Unsuited(format!("board {}: {}", case.id, it.message()))
                })?;
            let (answer, stretches) =
                self.solver.shorten(board, goal, &given, |it| observer(&case, it))?;
            review = Some(Review::new(
                board,
                &given,
                &stretches,
                self.solver.options().metric,
                self.notation,
            ));
            Ok(answer)
        });
        let mut result: CaseResult = self.conclude(case, answer)?;
        result.record.review = review.map(Box::new);
        Ok(result)
    }

    /// The result of a case, which has an answer if it has a board.
    fn conclude(
        &self,
        case: Case,
        answer: Option<Result<Answer, SolveError>>,
    ) -> Result<CaseResult, LabError> {
        let record = Record::new(case.id, self.solver.options().metric, self.notation);
        let record: Record = match (case.task, answer) {
            (Ok((board, _)), Some(Err(SolveError::Unsuited(why)))) => {
                record.invalid(Some(board), why)
            }
            (Ok((board, goal)), Some(answer)) => record.answered_for(board, goal, answer?),
            (task, _) => record.invalid(None, task.err().unwrap_or_default()),
        };
        let contradiction = case.known.and_then(|known| verify::contradiction(known, &record));
        Ok(CaseResult { record, contradiction })
    }

    /// Solves a problem of the solver's domain, if that is not tiles.
    pub fn solve_instance(
        &self,
        case: Case<Instance>,
        observer: impl Fn(Progress) + Sync,
    ) -> Result<CaseResult, LabError> {
        let record = Record::for_solver(case.id, self.solver);
        let record: Record = match &case.task {
            Err(reason) => record.invalid(None, reason.clone()),
            Ok(instance) => match self.solver.solve_instance(instance, observer) {
                Err(SolveError::Unsuited(why)) => record.posed(instance).invalid(None, why),
                answer => record.answered_instance(instance, answer?),
            },
        };
        let contradiction = case.known.and_then(|known| verify::contradiction(known, &record));
        Ok(CaseResult { record, contradiction })
    }

    fn answer(
        &self,
        task @ (board, goal): (&Board, &GoalPattern),
        observer: impl Fn(Progress) + Sync,
    ) -> Result<Answer, SolveError> {
        let cluster: Option<BoardCluster<'_>> = self.ranks.map(|ranks| BoardCluster(ranks, task));
        let solve = |state: Option<&Mutex<ProofState>>| {
            let support = ProofSupport { state, cluster: cluster.as_ref().map(|it| it as _) };
            self.solver.solve_with(board, goal, support, observer)
        };
        match self.checkpoint.filter(|_| goal.is_reachable_from(board)) {
            Some(checkpoint) => checkpoint.answer(task, &*self.solver.setup(goal)?, solve),
            None => solve(None),
        }
    }
}
