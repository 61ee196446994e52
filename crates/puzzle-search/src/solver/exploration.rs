//! Looks through a space of which nothing is known beforehand, for what its search cannot tell.
//!
//! A search that stores only its path cannot tell that it has seen every state, and one that discards
//! states cannot tell that it missed nothing. So a [`Flood`] runs beside the first kind, and after the second.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::domains::{AnyDomain, FLOODED, FamilyInstance, Flood};
use crate::{Budget, Claims, Stop};

/// Beside a search, the flood meets one state for so many of its expansions.
const EXPANSIONS_A_STATE: u64 = 8;
/// Under a memory limit, the flood meets one state for so many bytes, which leaves most to the search.
const BYTES_A_STATE: u64 = 2048;

pub(super) struct Exploration<'a> {
    instance: &'a FamilyInstance,
    /// The flood beside the search, for as long as it may still show that there is no solution.
    beside: Mutex<Option<Flood<AnyDomain>>>,
    /// The most states that this one meets.
    most: usize,
}

impl<'a> Exploration<'a> {
    pub(super) fn new(instance: &'a FamilyInstance, claims: Claims, memory_limit: u64) -> Self {
        let most: usize = (memory_limit / BYTES_A_STATE).min(FLOODED as u64) as usize;
        Self { instance, beside: claims.stores_only_path.then(|| instance.flood()).into(), most }
    }

    fn beside(&self) -> MutexGuard<'_, Option<Flood<AnyDomain>>> {
        self.beside.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps pace with a search that has made so many expansions. Fails if there is no solution.
    pub(super) fn keep_pace(&self, expanded: u64) -> Result<(), Stop> {
        let mut beside = self.beside();
        let Some(flood) = beside.as_mut() else { return Ok(()) };
        let due: u64 = expanded / EXPANSIONS_A_STATE;
        while flood.len() as u64 <= due && flood.advance(|it| self.instance.is_goal(it)) {}
        match flood.reaches_goal() {
            Some(false) => return Err(Stop::Exhausted),
            None if flood.len() <= self.most => {}
            _ => *beside = None,
        }
        Ok(())
    }

    /// A flood after the search, which goes as far as the nearest goal or the limits. It may meet a few times
    /// as many states as the search has stored.
    pub(super) fn flood(&self, budget: &Budget<'_>) -> Flood<AnyDomain> {
        let mut flood = self.beside().take().unwrap_or_else(|| self.instance.flood());
        let most: usize = FLOODED.max(4 * budget.counters().peak_nodes as usize);
        let is_goal = |state: &_| self.instance.is_goal(state);
        while flood.len() <= most && budget.poll().is_ok() && flood.advance(is_goal) {}
        flood
    }
}
