//! Numbers the ways to place some of a puzzle's pieces.
//!
//! An *orbit* is a set of places between which the moves carry pieces, such as a cube's corners. An *item* is all
//! the pieces of one kind in one orbit. Where it lies is a set of the orbit's places, held as bits.

use std::sync::LazyLock;

use super::moves::Permutation;

/// The most places in an orbit.
pub(super) const MOST_PLACES: usize = 64;

/// `CHOOSE[k][n]` is the number of ways to choose k of n.
static CHOOSE: LazyLock<Vec<[usize; MOST_PLACES + 1]>> = LazyLock::new(|| {
    let next = |fewer: &[usize; MOST_PLACES + 1]| {
        Some(std::array::from_fn(|n| {
            fewer[..n].iter().fold(0, |sum: usize, &it| sum.saturating_add(it))
        }))
    };
    std::iter::successors(Some([1; MOST_PLACES + 1]), next).take(MOST_PLACES + 1).collect()
});

/// A puzzle's orbits.
pub(super) struct Orbits {
    /// For each orbit, its places in rising order.
    pub(super) places: Vec<Vec<u8>>,
    /// For each place, its orbit and its index there.
    pub(super) of_place: Vec<(usize, usize)>,
}

impl Orbits {
    pub(super) fn new(places: usize, moves: &[Permutation]) -> Self {
        let mut this = Self { places: Vec::new(), of_place: vec![(usize::MAX, 0); places] };
        while let Some(first) = this.of_place.iter().position(|it| it.0 == usize::MAX) {
            let (mut orbit, mut index): (Vec<u8>, usize) = (vec![first as u8], 0);
            while let Some(&place) = orbit.get(index) {
                for from in moves.iter().map(|step| step[usize::from(place)]) {
                    orbit.extend((!orbit.contains(&from)).then_some(from));
                }
                index += 1;
            }
            orbit.sort_unstable();
            for (index, &place) in orbit.iter().enumerate() {
                this.of_place[usize::from(place)] = (this.places.len(), index);
            }
            this.places.push(orbit);
        }
        this
    }
}

/// The indices of a set's bits, from the lowest.
#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest: Option<usize> = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// One item's part of a rank: which of the places that the items before it leave free it has.
#[derive(Clone)]
struct Digit {
    /// The item's number of pieces.
    pieces: usize,
    /// All ones if the item before it has the same orbit, and else 0.
    shares_orbit: u64,
    /// The number of values, and what each is worth in the rank.
    radix: usize,
    weight: usize,
}

/// The numbering for a list of items, in which those of an orbit come together.
#[derive(Clone)]
pub(super) struct Ranking {
    digits: Vec<Digit>,
    choose: &'static [[usize; MOST_PLACES + 1]],
    /// The number of ranks, or `usize::MAX` if that is more.
    pub(super) ranks: usize,
}

impl Ranking {
    /// For items that each have an orbit and a number of pieces.
    pub(super) fn new(orbits: &Orbits, items: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut this = Self { digits: Vec::new(), choose: &CHOOSE, ranks: 1 };
        let (mut last, mut free): (Option<usize>, usize) = (None, 0);
        for (orbit, pieces) in items {
            let is_same: bool = last.replace(orbit) == Some(orbit);
            free = if is_same { free } else { orbits.places[orbit].len() };
            let (radix, shares_orbit) = (CHOOSE[pieces][free], if is_same { u64::MAX } else { 0 });
            this.digits.push(Digit { pieces, shares_orbit, radix, weight: this.ranks });
            (this.ranks, free) = (this.ranks.saturating_mul(radix), free - pieces);
        }
        this
    }

    /// The rank of the items, given where the one at each index lies.
    #[inline(always)]
    pub(super) fn rank(&self, set_of: impl Fn(usize) -> u64) -> usize {
        let (mut rank, mut taken): (usize, u64) = (0, 0);
        for (index, digit) in self.digits.iter().enumerate() {
            let set: u64 = set_of(index);
            taken &= digit.shares_orbit;
            let free_below = |set: u64| (set.wrapping_sub(1) & !set & !taken).count_ones() as usize;
            let value: usize = match digit.pieces {
                1 => free_below(set),
                _ => members(set)
                    .zip(&self.choose[1..])
                    .map(|(it, row)| row[free_below(1 << it)])
                    .fold(0, usize::wrapping_add),
            };
            // Only a state that cannot reach the goal can overflow.
            rank = rank.wrapping_add(digit.weight.wrapping_mul(value));
            taken |= set;
        }
        rank
    }

    /// Finds where each item lies, given a rank.
    #[inline(always)]
    pub(super) fn unrank(&self, mut rank: usize, sets: &mut [u64]) {
        let mut taken: u64 = 0;
        for (digit, set) in self.digits.iter().zip(sets) {
            let mut value: usize = rank % digit.radix;
            (rank, taken, *set) = (rank / digit.radix, taken & digit.shares_orbit, 0);
            for row in self.choose[1..=digit.pieces].iter().rev() {
                let nth: usize = if digit.pieces == 1 {
                    value
                } else {
                    row.partition_point(|&it| it <= value) - 1
                };
                // The free place with `nth` free ones below it. Each taken one on the way moves it up.
                *set |= 1 << members(taken).fold(nth, |place, it| place + usize::from(it <= place));
                value -= row[nth];
            }
            taken |= *set;
        }
    }
}
