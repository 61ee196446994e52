//! A bucket queue: a stack for each key, so that items are never compared with each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::{cold_path, select_unpredictable};

/// The slots of one key's items. It takes them a block at a time, so that the items lie side by side.
#[derive(Clone, Copy, Default)]
struct Stack {
    key: u128,
    /// The first slot of its first block, which it keeps even when it is empty.
    bottom: u32,
    /// The slot after that of its last item.
    top: u32,
    /// The first slot of its last block, unless that is its only one.
    floor: u32,
    /// The slot after its last block. It is 0 in a place of the table that no key has.
    end: u32,
}

const NO_FLOOR: u32 = u32::MAX;
/// The most stacks that are kept in a sorted list.
const NEAR: usize = 32;

impl Stack {
    /// Its top alone does not tell, since a full block may end where the first one begins.
    fn is_empty(&self) -> bool {
        self.floor == NO_FLOOR && self.top == self.bottom
    }
}

/// A stack that holds items.
#[derive(Clone, Copy)]
struct Filled {
    key: u128,
    place: usize,
}

/// Says in which slot of an array each item is to be kept.
pub(super) struct Stacks {
    /// The stacks, in a hash table with linear probing that is at most a quarter full.
    table: Vec<Stack>,
    /// By how much a hash is shifted to give a place in the table.
    shift: u32,
    keys: usize,
    /// The stacks with the least keys that hold items are those from 1 to `last`, which has the least of
    /// all. The one at 0 stands for the first of the `far` ones, or else has the greatest key there can be.
    near: [Filled; NEAR + 2],
    last: usize,
    /// The keys of the other stacks that hold items. There are none unless there are near ones.
    far: BinaryHeap<Reverse<u128>>,
    /// The slots in a block, which is a power of two.
    block: u32,
    /// For each block, the first slot of the block below it in its stack.
    below: Vec<u32>,
    /// The first slot of each block that no stack has.
    spare: Vec<u32>,
}

