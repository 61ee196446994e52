//! What `solve` adds to each board's result: progress, remarks, the steps and the page.

use std::sync::{Once, OnceLock};
use std::time::Duration;

use puzzle_formats::Case;
use puzzle_lab::{Batch, CaseResult};
use puzzle_report::text::{self, count, harmless};
use puzzle_report::{Page, Record, Status, Terms, other_goals};
use puzzle_search::{Instance, Options, Progress, Solutions, Solver};

use crate::commands::tables;
use crate::exit::Exit;
use crate::output::terminal::{self, Meter};

/// A search that ends sooner shows no progress.
const QUIET: Duration = Duration::from_millis(500);
/// A proof that takes this long is worth larger tables.
const LONG: Duration = Duration::from_secs(2);

pub(super) struct Presenter<'a> {
    solver: &'a Solver,
    /// Whether the output is only the moves or the length.
    is_terse: bool,
    adds_steps: bool,
    makes_page: bool,
    advised: Once,
    hinted: Once,
    /// The player for `--html`, once there is a solution.
    pub(super) page: OnceLock<Page>,
}

impl<'a> Presenter<'a> {
    pub(super) fn new(
        solver: &'a Solver,
        is_terse: bool,
        adds_steps: bool,
        makes_page: bool,
    ) -> Self {
        let (advised, hinted, page) = (Once::new(), Once::new(), OnceLock::new());
        Self { solver, is_terse, adds_steps, makes_page, advised, hinted, page }
    }

    pub(super) fn solve(
        &self,
        batch: &Batch<'_>,
        case: Case<Instance>,
    ) -> anyhow::Result<(Record, Exit)> {
        let page = case.task.as_ref().ok().filter(|_| self.makes_page).map(Page::new);
        let page: Option<Page> = page.transpose().map_err(anyhow::Error::msg)?;
        let meter = Meter::default();
        let watch = |case: &Case<Instance>, progress: Progress| self.watch(case, progress, &meter);
        let mut result: CaseResult = batch.solve(case, watch)?;
        drop(meter);

        let record: &Record = &result.record;

        if let Some(mut page) = page.filter(|_| record.moves.is_some()) {
            page.add(record.algorithm.as_deref().unwrap_or_default(), record, None);
            self.page.get_or_init(|| page);
        }
        if self.adds_steps {
            result.add_steps(self.solver)?.iter().for_each(|warning| terminal::warning(warning));
        }
        Ok(self.conclude(result))
    }

    pub(super) fn shorten(
        &self,
        batch: &Batch<'_>,
        case: Case<Instance>,
        moves: Option<&str>,
    ) -> anyhow::Result<(Record, Exit)> {
        let meter = Meter::default();
        let result: CaseResult =
            batch.shorten(case, moves, |case, it| self.watch(case, it, &meter))?;
        meter.clear();
        Ok(self.conclude(result))
    }

    fn conclude(&self, CaseResult { record, contradiction, .. }: CaseResult) -> (Record, Exit) {
        self.remark(&record);
        contradiction.iter().for_each(|fault| terminal::error(fault));
        let exit =
            if contradiction.is_some() { Exit::Contradiction } else { Exit::of(record.status) };
        (record, exit)
    }

    /// Says on standard error what the result alone might not.
    fn remark(&self, record: &Record) {
        let (id, is_terse) = (&record.id, self.is_terse);
        match (record.status, &record.reason, record.lower_bound) {
            (Status::Invalid, Some(reason), _) => terminal::error(reason),
            (_, _, Some(bound))
                if is_terse
                    && record.moves.is_some()
                    && !record.proven_optimal
                    && self.solver.options().algorithm.is_auto() =>
            {
                let (noun, bound) = (record.terms.noun(), record.unit().show(bound));
                terminal::warning(&format!(
                    "{noun} {id}: not proven shortest; the lower bound is {bound}"
                ));
            }
            (Status::Unsolvable, ..) if is_terse => self.hinted.call_once(|| {
                if let Some(Instance::Tiles(board, _)) = &record.instance
                    && let Some(hint) = other_goals(board)
                {
                    terminal::note(&format!("board {id} is unsolvable. {hint}"));
                }
            }),
            _ if record.solutions_complete == Some(false) => {
                let most = count(Solutions::MOST as u64);
                terminal::warning(&format!(
                    "{} {id} has more shortest solutions than the {most} listed",
                    record.terms.noun()
                ));
            }
            _ => {}
        }
    }

    fn watch(&self, case: &Case<Instance>, progress: Progress, meter: &Meter) {
        if progress.elapsed >= QUIET {
            let (terms, id) = (Terms::of(self.solver), harmless(&case.id));
            meter.show(None, || {
                format!("{} {id}: {}", terms.noun(), text::progress(terms, progress))
            });
        }
        let Options { algorithm, heuristic, metric, tables, .. } = self.solver.options();
        if progress.elapsed >= LONG
            && algorithm.is_auto()
            && heuristic.is_auto()
            && let Ok(Instance::Tiles(_, goal)) = &case.task
            && let Some(goal) = goal.whole()
        {
            self.advised.call_once(|| tables::advise(goal, *metric, tables));
        }
    }
}
