//! What stored files need to know about a list of cases.

use puzzle_core::Board;
use puzzle_formats::Case;

/// Tells one input from another by its ids, boards and goals. Stored files depend on it.
pub(crate) fn checksum(cases: &[Case]) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for Case { id, task, .. } in cases {
        let task: String =
            task.as_ref().map(|(board, goal)| format!("{board}>{goal}")).unwrap_or_default();
        hasher.update(format!("{id}\0{task}\n").as_bytes());
    }
    format!("{:016x}", hasher.digest())
}

/// The goal of each case that has one.
pub(crate) fn goals(cases: &[Case]) -> impl DoubleEndedIterator<Item = &Board> {
    cases.iter().filter_map(|case| Some(&case.task.as_ref().ok()?.1))
}
