//! The record of how a comparison's runs were made. `docs/comparing.md` describes the format.
//!
//! Formats 1 and 2 have no `fingerprints` or `plots`. Format 1 also has no `baseline`, and its `runs.csv`
//! ends with `setup_seconds`. The boards' checksum in `conditions` is XXH3 of each board's id, a zero
//! byte, `BOARD>GOAL` and a line break.

use std::collections::BTreeMap;
use std::time::SystemTime;

use puzzle_report::Variant;
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use crate::fingerprint::Fingerprint;
use crate::machine;

pub(super) const FORMAT: u64 = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) format: u64,
    pub(super) conditions: Conditions,
    /// In the order in which they joined, which decides their colours.
    pub(super) variants: Vec<Variant>,
    /// The name of the one that ratios refer to. If there is none, as in format 1, it is the first.
    pub(super) baseline: Option<String>,
    /// What each variant's runs rest on, by its name. Formats 1 and 2 lack them.
    #[serde(default)]
    pub(super) fingerprints: BTreeMap<String, Fingerprint>,
    /// The plots that the comparison has written, and so may replace or delete. Formats 1 and 2 lack them.
    #[serde(default)]
    pub(super) plots: Vec<String>,
    /// The parameter that was last swept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) sweep: Option<String>,
    /// By the board's position: the two values between which the input puts the least cost.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) optimal: BTreeMap<usize, [f64; 2]>,
    /// The commands that added runs.
    pub(super) commands: Vec<Command>,
}

impl Manifest {
    pub(super) fn new(conditions: Conditions) -> Self {
        let (variants, baseline, fingerprints, plots, sweep, optimal, commands) =
            Default::default();
        Self {
            format: FORMAT,
            conditions,
            variants,
            baseline,
            fingerprints,
            plots,
            sweep,
            optimal,
            commands,
        }
    }

    /// The baseline that it was last given, as a name or as a user wrote it.
    pub(super) fn baseline(&self) -> Option<&str> {
        self.baseline.as_deref().or(self.commands.last().and_then(Command::baseline))
    }

    /// The most runs that any command made at once.
    pub(super) fn most_jobs(&self) -> usize {
        self.commands.iter().filter_map(|command| command.jobs).max().unwrap_or(1)
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Command {
    arguments: Vec<String>,
    version: String,
    pub(super) seed: Option<u64>,
    /// How many runs it made at once, if that was more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    jobs: Option<usize>,
    started: String,
    pub(super) machine: String,
}

impl Command {
    /// The one that is running.
    pub(super) fn new(arguments: Vec<String>, seed: Option<u64>, jobs: usize) -> Self {
        Self {
            arguments,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            seed,
            jobs: (jobs > 1).then_some(jobs),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            machine: machine::description(),
        }
    }

    /// The baseline that it asked for, if any. Format 1 keeps that nowhere else.
    fn baseline(&self) -> Option<&str> {
        let mut words = self.arguments.iter().skip_while(|word| !word.starts_with("--baseline"));
        words.next()?.strip_prefix("--baseline=").or(words.next().map(String::as_str))
    }

    /// For the report.
    pub(super) fn facts(&self) -> [(&'static str, String); 4] {
        let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_.,:=+/".contains(symbol);
        let word = |word: &String| match word.chars().all(is_plain) {
            true => format!(" {word}"),
            false => format!(" '{}'", word.replace('\'', r"'\''")),
        };
        [
            ("command", format!("puzzle{}", self.arguments.iter().map(word).collect::<String>())),
            ("version", self.version.clone()),
            ("started", self.started.clone()),
            ("machine", self.machine.clone()),
        ]
    }
}
