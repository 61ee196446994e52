//! The subtrees below a frontier. Each can be searched without the others and in any order, so they
//! are the unit of work for threads, for other processes and for checkpoints.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_core::{Cost, Domain, Heuristic};

use super::move_indices::{MoveIndices, decode, encode};
use super::proof::{
    Cluster, ProofState, ProofSupport, SavedSubtree, SubtreeStats, WorkResult, WorkUnit,
};
use super::subtree_search::{SubtreeSearch, measure};
use super::workers::{LocalWork, Workers};
use crate::toolkit::{Budget, Link, Node, Path, PathTree, Problem, Stop};

/// A subtree, and what searching it has shown so far.
pub struct Subtree<D: Domain, H: Heuristic<D>> {
    /// In a box, since a memo may be large and splitting moves all the subtrees.
    root: Box<Node<D, H>>,
    /// The number of the path to the root.
    path: u32,
    f: AtomicU64,
    deepest: AtomicU64,
    size: AtomicU64,
}

impl<D: Domain, H: Heuristic<D>> Subtree<D, H> {
    /// The subtree below `root`, in which no solution costs less than `f`. `path` is the number of
    /// the path to it, in the [`PathTree`] of its [`SubtreeSet`].
    pub fn new(root: Node<D, H>, path: u32, f: Cost) -> Self {
        Self { deepest: root.g.into(), root: root.into(), path, f: f.into(), size: 0.into() }
    }

    /// The memory that a subtree takes, with its place in the lists that order and split a set.
    pub fn bytes(domain: &D) -> usize {
        2 * size_of::<Self>() + Node::<D, H>::bytes(domain)
    }

    /// What is known of it. The size is that of its last search.
    pub fn stats(&self) -> SubtreeStats {
        let [f, deepest, size] = [&self.f, &self.deepest, &self.size].map(|it| it.load(Relaxed));
        SubtreeStats { f, deepest, size }
    }

    fn record(&self, SubtreeStats { f, deepest, size }: SubtreeStats) {
        self.f.store(f, Relaxed);
        self.deepest.fetch_max(deepest, Relaxed);
        self.size.store(size, Relaxed);
    }
}

/// Subtrees of one problem that hold a shortest solution between them.
pub struct SubtreeSet<'a, D: Domain, H: Heuristic<D>> {
    problem: &'a Problem<'a, D>,
    heuristic: &'a H,
    subtrees: Vec<Subtree<D, H>>,
    paths: PathTree<D::Move>,
}

impl<'a, D: Domain, H: Heuristic<D>> SubtreeSet<'a, D, H> {
    /// A set of `subtrees`, with the `paths` to their roots.
    pub fn new(
        problem: &'a Problem<'a, D>,
        heuristic: &'a H,
        subtrees: Vec<Subtree<D, H>>,
        paths: PathTree<D::Move>,
    ) -> Self {
        Self { problem, heuristic, subtrees, paths }
    }

    /// The set that the search's checkpoint holds, if it holds one.
    pub fn resumed(
        problem: &'a Problem<'a, D>,
        heuristic: &'a H,
        workers: &Workers<'_>,
        budget: &Budget<'_>,
    ) -> Option<Self> {
        let is_own =
            |it: &ProofState| !it.subtrees.is_empty() && it.from_goal == workers.is_from_goal();
        let saved: Vec<SavedSubtree> =
            workers.support(budget).update(|it| it.clone()).filter(is_own)?.subtrees;
        let start: Node<D, H> = Node::root(problem, heuristic).0;
        let mut set = Self::new(problem, heuristic, Vec::new(), PathTree::default());
        for SavedSubtree { path, stats } in saved {
            let (moves, root) = decode(&path, &start, problem.domain, heuristic)?;
            let extend = |after: u32, step: D::Move| set.paths.push(Link { step, after });
            let path: u32 = moves.into_iter().fold(PathTree::<D::Move>::ROOT, extend);
            let subtree: Subtree<D, H> = Subtree::new(root, path, stats.f);
            subtree.record(stats);
            set.subtrees.push(subtree);
        }
        Some(set)
    }

    /// The subtrees. Other methods name them by their index here.
    pub fn subtrees(&self) -> &[Subtree<D, H>] {
        &self.subtrees
    }

    /// The least cost that a solution may still have, unless there can be none.
    pub fn least_f(&self) -> Option<Cost> {
        self.subtrees.iter().map(|subtree| subtree.stats().f).min().filter(|&f| f < Cost::MAX)
    }

    /// The indices of the subtrees that may hold a solution within `bound`.
    pub fn within(&self, bound: Cost) -> Vec<usize> {
        (0..self.subtrees.len()).filter(|&index| self.subtrees[index].stats().f <= bound).collect()
    }

