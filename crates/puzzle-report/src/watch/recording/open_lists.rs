//! Works out which nodes wait after each expansion of a recorded search, and in what order.
//!
//! A search tells a trace what it generates and expands, how many nodes wait, and at best their [`Precedence`].
//! It does not say what it discards. That follows from those, and from what it expands later.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use puzzle_core::Cost;
use puzzle_search::toolkit::{Order, Precedence};

/// One generating of a node. IDA* generates a node many times.
#[derive(Clone)]
pub(super) struct Child {
    /// Its node in the recorded tree.
    pub(super) node: usize,
    /// The number of its state.
    pub(super) state: usize,
    /// The index of the expansion that generated it.
    pub(super) parent: usize,
    pub(super) g: Cost,
    pub(super) f: Cost,
    pub(super) precedence: Precedence,
    /// The indices of the expansions of it.
    pub(super) expansions: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Step {
    /// The index of the child that it expands, unless that is a root.
    pub(super) child: Option<usize>,
    pub(super) state: usize,
    pub(super) g: Cost,
    /// The indices of the children that it generates.
    pub(super) children: Range<usize>,
    pub(super) side: u8,
    pub(super) frontier: Option<usize>,
    pub(super) bound: Option<Cost>,
    /// Whether the search holds only its path, with the children of the nodes on that.
    pub(super) is_depth_first: bool,
}

/// A child that waits after each of the expansions with those indices.
pub(super) struct Wait {
    pub(super) child: usize,
    pub(super) during: Range<usize>,
}

/// The open list of one side, since it last began at a root.
#[derive(Default)]
struct Side {
    /// Each waiting child, with the index of the expansion since which it waits.
    waiting: BTreeMap<usize, usize>,
    /// Those of them that are never expanded, with the likeliest to be discarded first.
    spare: BTreeSet<(Cost, usize)>,
    /// For each state, its latest child to wait, and the g that it was expanded with.
    latest: HashMap<usize, usize>,
    closed: HashMap<usize, Cost>,
    /// The expansions on the path of a recursive search.
    path: Vec<usize>,
}

struct Sweep<'a> {
    steps: &'a [Step],
    children: &'a [Child],
    /// The index of the expansion that is being followed.
    now: usize,
    side: Side,
    waits: Vec<Wait>,
}

/// Every wait. Those during any one expansion are in the order of the open list, with the forward side's first.
pub(super) fn waits(steps: &[Step], children: &[Child]) -> Vec<Wait> {
    let mut sweep = Sweep { steps, children, now: 0, side: Side::default(), waits: Vec::new() };
    for side in [0, 1] {
        for now in (0..steps.len()).filter(|&it| steps[it].side == side) {
            sweep.now = now;
            sweep.follow(&steps[now]);
        }
        sweep.now = steps.len();
        sweep.restart();
    }
    let mut waits: Vec<Wait> = std::mem::take(&mut sweep.waits);
    waits.sort_by_cached_key(|wait| sweep.order(wait));
    waits
}

