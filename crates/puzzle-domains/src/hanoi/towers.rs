//! The Towers of Hanoi as a state space.

use bytemuck::{Pod, Zeroable};
use puzzle_core::{Cost, Domain, Reversible};

/// The most disks.
pub const MAX_DISKS: usize = 21;
/// The most pegs.
pub const MAX_PEGS: usize = 7;
/// The lowest bit of each disk's three.
const ONES: u64 = (u64::MAX >> 1) / 7;

/// A state: three bits for each disk from the smallest up, which hold its peg counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Disks(pub(super) u64);

impl Disks {
    /// The state whose disks, from the smallest up, lie on those pegs.
    pub(super) fn on(pegs: impl DoubleEndedIterator<Item = u8>) -> Self {
        Self(pegs.rev().fold(0, |bits, peg| bits << 3 | u64::from(peg)))
    }

    /// Each disk's peg, counted from 1, from the smallest disk up.
    pub fn pegs(self) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator + Clone {
        let count: u32 = (u64::BITS - self.0.leading_zeros()).div_ceil(3);
        (0..count).map(move |disk| (self.0 >> (3 * disk) & 7) as u8)
    }

    /// The smallest disk on a peg, counted from 0, or [`MAX_DISKS`] if it is empty.
    #[inline(always)]
    fn top(self, peg: u8) -> u8 {
        let others: u64 = self.0 ^ (ONES * u64::from(peg));
        ((!(others | others >> 1 | others >> 2) & ONES).trailing_zeros() / 3) as u8
    }

    /// Shows `visit` each move among so many pegs.
    #[inline(always)]
    pub(super) fn visit_moves(self, pegs: u8, mut visit: impl FnMut(Lift)) {
        let mut tops: [u8; MAX_PEGS + 1] = [0; _];
        (1..pegs + 1).for_each(|peg| tops[usize::from(peg) % tops.len()] = self.top(peg));
        // Between two pegs, the smaller of their top disks can go to the other.
        for one in 1..pegs {
            for other in one + 1..pegs + 1 {
                let [its, others] = [one, other].map(|peg| tops[usize::from(peg) % tops.len()]);
                let (from, to) = if its < others { (one, other) } else { (other, one) };
                if its != others {
                    visit(Lift { disk: its.min(others), from, to });
                }
            }
        }
    }
}

/// A move: a disk, counted from 0, goes from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Lift {
    /// The disk.
    pub disk: u8,
    /// The peg that it leaves.
    pub from: u8,
    /// The peg that it goes to.
    pub to: u8,
}

/// The state space of the towers with some number of pegs.
#[derive(Clone, Copy, Debug)]
pub struct Towers {
    pub(super) pegs: u8,
}

impl Domain for Towers {
    const MAY_HAVE_RANKS: bool = false;
    type State = Disks;
    type Move = Lift;
    /// The disk that moved last. Moving it again would do nothing that one move could not.
    type Trail = u8;

    fn trail(&self, _: &Disks) -> u8 {
        u8::MAX
    }

    #[inline(always)]
    fn moves(&self, at: &Disks, last: u8) -> impl Iterator<Item = (Lift, Cost, u8)> {
        let (mut lifts, mut count) = ([Lift::zeroed(); MAX_PEGS * (MAX_PEGS - 1) / 2], 0);
        at.visit_moves(self.pegs, |lift| {
            lifts[count] = lift;
            count += usize::from(lift.disk != last);
        });
        lifts.into_iter().take(count).map(|lift| (lift, 1, lift.disk))
    }

    #[inline(always)]
    fn apply(&self, at: &Disks, Lift { disk, from, to }: Lift) -> Disks {
        Disks(at.0 ^ u64::from(from ^ to) << (3 * disk))
    }

    fn least_cost(&self) -> Cost {
        1
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl Reversible for Towers {
    fn reversed(&self) -> Self {
        *self
    }
}
