//! Gathers a search's expansions.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use puzzle_core::{Cost, Unit};
use puzzle_search::toolkit::Precedence;
use puzzle_search::{Expansion, State, Visit};

use super::columns::Tree;
use super::open_lists::{Child, Step};
use crate::json::Amount;

/// The beginning of a search, as a tree. A path that is taken again, as by each iteration of IDA*,
/// leads to the same node.
#[derive(Clone, Default)]
pub struct Recording {
    pub(super) tree: Tree,
    pub(super) steps: Vec<Step>,
    pub(super) children: Vec<Child>,
    /// Nodes by their parent, side and state.
    pub(super) known: HashMap<(Option<usize>, u8, usize), usize>,
    /// For each node, the number of expansions before it was first generated.
    pub(super) ages: Vec<usize>,
    /// A number for each state, by its hash.
    pub(super) states: HashMap<u64, usize>,
}

pub(super) fn hash(state: &State) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
}

impl Recording {
    /// The most expansions that are kept.
    pub const MOST: usize = 50_000;
    /// Where a node has many children, fewer are.
    const MOST_CHILDREN: usize = 4 * Self::MOST;

    /// Adds a search's next expansion, and says whether there is room for more.
    pub fn add(&mut self, expansion: &Expansion, unit: Unit) -> bool {
        let &Expansion { frontier, bound, node: Visit { g, .. }, .. } = expansion;
        let (index, side) = (self.steps.len(), u8::from(expansion.is_backward));
        let parent: Option<usize> =
            expansion.parent.map(|it| it as usize - 1).filter(|&it| it < index);
        let node: usize =
            self.visit(parent.map(|it| self.tree.steps.node[it]), side, &expansion.node, unit);
        let child = parent.and_then(|it| {
            self.steps[it].children.clone().find(|&it| self.children[it].node == node)
        });
        child.inspect(|&it| self.children[it].expansions.push(index));

        let first: usize = self.children.len();
        for visit @ &Visit { g, h, precedence, .. } in &expansion.children {
            let node: usize = self.visit(Some(node), side, visit, unit);
            let (state, f): (usize, Cost) = (self.tree.nodes.board[node], g.saturating_add(h));
            self.children.push(Child {
                node,
                state,
                parent: index,
                g,
                f,
                precedence,
                expansions: Vec::new(),
            });
        }
        let holds_a_path: bool =
            self.children.last().is_some_and(|it| it.precedence == Precedence::Path);
        let is_depth_first: bool = bound.is_some() || holds_a_path && frontier.is_none();
        let (state, children): (usize, Range<usize>) =
            (self.tree.nodes.board[node], first..self.children.len());
        self.steps.push(Step { child, state, g, children, side, frontier, bound, is_depth_first });
        self.tree.steps.node.push(node);
        self.tree.steps.bound.push(bound.map(|bound| Amount(bound, unit)));
        self.expansions() < Self::MOST && self.children.len() < Self::MOST_CHILDREN
    }

    /// How many it has kept.
    pub fn expansions(&self) -> usize {
        self.steps.len()
    }

    fn visit(&mut self, parent: Option<usize>, side: u8, visit: &Visit, unit: Unit) -> usize {
        let (node, nodes) = (self.node(parent, side, &visit.state), &mut self.tree.nodes);
        (nodes.g[node], nodes.h[node]) = (Some(Amount(visit.g, unit)), Some(Amount(visit.h, unit)));
        if unit.one() > 1 && node == nodes.f.len() {
            nodes.f.push(Amount(visit.g.saturating_add(visit.h), unit));
        }
        node
    }

    pub(super) fn node(&mut self, parent: Option<usize>, side: u8, state: &State) -> usize {
        let next: usize = self.states.len();
        let number: usize = *self.states.entry(hash(state)).or_insert(next);
        if let State::Text(text) = state
            && number == next
        {
            self.tree.texts.push(text.to_owned());
        }
        let (Tree { nodes, roots, .. }, next) = (&mut self.tree, self.known.len());
        *self.known.entry((parent, side, number)).or_insert_with(|| {
            if let State::Board(board) = state {
                roots.extend(parent.is_none().then(|| (next, board.tiles().to_vec())));
                nodes.blank.push(board.blank());
            }
            nodes.parent.push(parent);
            nodes.side.push(side);
            nodes.board.push(number);
            nodes.g.push(None);
            nodes.h.push(None);
            self.ages.push(if parent.is_some() { self.steps.len() + 1 } else { 0 });
            next
        })
    }
}
