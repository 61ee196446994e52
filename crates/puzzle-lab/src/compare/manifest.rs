//! The record of how a comparison's runs were made. `docs/comparing.md` describes the format.

use std::collections::BTreeMap;
use std::time::SystemTime;

use bytesize::ByteSize;
use puzzle_core::Cost;
use puzzle_formats::Case;
use puzzle_report::Variant;
use puzzle_report::text::{counted, duration};
use puzzle_search::domains::AnyFamily;
use puzzle_search::{Instance, Options};
use serde::{Deserialize, Serialize};

use crate::cases::{Checksum, kind};
use crate::fingerprint::{Fingerprint, domain_identity};
use crate::{LabError, machine};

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
    /// The commands that added runs.
    pub(super) commands: Vec<Command>,
}

impl Manifest {
    pub(super) fn new(conditions: Conditions) -> Self {
        let (variants, baseline, fingerprints, plots, commands) = Default::default();
        Self { format: FORMAT, conditions, variants, baseline, fingerprints, plots, commands }
    }
}

/// What all runs in a folder have in common.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Conditions {
    boards: usize,
    boards_checksum: String,
    /// Unless it is tiles: its spec, with a hash of each file in place of the path.
    domain: Option<String>,
    metric: String,
    /// Only if it is not the default.
    move_order: Option<String>,
    threads: usize,
    time_limit_seconds: Option<f64>,
    node_limit: Option<u64>,
    depth_limit: Option<Cost>,
    /// Only if it was given, since the default changes from minute to minute.
    memory_limit: Option<u64>,
}

impl Conditions {
    pub(super) fn new(
        cases: &[Case<Instance>],
        options: &Options,
        domain: Option<&AnyFamily>,
    ) -> Self {
        let mut checksum = Checksum::default();
        cases.iter().for_each(|case| checksum.add(case));
        Self {
            boards: cases.len(),
            boards_checksum: checksum.finish(),
            domain: domain.map(|it| it.spec().to_string()),
            metric: options.metric.name().to_owned(),
            move_order: (!options.move_order.is_default()).then(|| options.move_order.to_string()),
            threads: options.threads.map_or(1, usize::from),
            time_limit_seconds: options.limits.time.map(|time| time.as_micros() as f64 / 1e6),
            node_limit: options.limits.nodes,
            depth_limit: options.limits.depth,
            memory_limit: options.limits.memory,
        }
    }

    /// The conditions as a folder stores them: with the content of the domain's files, not their paths.
    pub(super) fn for_folder(&self, domain: Option<&AnyFamily>) -> Result<Self, LabError> {
        Ok(Self { domain: domain.map(domain_identity).transpose()?, ..self.clone() })
    }

    /// The first setting that differs from `now`.
    pub(super) fn difference(&self, now: &Self) -> Option<String> {
        if self.domain != now.domain {
            return Some(format!("--domain {}", self.domain.as_deref().unwrap_or("tiles")));
        } else if self.boards_checksum != now.boards_checksum {
            return Some(format!(
                "other boards, ids or goals ({})",
                counted(self.boards as u64, "board")
            ));
        }
        let differing = self.flags().into_iter().zip(now.flags()).find(|(then, now)| then != now);
        differing.map(|((flag, value), _)| {
            value.map_or(format!("no {flag}"), |it| format!("{flag} {it}"))
        })
    }

    fn flags(&self) -> [(&'static str, Option<String>); 7] {
        let text = |limit: Option<u64>| limit.map(|limit| limit.to_string());
        [
            ("--metric", Some(self.metric.clone())),
            ("--move-order", self.move_order.clone()),
            ("--threads", Some(self.threads.to_string())),
            ("--time-limit", self.time_limit_seconds.map(|seconds| seconds.to_string())),
            ("--node-limit", text(self.node_limit)),
            ("--depth-limit", text(self.depth_limit)),
            ("--memory-limit", text(self.memory_limit)),
        ]
    }

    /// For a summary, given a task of each kind.
    pub(super) fn sentence(&self, tasks: &[&Instance], seed: Option<u64>) -> String {
        let kinds: String = tasks.iter().map(|task| kind(task)).collect::<Vec<String>>().join(", ");
        let drawn: String =
            seed.map(|seed| format!(", random with seed {seed}")).unwrap_or_default();
        let order: String =
            self.move_order.iter().map(|it| format!(" Move order: {it}.")).collect();
        let given: [Option<String>; 5] = [
            Some(counted(self.threads as u64, "thread")),
            self.time_limit_seconds.map(duration),
            self.node_limit.map(|nodes| counted(nodes, "expansion")),
            self.depth_limit.map(|depth| format!("depth {depth}")),
            self.memory_limit.map(|bytes| ByteSize(bytes).to_string()),
        ];
        let given: Vec<String> = given.into_iter().flatten().collect();
        let subject: String = match self.domain {
            Some(_) => format!("Domain: {kinds}{drawn}."),
            None => format!("Boards: {kinds}{drawn}. Metric: {}.{order}", self.metric),
        };
        format!("{subject} Each run may use {}.", given.join(", "))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Command {
    arguments: Vec<String>,
    version: String,
    seed: Option<u64>,
    started: String,
    pub(super) machine: String,
}

impl Command {
    /// The one that is running.
    pub(super) fn new(arguments: Vec<String>, seed: Option<u64>) -> Self {
        Self {
            arguments,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            seed,
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            machine: machine::description(),
        }
    }

    /// The baseline that it asked for, if any. Format 1 keeps that nowhere else.
    pub(super) fn baseline(&self) -> Option<&str> {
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