impl Stacks {
    pub(super) fn new(block: usize) -> Self {
        Self {
            table: vec![Stack::default(); 2],
            shift: u64::BITS - 1,
            keys: 0,
            near: [Filled { key: u128::MAX, place: 0 }; _],
            last: 0,
            far: BinaryHeap::new(),
            block: block as u32,
            below: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// The number of slots that have been given out, whole blocks included.
    pub(super) fn slots(&self) -> usize {
        self.below.len() * self.block as usize
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.table[..])
            + size_of_val(self.far.as_slice())
            + size_of_val(&self.below[..])
    }

    /// The slot for a new item, if its stack is found at once and has room. Otherwise call
    /// [`Stacks::push`].
    #[inline(always)]
    pub(super) fn try_push(&mut self, key: u128) -> Option<usize> {
        let place: usize = self.home(key);
        let stack: &Stack = self.table.get(place)?;
        (stack.key == key && stack.top != stack.end).then(|| self.push_at(place, key))
    }

    /// The slot for a new item.
    pub(super) fn push(&mut self, key: u128) -> usize {
        let place: usize = self.find_or_add(key);
        let Stack { top, end, .. } = self.table[place];
        if top == end {
            let first: u32 = self.take_block();
            self.below[(first >> self.block.trailing_zeros()) as usize] = end - self.block;
            let stack: &mut Stack = &mut self.table[place];
            (stack.floor, stack.top, stack.end) = (first, first, first + self.block);
        }
        self.push_at(place, key)
    }

    #[inline(always)]
    fn push_at(&mut self, place: usize, key: u128) -> usize {
        let stack: &mut Stack = &mut self.table[place];
        let (slot, was_empty): (u32, bool) = (stack.top, stack.top == stack.bottom);
        stack.top += 1;
        // A stack that was empty mostly has the least key. Whether it was is unpredictable, so it is
        // put last without a branch.
        let [least, next] = &mut self.near[self.last..][..2] else { unreachable!() };
        let most: u128 = select_unpredictable(was_empty, least.key, key);
        *next = Filled { key, place };
        self.last += usize::from(was_empty);
        if key > most || self.last > NEAR {
            self.sort_last();
        }
        slot as usize
    }

    #[inline(always)]
    fn first_stack(&self) -> Option<&Filled> {
        (self.last > 0).then(|| &self.near[self.last])
    }

    #[inline(always)]
    pub(super) fn first_key(&self) -> Option<u128> {
        Some(self.first_stack()?.key)
    }

    /// The slot of the item that has so many others before it, if it is in the last two blocks of the
    /// first stack.
    #[inline(always)]
    pub(super) fn upcoming(&self, before: usize) -> Option<usize> {
        let Stack { top, floor, end, .. } = self.table[self.first_stack()?.place];
        let (block, in_last) = (self.block as usize, (top + self.block - end) as usize);
        if before < in_last {
            return Some(top as usize - 1 - before);
        }
        Some(self.block_below(floor)? + (block - 1).checked_sub(before - in_last)?)
    }

    /// The first slot of the block below a stack's last, given its `floor`.
    #[inline(always)]
    fn block_below(&self, floor: u32) -> Option<usize> {
        (floor != NO_FLOOR)
            .then(|| self.below[(floor >> self.block.trailing_zeros()) as usize] as usize)
    }

    /// Removes the first item, and returns its slot. If that empties a block, it shows `prefetch` the
    /// first slot of the block after the next.
    #[inline(always)]
    pub(super) fn pop(&mut self, prefetch: impl Fn(usize)) -> Option<usize> {
        let place: usize = self.first_stack()?.place;
        let stack: &mut Stack = &mut self.table[place];
        stack.top -= 1;
        let slot: u32 = stack.top;
        self.last -= usize::from(slot == stack.bottom);
        if slot == stack.floor {
            cold_path();
            self.drop_block(place);
            self.block_below(self.table[place].floor).into_iter().for_each(prefetch);
        } else if self.last == 0 {
            cold_path();
            self.bring_nearer();
        }
        Some(slot as usize)
    }

    /// Where the search for a key's place begins.
    #[inline(always)]
    fn home(&self, key: u128) -> usize {
        let mixed: u64 = ((key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed.wrapping_add((key as u64).wrapping_mul(0xc13f_a9a9_02a6_328f)) >> self.shift)
            as usize
    }

    /// The key's place, or else the vacant one where it belongs.
    fn probe(&self, key: u128) -> usize {
        let mut place: usize = self.home(key);
        while self.table[place].key != key && self.table[place].end != 0 {
            place = (place + 1) & (self.table.len() - 1);
        }
        place
    }

    fn find_or_add(&mut self, key: u128) -> usize {
        let mut place: usize = self.probe(key);
        if self.table[place].end == 0 {
            if self.keys == self.table.len() / 4 {
                self.rebuild_table();
                place = self.probe(key);
            }
            let bottom: u32 = self.take_block();
            let end: u32 = bottom + self.block;
            self.table[place] = Stack { key, bottom, top: bottom, floor: NO_FLOOR, end };
            self.keys += 1;
        }
        place
    }

    /// Makes room for more keys, and forgets those whose stacks are empty.
    fn rebuild_table(&mut self) {
        self.keys = self.last + self.far.len();
        let least: usize = (8 * self.table.len()).clamp(64, 512);
        let places: usize = (8 * self.keys).max(least).next_power_of_two();
        self.shift = u64::BITS - places.ilog2();
        for stack in std::mem::replace(&mut self.table, vec![Stack::default(); places]) {
            if stack.is_empty() {
                self.spare.push(stack.bottom);
            } else if stack.end != 0 {
                let place: usize = self.probe(stack.key);
                self.table[place] = stack;
            }
        }
        for index in 1..=self.last {
            self.near[index].place = self.probe(self.near[index].key);
        }
    }

    /// Moves the last of the near stacks to where it belongs, and sends the furthest away if they are too many.
    fn sort_last(&mut self) {
        let (mut index, filled): (usize, Filled) = (self.last, self.near[self.last]);
        if filled.key > self.near[0].key {
            self.last -= 1;
            return self.far.push(Reverse(filled.key));
        }
        while self.near[index - 1].key < filled.key {
            self.near[index] = self.near[index - 1];
            index -= 1;
        }
        self.near[index] = filled;
        if self.last > NEAR {
            self.far.extend(self.near[1..=NEAR / 2].iter().map(|it| Reverse(it.key)));
            self.near.copy_within(NEAR / 2.., 0);
            self.last -= NEAR / 2;
        }
    }

    /// Fills the empty list of near stacks with the first few far ones.
    fn bring_nearer(&mut self) {
        self.last = self.far.len().min(NEAR / 4);
        for index in (1..=self.last).rev() {
            let Reverse(key) = self.far.pop().expect("as many as were counted");
            self.near[index] = Filled { key, place: self.probe(key) };
        }
        self.near[0].key = self.far.peek().map_or(u128::MAX, |&Reverse(key)| key);
    }

    /// The first slot of a block that is not in use.
    fn take_block(&mut self) -> u32 {
        self.spare.pop().unwrap_or_else(|| {
            self.below.push(0);
            u32::try_from(self.slots()).expect("a queue has fewer than 2^32 slots") - self.block
        })
    }

    /// Frees the last block of a stack, which is empty.
    fn drop_block(&mut self, place: usize) {
        let stack: &mut Stack = &mut self.table[place];
        self.spare.push(stack.floor);
        let first: u32 = self.below[(stack.floor >> self.block.trailing_zeros()) as usize];
        stack.floor = if first == stack.bottom { NO_FLOOR } else { first };
        (stack.top, stack.end) = (first + self.block, first + self.block);
    }
}
