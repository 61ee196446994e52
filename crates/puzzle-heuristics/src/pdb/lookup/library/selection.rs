//! Chooses the partitions that do most for one board, within a fixed number of lookups a move.
//!
//! Their groups are packed into views. A view holds groups that share no tile, so it takes one lookup.
//! Partitions have many groups in common, so eight views hold about twice as many partitions.

use std::sync::{Arc, PoisonError};

use puzzle_core::{Board, Cost, Shuffler};

use super::heuristic::Library;
use crate::pdb::lookup::group::Group;
use crate::pdb::recipe::view::{Term, TileSet};
use crate::pdb::{Lookahead, MAX_GROUPS_PER_VIEW, MAX_SUMS};

/// How many boards' selections are kept.
const KEPT: usize = 64;
/// The nodes that a selection is judged on, and the selections that are tried after the first.
const QUICK: (usize, usize) = (512, 50);
/// The nodes and the selections for a long search. That takes about a second, and saves about 8 % of the nodes.
const THOROUGH: (usize, usize) = (8192, 300);
/// About how many times the nodes grow if the estimates fall by 2.
const GROWTH: u32 = 5;

/// The nodes at which some partitions fall short of the whole library: at all, and by more than 2. Each pair
/// has a bit for each of 64 nodes of the sample.
#[derive(Clone)]
struct Shortfall(Vec<[u64; 2]>);

impl Shortfall {
    /// The shortfall of the maximum of two sets of partitions.
    fn and(&self, other: &Self) -> impl Iterator<Item = [u64; 2]> {
        self.0.iter().zip(&other.0).map(|(own, other)| [own[0] & other[0], own[1] & other[1]])
    }

    /// The nodes that a search with that maximum would expand beyond the sample's own.
    fn extra_nodes_with(&self, other: &Self) -> u32 {
        let extra = |[some, much]: [u64; 2]| some.count_ones() + GROWTH * much.count_ones();
        (GROWTH - 1) * self.and(other).map(extra).sum::<u32>()
    }

    fn extra_nodes(&self) -> u32 {
        self.extra_nodes_with(self)
    }
}

/// Some partitions, and the views that hold their groups.
#[derive(Clone)]
struct Selection {
    partitions: Vec<usize>,
    /// The tiles and the groups in each view.
    views: Vec<(TileSet, Vec<usize>)>,
    shortfall: Shortfall,
}

impl Selection {
    fn find(&self, group: usize) -> Option<Term> {
        let place = |view: usize| self.views[view].1.iter().position(|&it| it == group);
        (0..self.views.len()).find_map(|view| Some((view, place(view)?)))
    }
}

