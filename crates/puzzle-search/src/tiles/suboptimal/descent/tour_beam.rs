//! A beam search in which a node costs the same on a board of any size.
//!
//! The nodes of a layer differ only in their last moves, so no node has a board of its own. Their paths
//! form a small tree, which is kept as its *Euler tour*: a walk of the blank that goes down each branch
//! and back. Playing it on one board makes each node in turn. Moves that all nodes share leave the tour.

use puzzle_core::Move;

use super::grid::{Cell, Grid, WALL};
use crate::tiles::suboptimal::surcharge::Surcharge;
use crate::toolkit::RecentStates;
use crate::{Budget, Stop};

/// The layers that there is room to remember, so as not to go round in circles.
const REMEMBERED: usize = 16;

/// What a beam tries to lower.
pub(super) trait Objective {
    /// What it gains when the blank goes to `from`, and the tile there slides into its place.
    fn change(&self, grid: &Grid, from: Cell) -> f32;

    /// What a surcharge of one move counts for in it.
    fn unit(&self) -> f32;
}

/// A move of the tour, or `None` where it has come to a leaf.
type Token = Option<Move>;

/// A node: the child of a leaf of the tour.
#[derive(Clone, Copy)]
struct BeamNode {
    hash: u64,
    /// The objective with the surcharges, and those alone. Only differences within a layer matter.
    score: f32,
    surcharges: f32,
    leaf: u32,
    step: Move,
}

pub(super) struct TourBeam {
    /// The board after the `trunk`.
    grid: Grid,
    /// The moves that all nodes share.
    trunk: Vec<Move>,
    tour: Vec<Token>,
    /// In the order of their leaves.
    layer: Vec<BeamNode>,
    surcharge: Surcharge,
    recent: RecentStates,
    /// Room for the next tour, the next layer and its ranks.
    spare: (Vec<Token>, Vec<BeamNode>, Vec<i64>),
}

impl TourBeam {
    /// A beam that will be at most `widest` wide.
    pub(super) fn new(grid: Grid, surcharge: Surcharge, widest: usize) -> Self {
        let is_open = |&step: &Move| grid.tile(grid.beside(grid.blank, step)) != WALL;
        let node = |step: Move| {
            let hash: u64 = hash_change(&grid, grid.beside(grid.blank, step));
            BeamNode { hash, score: 0.0, surcharges: 0.0, leaf: 0, step }
        };
        let layer: Vec<BeamNode> = Move::ALL.into_iter().filter(is_open).map(node).collect();
        let (recent, spare) =
            (RecentStates::new(REMEMBERED * widest.min(1 << 18)), Default::default());
        Self { grid, trunk: Vec::new(), tour: vec![None], layer, surcharge, recent, spare }
    }

    /// The board after the moves that all nodes share.
    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn trunk(&self) -> &[Move] {
        &self.trunk
    }

    /// The moves from the end of the trunk to the best node.
    fn best_branch(&self) -> Vec<Move> {
        let best = self.layer.iter().min_by(|one, other| one.score.total_cmp(&other.score));
        let best: &BeamNode = best.expect("a layer is never empty");
        let mut branch: Vec<Move> = Vec::new();
        let walks = self.tour.split(Option::is_none).take(best.leaf as usize + 1);
        for &step in walks.flatten().flatten().chain([&best.step]) {
            if branch.pop_if(|last| *last == step.opposite()).is_none() {
                branch.push(step);
            }
        }
        branch
    }

    /// All the moves to the best node.
    pub(super) fn best_moves(&self) -> Vec<Move> {
        [&self.trunk[..], &self.best_branch()].concat()
    }

    /// Shows `look` the best node's board, and the moves from the trunk to there.
    pub(super) fn at_best<T>(&mut self, look: impl FnOnce(&Grid, &[Move], &[Move]) -> T) -> T {
        let branch: Vec<Move> = self.best_branch();
        branch.iter().for_each(|&step| self.grid.slide(step));
        let seen: T = look(&self.grid, &self.trunk, &branch);
        branch.iter().rev().for_each(|step| self.grid.slide(step.opposite()));
        seen
    }

    /// Scores the layer anew, for an objective that has changed and depends on the board alone.
    pub(super) fn rescore(&mut self, objective: &impl Objective) {
        let (grid, mut nodes) = (&mut self.grid, self.layer.iter_mut().peekable());
        let (mut sum, mut leaf): (f32, u32) = (0.0, 0);
        for &token in &self.tour {
            let change = |step: Move| objective.change(grid, grid.beside(grid.blank, step));
            if let Some(step) = token {
                sum += change(step);
                grid.slide(step);
                continue;
            }
            while let Some(node) = nodes.next_if(|node| node.leaf == leaf) {
                node.score = sum + change(node.step) + node.surcharges * objective.unit();
            }
            leaf += 1;
        }
    }