impl Sweep<'_> {
    fn follow(&mut self, step: &Step) {
        let is_recursive: bool = step.is_depth_first && step.bound.is_none();
        match step.child {
            None => self.restart(),
            Some(child) if is_recursive => self.back_up_to(child),
            Some(child) => self.leave(child),
        }
        if is_recursive {
            self.side.path.push(self.now);
        } else if step.bound.is_none() {
            self.side.closed.insert(step.state, step.g);
            let twin: Option<usize> = self.side.latest.get(&step.state).copied();
            twin.filter(|&it| self.next_expansion(it, self.now).is_none())
                .inspect(|&it| self.leave(it));
            while let Some(&(_, child)) = self.side.spare.first()
                && self.side.waiting.len() > step.frontier.unwrap_or(0)
            {
                self.leave(child);
            }
        }
        // A search may come back to a node that it has expanded, as one that deepens below a frontier does.
        let again =
            step.child.filter(|&it| !is_recursive && self.next_expansion(it, self.now).is_some());
        again.inspect(|&child| self.enter(child));
        for child in step.children.clone() {
            match step.bound {
                // A search of part of a board has a bound of its own, which the whole board's f may exceed.
                Some(bound)
                    if self.children[child].f > bound
                        && self.children[child].expansions.is_empty() => {}
                _ if step.is_depth_first => self.enter(child),
                _ => self.offer(child),
            }
        }
    }

    /// A recursive search forgets the children of each node that it returns from, and that node waits again.
    fn back_up_to(&mut self, child: usize) {
        while let Some(left) = self.side.path.pop_if(|last| *last != self.children[child].parent) {
            self.steps[left].children.clone().for_each(|it| self.leave(it));
            self.steps[left].child.inspect(|&it| self.enter(it));
        }
        self.leave(child);
    }

    /// A state waits once: as a node that will be expanded, or else as its cheapest. Any other is a duplicate.
    fn offer(&mut self, index: usize) {
        let (child, is_kept) = (&self.children[index], !self.children[index].expansions.is_empty());
        let twin = self
            .side
            .latest
            .get(&child.state)
            .copied()
            .filter(|it| self.side.waiting.contains_key(it));
        let is_twin_kept: bool = twin.is_some_and(|it| self.next_expansion(it, self.now).is_some());
        let is_better: bool = match (twin, self.side.closed.get(&child.state), child.precedence) {
            (None, None, _) | (Some(_), _, Precedence::Stack { marks_on_push: false }) => true,
            (Some(_), _, Precedence::Stack { .. }) => false,
            (Some(twin), ..) => child.g < self.children[twin].g,
            (None, Some(&g), precedence) => {
                child.g < g && matches!(precedence, Precedence::Sorted { reopens: true, .. })
            }
        };
        if is_kept || is_better && !is_twin_kept {
            twin.filter(|_| !is_twin_kept).inspect(|&it| self.leave(it));
            self.side.latest.insert(child.state, index);
            self.enter(index);
        }
    }

    /// The index of a child's first expansion after the one at that index.
    fn next_expansion(&self, child: usize, after: usize) -> Option<usize> {
        let all: &[usize] = &self.children[child].expansions;
        all.get(all.partition_point(|&it| it <= after)).copied()
    }

    /// A sorted list loses nodes only to a depth limit, which takes those of the highest f. A beam loses its oldest.
    fn as_spare(&self, child: usize) -> (Cost, usize) {
        let Child { precedence, f, .. } = self.children[child];
        (if precedence == Precedence::Unknown { 0 } else { Cost::MAX - f }, child)
    }

    fn enter(&mut self, child: usize) {
        self.side.waiting.insert(child, self.now);
        if self.next_expansion(child, self.now).is_none() {
            self.side.spare.insert(self.as_spare(child));
        }
    }

    fn leave(&mut self, child: usize) {
        self.side.spare.remove(&self.as_spare(child));
        let since: Option<usize> =
            self.side.waiting.remove(&child).filter(|&since| since < self.now);
        self.waits.extend(since.map(|since| Wait { child, during: since..self.now }));
    }

    fn restart(&mut self) {
        let waiting: BTreeMap<usize, usize> = std::mem::take(&mut self.side).waiting;
        self.waits.extend(
            waiting.into_iter().map(|(child, since)| Wait { child, during: since..self.now }),
        );
    }

    /// What the waits are sorted by.
    fn order(&self, Wait { child: index, during }: &Wait) -> (u8, [Cost; 4]) {
        let (child, serial) = (&self.children[*index], *index as Cost);
        let next: Cost =
            self.next_expansion(*index, during.start).map_or(Cost::MAX, |it| it as Cost);
        let (step, newest) = (&self.steps[child.parent], Cost::MAX - child.parent as Cost);
        let key: [Cost; 4] = match child.precedence {
            Precedence::Sorted { key: [one, two], ties: Order::Newest, .. } => {
                [one, two, Cost::MAX - serial, 0]
            }
            Precedence::Sorted { key: [one, two], ties: Order::Oldest, .. } => {
                [one, two, serial, 0]
            }
            Precedence::Sorted { key: [one, two], .. } => [one, two, next, serial],
            Precedence::Stack { .. } => [newest, serial, 0, 0],
            _ if step.bound.is_some() => [next, 0, newest, serial],
            _ => [next, 1, child.f, serial],
        };
        (step.side, key)
    }
}