impl Library {
    /// The [selection](Library::select) of eight lookups for `start`. The latest few are kept, since every
    /// thread and every subtree of a search asks for the same one. If the search `is_long`, it is chosen more
    /// carefully, which takes about a second.
    pub fn selection_for(&self, start: &Board, is_long: bool) -> Arc<Lookahead<8>> {
        let occasion: (Board, bool) = (start.clone(), is_long);
        let kept = || self.selections.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, selection)) = kept().iter().find(|(it, _)| *it == occasion) {
            return Arc::clone(selection);
        }
        let selection: Arc<Lookahead<8>> =
            Arc::new(self.select_by(start, if is_long { THOROUGH } else { QUICK }));
        let mut kept = kept();
        kept.truncate(KEPT - 1);
        kept.push_front((occasion, Arc::clone(&selection)));
        selection
    }

    /// The heuristic of `VIEWS` lookups a move that leaves the fewest nodes in a sample of the search
    /// from `start`. Like the library, it is consistent on any board. Choosing takes tens of milliseconds on 5x5.
    ///
    /// # Panics
    /// If `start` is not of the goal's size.
    pub fn select<const VIEWS: usize>(&self, start: &Board) -> Lookahead<VIEWS> {
        self.select_by(start, QUICK)
    }

    fn select_by<const VIEWS: usize>(
        &self,
        start: &Board,
        (nodes, tries): (usize, usize),
    ) -> Lookahead<VIEWS> {
        const { assert!(VIEWS > 0) };
        assert_eq!(start.size(), self.size, "the board and the goal differ in size");
        let shortfalls: Vec<Shortfall> = self.shortfalls(start, nodes);
        let (mut shuffler, mut best) = (Shuffler::new(0), self.complete(&[], VIEWS, &shortfalls));
        // A local search: complete one random partition and a random half of the best selection.
        for _ in 0..tries {
            let mut kept: Vec<usize> = vec![shuffler.below(self.partitions.len())];
            kept.extend(best.partitions.iter().filter(|_| shuffler.below(2) == 0));
            let tried: Selection = self.complete(&kept, VIEWS, &shortfalls);
            if tried.shortfall.extra_nodes() <= best.shortfall.extra_nodes() {
                best = tried;
            }
        }
        let sum = |&it: &usize| {
            self.partitions[it].iter().filter_map(|&group| best.find(group)).collect()
        };
        let groups = |(_, groups): &(TileSet, Vec<usize>)| -> Vec<Group> {
            groups.iter().map(|&group| self.groups[group].clone()).collect()
        };
        let views: Vec<Vec<Group>> = best.views.iter().map(groups).collect();
        Lookahead::of_views(
            Arc::clone(&self.tables),
            &views,
            best.partitions.iter().map(sum).collect(),
        )
    }

    /// The shortfall of each partition.
    fn shortfalls(&self, start: &Board, nodes: usize) -> Vec<Shortfall> {
        let mut shortfalls: Vec<Shortfall> =
            vec![Shortfall(vec![[0; 2]; nodes / 64]); self.partitions.len()];
        for (node, memo) in self.sample(start, nodes).iter().enumerate() {
            let largest: Cost = self.sums(memo).fold(0, Cost::max);
            for (shortfall, sum) in shortfalls.iter_mut().zip(self.sums(memo)) {
                let [some, much] = &mut shortfall.0[node / 64];
                *some |= u64::from(sum < largest) << (node % 64);
                *much |= u64::from(sum + 2 < largest) << (node % 64);
            }
        }
        shortfalls
    }

    /// Takes those of the `first` partitions that fit in so many views, and then again and again the
    /// one that saves most nodes.
    fn complete(&self, first: &[usize], views: usize, shortfalls: &[Shortfall]) -> Selection {
        let shortfall = Shortfall(vec![[u64::MAX; 2]; shortfalls[0].0.len()]);
        let mut selection = Selection { partitions: Vec::new(), views: Vec::new(), shortfall };
        let (mut first, mut left) = (first.iter().copied(), Vec::from_iter(0..shortfalls.len()));
        while selection.partitions.len() < MAX_SUMS {
            let extra_nodes = |&it: &usize| selection.shortfall.extra_nodes_with(&shortfalls[it]);
            let best = || left.iter().copied().min_by_key(extra_nodes);
            let Some(partition) = first.next().or_else(best) else { break };
            left.retain(|&it| it != partition);
            if let Some(larger) = self.with(&selection, partition, views) {
                let shortfall = Shortfall(larger.shortfall.and(&shortfalls[partition]).collect());
                selection = Selection { shortfall, ..larger };
            }
        }
        selection
    }

    /// Adds a partition, with each of its new groups in the first view that has room for it.
    fn with(
        &self,
        selection: &Selection,
        partition: usize,
        most_views: usize,
    ) -> Option<Selection> {
        let mut larger: Selection =
            Some(selection).filter(|it| !it.partitions.contains(&partition))?.clone();
        for group in
            self.partitions[partition].iter().copied().filter(|&it| selection.find(it).is_none())
        {
            let tiles: TileSet = self.tile_sets[group];
            let has_room = |it: &&mut (TileSet, Vec<usize>)| {
                it.0 & tiles == 0 && it.1.len() < MAX_GROUPS_PER_VIEW
            };
            match larger.views.iter_mut().find(has_room) {
                Some((taken, groups)) => {
                    *taken |= tiles;
                    groups.push(group);
                }
                None => larger.views.push((tiles, vec![group])),
            }
        }
        larger.partitions.push(partition);
        (larger.views.len() <= most_views).then_some(larger)
    }
}
