//! An ordered map whose tree is compiled once, whatever the type of its values.
//!
//! A `BTreeMap` is a lot of code, and the calendar queue is compiled for each type of node. So the tree
//! here maps keys to indices, and only a `Vec` of the values is generic.

use std::collections::BTreeMap;

use super::key::Key;

/// A map that gives quick access to the value with the least key.
#[derive(Default)]
pub(super) struct SortedMap<V> {
    indices: Indices,
    /// An index that no key has holds the default value.
    values: Vec<V>,
}

impl<V: Default> SortedMap<V> {
    /// The value of `key`. A new key gets the default value.
    pub(super) fn entry(&mut self, key: Key) -> &mut V {
        let index: usize = self.indices.find_or_add(key);
        if index == self.values.len() {
            self.values.push(V::default());
        }
        &mut self.values[index]
    }

    pub(super) fn first_key(&self) -> Option<Key> {
        Some(self.indices.first?.0)
    }

    pub(super) fn pop_first(&mut self) -> Option<(Key, V)> {
        let (key, index) = self.indices.pop_first()?;
        Some((key, std::mem::take(&mut self.values[index])))
    }
}

/// Gives each key an index, and reuses the indices of removed keys.
#[derive(Default)]
struct Indices {
    by_key: BTreeMap<Key, usize>,
    /// A copy of the tree's first entry.
    first: Option<(Key, usize)>,
    free: Vec<usize>,
}

impl Indices {
    #[inline(never)]
    fn find_or_add(&mut self, key: Key) -> usize {
        let next: usize = self.by_key.len();
        *self.by_key.entry(key).or_insert_with(|| {
            let index: usize = self.free.pop().unwrap_or(next);
            if self.first.is_none_or(|(least, _)| key < least) {
                self.first = Some((key, index));
            }
            index
        })
    }

    #[inline(never)]
    fn pop_first(&mut self) -> Option<(Key, usize)> {
        let (key, index) = self.by_key.pop_first()?;
        self.free.push(index);
        self.first = self.by_key.first_key_value().map(|(&key, &index)| (key, index));
        Some((key, index))
    }
}
