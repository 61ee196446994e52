//! What batches, comparisons and checkpoints need to know of their problems.

use std::collections::HashSet;

use puzzle_formats::{Case, Cases};
use puzzle_search::{Instance, State};

use crate::LabError;
use crate::error::ensure;

/// All of the cases at once, for a run that must keep them in memory. It refuses too many.
pub fn held(cases: Cases<Instance>) -> Result<Vec<Case<Instance>>, LabError> {
    let (count, mut cases) = (cases.len(), cases.peekable());
    match cases.peek().map(|case| &case.task) {
        Some(Ok(Instance::Tiles(board, _))) => ensure!(
            count <= 20_000_000 && count * board.size().cells() <= 1_000_000_000,
            "these {count} boards must all be kept in memory, and the limit is 20 million boards or a billion cells"
        ),
        _ => ensure!(
            count <= 10_000_000,
            "these {count} problems must all be kept in memory, and the limit is 10 million"
        ),
    }
    Ok(cases.collect())
}

/// A board's size, or else the domain.
pub(crate) fn kind(instance: &Instance) -> String {
    match instance {
        Instance::Tiles(board, _) => board.size().to_string(),
        other => other.family().map(|it| it.spec().to_string()).unwrap_or_default(),
    }
}

/// The first problem with each goal, of those that may have a solution.
pub(crate) fn first_of_each_goal(
    cases: impl Iterator<Item = Case<Instance>>,
) -> impl Iterator<Item = Instance> {
    let mut goals: HashSet<State> = HashSet::new();
    cases.filter_map(|case| case.task.ok()).filter(move |instance| {
        let goal: State = instance.goal();
        !goals.contains(&goal) && instance.is_solvable() != Some(false) && goals.insert(goal)
    })
}

/// A problem's start and goal as one text. Stored files depend on it.
pub(crate) fn ends(instance: &Instance) -> String {
    format!("{}>{}", instance.start(), instance.goal())
}

/// Tells one input from another by its ids, starts and goals. Stored files depend on it.
#[derive(Default)]
pub(crate) struct Checksum(xxhash_rust::xxh3::Xxh3);

impl Checksum {
    pub(crate) fn add(&mut self, Case { id, task, .. }: &Case<Instance>) {
        let task: String = task.as_ref().map(ends).unwrap_or_default();
        [id, "\0", &task, "\n"].into_iter().for_each(|part| self.0.update(part.as_bytes()));
    }

    pub(crate) fn finish(self) -> String {
        format!("{:016x}", self.0.digest())
    }
}

/// The problem of each case that has one.
pub(crate) fn tasks(cases: &[Case<Instance>]) -> impl DoubleEndedIterator<Item = &Instance> {
    cases.iter().filter_map(|case| case.task.as_ref().ok())
}
