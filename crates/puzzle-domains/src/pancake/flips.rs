//! Stacks of pancakes as a state space.

use bytemuck::{Pod, Zeroable};
use puzzle_core::{Cost, Domain, Reversible};
use smallvec::SmallVec;

/// The most pancakes that a stack may have.
pub const MAX_PANCAKES: usize = 255;
/// The number that stands for the plate, which counts as one more pancake that never moves.
pub const PLATE: u8 = 0;
const INLINE: usize = 48;

/// A state: the pancakes from the top down, numbered from 1 for the smallest. It dereferences to `[u8]`.
pub type Stack = SmallVec<[u8; INLINE]>;

/// A move: turning over the top of a stack. It names the pancakes whose neighbours change, so that a
/// heuristic can update its estimate without looking at the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Flip {
    /// How many pancakes are turned.
    pub count: u8,
    /// The top pancake before the flip, which then lies on `below`.
    pub top: u8,
    /// The lowest pancake that is turned, which becomes the top one.
    pub bottom: u8,
    /// The highest pancake that is not turned, or [`PLATE`].
    pub below: u8,
}

/// What a flip costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pricing {
    Unit,
    /// The size of the lowest pancake that is turned.
    Lowest,
    /// The size of the top one, which is what undoing a flip of the lowest's price costs.
    Top,
}

/// The state space of the stacks of one size. [`Pancakes`](super::Pancakes) gives it as its
/// [`domain`](puzzle_search::domains::Family::domain).
#[derive(Clone, Debug)]
pub struct Flips {
    pub(super) size: usize,
    pub(super) pricing: Pricing,
}

impl Domain for Flips {
    type State = Stack;
    type Move = Flip;
    /// The count of the last flip, which is pruned because it would undo that flip.
    type Trail = u8;

    fn trail(&self, _: &Stack) -> u8 {
        0
    }

    #[inline(always)]
    fn moves(&self, at: &Stack, last: u8) -> impl Iterator<Item = (Flip, Cost, u8)> {
        let stack: &[u8] = at;
        (1..stack.len()).filter(move |&index| index + 1 != usize::from(last)).map(move |index| {
            let (count, below) = (index as u8 + 1, stack.get(index + 1).copied().unwrap_or(PLATE));
            let (top, bottom) = (stack[0], stack[index]);
            let cost: u8 = [1, bottom, top][self.pricing as usize];
            (Flip { count, top, bottom, below }, cost.into(), count)
        })
    }

    #[inline(always)]
    fn apply(&self, at: &Stack, flip: Flip) -> Stack {
        let mut stack = Stack::from_slice(at);
        stack[..usize::from(flip.count)].reverse();
        stack
    }

    fn least_cost(&self) -> Cost {
        1
    }

    fn is_undirected(&self) -> bool {
        self.pricing == Pricing::Unit
    }

    fn heap_bytes(&self) -> usize {
        if self.size > INLINE { self.size + 16 } else { 0 }
    }
}

impl Reversible for Flips {
    fn reversed(&self) -> Self {
        let pricing: Pricing = match self.pricing {
            Pricing::Unit => Pricing::Unit,
            Pricing::Lowest => Pricing::Top,
            Pricing::Top => Pricing::Lowest,
        };
        Self { pricing, ..*self }
    }
}
