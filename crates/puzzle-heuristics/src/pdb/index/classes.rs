//! Numbers the boards on which tiles are told apart only by their class, of which there are up to four.

use std::collections::HashMap;

/// The class of the tile in each cell, at two bits a cell. The blank's cell has 0.
pub(crate) type Classes = u32;

/// The most cells that fit.
pub(crate) const MAX_CELLS: usize = Classes::BITS as usize / 2;
pub(crate) const MAX_CLASSES: usize = 4;

/// The tiles in each half of a rank's lookup.
const HALF: usize = MAX_CELLS / 2;

/// A board's number is the rank of its *sequence*, which is its classes in reading order without the
/// blank, and then the blank's cell. A sideways move keeps the sequence, and so the cache line.
pub(crate) struct Numbering {
    cells: usize,
    /// For each second half of a sequence, the first rank of the sequences that end with it.
    firsts: Vec<u32>,
    /// For each first half of a sequence, its rank among those with as many tiles of each class.
    ranks: Vec<u16>,
    /// The earlier tiles that go with each choice of later ones.
    earlier: HashMap<Counts, Vec<Classes>>,
    counts: Counts,
}

/// How many tiles each class has.
type Counts = [u8; MAX_CLASSES];

fn count(sequence: Classes, tiles: usize) -> Counts {
    let mut counts: Counts = [0; _];
    (0..tiles).for_each(|index| counts[(sequence >> (2 * index)) as usize % 4] += 1);
    counts
}

/// The bits of the cells before `cell`.
#[inline(always)]
fn before(cell: usize) -> Classes {
    (1 << (2 * cell)) - 1
}

#[inline(always)]
fn without_blank(classes: Classes, blank: usize) -> Classes {
    classes & before(blank) | classes >> 2 & !before(blank)
}

#[inline(always)]
pub(crate) fn with_blank(sequence: Classes, blank: usize) -> Classes {
    sequence & before(blank) | (sequence & !before(blank)) << 2
}

/// How many boards there are with the same tiles as a goal.
pub(crate) fn boards(goal: Classes, blank: usize, cells: usize) -> usize {
    let factorial = |n: usize| -> u64 { (1..=n as u64).product() };
    let alike: u64 = count(without_blank(goal, blank), cells - 1)
        .map(|it| factorial(it.into()))
        .iter()
        .product();
    (factorial(cells) / alike) as usize
}

impl Numbering {
    /// The numbering of the boards with the same tiles as a goal.
    pub(crate) fn new(goal: Classes, blank: usize, cells: usize) -> Self {
        let (counts, half) = (count(without_blank(goal, blank), cells - 1), HALF.min(cells - 1));
        let (mut ranks, mut earlier) = (vec![0; 1 << (2 * HALF)], HashMap::new());
        for sequence in 0..1 << (2 * half) {
            let alike: &mut Vec<Classes> = earlier.entry(count(sequence, half)).or_default();
            ranks[sequence as usize] = alike.len() as u16;
            alike.push(sequence);
        }
        let mut this = Self { cells, firsts: Vec::new(), ranks, earlier, counts };
        let mut total: u32 = 0;
        for later in 0..1 << (2 * (cells - 1 - half)) {
            this.firsts.push(total);
            total += this.earlier_for(later).len() as u32;
        }
        this
    }

    fn earlier_for(&self, later: Classes) -> &[Classes] {
        let taken: Counts = count(later, (self.cells - 1).saturating_sub(HALF));
        let left: Counts = std::array::from_fn(|it| self.counts[it].wrapping_sub(taken[it]));
        self.earlier.get(&left).map_or(&[], Vec::as_slice)
    }

    /// Every sequence, by its rank.
    pub(crate) fn sequences(&self) -> Vec<Classes> {
        let ending_in = |later: Classes| {
            self.earlier_for(later).iter().map(move |earlier| later << (2 * HALF) | earlier)
        };
        (0..self.firsts.len() as Classes).flat_map(ending_in).collect()
    }

    #[inline(always)]
    pub(crate) fn number(&self, classes: Classes, blank: usize) -> usize {
        let sequence = without_blank(classes, blank) as usize;
        let (earlier, later) = (sequence % (1 << (2 * HALF)), sequence >> (2 * HALF));
        (self.firsts[later] as usize + usize::from(self.ranks[earlier])) * self.cells + blank
    }
}
