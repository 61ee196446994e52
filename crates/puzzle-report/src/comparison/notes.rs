//! The notes that say how to read a comparison's tables and plots.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::halves;
use super::statistic::{BRANCHING, Kind, Measure, PEAK};
use super::{BoardRuns, Comparison, Given};
use crate::Status;
use crate::text::{count, counted};

impl Comparison {
    /// All the notes under a summary with those columns.
    pub(super) fn notes(&self, columns: &[Kind]) -> Vec<String> {
        let mut notes: Vec<String> = Vec::new();
        if let wrong @ 1.. = self.all_contradictions().len() as u64 {
            notes.push(format!("WRONG: other runs contradict {}.", counted(wrong, "run")));
        }
        notes.extend(self.disproof());
        notes.extend(self.stops(0..self.variants.len()));
        notes.extend(self.explanations(columns));
        notes
    }

    /// What the input says that runs have disproved, if anything.
    pub(super) fn disproof(&self) -> Option<String> {
        let boards: usize = self.boards.iter().filter(|board| board.is_disproved()).count();
        let note = format!(
            "WRONG: runs disprove the input's shortest length on {}, so it is not used there.",
            self.counted(boards)
        );
        (boards > 0).then_some(note)
    }

    /// For each of some variants, which limits struck and how often, and what it has no run for.
    pub(super) fn stops(&self, variants: impl IntoIterator<Item = usize>) -> Vec<String> {
        let boards: Vec<&BoardRuns> = self.solvable().0;
        let all: String = self.counted(boards.len());
        let mut notes: Vec<String> = Vec::new();
        for variant in variants {
            let mut stops: BTreeMap<&str, u64> = BTreeMap::new();
            for board in &boards {
                let stated = board.record(variant).and_then(|it| it.reason.as_deref());
                let reason =
                    stated.or(board.record(variant).is_none().then_some("it has not been run"));
                reason.into_iter().for_each(|reason| *stops.entry(reason).or_default() += 1);
            }
            let name: &str = &self.variants[variant].name;
            let note = |(reason, runs)| format!("{name}, on {} of {all}: {reason}.", count(runs));
            notes.extend(stops.into_iter().map(note));
        }
        notes
    }

    /// What the marks and some columns mean.
    fn legend(&self, columns: &[Kind]) -> Vec<String> {
        let (noun, baseline) = (self.terms.noun(), &self.variants[self.baseline].name);
        let has = |is_it: &dyn Fn(Kind) -> bool| columns.iter().any(|&it| is_it(it));
        let shows = |measure: &Measure| {
            has(&|it| matches!(it, Kind::Mean(it) | Kind::Median(it) if it.is(measure)))
        };
        let is_whole: bool = self.stops(0..self.variants.len()).is_empty();
        let means: [(bool, String); 2] = [
            (
                true,
                format!(
                    "Means are over the {} that can be solved.",
                    self.counted(self.solvable().0.len())
                ),
            ),
            (
                !is_whole,
                format!(
                    "≥ marks one with runs that were cut short, which count what they had done. A {} is over the \
                 {noun}s that the variant solved, and a value that covers fewer {noun}s says so.",
                    self.terms.measure()
                ),
            ),
        ];
        let terms: [(bool, String); 6] = [
            (
                has(&|it| matches!(it, Kind::Ratio(_))),
                format!(
                    "Ratios are to {baseline}, on the {noun}s that both finished. They are geometric means, with 95% confidence intervals."
                ),
            ),
            (
                has(&|it| matches!(it, Kind::Excess)),
                "Excess is over the best solutions known.".to_owned(),
            ),
            (
                has(&|it| matches!(it, Kind::Optimal)),
                format!("The share of optimal solutions is of all those {noun}s."),
            ),
            (shows(PEAK), "Peak is the most nodes stored.".to_owned()),
            (shows(BRANCHING), "b* is the effective branching factor.".to_owned()),
            (
                has(&|it| matches!(it, Kind::Setup)),
                "Setup is the total for tables, which is no part of the time.".to_owned(),
            ),
        ];
        let joined = |sentences: &[(bool, String)]| {
            sentences
                .iter()
                .filter(|it| it.0)
                .map(|it| it.1.as_str())
                .collect::<Vec<&str>>()
                .join(" ")
        };
        [joined(&means), joined(&terms)].into_iter().filter(|it| !it.is_empty()).collect()
    }

    /// The conditions, what those columns mean, and what is left out.
    pub(super) fn explanations(&self, columns: &[Kind]) -> Vec<String> {
        let mut notes: Vec<String> = [vec![self.conditions.clone()], self.legend(columns)].concat();
        if let others @ 1.. = self.boards.len() - self.own_boards().count() {
            notes.push(format!(
                "Left out: {} of the {}, which no run is for.",
                count(others as u64),
                self.counted(self.boards.len())
            ));
        }
        for (given, why) in [(Given::Unsolvable, "Unsolvable"), (Given::Unreadable, "Not readable")]
        {
            if let boards @ 1.. = self.boards.iter().filter(|board| board.given == given).count() {
                notes.push(format!("{why}: {}.", self.counted(boards)));
            }
        }
        notes.extend(self.choices());
        notes.extend(self.caveat_on_times());
        notes
    }

    /// Outside tiles, some variants are slower than the rest for a reason that is not their own.
    pub(super) fn caveat_on_times(&self) -> Option<String> {
        let generic = self.variants.iter().filter(|it| it.is_generic);
        let names: BTreeSet<&str> =
            generic.filter_map(|it| it.name.split([':', '/']).next()).collect();
        (!names.is_empty() && self.variants.iter().any(|it| !it.is_generic)).then(|| {
            format!(
                "A node of {} can take up to three times as long as it need, since only the others are compiled \
                 for this domain. Compare them by nodes, and not by time.",
                Vec::from_iter(names).join(" or ")
            )
        })
    }

    /// What ran, where a name leaves that to `auto`. Variants that got the same heuristic share a sentence.
    fn choices(&self) -> Vec<String> {
        let (mut notes, mut heuristics): (Vec<String>, BTreeMap<&str, BTreeSet<&str>>) =
            Default::default();
        for (variant, name) in self.names().enumerate() {
            let records = self
                .runs_of(variant)
                .map(|run| &run.record)
                .filter(|it| it.status != Status::Unsolvable);
            let ran: BTreeSet<(&str, &str)> = records
                .filter_map(|it| it.algorithm.as_deref().zip(it.heuristic.as_deref()))
                .collect();
            match (halves(name), &Vec::from_iter(ran)[..]) {
                (_, []) => {}
                ((own, None), &[(algorithm, "zero")]) if own == algorithm => {}
                ((own, Some(its)), &[(algorithm, heuristic)])
                    if (own, its) == (algorithm, heuristic) => {}
                ((own, None), &[(algorithm, heuristic)]) if own == algorithm => {
                    heuristics.entry(heuristic).or_default().extend(name.split(':').next());
                }
                (_, ran) => {
                    let pairs: Vec<String> = ran
                        .iter()
                        .map(|(algorithm, heuristic)| format!("{algorithm}/{heuristic}"))
                        .collect();
                    notes.push(format!("{name} ran as {}.", pairs.join(" and ")));
                }
            }
        }
        let shared = |(heuristic, names): (&str, BTreeSet<&str>)| {
            format!(
                "With no heuristic named, {} ran with {heuristic}.",
                Vec::from_iter(names).join(", ")
            )
        };
        heuristics.into_iter().map(shared).chain(notes).collect()
    }
}
