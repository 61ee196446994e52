//! The lines of a checkpoint. `docs/long-runs.md` describes them.

use std::time::Duration;

use puzzle_core::{Cost, Move};
use puzzle_search::internal::ProofState;
use puzzle_search::{Answer, Details, Solutions, Status, Stop};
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

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

fn moves(letters: &str) -> Vec<Move> {
    letters.chars().filter_map(Move::from_letter).collect()
}

impl Finished {
    /// Writes the line for an answer.
    pub(super) fn write(
        task: TaskId,
        answer: &Answer,
        depth_limit: Option<Cost>,
        out: &mut Vec<u8>,
    ) {
        let listed = |all: &Solutions| -> (Vec<String>, bool) {
            (all.listed.iter().map(|it| letters(it)).collect(), all.is_complete)
        };
        let Answer { counters, details, time, .. } = answer;
        let values = (
            task,
            letters(answer.moves.as_deref().unwrap_or_default()),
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

    pub(super) fn answer(self) -> Answer {
        let mut answer = Answer::unsearched(Status::Solved);
        (answer.moves, answer.cost, answer.lower_bound) =
            (Some(moves(&self.moves)), self.cost, self.lower_bound);
        if let Some((listed, is_complete)) = self.solutions {
            let all: &mut Solutions = answer.solutions.insert(Solutions::default());
            (all.listed, all.is_complete) =
                (listed.iter().map(|it| moves(it)).collect(), is_complete);
        }
        (answer.algorithm, answer.heuristic) = (self.algorithm, self.heuristic);
        (answer.start_estimate, answer.time) = (self.start_estimate, self.time);
        (answer.counters.expanded, answer.counters.generated) = (self.expanded, self.generated);
        (answer.counters.peak_nodes, answer.counters.threads) = (self.peak_nodes, self.threads);
        (answer.details, answer.cut_short) = (self.details, self.cut_short);
        answer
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
