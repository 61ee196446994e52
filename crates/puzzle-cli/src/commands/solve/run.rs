//! What `solve` does with each board.

use std::sync::{Once, OnceLock};
use std::time::Duration;

use puzzle_core::{Board, Metric};
use puzzle_heuristics::Tables;
use puzzle_report::internal::Page;
use puzzle_report::internal::text::{count, duration, other_goals};
use puzzle_report::{Record, Status};
use puzzle_search::{Progress, Solutions, SolveError, Solver};

use super::Solve;
use crate::commands::tables;
use crate::exit::Exit;
use crate::input::Case;
use crate::long_run::{self, Checkpoint, Ranks};
use crate::output::terminal::{self, Meter};
use crate::output::{Format, page_for};

/// A search that ends sooner shows no progress.
const QUIET: Duration = Duration::from_millis(500);
/// A proof that takes this long is worth larger tables.
const LONG: Duration = Duration::from_secs(2);
/// The most cells that `--steps` prints for one board, over all of its positions.
const MAX_STEP_CELLS: usize = 50_000_000;

pub(super) struct Run<'a> {
    flags: &'a Solve,
    solver: &'a Solver,
    tables: Tables,
    checkpoint: Option<&'a Checkpoint>,
    ranks: Option<&'a dyn Ranks>,
    advised: Once,
    hinted: Once,
    /// The player for `--html`, once there is a solution.
    pub(super) page: OnceLock<Page>,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        flags: &'a Solve,
        solver: &'a Solver,
        tables: Tables,
        checkpoint: Option<&'a Checkpoint>,
        ranks: Option<&'a dyn Ranks>,
    ) -> Self {
        let (advised, hinted, page) = (Once::new(), Once::new(), OnceLock::new());
        Self { flags, solver, tables, checkpoint, ranks, advised, hinted, page }
    }

    pub(super) fn solve(&self, case: Case) -> anyhow::Result<(Record, Exit)> {
        let record = Record::new(case.id, self.flags.metric.metric, self.flags.notation);
        let record = match case.task {
            Ok((board, goal)) => self.search(record, board, goal)?,
            Err(reason) => record.invalid(None, reason),
        };
        self.remark(&record);
        let Some(dispute) = case.known.and_then(|known| known.dispute(&record)) else {
            let exit = Exit::of(record.status);
            return Ok((record, exit));
        };
        terminal::error(&dispute);
        Ok((record, Exit::Contradiction))
    }

    /// Says on standard error what the result alone might not.
    fn remark(&self, record: &Record) {
        let (id, is_terse) =
            (&record.id, matches!(self.flags.format, Format::Moves | Format::Length));
        match (record.status, &record.reason, record.lower_bound) {
            (Status::Invalid, Some(reason), _) => terminal::error(reason),
            (_, _, Some(bound))
                if is_terse
                    && record.moves.is_some()
                    && !record.proven_optimal
                    && self.flags.algorithm.is_auto() =>
            {
                terminal::warning(&format!(
                    "board {id}: not proven shortest; the lower bound is {bound}"
                ));
            }
            (Status::Unsolvable, ..) if is_terse => self.hinted.call_once(|| {
                if let Some(hint) = record.board.as_ref().and_then(other_goals) {
                    terminal::note(&format!("board {id} is unsolvable. {hint}"));
                }
            }),
            _ if record.solutions_complete == Some(false) => {
                let most = count(Solutions::MOST as u64);
                terminal::warning(&format!(
                    "board {id} has more shortest solutions than the {most} listed"
                ));
            }
            _ => {}
        }
    }

    fn search(&self, record: Record, board: Board, goal: Board) -> anyhow::Result<Record> {
        let page: Option<Page> =
            self.flags.html.as_ref().map(|_| page_for(&board, &goal)).transpose()?;
        let meter = Meter::default();
        let watch = |progress: Progress| self.watch(&record.id, &goal, progress, &meter);
        let answer = match long_run::answer(
            self.solver,
            [&board, &goal],
            self.checkpoint,
            self.ranks,
            watch,
        ) {
            Err(SolveError::Unsuited(reason)) => return Ok(record.invalid(Some(board), reason)),
            answer => answer?,
        };
        let mut record = record.answered(board, goal, answer);
        if let Some(mut page) = page.filter(|_| record.moves.is_some()) {
            page.add(record.algorithm.as_deref().unwrap_or_default(), &record, None);
            self.page.get_or_init(|| page);
        }
        if self.flags.steps
            && let (Some(length), Some(goal)) = (record.length, record.goal.clone())
        {
            if length * goal.size().cells() <= MAX_STEP_CELLS {
                record.add_steps(|board| self.solver.estimate(board, &goal))?;
            } else {
                let (id, most) = (&record.id, count(MAX_STEP_CELLS as u64));
                terminal::warning(&format!(
                    "board {id}: --steps shows up to {most} cells, so these are left out"
                ));
            }
        }
        Ok(record)
    }

    fn watch(&self, id: &str, goal: &Board, progress: Progress, meter: &Meter) {
        let Progress { bound, expanded, elapsed, left, .. } = progress;
        if elapsed >= QUIET {
            let (id, rate) = (
                puzzle_report::internal::text::harmless(id),
                expanded as f64 / elapsed.as_secs_f64() / 1e6,
            );
            meter.show(None, || {
                let left = left.map(|left| {
                    format!(", settled within about {}", duration(left.as_secs_f64().ceil()))
                });
                format!(
                    "board {id}: at least {bound}{}; {} nodes, {rate:.1} million a second",
                    left.unwrap_or_default(),
                    count(expanded)
                )
            });
        }
        let Solve { algorithm, heuristic, metric, .. } = self.flags;
        if elapsed >= LONG
            && algorithm.is_auto()
            && heuristic.is_auto()
            && metric.metric == Metric::Single
        {
            self.advised.call_once(|| tables::advise(goal, &self.tables));
        }
    }
}
