//! What all runs of a comparison have in common.

use bytesize::ByteSize;
use puzzle_core::{Cost, Metric};
use puzzle_formats::Case;
use puzzle_report::text::{counted, duration};
use puzzle_search::domains::AnyFamily;
use puzzle_search::{Instance, Options, Stop};
use serde::{Deserialize, Serialize};

use crate::LabError;
use crate::cases::Checksum;
use crate::fingerprint::domain_identity;

/// What all runs in a folder have in common.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Conditions {
    pub(super) boards: usize,
    boards_checksum: String,
    /// Unless it is tiles: its spec, with a hash of each file in place of the path.
    pub(super) domain: Option<String>,
    metric: String,
    /// Only if it is not the default.
    move_order: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    textbook: bool,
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
            textbook: options.textbook,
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

    pub(super) fn metric(&self) -> Option<Metric> {
        self.metric.parse().ok()
    }

    /// Takes on the limits that are higher `now`, and says what each of those stops a search with. The depth limit is
    /// not among them, since it also changes searches that never reach it.
    pub(super) fn raise(&mut self, now: &Self) -> Vec<Stop> {
        fn raise<T: PartialOrd + Copy>(limit: &mut Option<T>, now: Option<T>) -> bool {
            let is_higher: bool = limit.is_some_and(|limit| now.is_none_or(|now| now > limit));
            *limit = if is_higher { now } else { *limit };
            is_higher
        }
        let raised: [(Stop, bool); 3] = [
            (Stop::Time, raise(&mut self.time_limit_seconds, now.time_limit_seconds)),
            (Stop::Nodes, raise(&mut self.node_limit, now.node_limit)),
            // The default is a limit too, and may be a lower one.
            (
                Stop::Memory,
                now.memory_limit.is_some() && raise(&mut self.memory_limit, now.memory_limit),
            ),
        ];
        raised.into_iter().filter_map(|(stop, is_higher)| is_higher.then_some(stop)).collect()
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
        } else if self.textbook != now.textbook {
            return Some(format!("{}--textbook", if self.textbook { "" } else { "no " }));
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

    /// For a summary, given the sizes of the boards, or else the domain.
    pub(super) fn sentence(
        &self,
        kinds: impl Iterator<Item = String>,
        seed: Option<u64>,
    ) -> String {
        let kinds: String = kinds.collect::<Vec<String>>().join(", ");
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
        let counting: &str =
            if self.textbook { " The move back to a node's parent is generated too." } else { "" };
        format!("{subject}{counting} Each run may use {}.", given.join(", "))
    }

    /// What follows that sentence, if runs were made so many at once.
    pub(super) fn sharing(jobs: usize) -> String {
        match jobs {
            0 | 1 => String::new(),
            _ => format!(
                " Up to {jobs} runs shared the machine, so the times may be longer than those of runs alone."
            ),
        }
    }
}
