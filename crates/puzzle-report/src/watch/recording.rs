//! The beginning of a search, in the compact form that the page reads.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use puzzle_core::{Tile, Unit};
use puzzle_search::{Expansion, State, Visit};
use serde::Serialize;

use crate::json::Amount;

/// The beginning of a search, as a tree. A path that is taken again, as by each iteration of IDA*,
/// leads to the same node.
#[derive(Default, Serialize)]
pub struct Recording {
    nodes: Nodes,
    steps: ExpansionColumns,
    /// Each root, with its tiles. Any other node's follow from its parent's and from its blank.
    roots: Vec<(usize, Vec<Tile>)>,
    /// In another domain, the text of each state by its number.
    texts: Vec<String>,
    /// Nodes by their parent, side and board.
    #[serde(skip)]
    known: HashMap<(Option<usize>, u8, usize), usize>,
    /// A number for each board, by its hash.
    #[serde(skip)]
    boards: HashMap<u64, usize>,
}

#[derive(Default, Serialize)]
struct Nodes {
    parent: Vec<Option<usize>>,
    /// 1 if backward.
    side: Vec<u8>,
    board: Vec<usize>,
    blank: Vec<usize>,
    g: Vec<Amount>,
    h: Vec<Amount>,
}

#[derive(Default, Serialize)]
struct ExpansionColumns {
    node: Vec<usize>,
    frontier: Vec<Option<usize>>,
    bound: Vec<Option<Amount>>,
}

impl Recording {
    /// The most expansions that are kept.
    pub const MOST: usize = 50_000;
    /// Where a node has many children, fewer are.
    const MOST_NODES: usize = 4 * Self::MOST;

    /// Adds a search's next expansion, and says whether there is room for more.
    pub fn add(&mut self, expansion: &Expansion, unit: Unit) -> bool {
        let parent =
            expansion.parent.and_then(|step| self.steps.node.get(step as usize - 1)).copied();
        let side = u8::from(expansion.is_backward);
        let node: usize = self.node(parent, side, &expansion.node, unit);
        for child in &expansion.children {
            self.node(Some(node), side, child, unit);
        }
        self.steps.node.push(node);
        self.steps.frontier.push(expansion.frontier);
        self.steps.bound.push(expansion.bound.map(|bound| Amount(bound, unit)));
        self.expansions() < Self::MOST && self.known.len() < Self::MOST_NODES
    }

    /// How many it has kept.
    pub fn expansions(&self) -> usize {
        self.steps.node.len()
    }

    fn node(
        &mut self,
        parent: Option<usize>,
        side: u8,
        Visit { state, g, h, .. }: &Visit,
        unit: Unit,
    ) -> usize {
        let next: usize = self.boards.len();
        let hash: u64 = BuildHasherDefault::<DefaultHasher>::new().hash_one(state);
        let number: usize = *self.boards.entry(hash).or_insert(next);
        if let State::Text(text) = state
            && number == next
        {
            self.texts.push(text.to_owned());
        }
        let (nodes, next) = (&mut self.nodes, self.known.len());
        *self.known.entry((parent, side, number)).or_insert_with(|| {
            if let State::Board(board) = state {
                self.roots.extend(parent.is_none().then(|| (next, board.tiles().to_vec())));
                nodes.blank.push(board.blank());
            }
            nodes.parent.push(parent);
            nodes.side.push(side);
            nodes.board.push(number);
            nodes.g.push(Amount(*g, unit));
            nodes.h.push(Amount(*h, unit));
            next
        })
    }
}
