//! Does a comparison's runs, one at a time. The variants take turns board by board, so that a slow
//! spell of the machine strikes all alike, and an interrupted comparison is still a fair one.

use std::time::{Duration, Instant};

use puzzle_core::Notation;
use puzzle_formats::Case;
use puzzle_report::{Comparison, Record, Status, VariantRun};
use puzzle_search::{Instance, SolveError};

use super::Event;
use super::folder::Folder;
use crate::variants::ReadyVariant;
use crate::{LabError, verify};

/// Adds the runs of `variants` that `comparison` lacks, and saves each that need not be tried again.
pub(super) fn complete<E: From<LabError>>(
    comparison: &mut Comparison,
    cases: &[Case<Instance>],
    mut variants: Vec<ReadyVariant>,
    mut folder: Option<&mut Folder>,
    mut listen: impl FnMut(Event<'_>) -> Result<(), E>,
) -> Result<(), E> {
    for (board, case) in cases.iter().enumerate() {
        let mut faults: Vec<String> = Vec::new();
        if let Err(reason) = &case.task {
            listen(Event::Invalid(reason))?;
        }
        for variant in &mut variants {
            let cancel = variant.solver.options().cancel.clone();
            if comparison.run(board, &variant.name).is_none() && !cancel.is_cancelled() {
                listen(Event::Running { board, variant: &variant.name })?;
                let run: VariantRun = run_one(case, board + 1, variant, &mut faults)?;
                if cancel.is_cancelled() {
                    continue;
                }
                if let Some(folder) =
                    folder.as_mut().filter(|_| run.record.status != Status::Invalid)
                {
                    if let Some(machine) = folder.other_machine() {
                        listen(Event::Warning(&format!("earlier runs were timed on {machine}")))?;
                    }
                    folder.save(&run)?;
                }
                comparison.add(run);
            }
            let Some(run) = comparison.run(board, &variant.name) else { continue };
            let fault = case.known.and_then(|known| verify::contradiction(known, &run.record));
            faults.extend(fault.map(|fault| format!("{fault}, says `{}`", run.variant)));
            listen(Event::Finished(run))?;
        }
        for fault in faults.iter().chain(&comparison.contradictions(board)) {
            listen(Event::Contradiction(fault))?;
        }
    }
    Ok(())
}

/// One run. The variant's first also bears the time that making it ready took.
fn run_one(
    Case { id, task, .. }: &Case<Instance>,
    position: usize,
    variant: &mut ReadyVariant,
    faults: &mut Vec<String>,
) -> Result<VariantRun, LabError> {
    let started = Instant::now();
    let blank = || Record::new(id.clone(), &variant.solver, Notation::default());
    let record: Record = match task {
        Err(reason) => blank().invalid(None, reason.clone()),
        Ok(task) => match variant.solver.solve_instance(task, |_| {}) {
            Err(SolveError::Unsuited(reason)) => blank().invalid(Some(task.clone()), reason),
            Err(SolveError::Refuted(reason)) => {
                faults.push(format!("{} {id}: {reason}", blank().terms.noun()));
                blank().invalid(Some(task.clone()), reason)
            }
            answer => blank().answered(task.clone(), answer?),
        },
    };
    let whole: Duration = started.elapsed() + std::mem::take(&mut variant.setup);
    let setup: f64 = whole.saturating_sub(Duration::from_secs_f64(record.seconds)).as_secs_f64();
    Ok(VariantRun::new(record, variant.name.clone(), position, setup))
}
