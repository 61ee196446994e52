//! A calendar queue (Brown 1988), for priorities that are nearly all different and never fall.
//!
//! Each *day* is a range of priorities. Items wait unsorted under their day, and are sorted when that
//! comes. The calendar has room for a fixed number of days, and later ones wait in a map.

use std::cmp::Reverse;

use puzzle_core::Cost;

use super::key::{Key, joined};
use super::sorted_map::SortedMap;

const DAYS: usize = 64;

/// Among equal keys, the newest item comes first.
pub(super) struct Calendar<T> {
    /// A priority's day is the priority shifted right by this.
    shift: u32,
    today: Cost,
    /// The items up to today, with the first one last.
    due: Vec<(Key, T)>,
    /// The items of the days that follow, each day in the order of its pushes.
    days: Box<[Vec<(Key, T)>; DAYS]>,
    /// The items of the days that do not fit in `days` yet, and their number.
    later: SortedMap<Vec<(Key, T)>>,
    in_later: usize,
    len: usize,
}

impl<T> Calendar<T> {
    /// A queue for priorities that mostly lie within a few `step`s of the least. Returns `None` if the
    /// step is so small that a bucket for each priority is faster.
    pub(super) fn new(step: Cost) -> Option<Self> {
        let shift: u32 = step.checked_ilog2().filter(|&bits| bits >= 10)? - 4;
        let (days, due, later) =
            (Box::new([const { Vec::new() }; DAYS]), Vec::new(), SortedMap::default());
        Some(Self { shift, today: 0, due, days, later, in_later: 0, len: 0 })
    }

    /// Roughly the memory that the queue takes, with the spare capacity of its lists.
    pub(super) fn bytes(&self) -> usize {
        4 * self.len * size_of::<(Key, T)>()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: Key, item: T) {
        let day: Cost = key.0 >> self.shift;
        self.len += 1;
        let list: &mut Vec<(Key, T)> = if day <= self.today {
            &mut self.due
        } else if day - self.today < DAYS as Cost {
            &mut self.days[day as usize % DAYS]
        } else {
            std::hint::cold_path();
            self.in_later += 1;
            self.later.entry((day, 0))
        };
        list.push((key, item));
        if day <= self.today {
            let before =
                list.iter().rev().skip(1).take_while(|(other, _)| joined(*other) < joined(key));
            if let count @ 1.. = before.count() {
                let first: usize = list.len() - 1 - count;
                list[first..].rotate_right(1);
            }
        }
    }

    /// Removes the first item that `is_wanted`, and gives it with its priority. Any others may be dropped.
    #[inline(always)]
    pub(super) fn pop(&mut self, mut is_wanted: impl FnMut(&T) -> bool) -> Option<(Cost, T)> {
        loop {
            let Some(((priority, _), item)) = self.due.pop() else {
                self.advance()?;
                self.prune_and_sort(&mut is_wanted);
                continue;
            };
            self.len -= 1;
            if is_wanted(&item) {
                return Some((priority, item));
            }
        }
    }

    /// Goes on to the next day that has items, if any has.
    fn advance(&mut self) -> Option<()> {
        if self.len == self.in_later {
            ((self.today, _), self.due) = self.later.pop_first()?;
            self.in_later -= self.due.len();
        }
        while self.due.is_empty() {
            self.today += 1;
            std::mem::swap(&mut self.due, &mut self.days[self.today as usize % DAYS]);
        }
        while self.later.first_key().is_some_and(|(day, _)| day - self.today < DAYS as Cost) {
            let ((day, _), items) = self.later.pop_first()?;
            self.in_later -= items.len();
            self.days[day as usize % DAYS] = items;
        }
        Some(())
    }

    /// Puts today's items in order, without those that are no longer wanted.
    fn prune_and_sort(&mut self, mut is_wanted: impl FnMut(&T) -> bool) {
        // Which are wanted is unpredictable, so no branch depends on it.
        let mut kept: usize = 0;
        for index in 0..self.due.len() {
            let keeps: bool = is_wanted(&self.due[index].1);
            self.due.swap(kept, index);
            kept += usize::from(keeps);
        }
        self.len -= self.due.len() - kept;
        self.due.truncate(kept);
        self.sort_due();
    }

    /// Sorts today's items. The sort is stable, so the newest of equal items is the last. In a function of
    /// its own, it is compiled once for each type of item, and not for each `is_wanted` too.
    fn sort_due(&mut self) {
        self.due.sort_by_key(|&(key, _)| Reverse(joined(key)));
    }
}
