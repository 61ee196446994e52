//! Works on cases on several threads, and delivers the outputs in the order of the cases.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzle_core::Cancel;
use puzzle_formats::Case;
use puzzle_search::{Instance, Solver};

use crate::sync::lock;

/// While a group of boards is solved this quickly, the next may be larger, up to a size.
const GROUP_TIME: Duration = Duration::from_micros(500);
const LARGEST_GROUP: usize = 256;

/// The cases that no thread has taken yet.
struct Input<I: Iterator> {
    cases: Peekable<I>,
    groups: usize,
}

impl<I: Iterator<Item = Case<Instance>>> Input<I> {
    /// Fills `group` with the next boards, and numbers it. Taking the lock costs as much as solving a
    /// 3x3 board, so those go several at a time. Any larger one goes alone.
    fn take(&mut self, most: usize, group: &mut Vec<Case<Instance>>) -> Option<usize> {
        let is_tiny = |case: &Case<Instance>| matches!(&case.task, Ok(Instance::Tiles(board, _)) if board.size().cells() <= 9);
        group.push(self.cases.next()?);
        while group.len() < most && is_tiny(&group[0]) {
            let Some(case) = self.cases.next_if(is_tiny) else { break };
            group.push(case);
        }
        self.groups += 1;
        Some(self.groups - 1)
    }
}

/// Holds back each group's output until those before it have come.
struct Output<O, D, E> {
    next: usize,
    early: BTreeMap<usize, O>,
    deliver: D,
    failure: Option<E>,
}

impl<O, D: FnMut(O) -> Result<(), E>, E> Output<O, D, E> {
    fn put(&mut self, number: usize, output: O) -> Result<(), E> {
        self.early.insert(number, output);
        while let Some(output) = self.early.remove(&self.next) {
            self.next += 1;
            (self.deliver)(output)?;
        }
        Ok(())
    }
}

pub(super) fn run<O: Default + Send, E: Send>(
    solver: &Solver,
    threads: usize,
    cases: impl Iterator<Item = Case<Instance>> + Send,
    work: impl Fn(Case<Instance>, &mut O) -> Result<(), E> + Sync,
    deliver: impl FnMut(O) -> Result<(), E> + Send,
) -> Result<(), E> {
    let cancel: &Cancel = &solver.options().cancel;
    let threads: usize = threads.min(cases.size_hint().1.unwrap_or(usize::MAX));
    let input = Mutex::new(Input { cases: cases.peekable(), groups: 0 });
    let output = Mutex::new(Output { next: 0, early: BTreeMap::new(), deliver, failure: None });
    solver.threads().spread(threads, || {
        let (mut group, mut most): (Vec<Case<Instance>>, usize) = (Vec::new(), 1);
        while !cancel.is_cancelled() {
            let Some(number) = lock(&input).take(most, &mut group) else { return };
            let (started, mut made) = (Instant::now(), O::default());
            let mut wanted = group.drain(..).take_while(|_| !cancel.is_cancelled());
            let worked: Result<(), E> = wanted.try_for_each(|case| work(case, &mut made));
            most = if started.elapsed() < GROUP_TIME { LARGEST_GROUP.min(2 * most) } else { 1 };

            let mut output = lock(&output);
            if let Err(error) = worked.and(output.put(number, made)) {
                output.failure.get_or_insert(error);
                cancel.cancel();
            }
        }
    });
    output.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
}