    /// Replaces each subtree that `is_large` by those of its root's children, and says whether there
    /// was any. `bound` is that of the iteration, for a trace.
    pub fn split(
        &mut self,
        is_large: impl Fn(SubtreeStats) -> bool,
        bound: Cost,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let (problem, domain): (&Problem<'_, D>, &D) = (self.problem, self.problem.domain);
        let splits = |it: &Subtree<D, H>| is_large(it.stats()) && !problem.is_goal(&it.root.state);
        if !self.subtrees.iter().any(splits) {
            return Ok(false);
        }
        for parent in std::mem::take(&mut self.subtrees) {
            if !splits(&parent) {
                self.subtrees.push(parent);
                continue;
            }
            budget.expand_with_bound(bound)?;
            let stats: SubtreeStats = parent.stats();
            for edge @ (step, ..) in domain.moves(&parent.root.state, parent.root.trail) {
                let (root, f) = parent.root.child(domain, self.heuristic, edge);
                budget.generate_at(root.g);
                self.subtrees.push(Subtree {
                    root: root.into(),
                    path: self.paths.push(Link { step, after: parent.path }),
                    f: stats.f.max(f).into(),
                    deepest: stats.deepest.into(),
                    size: (stats.size / 2).into(),
                });
            }
            budget.hold(self.subtrees.len(), self.bytes())?;
        }
        Ok(true)
    }

    /// Searches the subtrees at `indices` within `bound`, in that order, until one holds a solution.
    /// Each thread calls `new_search` once. What each subtree shows is recorded in it, and in the
    /// checkpoint if there is one.
    pub fn search<S: SubtreeSearch<D, H>>(
        &self,
        indices: &[usize],
        bound: Cost,
        new_search: impl Fn() -> S + Sync,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Path<D::Move>>, Stop> {
        let (support, from_goal): (ProofSupport<'_>, bool) =
            (workers.support(budget), workers.is_from_goal());
        support.update(|state| (state.subtrees, state.from_goal) = (self.saved(), from_goal));
        let record = |index: usize, (stats, generated): (SubtreeStats, u64)| {
            self.subtrees[index].record(stats);
            support.update(|state| {
                state.subtrees[index].stats = self.subtrees[index].stats();
                state.expanded += stats.size;
                state.generated += generated;
            });
        };
        let local = || -> LocalWork<'_, Path<D::Move>> {
            let mut search: S = new_search();
            Box::new(move |task, budget| {
                let Subtree { root, path, .. } = &self.subtrees[indices[task]];
                let rest = measure(&mut search, root, |work| record(indices[task], work), budget)?;
                Ok(rest.map(|rest| Path {
                    moves: [self.paths.moves(*path), rest.moves].concat(),
                    cost: rest.cost,
                }))
            })
        };
        let remote =
            |cluster: &dyn Cluster, thread, tasks: Range<usize>, budget: &mut Budget<'_>| {
                let batch: &[usize] = &indices[tasks];
                let paths: Vec<MoveIndices> = batch.iter().map(|&it| self.path_to(it)).collect();
                let unit = WorkUnit { bound, from_goal, paths };
                let result: Option<WorkResult> =
                    cluster.send(thread, unit, &|| budget.poll().is_ok());
                let WorkResult { stats, solution } =
                    result.ok_or_else(|| budget.poll().err().unwrap_or(Stop::Cancelled))?;
                let mut allowed: Result<(), Stop> = Ok(());
                for (&index, &(stats, generated)) in batch.iter().zip(&stats) {
                    record(index, (stats, generated));
                    allowed = budget.add(stats.size, generated);
                }
                match solution.and_then(|indices| self.replay(&indices)) {
                    Some(path) => Ok(Some(path)),
                    None => allowed.map(|()| None),
                }
            };
        let sizes: Vec<u64> =
            indices.iter().map(|&it| self.subtrees[it].stats().size + 1).collect();
        budget.with_share_of_memory(self.bytes(), workers.local_threads(), |budget| {
            workers.share(&sizes, &local, Some(&remote), budget)
        })
    }

    /// A state may keep those of the path to it, so each path is counted with a state.
    fn bytes(&self) -> usize {
        let domain: &D = self.problem.domain;
        let above: usize = self.paths.len().saturating_sub(self.subtrees.len());
        self.subtrees.len() * Subtree::<D, H>::bytes(domain)
            + self.paths.bytes()
            + above * domain.heap_bytes()
    }

    fn path_to(&self, index: usize) -> MoveIndices {
        encode(&self.paths.moves(self.subtrees[index].path), self.problem)
    }

    fn saved(&self) -> Vec<SavedSubtree> {
        let save = |(index, subtree): (usize, &Subtree<D, H>)| SavedSubtree {
            path: self.path_to(index),
            stats: subtree.stats(),
        };
        self.subtrees.iter().enumerate().map(save).collect()
    }

    fn replay(&self, indices: &[u16]) -> Option<Path<D::Move>> {
        let start: Node<D, H> = Node::root(self.problem, self.heuristic).0;
        let (moves, end) = decode(indices, &start, self.problem.domain, self.heuristic)?;
        Some(Path { moves, cost: end.g })
    }
}
