//! The subtrees below a frontier. Each needs nothing from the others, so they are the unit of work
//! for threads, and can be searched in any order.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_core::{Cost, Domain, Heuristic};

use super::prober::{Prober, Surveyed};
use crate::algorithms::idastar::Iteration;
use crate::parts::history::{self, Link};
use crate::parts::{Cluster, Errand, Findings, Node, Support, Survey, Worker};
use crate::{Budget, Path, Stop};

/// Subtrees differ in size by orders of magnitude, so threads need many of them.
pub(super) fn enough(budget: &Budget<'_>) -> usize {
    (128 * budget.hands()).max(4096)
}

pub(super) struct Forest<D: Domain, H: Heuristic<D>> {
    pub(super) trees: Vec<Tree<D, H>>,
    /// The paths to their roots.
    pub(super) history: Vec<Link<D::Move>>,
}

/// A subtree, and what searching it has shown so far.
pub(super) struct Tree<D: Domain, H: Heuristic<D>> {
    pub(super) root: Node<D, H>,
    /// Where the path to the root ends in the history.
    pub(super) path: u32,
    f: AtomicU64,
    deepest: AtomicU64,
    size: AtomicU64,
}

impl<D: Domain, H: Heuristic<D>> Tree<D, H> {
    pub(super) fn new(root: Node<D, H>, path: u32, f: Cost) -> Self {
        Self { deepest: root.g.into(), root, path, f: f.into(), size: 0.into() }
    }

    /// No solution in it costs less.
    pub(super) fn f(&self) -> Cost {
        self.f.load(Relaxed)
    }

    /// The greatest g that it has been searched to.
    pub(super) fn deepest(&self) -> Cost {
        self.deepest.load(Relaxed)
    }

    /// The expansions that its last search took.
    pub(super) fn size(&self) -> u64 {
        self.size.load(Relaxed)
    }

    pub(super) fn survey(&self) -> Survey {
        Survey { f: self.f(), deepest: self.deepest(), size: self.size() }
    }

    pub(super) fn note(&self, Survey { f, deepest, size }: Survey) {
        self.f.store(f, Relaxed);
        self.deepest.fetch_max(deepest, Relaxed);
        self.size.store(size, Relaxed);
    }
}

impl<D: Domain, H: Heuristic<D>> Forest<D, H> {
    /// The least cost that a solution may still have, unless there can be none.
    pub(super) fn least_f(&self) -> Option<Cost> {
        self.trees.iter().map(Tree::f).min().filter(|&f| f < Cost::MAX)
    }

    /// The places of the trees that may hold a solution within `bound`.
    pub(super) fn due(&self, bound: Cost) -> Vec<usize> {
        (0..self.trees.len()).filter(|&place| self.trees[place].f() <= bound).collect()
    }

    /// Puts the children of each tree that `is_large` in its place, and says whether there was any.
    pub(super) fn split(
        &mut self,
        is_large: impl Fn(&Tree<D, H>) -> bool,
        prober: &Prober<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let Iteration { problem, heuristic, bound, .. } = prober.iteration;
        let domain: &D = problem.domain;
        let splits = |tree: &Tree<D, H>| is_large(tree) && !problem.is_goal(&tree.root.state);
        if !self.trees.iter().any(splits) {
            return Ok(false);
        }
        for tree in std::mem::take(&mut self.trees) {
            if !splits(&tree) {
                self.trees.push(tree);
                continue;
            }
            budget.expand_with_bound(bound)?;
            for exit @ (step, ..) in domain.moves(&tree.root.state, tree.root.trail) {
                budget.generate();
                let (root, f) = tree.root.child(domain, heuristic, exit);
                self.trees.push(Tree {
                    root,
                    path: self.history.len() as u32,
                    f: tree.f().max(f).into(),
                    deepest: tree.deepest().into(),
                    size: (tree.size() / 2).into(),
                });
                self.history.push(Link { step, after: tree.path });
            }
            budget.hold(self.trees.len(), self.trees.len() * Node::<D, H>::bytes(domain))?;
        }
        Ok(true)
    }

    /// Searches the trees at `places` in that order, each as `prober` would, on all threads that
    /// are free. What each shows goes into the search's ledger, if it has one.
    pub(super) fn search<'a>(
        &self,
        places: &[usize],
        prober: &Prober<'_, D, H>,
        budget: &mut Budget<'a>,
    ) -> Result<Option<Path<D::Move>>, Stop> {
        let Iteration { problem, heuristic, bound, .. } = prober.iteration;
        let support: Support<'_> = budget.support();
        support.enter(|ledger| ledger.subtrees = self.subtrees(problem));
        let note = |place: usize, survey: Survey, generated: u64| {
            self.trees[place].note(survey);
            support.enter(|ledger| {
                ledger.subtrees[place].survey = self.trees[place].survey();
                (ledger.expanded, ledger.generated) =
                    (ledger.expanded + survey.size, ledger.generated + generated);
            });
        };
        let worker = || -> Worker<'_, 'a, Path<D::Move>> {
            let mut prober: Prober<'_, D, H> = prober.twin();
            Box::new(move |task, budget| {
                let Tree { root, path, .. } = &self.trees[places[task]];
                Ok(match prober.survey(root, budget)? {
                    Surveyed::Solved(rest) => Some(Path {
                        moves: [history::moves(&self.history, *path), rest.moves].concat(),
                        ..rest
                    }),
                    Surveyed::Barren(survey, generated) => {
                        note(places[task], survey, generated);
                        None
                    }
                })
            })
        };
        let abroad =
            |cluster: &dyn Cluster, thread: usize, tasks: Range<usize>, budget: &mut Budget<'a>| {
                let lot: &[usize] = &places[tasks];
                let errand = Errand {
                    bound,
                    paths: lot.iter().map(|&place| self.turns(place, problem)).collect(),
                };
                let findings = cluster.send(thread, errand, &|| budget.poll().is_ok());
                let Findings { surveys, solution } =
                    findings.ok_or_else(|| budget.poll().err().unwrap_or(Stop::Cancelled))?;
                let mut allowed: Result<(), Stop> = Ok(());
                for (&place, &(survey, generated)) in lot.iter().zip(&surveys) {
                    note(place, survey, generated);
                    allowed = budget.add(survey.size, generated);
                }
                match solution.and_then(|turns| Node::after(&turns, problem, heuristic)) {
                    Some((moves, goal)) => Ok(Some(Path { moves, cost: goal.g })),
                    None => allowed.map(|()| None),
                }
            };
        let sizes: Vec<u64> = places.iter().map(|&place| self.trees[place].size() + 1).collect();
        budget.share(&sizes, &worker, Some(&abroad))
    }
}
