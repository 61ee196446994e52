//! The rows of a file of edges, and the names in them.

use ahash::{AHashMap, RandomState};
use unicode_normalization::UnicodeNormalization;

use super::edges::Node;

const MAX_NODES: usize = 1_000_000;
/// A name that is not found is compared with this many, for a hint.
const MOST_COMPARED: usize = 10_000;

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
            let wanted: String = plain(name);
            let akin = self.names.iter().take(MOST_COMPARED).find(|other| plain(other) == wanted);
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

/// A name without what seldom tells two apart: its case, its width, the way that its accents are
/// encoded, spaces and invisible marks, a final period or `.0`, and a `#` or bold type around it.
pub(super) fn plain(name: &str) -> String {
    let is_seen = |it: &char| {
        !it.is_whitespace()
            && !matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let name: String = name.nfkc().filter(is_seen).flat_map(char::to_lowercase).collect();
    let name: &str = name.strip_suffix(".0").unwrap_or(&name);
    name.trim_start_matches("**")
        .trim_end_matches("**")
        .trim_start_matches('#')
        .trim_end_matches(['.', '。'])
        .to_owned()
}
