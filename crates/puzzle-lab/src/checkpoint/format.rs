//! The lines of a checkpoint.
//!
//! # The format, version 3
//!
//! The first line is "puzzle checkpoint 3". The second has the length and the XXH3 hash of the lines
//! that follow, each as 16 hex digits. A save adds its lines and then updates those two, so it costs
//! only what is new, and bytes beyond that length are ignored. Each line is a JSON object with one of
//! these keys:
//!
//! | key | holds |
//! |---|---|
//! | `run` | first, once: a hash of the boards, the flags that decide the search, and a `fingerprint` |
//! | `finished` | a board's answer, as a list of the fields of [`Finished`]. Its moves are `udlr` |
//! | `begun` | a board's `algorithm`, the `time` so far, and a `ledger` of its counts, its `subtrees` and `from_goal` |
//!
//! A board is named by `task`, the 128-bit XXH3 hash of `BOARD>GOAL`, and its last line counts. The
//! file is rewritten once half of it may be outdated. A subtree has a `path` from the board, or from
//! the goal if `from_goal` is true. Each step is an index into the moves that pruning leaves, in the
//! order `udlr`. A subtree also has `f`, below which it holds no solution, and the `deepest` g and the
//! `size` of its last search. The least `f` is the bound, and the subtrees with a greater one are
//! finished.
//!
//! Versions 1 and 2 resume too, and become version 3 at their first save. They have no fingerprint, and
//! `finished` is an object. Their hash is on the last line instead of the second, and covers everything
//! before it. Version 1 also lacks `from_goal`.

use std::time::Duration;

use puzzle_core::{Cost, Notation};
use puzzle_search::parallel::ProofState;
use puzzle_search::{Answer, Details, Instance, Moves, Solutions, Status, Stop};
use serde::{Deserialize, Serialize};

use crate::fingerprint::Fingerprint;

/// How the line of a finished board begins.
pub(super) const FINISHED: &str = r#"{"finished":"#;

/// One line.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Section {
    #[serde(rename = "run")]
    Purpose(Purpose),
    /// [`Finished::write`] writes these.
    #[serde(skip_serializing)]
    Finished(Box<Finished>),
    Begun(Begun),
}

/// What the checkpoint is for.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Purpose {
    pub(super) boards: String,
    pub(super) search: String,
    /// Versions 1 and 2 lack it.
    #[serde(default)]
    pub(super) fingerprint: Fingerprint,
}

/// The name of a board with its goal: a hash, which is written in hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct TaskId(pub(super) u128);

impl From<TaskId> for String {
    fn from(TaskId(hash): TaskId) -> Self {
        format!("{hash:032x}")
    }
}

impl TryFrom<String> for TaskId {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&digits, 16).map(Self)
    }
}

/// A board's answer. Versions 1 and 2 have it as an object. Version 3 has the values alone, as a list in
/// this order, which is a third as long.
#[derive(Deserialize)]
pub(super) struct Finished {
    pub(super) task: TaskId,
    moves: String,
    cost: Option<Cost>,
    lower_bound: Option<Cost>,
    solutions: Option<(Vec<String>, bool)>,
    algorithm: Option<String>,
    heuristic: Option<String>,
    start_estimate: Option<Cost>,
    expanded: u64,
    generated: u64,
    peak_nodes: u64,
    threads: usize,
    time: Duration,
    // Version 1 lacks these two.
    #[serde(default)]
    details: Details,
    cut_short: Option<Stop>,
    /// The depth limit that it was found under. Versions 1 and 2 lack it.
    pub(super) depth_limit: Option<Cost>,
}

/// A proof that has not come to its end.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Begun {
    pub(super) task: TaskId,
    pub(super) algorithm: String,
    pub(super) time: Duration,
    #[serde(rename = "ledger")]
    pub(super) proof: ProofState,
}

impl Finished {
    /// Writes the line for an answer.
    pub(super) fn write(
        (task, instance): (TaskId, &Instance),
        answer: &Answer<Moves>,
        depth_limit: Option<Cost>,
        out: &mut Vec<u8>,
    ) {
        let spell = |moves: &Moves| instance.write_moves(moves, Notation::Blank);
        let listed = |all: &Solutions<Moves>| -> (Vec<String>, bool) {
            (all.listed.iter().map(spell).collect(), all.is_complete)
        };
        let Answer { counters, details, time, .. } = answer;
        let values = (
            task,
            answer.moves.as_ref().map(spell).unwrap_or_default(),
            answer.cost,
            answer.lower_bound,
            answer.solutions.as_ref().map(listed),
            &answer.algorithm,
            &answer.heuristic,
            answer.start_estimate,
            counters.expanded,
            counters.generated,
            counters.peak_nodes,
            counters.threads,
            (time.as_secs(), time.subsec_nanos()),
            (
                details.reexpanded,
                details.necessary_expanded,
                details.expanded_backward,
                details.max_depth,
                details.max_frontier,
                &details.incumbents,
            ),
            answer.cut_short,
            depth_limit,
        );
        out.extend(FINISHED.as_bytes());
        serde_json::to_writer(&mut *out, &values).expect("writing to memory");
        out.extend(b"}\n");
    }

    /// The answer to that problem, unless its moves cannot be read.
    pub(super) fn answer(self, instance: &Instance) -> Option<Answer<Moves>> {
        let read = |text: &String| instance.read_moves(text, Notation::Blank).ok();
        let mut answer = Answer::new(Status::Solved);
        (answer.moves, answer.cost, answer.lower_bound) =
            (Some(read(&self.moves)?), self.cost, self.lower_bound);
        if let Some((listed, is_complete)) = self.solutions {
            answer.solutions = Some(Solutions {
                listed: listed.iter().map(read).collect::<Option<_>>()?,
                is_complete,
            });
        }
        (answer.algorithm, answer.heuristic) = (self.algorithm, self.heuristic);
        (answer.start_estimate, answer.time) = (self.start_estimate, self.time);
        (answer.counters.expanded, answer.counters.generated) = (self.expanded, self.generated);
        (answer.counters.peak_nodes, answer.counters.threads) = (self.peak_nodes, self.threads);
        (answer.details, answer.cut_short) = (self.details, self.cut_short);
        Some(answer)
    }
}

impl Section {
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        serde_json::to_writer(&mut *out, self).expect("writing to memory");
        out.push(b'\n');
    }

    pub(super) fn read(line: &[u8]) -> Result<Self, String> {
        serde_json::from_slice(line).map_err(|error| format!("it is damaged: {error}"))
    }
}
