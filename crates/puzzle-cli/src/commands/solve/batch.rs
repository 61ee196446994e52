//! Runs a batch of boards on a solver's threads, and prints the results in input order.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzle_core::Cancel;
use puzzle_report::Record;
use puzzle_report::internal::text::{Summary, count, counted};
use puzzle_search::Solver;

use crate::exit::Exit;
use crate::input::{Case, Cases};
use crate::output::terminal::{self, Meter};
use crate::output::{InOrder, Layout, print};
use crate::sync::lock;

/// How long a finished result may wait to be printed.
const TICK: Duration = Duration::from_millis(20);
/// A batch that ends sooner needs no progress bar.
const QUIET: Duration = Duration::from_millis(500);

/// While a lot of boards is solved this quickly, the next may be larger.
const LOT_TIME: Duration = Duration::from_micros(500);

/// What the threads share.
struct Shared {
    cases: std::iter::Peekable<Cases>,
    lots: usize,
    output: InOrder,
    tally: Tally,
    failure: Option<anyhow::Error>,
}

#[derive(Default)]
struct Tally {
    summary: Summary,
    exit: Exit,
}

impl Shared {
    /// Fills `lot` with the next boards, and numbers it. Taking the lock costs as much as solving a
    /// 3x3 board, so those go several at a time. Any larger one goes alone.
    fn take(&mut self, most: usize, lot: &mut Vec<Case>) -> Option<usize> {
        let is_tiny = |case: &Case| case.task.as_ref().is_ok_and(|it| it.0.size().cells() <= 9);
        lot.push(self.cases.next()?);
        while lot.len() < most && is_tiny(&lot[0]) {
            let Some(case) = self.cases.next_if(is_tiny) else { break };
            lot.push(case);
        }
        self.lots += 1;
        Some(self.lots - 1)
    }
}

pub(super) struct Batch<'a> {
    pub(super) solver: &'a Solver,
    pub(super) layout: &'a Layout,
    /// Thrown by Ctrl-C, and here when an error ends the run.
    pub(super) cancel: &'a Cancel,
    /// The most boards to solve at a time.
    pub(super) side_by_side: usize,
}

impl Batch<'_> {
    pub(super) fn run(
        &self,
        cases: Cases,
        solve: impl Fn(Case) -> anyhow::Result<(Record, Exit)> + Sync,
    ) -> anyhow::Result<Exit> {
        let (total, started) = (cases.len() as u64, Instant::now());
        let shared = Mutex::new(Shared {
            cases: cases.peekable(),
            lots: 0,
            output: InOrder::default(),
            tally: Tally::default(),
            failure: None,
        });
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            scope.spawn(|| {
                (
                    self.solver.spread(self.side_by_side, || self.work(&shared, &solve)),
                    drop(running),
                )
            });
            let meter = Meter::default();
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let mut shared = lock(&shared);
                let flushed = shared.output.flush();
                self.fail_on(flushed.map_err(Into::into), &mut shared);
                if total > 1 && started.elapsed() > QUIET {
                    let (done, all) = (shared.tally.summary.boards(), counted(total, "board"));
                    meter.show(Some(done as f64 / total as f64), || {
                        format!("{} of {all}", count(done))
                    });
                }
            }
        });

        let mut shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        let flushed = shared.output.flush();
        shared.failure.map_or(Ok(()), Err)?;
        flushed?;
        let Tally { summary, exit } = shared.tally;
        if self.layout.has_summary() {
            print(summary.text(started.elapsed()))?;
        }
        if let left @ 1.. = total - summary.boards() {
            terminal::note(&format!("interrupted before {}", counted(left, "more board")));
        }
        Ok(if self.cancel.is_cancelled() { Exit::Interrupted } else { exit })
    }

    fn work(
        &self,
        shared: &Mutex<Shared>,
        solve: &impl Fn(Case) -> anyhow::Result<(Record, Exit)>,
    ) {
        let (mut lot, mut most): (Vec<Case>, usize) = (Vec::new(), 1);
        loop {
            let Some(number) = lock(shared).take(most, &mut lot) else { return };
            let (started, mut text, mut tally) = (Instant::now(), Vec::new(), Tally::default());
            let solved: anyhow::Result<()> = lot.drain(..).try_for_each(|case| {
                if !self.cancel.is_cancelled() {
                    let (record, exit) = solve(case)?;
                    self.layout.write(&record, &mut text);
                    tally.summary.add(&record);
                    tally.exit = tally.exit.max(exit);
                }
                Ok(())
            });
            most = if started.elapsed() < LOT_TIME { 2 * most.min(32) } else { 1 };

            let mut shared = lock(shared);
            shared.tally.summary.merge(&tally.summary);
            shared.tally.exit = shared.tally.exit.max(tally.exit);
            let written = shared.output.put(number, text);
            self.fail_on(solved.and(written.map_err(Into::into)), &mut shared);
            if self.cancel.is_cancelled() {
                return;
            }
        }
    }

    fn fail_on(&self, result: anyhow::Result<()>, shared: &mut Shared) {
        if let Err(error) = result {
            shared.failure.get_or_insert(error);
            self.cancel.cancel();
        }
    }
}
