//! The rows of a graph's file, and the names in them.

use std::hash::BuildHasher;

use ahash::RandomState;
use hashbrown::HashTable;
use unicode_normalization::UnicodeNormalization;

use super::edges::Node;

const MAX_NODES: usize = 1_000_000;
/// A name that is not found is compared with this many, for a hint.
const MOST_COMPARED: usize = 10_000;
const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);

/// The number of a line, and what is wrong or doubtful there.
pub(super) type Remark = (usize, String);

/// What a file says of a graph, in any layout.
#[derive(Default)]
pub(super) struct Listed {
    pub(super) names: Names,
    pub(super) rows: Vec<Row>,
    /// The name of each row's move, if the file has a column for that.
    pub(super) actions: Vec<String>,
    pub(super) warnings: Vec<Remark>,
}

/// The names of the nodes. They lie side by side in one text, since a large graph's are looked up at random.
#[derive(Default)]
pub(super) struct Names {
    text: String,
    /// Where each name ends in the text.
    ends: Vec<u32>,
    /// Each node, after the [start](head) of its name. That tells a short name without a look at the text.
    nodes: HashTable<([u8; 8], Node)>,
}

/// Up to seven bytes of a name, and then its length if that is all of it.
fn head(name: &str) -> [u8; 8] {
    let (mut head, length) = ([0; 8], name.len().min(7));
    head[..length].copy_from_slice(&name.as_bytes()[..length]);
    head[7] = name.len().min(8) as u8;
    head
}

fn name<'a>(text: &'a str, ends: &[u32], node: Node) -> &'a str {
    let start: u32 = node.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &text[start as usize..ends[node as usize] as usize]
}

impl Names {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn of(&self, node: Node) -> &str {
        name(&self.text, &self.ends, node)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as Node).map(|node| self.of(node))
    }

    pub(super) fn get(&self, name: &str) -> Option<Node> {
        let is_it = |&(start, node): &([u8; 8], Node)| {
            start == head(name) && (name.len() < 8 || self.of(node) == name)
        };
        self.nodes.find(BuildHasher::hash_one(&HASHER, name), is_it).map(|&(_, node)| node)
    }

    pub(super) fn find(&self, name: &str) -> Result<Node, String> {
        self.get(name).ok_or_else(|| {
            let wanted: String = plain(name);
            let akin = self.all().take(MOST_COMPARED).find(|other| plain(other) == wanted);
            let hint: String = akin.map(|it| format!(", but it has `{it}`")).unwrap_or_default();
            format!("the graph has no node `{name}`{hint}")
        })
    }

    pub(super) fn add(&mut self, name: &str) -> Result<Node, String> {
        if let Some(node) = self.get(name) {
            return Ok(node);
        } else if self.len() == MAX_NODES {
            return Err("the graph has more nodes than the limit of a million".to_owned());
        }
        let (node, Self { text, ends, nodes }) = (self.len() as Node, self);
        text.push_str(name);
        ends.push(text.len() as u32);
        let hash = |&(_, node): &([u8; 8], Node)| {
            BuildHasher::hash_one(&HASHER, self::name(text, ends, node))
        };
        nodes.insert_unique(hash(&(head(name), node)), (head(name), node), hash);
        Ok(node)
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
    if name.bytes().all(|it| it.is_ascii_alphanumeric()) {
        return name.to_ascii_lowercase();
    }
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

/// The lines that are neither empty nor comments, each with its number.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter(|(_, it)| is_filled(it))
}

pub(super) fn is_filled(line: &str) -> bool {
    line.contains(|it: char| !it.is_whitespace() && !",;[]".contains(it)) && !line.starts_with("# ")
}

/// The text with empty lines in place of the first `count`, so that the others keep their numbers.
pub(super) fn without_first_lines(text: &str, count: usize) -> String {
    let length: usize = text.split_inclusive('\n').take(count).map(str::len).sum();
    "\n".repeat(count) + &text[length..]
}
