//! Finds the numbers of stored states by their hashes.

use std::hint::select_unpredictable;

use puzzle_core::machine::{equal_bytes, grow_in_huge_pages, prefetch};

/// The numbers that a group has room for.
const ROOM: usize = 12;
/// The mean numbers in a group at which the index is full.
const LOAD: usize = 8;

/// The numbers whose hashes begin alike. It fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Group {
    /// A byte of each number's hash, which is never 0, and in the last place how many numbers there are.
    tags: [u8; 16],
    /// Each number, with more bits of its hash in the high bits that it leaves free.
    numbers: [u32; ROOM],
}

impl Group {
    #[inline(always)]
    fn len(&self) -> usize {
        self.tags[15].into()
    }

    /// A bit for each place whose number has that tag.
    #[inline(always)]
    fn matches(&self, tag: u8) -> u16 {
        equal_bytes(&self.tags, tag) % (1 << ROOM)
    }
}

#[inline(always)]
fn tag(hash: u64) -> u8 {
    ((hash >> 56) as u8).max(1)
}

/// Where a number that is not in the index belongs. It holds until the next change to the index.
#[derive(Clone, Copy)]
pub(super) struct Vacancy {
    group: usize,
    hash: u64,
}

/// A hash table of numbers, whose states are kept elsewhere. A full group overflows into the next.
///
/// Looking for a new state reads one group and nothing else, and its branches nearly always go the same
/// way. So the processor can run ahead of a lookup that waits for memory.
pub(super) struct HashIndex {
    groups: Vec<Group>,
}

impl HashIndex {
    /// The most memory that a number takes, once the index is past a few MiB.
    pub(super) const NUMBER_BYTES: usize = 2 * size_of::<Group>() / LOAD;

    pub(super) fn new() -> Self {
        Self { groups: vec![Group::default(); 256] }
    }

    /// How many numbers it is meant to hold.
    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.groups.len() * LOAD
    }

    /// Forgets every number, and makes room for more.
    pub(super) fn clear_and_grow(&mut self) {
        let count: usize = self.groups.len() * if self.groups.len() < 1 << 15 { 4 } else { 2 };
        self.groups = Vec::new();
        grow_in_huge_pages(&mut self.groups, count);
        self.groups.resize(count, Group::default());
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        hash as usize & (self.groups.len() - 1)
    }

    /// The bits of a hash that are kept beside its number.
    #[inline(always)]
    fn check_bits(&self, hash: u64) -> u32 {
        (hash >> 24) as u32 & !(self.capacity() - 1) as u32
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.groups, self.home(hash));
    }

    /// The first number with a hash like this one that `is_match`.
    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u64,
        mut is_match: impl FnMut(usize) -> bool,
    ) -> Result<usize, Vacancy> {
        let (mut place, tag): (usize, u8) = (self.home(hash), tag(hash));
        loop {
            let group: &Group = &self.groups[place];
            let mut matches: u16 = group.matches(tag);
            while matches != 0 {
                let stored: u32 = group.numbers[matches.trailing_zeros() as usize];
                let number = (stored ^ self.check_bits(hash)) as usize;
                if number < self.capacity() && is_match(number) {
                    return Ok(number);
                }
                matches &= matches - 1;
            }
            if group.len() < ROOM {
                return Err(Vacancy { group: place, hash });
            }
            place = self.home(place as u64 + 1);
        }
    }

    /// The number that a lookup is likeliest to find, or else 0. It has no branch.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> usize {
        let group: &Group = &self.groups[self.home(hash)];
        let place = group.matches(tag(hash)).trailing_zeros() as usize;
        let number: usize = group.numbers[place.min(ROOM - 1)] as usize & (self.capacity() - 1);
        select_unpredictable(place < ROOM, number, 0)
    }

    /// Where a number with that hash belongs, if it is known not to be in the index.
    #[inline(always)]
    pub(super) fn vacancy(&self, hash: u64) -> Vacancy {
        let mut place: usize = self.home(hash);
        while self.groups[place].len() >= ROOM {
            place = self.home(place as u64 + 1);
        }
        Vacancy { group: place, hash }
    }

    /// Adds a number that is below the [capacity](HashIndex::capacity).
    #[inline(always)]
    pub(super) fn insert(&mut self, Vacancy { group, hash }: Vacancy, number: usize) {
        let stored: u32 = number as u32 | self.check_bits(hash);
        let group: &mut Group = &mut self.groups[group];
        let len: usize = group.len();
        (group.numbers[len], group.tags[len], group.tags[15]) = (stored, tag(hash), len as u8 + 1);
    }
}
