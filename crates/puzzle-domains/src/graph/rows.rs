//! The rows of a file of edges, and the names in them.

use ahash::{AHashMap, RandomState};

use super::edges::Node;

const MAX_NODES: usize = 1_000_000;

pub(super) struct Names {
    names: Vec<String>,
    nodes: AHashMap<String, Node>,
}

impl Names {
    pub(super) fn new() -> Self {
        Self {
            names: Vec::new(),
            nodes: AHashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4)),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    pub(super) fn of(&self, node: Node) -> &str {
        &self.names[node as usize]
    }

    pub(super) fn get(&self, name: &str) -> Option<Node> {
        self.nodes.get(name).copied()
    }

    pub(super) fn find(&self, name: &str) -> Result<Node, String> {
        self.get(name).ok_or_else(|| {
            let akin = self.names.iter().find(|other| other.eq_ignore_ascii_case(name));
            let hint: String = akin.map(|it| format!(", but it has `{it}`")).unwrap_or_default();
            format!("the graph has no node `{name}`{hint}")
        })
    }

    pub(super) fn add(&mut self, name: &str) -> Result<Node, String> {
        if let Some(&node) = self.nodes.get(name) {
            return Ok(node);
        } else if self.len() == MAX_NODES {
            return Err("the graph has more nodes than the limit of a million".to_owned());
        }
        self.nodes.insert(name.to_owned(), self.len() as Node);
        self.names.push(name.to_owned());
        Ok(self.len() as Node - 1)
    }
}

/// An edge as the file has it.
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) from: Node,
    pub(super) to: Node,
    pub(super) cost: f64,
    pub(super) is_one_way: bool,
}
