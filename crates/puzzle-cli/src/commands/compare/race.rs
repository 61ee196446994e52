//! Does a comparison's runs, one at a time. The variants take turns board by board, so that a slow
//! spell of the machine strikes all alike, and an interrupted comparison is still a fair one.

use std::time::Instant;

use puzzle_core::{Cancel, Metric, Notation};
use puzzle_report::internal::text::{count, harmless};
use puzzle_report::internal::{Comparison, Run};
use puzzle_report::{Record, Status};
use puzzle_search::SolveError;

use super::Folder;
use crate::exit::Exit;
use crate::input::Case;
use crate::output::WriteError;
use crate::output::terminal::{self, Meter};
use crate::variants::Entrant;

pub(super) struct Race<'a> {
    pub(super) cases: &'a [Case],
    pub(super) metric: Metric,
    pub(super) cancel: &'a Cancel,
    pub(super) folder: Option<&'a mut Folder>,
}

impl Race<'_> {
    /// Adds the runs that `comparison` lacks. `show` sees every run of the entrants, new or not.
    pub(super) fn run(
        mut self,
        mut entrants: Vec<Entrant>,
        comparison: &mut Comparison,
        show: impl Fn(&Run) -> Result<(), WriteError>,
    ) -> anyhow::Result<Exit> {
        let (meter, mut exit, boards) = (Meter::default(), Exit::Success, self.cases.len());
        for (board, case) in self.cases.iter().enumerate() {
            let mut faults: Vec<String> = Vec::new();
            if let Err(reason) = &case.task {
                terminal::error(reason);
            }
            for (variant, entrant) in entrants.iter_mut().enumerate() {
                if comparison.run(board, variant).is_none() && !self.cancel.is_cancelled() {
                    meter.show(Some(board as f64 / boards as f64), || {
                        let (nth, all) = (count(board as u64 + 1), count(boards as u64));
                        format!("board {nth} of {all}: {}", harmless(&entrant.name))
                    });
                    if let Some(run) = self.finish(board, entrant, &mut faults)? {
                        comparison.add(run);
                    }
                }
                let Some(run) = comparison.run(board, variant) else { continue };
                let dispute = case.known.and_then(|known| known.dispute(&run.record));
                faults.extend(dispute.map(|dispute| format!("{dispute}, says `{}`", run.variant)));
                if run.record.status != Status::Limit {
                    exit = exit.max(Exit::of(run.record.status));
                }
                show(run)?;
            }
            for fault in faults.iter().chain(&comparison.contradictions(board)) {
                terminal::error(fault);
                exit = Exit::Contradiction;
            }
        }
        Ok(if self.cancel.is_cancelled() { Exit::Interrupted } else { exit })
    }

    /// Does one run, and saves it unless it deserves another try. One that is cut short is dropped.
    fn finish(
        &mut self,
        index: usize,
        entrant: &mut Entrant,
        faults: &mut Vec<String>,
    ) -> anyhow::Result<Option<Run>> {
        let (Case { id, task, .. }, started) = (&self.cases[index], Instant::now());
        let record = Record::new(id.clone(), self.metric, Notation::default());
        let record: Record = match task.clone() {
            Err(reason) => record.invalid(None, reason),
            Ok((board, goal)) => match entrant.solver.solve_to(&board, &goal, |_| {}) {
                Err(SolveError::Unsuited(reason)) => record.invalid(Some(board), reason),
                Err(SolveError::Refuted(reason)) => {
                    faults.push(format!("board {id}: {reason}"));
                    record.invalid(Some(board), reason)
                }
                answer => record.answered(board, goal, answer?),
            },
        };
        if self.cancel.is_cancelled() {
            return Ok(None);
        }
        let whole = started.elapsed() + std::mem::take(&mut entrant.setup);
        let setup: f64 = whole.as_secs_f64() - record.seconds;
        let run = Run::new(record, entrant.name.clone(), index + 1, setup);
        if let Some(folder) = self.folder.as_mut().filter(|_| run.record.status != Status::Invalid)
        {
            folder.save(&run)?;
        }
        Ok(Some(run))
    }
}
