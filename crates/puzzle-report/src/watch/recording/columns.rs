//! A recorded search as the page reads it.

use puzzle_core::Tile;
use serde::Serialize;

use crate::json::Amount;

/// What the page reads. `page.d.ts` describes it.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tree {
    pub(super) nodes: NodeColumns,
    pub(super) steps: StepColumns,
    pub(super) waits: WaitColumns,
    /// Each root, with its tiles. Any other node's follow from its parent's and from its blank.
    pub(super) roots: Vec<(usize, Vec<Tile>)>,
    /// In another domain, the text of each state by its number.
    pub(crate) texts: Vec<String>,
    pub(super) line: Vec<usize>,
    pub(super) meeting: Option<[usize; 2]>,
    pub(super) is_depth_first: bool,
    pub(super) is_ordered: bool,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct NodeColumns {
    pub(super) parent: Vec<Option<usize>>,
    /// 1 if backward.
    pub(super) side: Vec<u8>,
    pub(super) board: Vec<usize>,
    pub(super) blank: Vec<usize>,
    pub(super) g: Vec<Option<Amount>>,
    pub(super) h: Vec<Option<Amount>>,
    /// Only where costs have decimals, since the page could not add those exactly.
    pub(super) f: Vec<Amount>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct StepColumns {
    pub(super) node: Vec<usize>,
    pub(super) bound: Vec<Option<Amount>>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct WaitColumns {
    pub(super) node: Vec<usize>,
    pub(super) from: Vec<usize>,
    pub(super) until: Vec<usize>,
}
