//! The notes that say how to read a comparison's tables and plots.

use std::collections::{BTreeMap, BTreeSet};

use super::{BoardRuns, Comparison, Given};
use crate::terms::Terms;
use crate::text::{count, counted};
use crate::{Record, Status};

impl Comparison {
    /// All the notes under a summary.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> = Vec::new();
        if let wrong @ 1.. = self.all_contradictions().len() as u64 {
            notes.push(format!("WRONG: other runs contradict {}.", counted(wrong, "run")));
        }
        notes.extend(self.disproof());
        notes.extend(self.stops(0..self.variants.len()));
        notes.extend(self.explanations());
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
                    stated.or(board.searched(variant).is_none().then_some("it has not been run"));
                reason.into_iter().for_each(|reason| *stops.entry(reason).or_default() += 1);
            }
            let name: &str = &self.variants[variant].name;
            let note = |(reason, runs)| format!("{name}, on {} of {all}: {reason}.", count(runs));
            notes.extend(stops.into_iter().map(note));
        }
        notes
    }

    /// The conditions, what the columns mean, and what is left out.
    pub(super) fn explanations(&self) -> Vec<String> {
        let (mut notes, noun): (Vec<String>, &str) =
            (vec![self.conditions.clone()], self.terms.noun());
        notes.push(format!(
            "Means of nodes and time are over the {} that can be solved. ≥ marks one with runs that \
             were cut short, which count what they had done. Lengths are over the {noun}s that the \
             variant solved, and ratios over those that both it and {} finished. A value that covers fewer \
             {noun}s says on how many.",
            self.counted(self.solvable().0.len()),
            self.variants[self.baseline].name
        ));
        notes.push(format!(
            "Ratios are geometric means {noun} by {noun}, with 95% confidence intervals. Excess is over \
             the best solutions known, peak is nodes stored, and b* is the effective branching \
             factor. Setup is the total for tables, which is no part of the time."
        ));
        for (given, why) in [(Given::Unsolvable, "Unsolvable"), (Given::Unreadable, "Not readable")]
        {
            if let boards @ 1.. = self.boards.iter().filter(|board| board.given == given).count() {
                notes.push(format!("{why}: {}.", self.counted(boards)));
            }
        }
        notes.extend((0..self.variants.len()).filter_map(|variant| self.ran_as(variant)));
        notes.extend(self.caveat_on_times());
        notes
    }

    /// Outside tiles, two algorithms are faster than the rest for a reason that is not their own.
    pub(super) fn caveat_on_times(&self) -> Option<String> {
        let is_compiled = |spec: &str| matches!(spec.split(':').next(), Some("astar" | "idastar"));
        let specs = self.runs().filter_map(|run| run.record.algorithm.as_deref());
        let is_mixed: bool = specs.map(is_compiled).collect::<BTreeSet<bool>>().len() == 2;
        (is_mixed && matches!(self.terms, Terms::Other(_))).then(|| {
            "Only astar and idastar are compiled for this domain, so compare them with the others \
             by nodes and not by time."
                .to_owned()
        })
    }

    /// What ran, where the name does not say.
    fn ran_as(&self, variant: usize) -> Option<String> {
        let name: &str = &self.variants[variant].name;
        let pair = |record: &Record| -> Option<String> {
            let (algorithm, heuristic) =
                record.algorithm.as_ref().zip(record.heuristic.as_ref())?;
            let is_plain: bool = algorithm == name && heuristic == "zero";
            Some(format!("{algorithm}/{heuristic}")).filter(|pair| !is_plain && pair != name)
        };
        let records = self.runs_of(variant).map(|run| &run.record);
        let ran: BTreeSet<String> =
            records.filter(|it| it.status != Status::Unsolvable).filter_map(pair).collect();
        (!ran.is_empty()).then(|| format!("{name} ran as {}.", Vec::from_iter(ran).join(" and ")))
    }
}
