//! One part of a batch, for a job array.

use std::str::FromStr;

use puzzle_formats::Cases;

/// One part of a batch, for a job array. Shard `I/N` is every Nth board from the Ith on, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Its part of the cases.
    pub fn of<T: 'static>(self, cases: Cases<T>) -> Cases<T> {
        Box::new(cases.skip(self.number - 1).step_by(self.count))
    }

    /// Whether the case at an index is in its part.
    pub(crate) fn has(self, index: usize) -> bool {
        index % self.count == self.number - 1
    }
}

impl Default for Shard {
    /// All of the cases.
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let shard = numbers.map(|(number, count)| Self { number, count });
        shard
            .filter(|it| (1..=it.count).contains(&it.number))
            .ok_or("write I/N with I from 1 to N, such as 2/8")
    }
}
