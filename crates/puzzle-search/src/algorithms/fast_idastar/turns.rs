//! Subtrees in a form that can be saved or sent: by the turns that lead to them.

use puzzle_core::{Domain, Heuristic};

use super::FastIdaStar;
use super::forest::{Forest, Tree};
use super::prober::{Prober, Surveyed};
use crate::parts::history::{self, Link, ROOT};
use crate::parts::{Errand, Findings, Node, Subtree, Turns};
use crate::{Budget, Problem, Stop};

/// The turns that `moves` take from the start.
fn turns<D: Domain>(
    moves: &[D::Move],
    &Problem { domain, ref start, .. }: &Problem<'_, D>,
) -> Turns {
    let (mut at, mut trail) = (start.clone(), domain.trail(start));
    let turn = |&step: &D::Move| -> u16 {
        let child: D::State = domain.apply(&at, step);
        let found =
            domain.moves(&at, trail).enumerate().find(|(_, it)| domain.apply(&at, it.0) == child);
        let (place, (.., after)) = found.expect("a move that the domain listed");
        (at, trail) = (child, after);
        place as u16
    };
    moves.iter().map(turn).collect()
}

impl<D: Domain, H: Heuristic<D>> Node<D, H> {
    /// The moves that `turns` stand for and the node after them, unless the domain has no such path.
    pub(super) fn after(
        turns: &[u16],
        problem: &Problem<'_, D>,
        heuristic: &H,
    ) -> Option<(Vec<D::Move>, Self)> {
        Self::root(problem, heuristic).0.then(turns, problem.domain, heuristic)
    }

    fn then(mut self, turns: &[u16], domain: &D, heuristic: &H) -> Option<(Vec<D::Move>, Self)> {
        let mut moves: Vec<D::Move> = Vec::new();
        for &turn in turns {
            let exit @ (step, ..) = domain.moves(&self.state, self.trail).nth(turn.into())?;
            self = self.child(domain, heuristic, exit).0;
            moves.push(step);
        }
        Some((moves, self))
    }
}

impl<D: Domain, H: Heuristic<D>> Forest<D, H> {
    pub(super) fn turns(&self, place: usize, problem: &Problem<'_, D>) -> Turns {
        turns(&history::moves(&self.history, self.trees[place].path), problem)
    }

    pub(super) fn subtrees(&self, problem: &Problem<'_, D>) -> Vec<Subtree> {
        let subtree = |(place, tree): (usize, &Tree<D, H>)| Subtree {
            path: self.turns(place, problem),
            survey: tree.survey(),
        };
        self.trees.iter().enumerate().map(subtree).collect()
    }

    /// The forest in the search's ledger, if there is one.
    pub(super) fn resumed(
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &Budget<'_>,
    ) -> Option<Self> {
        let subtrees = budget
            .support()
            .enter(|ledger| ledger.subtrees.clone())
            .filter(|all| !all.is_empty())?;
        let (start, mut forest) =
            (Node::root(problem, heuristic).0, Self { trees: Vec::new(), history: Vec::new() });
        for Subtree { path, survey } in subtrees {
            let (moves, root) = start.clone().then(&path, problem.domain, heuristic)?;
            let path: u32 = moves.into_iter().fold(ROOT, |after, step| {
                forest.history.push(Link { step, after });
                forest.history.len() as u32 - 1
            });
            let tree: Tree<D, H> = Tree::new(root, path, survey.f);
            tree.note(survey);
            forest.trees.push(tree);
        }
        Some(forest)
    }
}

impl FastIdaStar {
    /// Searches the subtrees of another process's search of the same problem.
    pub(crate) fn run_errand<D: Domain, H: Heuristic<D>>(
        &self,
        Errand { bound, paths }: &Errand,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Findings, Stop> {
        let mut prober = Prober::new(problem, heuristic, *bound, self.batch);
        let (start, mut findings) = (Node::root(problem, heuristic).0, Findings::default());
        for path in paths {
            let (moves, root) =
                start.clone().then(path, problem.domain, heuristic).ok_or(Stop::Exhausted)?;
            match prober.survey(&root, budget)? {
                Surveyed::Barren(survey, generated) => findings.surveys.push((survey, generated)),
                Surveyed::Solved(rest) => {
                    findings.solution = Some(turns(&[moves, rest.moves].concat(), problem));
                    break;
                }
            }
        }
        Ok(findings)
    }
}
