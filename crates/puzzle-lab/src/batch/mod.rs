//! Solves many boards with one variant.

mod in_order;

use std::sync::Mutex;

use puzzle_core::Notation;
use puzzle_formats::Case;
use puzzle_report::text::count;
use puzzle_report::{Record, Review, Verdict};
use puzzle_search::parallel::{ProofState, ProofSupport};
use puzzle_search::{Answer, Instance, Moves, Observers, Progress, SolveError, Solver};

use crate::ranks::Ranks;
use crate::{Checkpoint, LabError, verify};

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
        let cells: usize = match &record.instance {
            Some(Instance::Tiles(board, _)) => board.size().cells(),
            _ => 0,
        };
        if record.length.unwrap_or(0) * cells <= Self::MAX_STEP_CELLS {
            return record.add_steps(solver).map(|()| None);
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
    pub fn with_ranks(self, ranks: &'a dyn Ranks) -> Self {
        Self { ranks: Some(ranks), ..self }
    }

    /// The results in the order of the cases. After a cancellation, the rest are left out.
    pub fn solve_all(
        &self,
        cases: impl IntoIterator<Item = Case<impl Into<Instance>>, IntoIter: Send>,
    ) -> Result<Vec<CaseResult>, LabError> {
        let mut all: Vec<CaseResult> = Vec::new();
        let solve = |case: Case<Instance>, results: &mut Vec<CaseResult>| {
            self.solve(case, |_, _| {}).map(|result| results.push(result))
        };
        self.run(cases.into_iter().map(|case| case.map(Into::into)), solve, |results| {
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
    pub fn run<O: Default + Send, E: From<LabError> + Send>(
        &self,
        cases: impl Iterator<Item = Case<Instance>> + Send,
        work: impl Fn(Case<Instance>, &mut O) -> Result<(), E> + Sync,
        deliver: impl FnMut(O) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let threads: usize = if self.ranks.is_some() { 1 } else { self.solver.threads().count() };
        let run = || in_order::run(self.solver, threads, cases, work, deliver);
        match self.checkpoint {
            Some(checkpoint) => checkpoint.during(&self.solver.options().cancel, run)?,
            None => run(),
        }
    }

    /// Solves one case. A long search reports to `observer` as it goes.
    pub fn solve(
        &self,
        case: Case<Instance>,
        observer: impl Fn(&Case<Instance>, Progress) + Sync,
    ) -> Result<CaseResult, LabError> {
        let watch = |progress: Progress| observer(&case, progress);
        let answer = case.task.as_ref().ok().map(|instance| self.answer(instance, &watch));
        self.conclude(case, answer)
    }

    /// [Shortens](Solver::shorten) `moves`, or else those of the result that was read with the case.
    /// If they do not solve it, the record is invalid.
    pub fn shorten(
        &self,
        case: Case<Instance>,
        moves: Option<&str>,
        observer: impl Fn(&Case<Instance>, Progress) + Sync,
    ) -> Result<CaseResult, LabError> {
        let mut review: Option<Review> = None;
        let answer = case.task.as_ref().ok().map(|instance| {
            let Instance::Tiles(board, goal) = instance else {
                return Err(SolveError::Unsuited(
                    "only the solution of a board can be shortened".to_owned(),
                ));
            };
            let refusal =
                |it: Verdict| SolveError::Unsuited(format!("board {}: {}", case.id, it.message()));
            let given =
                verify::given(instance, moves, &case.result, self.notation).map_err(refusal)?;
            let (given, metric) = (given.tiles(), self.solver.options().metric);
            let (answer, stretches) =
                self.solver.shorten(board, goal, given, |it| observer(&case, it))?;
            review = Some(Review::new(board, given, &stretches, metric, self.notation));
            Ok(answer.map(Moves::Tiles))
        });
        let mut result: CaseResult = self.conclude(case, answer)?;
        result.record.review = review.map(Box::new);
        Ok(result)
    }

    /// The result of a case, which has an answer if it has a problem.
    fn conclude(
        &self,
        case: Case<Instance>,
        answer: Option<Result<Answer<Moves>, SolveError>>,
    ) -> Result<CaseResult, LabError> {
        let record = Record::new(case.id, self.solver, self.notation);
        let record: Record = match (case.task, answer) {
            (Ok(instance), Some(Err(SolveError::Unsuited(why)))) => {
                record.invalid(Some(instance), why)
            }
            (Ok(instance), Some(answer)) => record.answered(instance, answer?),
            (task, _) => record.invalid(None, task.err().unwrap_or_default()),
        };
        let contradiction = case.known.and_then(|known| verify::contradiction(known, &record));
        Ok(CaseResult { record, contradiction })
    }

    fn answer(
        &self,
        instance: &Instance,
        observer: &(dyn Fn(Progress) + Sync),
    ) -> Result<Answer<Moves>, SolveError> {
        let cluster = self.ranks.map(|ranks| ranks.at_work_on(instance));
        let solve = |state: Option<&Mutex<ProofState>>| {
            let support = ProofSupport { state, cluster: cluster.as_deref() };
            self.solver.solve_with(
                instance,
                Observers { progress: Some(observer), ..Observers::default() },
                support,
            )
        };
        match self.checkpoint.filter(|_| instance.is_solvable() != Some(false)) {
            Some(checkpoint) => checkpoint.answer(instance, &*self.solver.setup(instance)?, solve),
            None => solve(None),
        }
    }
}
