//! Does a comparison's runs. The variants take turns board by board, so that a slow spell of the machine
//! strikes all alike, and an interrupted comparison is still a fair one.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use puzzle_core::{Cancel, Notation};
use puzzle_formats::Case;
use puzzle_report::{Comparison, Record, VariantRun};
use puzzle_search::{Instance, SolveError};

use super::Event;
use super::folder::Folder;
use crate::variants::ReadyVariant;
use crate::{LabError, Shard, lock, verify};

/// A comparison that is ready for its runs.
pub(super) struct Work {
    pub(super) comparison: Comparison,
    pub(super) ready: Vec<ReadyVariant>,
    /// The variants that are to have a run on each board of the shard.
    pub(super) asked: Vec<String>,
    pub(super) shard: Shard,
    /// The index of the board and the variant's name for each stored run that is replaced.
    pub(super) again: BTreeSet<(usize, String)>,
    pub(super) folder: Option<Folder>,
}

/// The indices of a board and of a ready variant.
type Place = (usize, usize);

/// A run, and why its result cannot be true, if the solver found that.
type Outcome = Result<(Place, VariantRun, Option<String>), LabError>;

impl Work {
    /// Adds the runs that the comparison lacks, and saves each as it ends. `listen` hears of them in order.
    pub(super) fn complete<E: From<LabError>>(
        &mut self,
        cases: &[Case<Instance>],
        jobs: NonZeroUsize,
        cancel: &Cancel,
        listen: impl FnMut(Event<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let ready: Vec<ReadyVariant> = std::mem::take(&mut self.ready);
        let places = (0..cases.len()).flat_map(|board| (0..ready.len()).map(move |it| (board, it)));
        let missing: Vec<Place> =
            places.filter(|&(board, it)| self.lacks(board, &ready[it].name)).collect();
        let (jobs, queue) = (jobs.get().min(missing.len()), Mutex::new(missing.into_iter()));
        let run_next = || -> Option<Outcome> {
            let place: Place = lock(&queue).next().filter(|_| !cancel.is_cancelled())?;
            Some(run_one(&cases[place.0], place, &ready[place.1]))
                .filter(|it| it.is_err() || !cancel.is_cancelled())
        };
        if jobs <= 1 {
            return self.gather(cases, &ready, run_next, listen);
        }
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel::<Outcome>();
            for sender in vec![sender; jobs] {
                scope.spawn(move || std::iter::from_fn(run_next).all(|it| sender.send(it).is_ok()));
            }
            self.gather(cases, &ready, || receiver.recv().ok(), listen)
                .inspect_err(|_| cancel.cancel())
        })
    }

    fn is_asked(&self, board: usize, variant: &String) -> bool {
        self.shard.has(board) && self.asked.contains(variant)
    }

    fn lacks(&self, board: usize, variant: &String) -> bool {
        self.comparison.run(board, variant).is_none()
            && (self.is_asked(board, variant) || self.again.contains(&(board, variant.clone())))
    }

    /// Goes through the places in order, and waits at each for its run. `next` gives whichever run ends next, and
    /// nothing once the comparison is cancelled.
    fn gather<E: From<LabError>>(
        &mut self,
        cases: &[Case<Instance>],
        ready: &[ReadyVariant],
        mut next: impl FnMut() -> Option<Outcome>,
        mut listen: impl FnMut(Event<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        // A variant's first run also bears the time that making it ready took.
        let mut setups: Vec<Duration> = ready.iter().map(|it| it.setup).collect();
        for (board, case) in cases.iter().enumerate() {
            let mut faults: Vec<String> = Vec::new();
            if let (Err(reason), true) = (&case.task, self.shard.has(board)) {
                listen(Event::Invalid(reason))?;
            }
            for ReadyVariant { name, solver, .. } in ready {
                if self.lacks(board, name) && !solver.options().cancel.is_cancelled() {
                    listen(Event::Running { board, variant: name })?;
                }
                while self.lacks(board, name) {
                    let Some(((its_board, variant), mut run, fault)) = next().transpose()? else {
                        break;
                    };
                    let setup = Duration::from_secs_f64(run.setup_seconds)
                        + std::mem::take(&mut setups[variant]);
                    run.setup_seconds = setup.as_secs_f64();
                    faults.extend(fault);
                    if let Some(folder) =
                        self.folder.as_mut().filter(|_| cases[its_board].task.is_ok())
                    {
                        if let Some(machine) = folder.other_machine() {
                            listen(Event::Warning(&format!(
                                "earlier runs were timed on {machine}"
                            )))?;
                        }
                        folder.save(&run)?;
                    }
                    self.comparison.add(run);
                }
                let Some(run) =
                    self.comparison.run(board, name).filter(|_| self.is_asked(board, name))
                else {
                    continue;
                };
                let fault = case.known.and_then(|known| verify::contradiction(known, &run.record));
                faults.extend(fault.map(|fault| format!("{fault}, says `{}`", run.variant)));
                listen(Event::Finished(run))?;
            }
            for fault in faults.iter().chain(&self.comparison.contradictions(board)) {
                listen(Event::Contradiction(fault))?;
            }
        }
        Ok(())
    }
}

fn run_one(
    Case { id, task, .. }: &Case<Instance>,
    place: Place,
    variant: &ReadyVariant,
) -> Outcome {
    let (started, mut fault) = (Instant::now(), None);
    let blank = || Record::new(id.clone(), &variant.solver, Notation::default());
    let record: Record = match task {
        Err(reason) => blank().invalid(None, reason.clone()),
        Ok(task) => match variant.solver.solve_instance(task, |_| {}) {
            Err(SolveError::Unsuited(reason)) => blank().invalid(Some(task.clone()), reason),
            Err(SolveError::Refuted(reason)) => {
                fault = Some(format!("{} {id}: {reason}", blank().terms.noun()));
                blank().invalid(Some(task.clone()), reason)
            }
            answer => blank().answered(task.clone(), answer?),
        },
    };
    let setup: Duration = started.elapsed().saturating_sub(Duration::from_secs_f64(record.seconds));
    Ok((
        place,
        VariantRun::new(record, variant.name.clone(), place.0 + 1, setup.as_secs_f64()),
        fault,
    ))
}
