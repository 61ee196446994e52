//! A bucket queue: a stack for each key, so that items are never compared with each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::{AHashMap, RandomState};
use puzzle_core::Cost;

use crate::toolkit::key::Key;

/// Stacks grow a block at a time, so that memory is neither copied nor left unused.
const BLOCK: usize = 256;
const RECENT: usize = 1024;

/// The full blocks of a stack, and the one on top. That is empty only if the whole stack is.
struct Stack<T> {
    key: Key,
    top: Vec<T>,
    below: Vec<Vec<T>>,
}

impl<T> Stack<T> {
    /// Puts an empty block on top. If none is spare, it allocates one and adds that to `capacity`.
    #[cold]
    #[inline(never)]
    fn add_block(&mut self, spare_blocks: &mut Vec<Vec<T>>, capacity: &mut usize) {
        let block: Vec<T> = spare_blocks.pop().unwrap_or_else(|| {
            *capacity += BLOCK;
            Vec::with_capacity(BLOCK)
        });
        self.below.push(std::mem::replace(&mut self.top, block));
    }
}

/// Keys may be of any size, so a map finds their stacks, and a heap orders those that hold items.
pub(super) struct Buckets<T> {
    stacks: Vec<Stack<T>>,
    numbers: AHashMap<Key, usize>,
    /// A guess at each key's number, which saves most lookups in the map.
    recent: [u16; RECENT],
    /// The stacks that hold items. One that became the least as it filled is kept out of the heap,
    /// since a search mostly empties such a stack at once.
    first: Option<(Key, usize)>,
    later: BinaryHeap<Reverse<(Key, usize)>>,
    spare_blocks: Vec<Vec<T>>,
    /// The items that there is room for in all blocks.
    capacity: usize,
}

impl<T> Buckets<T> {
    pub(super) fn new() -> Self {
        Self {
            stacks: Vec::new(),
            numbers: AHashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4)),
            recent: [0; _],
            first: None,
            later: BinaryHeap::new(),
            spare_blocks: Vec::new(),
            capacity: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        const BOOKKEEPING: usize = 160;
        self.capacity * size_of::<T>() + self.stacks.len() * BOOKKEEPING
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: Key, item: T) {
        let line = (key.0.wrapping_mul(67).wrapping_add(key.1) % RECENT as Cost) as usize;
        let mut number = usize::from(self.recent[line]);
        if self.stacks.get(number).is_none_or(|stack| stack.key != key) {
            number = self.number(key);
            self.recent[line] = number as u16;
        }
        let stack = &mut self.stacks[number];
        if stack.top.is_empty() {
            let least = self.first.or_else(|| self.later.peek().map(|later| later.0));
            let is_least = least.is_none_or(|(least, _)| key < least);
            let displaced =
                if is_least { self.first.replace((key, number)) } else { Some((key, number)) };
            if let Some(stack) = displaced {
                self.later.push(Reverse(stack));
            }
        } else if stack.top.len() == BLOCK {
            stack.add_block(&mut self.spare_blocks, &mut self.capacity);
        }
        let before = stack.top.capacity();
        stack.top.push(item);
        self.capacity += stack.top.capacity() - before;
    }

    #[cold]
    fn number(&mut self, key: Key) -> usize {
        let number: usize = find_or_add(&mut self.numbers, key);
        if number == self.stacks.len() {
            self.stacks.push(Stack { key, top: Vec::new(), below: Vec::new() });
        }
        number
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<T> {
        let (_, number) = self.front()?;
        let stack = &mut self.stacks[number];
        let item = stack.top.pop()?;
        if stack.top.is_empty() {
            match stack.below.pop() {
                Some(block) => self.spare_blocks.push(std::mem::replace(&mut stack.top, block)),
                None if self.first.is_some() => self.first = None,
                None => drop(self.later.pop()),
            }
        }
        Some(item)
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Option<&T> {
        self.stacks[self.front()?.1].top.last()
    }

    /// The first stack's key and number.
    #[inline(always)]
    pub(super) fn front(&self) -> Option<(Key, usize)> {
        self.first.or_else(|| self.later.peek().map(|later| later.0))
    }
}

/// The number of a key's stack. A new key gets the next number. It is not generic, so it is compiled once.
#[inline(never)]
fn find_or_add(numbers: &mut AHashMap<Key, usize>, key: Key) -> usize {
    let next: usize = numbers.len();
    *numbers.entry(key).or_insert(next)
}
