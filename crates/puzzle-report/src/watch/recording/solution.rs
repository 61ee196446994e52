//! Finds a search's solution in its recorded tree.

use std::collections::HashMap;

use puzzle_core::Metric;
use puzzle_search::{Instance, State};

use super::recorder::{Recording, hash};
use crate::Record;

/// The most states that are added to a tree so that it holds the whole solution.
const MOST_ADDED: usize = 200;

/// No move of a board that fits a page has more steps.
const LONGEST_RUN: usize = 32;

impl Recording {
    /// Finds the solution in the tree, and adds any part of it that was not recorded, unless that is too long.
    pub(super) fn mark_solution(&mut self, record: &Record) -> Option<()> {
        let (instance, metric) = (record.instance.as_ref()?, record.terms.metric());
        let mut states: Vec<Option<usize>> =
            vec![self.states.get(&hash(&instance.start())).copied()];
        let note = |rest: &Instance, _| states.push(self.states.get(&hash(&rest.start())).copied());
        instance.replay(record.path.as_ref()?, metric, note).ok()?;
        let (mut forward, last) = (self.along(0, &states, metric), states.len() - 1);
        states.reverse();
        let backward: Vec<(usize, usize)> = self
            .along(1, &states, metric)
            .into_iter()
            .map(|(at, node)| (last - at, node))
            .collect();

        // The sides met at the first state of the solution that both had generated.
        let others: HashMap<usize, usize> = backward.iter().copied().collect();
        let shared = forward.iter().filter_map(|&(at, node)| Some((at, [node, *others.get(&at)?])));
        let meeting =
            shared.min_by_key(|(_, nodes)| nodes.map(|it| self.ages[it]).into_iter().max());
        let join: usize = meeting.map(|it| it.0).or(backward.last().map(|it| it.0)).unwrap_or(last);
        forward.retain(|&(at, _)| at <= join);
        let mut line: Vec<usize> = forward.iter().map(|it| it.1).collect();
        let missing = forward.last().map_or(0, |it| it.0 + 1)..join + 1;
        if missing.len() > MOST_ADDED {
            return None;
        }
        let (mut added, mut at): (Vec<State>, usize) =
            (missing.contains(&0).then(|| instance.start()).into_iter().collect(), 0);
        let keep = |rest: &Instance, _| {
            at += 1;
            added.extend(missing.contains(&at).then(|| rest.start()));
        };
        instance.replay(record.path.as_ref()?, metric, keep).ok()?;
        added.iter().for_each(|state| line.push(self.node(line.last().copied(), 0, state)));
        line.extend(backward.iter().rev().filter(|it| it.0 >= join).map(|it| it.1));
        (self.tree.line, self.tree.meeting) = (line, meeting.map(|it| it.1));
        Some(())
    }

    /// The nodes of a side that hold some states in turn, for as long as it has them, each after the state's index.
    fn along(&self, side: u8, states: &[Option<usize>], metric: Metric) -> Vec<(usize, usize)> {
        // One move of a search in the multi metric is a whole run of steps.
        let longest: usize = if metric == Metric::Multi { LONGEST_RUN } else { 1 };
        let node = |parent: Option<usize>, at: usize| {
            Some((at, *self.known.get(&(parent, side, (*states.get(at)?)?))?))
        };
        let next = |&(at, parent): &(usize, usize)| {
            (at + 1..=at + longest).rev().find_map(|it| node(Some(parent), it))
        };
        std::iter::successors(node(None, 0), next).collect()
    }
}
