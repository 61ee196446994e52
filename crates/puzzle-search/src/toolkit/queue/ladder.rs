//! A ladder queue (Tang, Goh and Thng 2005), for keys that few items share.
//!
//! Only the few items that come next are kept in order. The others wait unsorted in buckets, each for a
//! range of keys. When the sorted items run out, the first bucket is sorted. If that holds many items, it
//! is first spread over finer buckets, which are called a *rung*.

use std::collections::BinaryHeap;

use crate::toolkit::key::KeyedSlot;

/// The buckets in a rung.
const BUCKETS: usize = 64;
/// A bucket of up to this many items is not spread, and a new item passes at most so many sorted ones.
const FEW: usize = 16;
/// Once there are this many rungs, the heap is left to grow. Keys that keep falling would add rungs without end.
const DEEP: usize = 8;

struct Rung {
    /// The least key of the first bucket. Each is for 2^`shift` keys, and the last for all that are greater.
    start: u128,
    shift: u32,
    /// The keys up to this one belong to a finer rung, or among the sorted items.
    passed: u128,
    /// A bit for each bucket that holds items.
    filled: u64,
    buckets: Box<[Vec<KeyedSlot>; BUCKETS]>,
}

impl Rung {
    #[inline(always)]
    fn push(&mut self, item: KeyedSlot) {
        let bucket = ((item.key - self.start) >> self.shift).min(BUCKETS as u128 - 1) as usize;
        self.buckets[bucket].push(item);
        self.filled |= 1 << bucket;
    }
}

#[derive(Default)]
pub(super) struct Ladder {
    /// The items that come next, with the first one last. Those that would have to go deep into the
    /// list are in the heap instead.
    bottom: Vec<KeyedSlot>,
    heap: BinaryHeap<KeyedSlot>,
    /// The size past which the heap is spread.
    heap_limit: usize,
    /// The rungs, from the coarsest. Those past `depth` are empty, and are kept to be used again.
    rungs: Vec<Rung>,
    depth: usize,
}

impl Ladder {
    #[inline(always)]
    pub(super) fn push(&mut self, item: KeyedSlot) {
        if let Some(rung) = self.rungs[..self.depth].iter_mut().find(|rung| item.key > rung.passed)
        {
            rung.push(item);
        } else if self.bottom.iter().nth_back(FEW).is_some_and(|deep| item <= *deep) {
            self.push_deep(item);
        } else {
            self.bottom.push(item);
            settle(&mut self.bottom, item);
        }
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<&KeyedSlot> {
        if self.is_first_in_heap() { self.heap.peek() } else { self.bottom.last() }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        if self.is_first_in_heap() {
            self.heap.pop()
        } else {
            self.bottom.pop()
        };
        if self.bottom.is_empty() && self.heap.is_empty() {
            self.refill();
        }
    }

    #[inline(always)]
    fn is_first_in_heap(&self) -> bool {
        !self.heap.is_empty() && self.heap.peek() > self.bottom.last()
    }

    #[cold]
    fn push_deep(&mut self, item: KeyedSlot) {
        self.heap.push(item);
        if self.heap.len() > self.heap_limit && self.depth < DEEP {
            self.bottom.extend(self.heap.drain());
            self.refill();
        }
    }

    /// Sorts the items that come next. They are those in `bottom`, in any order, or else the first bucket's.
    fn refill(&mut self) {
        let mut items: Vec<KeyedSlot> = std::mem::take(&mut self.bottom);
        loop {
            if items.len() > FEW {
                self.spread(&mut items);
            }
            if !items.is_empty() || self.depth == 0 {
                break;
            }
            let rung: &mut Rung = &mut self.rungs[self.depth - 1];
            let bucket = rung.filled.trailing_zeros() as usize;
            std::mem::swap(&mut items, &mut rung.buckets[bucket]);
            rung.filled &= rung.filled - 1;
            match rung.filled {
                0 => self.depth -= 1,
                _ => rung.passed = rung.start + ((bucket as u128 + 1) << rung.shift) - 1,
            }
        }
        items.sort_unstable();
        (self.heap_limit, self.bottom) = (items.len(), items);
    }

    /// Moves `items` to a new rung, unless they all have the same key.
    fn spread(&mut self, items: &mut Vec<KeyedSlot>) {
        let keys = || items.iter().map(|item| item.key);
        let (start, end): (u128, u128) = (keys().min().unwrap_or(0), keys().max().unwrap_or(0));
        let Some(bits) = (end - start).checked_ilog2() else { return };
        if self.depth == self.rungs.len() {
            let buckets = Box::new([const { Vec::new() }; BUCKETS]);
            self.rungs.push(Rung { start: 0, shift: 0, passed: 0, filled: 0, buckets });
        }
        let rung: &mut Rung = &mut self.rungs[self.depth];
        let wanted: usize = (items.len() / 4).clamp(4, BUCKETS);
        (rung.start, rung.shift) = (start, (bits + 1).saturating_sub(wanted.ilog2()));
        items.drain(..).for_each(|item| rung.push(item));
        self.depth += 1;
    }
}

/// Moves the last of `items`, which is `item`, to its place among the others.
#[inline(always)]
fn settle(items: &mut [KeyedSlot], item: KeyedSlot) {
    let mut place: usize = items.len() - 1;
    while place > 0 && item <= items[place - 1] {
        items[place] = items[place - 1];
        place -= 1;
    }
    items[place] = item;
}