    /// Makes the next layer, of about `width` nodes, and says how many it expanded for that.
    pub(super) fn advance(
        &mut self,
        objective: &impl Objective,
        width: usize,
        budget: &mut Budget<'_>,
    ) -> Result<usize, Stop> {
        let expanded: usize = self.layer.len();
        budget
            .hold(self.tour.len() / 2, 8 * expanded * size_of::<BeamNode>() + self.trunk.len())?;
        budget.expand_batch(expanded as u64, 0)?;
        self.expand(objective);
        budget.expand_batch(0, self.spare.1.len() as u64)?;
        self.choose(width);
        Ok(expanded)
    }

    /// Lists the children of the layer, and makes the tour whose leaves are the layer's nodes.
    fn expand(&mut self, objective: &impl Objective) {
        let Self { grid, tour, layer, surcharge, spare: (next, children, _), .. } = self;
        // The first token is no part of the tour, and keeps the others from looking before it.
        next.clear();
        next.resize(1 + tour.len() + 3 * layer.len(), None);
        children.clear();
        let (mut end, mut leaf, mut place): (usize, u32, usize) = (1, 0, 0);
        for &token in tour.iter() {
            if let Some(step) = token {
                grid.slide(step);
                // A branch with no node left on it cancels out.
                let is_way_back: bool = next[end - 1] == Some(step.opposite());
                next[end] = token;
                end = if is_way_back { end - 1 } else { end + 1 };
                continue;
            }
            while let Some(node) = layer.get(place).filter(|node| node.leaf == leaf) {
                next[end..end + 3].copy_from_slice(&[
                    Some(node.step),
                    None,
                    Some(node.step.opposite()),
                ]);
                grid.slide(node.step);
                add_children(node, place as u32, grid, objective, *surcharge, children);
                grid.slide(node.step.opposite());
                (end, place) = (end + 3, place + 1);
            }
            leaf += 1;
        }
        let mut rest: &[Token] = &next[1..end];
        while let &[Some(first), ref inner @ .., Some(last)] = rest
            && last == first.opposite()
        {
            grid.slide(first);
            self.trunk.push(first);
            rest = inner;
        }
        rest.clone_into(tour);
    }

    /// Keeps the best of the children that have not been met lately.
    fn choose(&mut self, width: usize) {
        let (_, children, ranks) = &mut self.spare;
        // Ties fall by the hash.
        let rank = |node: &BeamNode| ((node.score * 256.0) as i64) << 16 | (node.hash >> 48) as i64;
        ranks.clear();
        ranks.extend(children.iter().map(rank));
        let cut: i64 = *ranks.select_nth_unstable(width.min(children.len()) - 1).1;
        // Totals are kept small, so that they stay precise.
        let first: BeamNode = children[0];
        let relative = |node: &BeamNode| BeamNode {
            score: node.score - first.score,
            surcharges: node.surcharges - first.surcharges,
            ..*node
        };
        let is_new = |node: &&BeamNode| self.recent.insert(self.recent.prepare(&node.hash));
        self.layer.clear();
        self.layer
            .extend(children.iter().filter(|it| rank(it) <= cut).filter(is_new).map(relative));
        if self.layer.is_empty() {
            self.layer.push(relative(children.iter().find(is_new).unwrap_or(&first)));
        }
    }
}

#[inline(always)]
fn add_children(
    node: &BeamNode,
    leaf: u32,
    grid: &Grid,
    objective: &impl Objective,
    surcharge: Surcharge,
    children: &mut Vec<BeamNode>,
) {
    let sideways: [Move; 2] =
        if node.step.is_vertical() { [Move::Left, Move::Right] } else { [Move::Up, Move::Down] };
    for (step, turn) in
        [(node.step, 0.0), (sideways[0], surcharge.turn), (sideways[1], surcharge.turn)]
    {
        let from: Cell = grid.beside(grid.blank, step);
        let tile: Cell = grid.tile(from);
        if tile == WALL {
            continue;
        }
        let is_weighed: bool =
            surcharge.weighs_tiles() && grid.distance(tile, grid.blank) > grid.distance(tile, from);
        let extra: f32 =
            if is_weighed { surcharge.away(grid.numbers[tile as usize]) } else { turn };
        children.push(BeamNode {
            hash: node.hash.wrapping_add(hash_change(grid, from)),
            score: node.score + objective.change(grid, from) + extra * objective.unit(),
            surcharges: node.surcharges + extra,
            leaf,
            step,
        });
    }
}

/// A board's hash is the sum of each tile's cell times a scrambled number of that tile's own.
#[inline(always)]
fn hash_change(grid: &Grid, from: Cell) -> u64 {
    let key: u64 = u64::from(grid.tile(from)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let key: u64 = (key ^ key >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    key.wrapping_mul(u64::from(grid.blank).wrapping_sub(from.into()))
}
