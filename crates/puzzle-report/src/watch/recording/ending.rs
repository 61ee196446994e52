//! What can be said of a recorded search once it has ended.

use std::collections::BTreeSet;

use puzzle_search::toolkit::Precedence;
use puzzle_search::{Expansion, Visit};

use super::columns::{Tree, WaitColumns};
use super::open_lists::{self, Child, Wait};
use super::recorder::Recording;
use crate::Record;

/// The most nodes of an open list that are given one by one.
const MOST_LISTED: usize = 100;

/// The nodes that wait after an expansion.
pub struct OpenNodes<'a> {
    pub(crate) count: usize,
    /// The first of them, each with whether it is on the side of the goal.
    pub(crate) first: Vec<(&'a Visit, bool)>,
}

impl Recording {
    /// What the page reads, given the search's result.
    pub(crate) fn into_tree(mut self, record: &Record) -> Tree {
        self.finish(record);
        self.tree
    }

    /// The open list after each of the `expansions` that it was given. `record` is the search's result.
    pub fn open_lists<'a>(
        mut self,
        record: &Record,
        expansions: &'a [Expansion],
    ) -> impl Iterator<Item = OpenNodes<'a>> + use<'a> {
        let waits: Vec<Wait> = self.finish(record);
        let mut changes: Vec<Vec<usize>> = vec![Vec::new(); self.steps.len() + 1];
        for (rank, wait) in waits.iter().enumerate() {
            [wait.during.start, wait.during.end]
                .into_iter()
                .for_each(|step| changes[step].push(rank));
        }
        let mut open: BTreeSet<usize> = BTreeSet::new();
        changes.into_iter().take(expansions.len()).map(move |ranks| {
            for rank in ranks {
                if !open.remove(&rank) {
                    open.insert(rank);
                }
            }
            let visit = |&rank: &usize| {
                let (child, parent) = (waits[rank].child, self.children[waits[rank].child].parent);
                (
                    &expansions[parent].children[child - self.steps[parent].children.start],
                    expansions[parent].is_backward,
                )
            };
            OpenNodes {
                count: open.len(),
                first: open.iter().take(MOST_LISTED).map(visit).collect(),
            }
        })
    }

    /// Completes the tree, given the search's result.
    fn finish(&mut self, record: &Record) -> Vec<Wait> {
        self.mark_solution(record);
        // A search from one end ends by taking the goal from its open list.
        let is_whole: bool =
            record.expanded == self.steps.len() as u64 && self.steps.iter().all(|it| it.side == 0);
        let end: Option<usize> = self.tree.line.last().copied().filter(|_| is_whole);
        if let Some(goal) = self.children.iter_mut().rfind(|it| Some(it.node) == end) {
            goal.expansions.push(self.steps.len());
        }
        let waits: Vec<Wait> = open_lists::waits(&self.steps, &self.children);
        self.tree.waits = WaitColumns {
            node: waits.iter().map(|it| self.children[it.child].node).collect(),
            from: waits.iter().map(|it| it.during.start).collect(),
            until: waits.iter().map(|it| it.during.end).collect(),
        };
        self.tree.is_depth_first =
            !self.steps.is_empty() && self.steps.iter().all(|it| it.is_depth_first && it.side == 0);
        let is_ordered = |it: &Child| {
            matches!(it.precedence, Precedence::Sorted { .. } | Precedence::Stack { .. })
        };
        self.tree.is_ordered =
            self.children.iter().all(is_ordered) || self.steps.iter().all(|it| it.bound.is_some());
        waits
    }
}
