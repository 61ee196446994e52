//! Numbers the orders in which a group's tiles can stand.
//!
//! Read the labels row by row. The order's rank is the sum, over the pairs that are inverted, of
//! the factorial of the larger label. So a tile passing another changes the rank by an amount that
//! depends on those two alone, which is what makes a lookup incremental.

use rayon::prelude::*;

use crate::pdb::MAX_TILES;

pub(crate) const FACTORIALS: [u16; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// A group's labels in reading order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Permutation {
    labels: [u8; MAX_TILES],
    count: usize,
    rank: u16,
}

/// The change in rank, modulo 2^16, when `mover` goes from before `other` to after it.
pub(crate) fn passing(mover: u8, other: u8) -> u16 {
    let weight = FACTORIALS[usize::from(mover.max(other))];
    if mover < other { weight } else { weight.wrapping_neg() }
}

/// For a move from each position to each other, the rank that each order then has. The list is
/// empty where the order stays, or no move fits a board of that many columns.
pub(crate) fn reshuffles(tiles: usize, columns: usize) -> Vec<Vec<u16>> {
    let orders: Vec<Permutation> =
        (0..FACTORIALS[tiles]).map(|rank| Permutation::with_rank(tiles, rank)).collect();
    let reshuffle = |pair: usize| -> Vec<u16> {
        let (from, to) = (pair / tiles, pair % tiles);
        let orders = orders.iter().take_while(|_| (1..columns).contains(&from.abs_diff(to)));
        orders.map(|order| order.shifted((from, to)).rank()).collect()
    };
    (0..tiles * tiles).into_par_iter().map(reshuffle).collect()
}

impl Permutation {
    /// The order of `count` labels that has this rank.
    pub(crate) fn with_rank(count: usize, rank: u16) -> Self {
        let mut order =
            Permutation { labels: std::array::from_fn(|label| label as u8), count, rank: 0 };
        for (label, weight) in FACTORIALS[..count].iter().enumerate() {
            let smaller_after = usize::from(rank / weight) % (label + 1);
            order = order.shifted((label, label - smaller_after));
        }
        order
    }

    /// Appends a label.
    pub(crate) fn push(&mut self, label: u8) {
        let larger = self.labels[..self.count].iter().filter(|&&earlier| earlier > label);
        self.rank += larger.map(|&earlier| FACTORIALS[usize::from(earlier)]).sum::<u16>();
        self.labels[self.count] = label;
        self.count += 1;
    }

    pub(crate) fn labels(&self) -> &[u8] {
        &self.labels[..self.count]
    }

    pub(crate) fn rank(&self) -> u16 {
        self.rank
    }

    /// The rank of the [shifted](Permutation::shifted) order.
    #[inline(always)]
    pub(crate) fn rank_after(&self, (from, to): (usize, usize)) -> u16 {
        let gain = |other: usize| passing(self.labels[from], self.labels[other]);
        let gained: u16 = (from + 1..to + 1).map(gain).fold(self.rank, u16::wrapping_add);
        (to..from).map(gain).fold(gained, u16::wrapping_sub)
    }

    /// The order after the label at one position moves to another.
    pub(crate) fn shifted(mut self, (from, to): (usize, usize)) -> Self {
        let mut swap = |left: usize| {
            self.rank = self.rank.wrapping_add(passing(self.labels[left], self.labels[left + 1]));
            self.labels.swap(left, left + 1);
        };
        (from..to).for_each(&mut swap);
        (to..from).rev().for_each(swap);
        self
    }
}
